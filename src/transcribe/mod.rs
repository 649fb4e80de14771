//! Turns a printed book into a module: `manuscript` finds the sections, `reading` their
//! statements, and `draft` the rules that those make. Writes nothing itself.

mod across;
mod answers;
mod character;
mod coverage;
pub(crate) mod desk;
mod draft;
mod inventory;
mod language;
mod links;
mod live;
mod notes;
mod offers;
mod opening;
mod pictures;
mod reading;
mod recall;
mod revision;
mod shape;
mod source;
mod standing;
mod stock;
pub(crate) mod twine;
mod write;

pub use answers::likeliest_answers;
pub(crate) use coverage::Mark;
pub(crate) use live::{marks_of, section_of};
pub use offers::offers;
pub use source::Importable;
pub(crate) use source::SourceError;

use rayon::prelude::*;

use crate::files::{Files, SETTINGS};
use crate::gamebook::format::{
    Format, ITEMS, NOTHING, PLAYER, RESULTS, RULES, Role, Rules, Settings, WEAPONS,
};
use crate::gamebook::model::Book;
use crate::gamebook::wording::{self, Language, Passage};
use crate::kind::review::{Note, Review};
use crate::kind::{Model, Scans, keep_passages};
use crate::manuscript::{Ending, ImportError, Manuscript};
use crate::text::{Edit, find_words};
use across::{follow_offsets, fulfil_omens, pay_once, take_once};
use character::{Character, Kit};
use coverage::cover;
use draft::{DraftScene, Setting, draft, likeliest_victory, set_ending};
use inventory::{Things, given_outside, known_things, learn_words};
use language::BookLanguage;
use notes::{about_book, about_section, never_given};
use pictures::Pictures;
use reading::Reading;
use recall::past_deeds;
use revision::Revision;
use shape::reopen;
use stock::Stock;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// Detected when `None`.
    pub language: Option<String>,
    /// Used if the text has none.
    pub title: String,
    /// The text of a user's wording file.
    pub wording: Option<String>,
    /// Whether the sections of the module whose text has changed are read afresh.
    pub updates: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub sections: usize,
    pub links: usize,
    pub tests: usize,
    pub fights: usize,
    pub events: usize,
    pub endings: usize,
}

/// All that an import would do.
#[derive(Clone, Debug, Default)]
pub struct ImportPlan {
    pub title: String,
    pub language: String,
    /// The statistics with their dice, as in "Skill 1d6+6, Stamina 2d6+12".
    pub character: String,
    pub counts: Counts,
    /// The sections that the module already has, which are left untouched.
    pub kept: Vec<String>,
    /// Those that it has and that are replaced, since their text has changed.
    pub updated: Vec<String>,
    pub notes: Vec<Note>,
    pub edits: Vec<Edit>,
}

/// How often the book is drafted again to open what a reading shuts off.
const MOST_DRAFTS: usize = 30;

type Module<'a> = Option<(&'a Book, &'a Files)>;

/// With `into`, adds only the scenes that the module lacks or that are to be updated, using its statistics.
pub fn plan(
    manuscript: &Manuscript,
    into: Module,
    options: &ImportOptions,
) -> Result<ImportPlan, ImportError> {
    let revision = match into.filter(|_| options.updates) {
        Some((book, files)) => Revision::of(manuscript, book, files)?,
        None => Revision::default(),
    };
    let known_wording = into.map_or("", |(_, files)| files.text(wording::FILE));
    let known_language = into.map(|(book, _)| &*book.settings().language);
    let code =
        options.language.as_deref().or(known_language).filter(|code| !code.trim().is_empty());
    let tongue = BookLanguage::of(
        manuscript,
        code,
        [known_wording, options.wording.as_deref().unwrap_or_default()],
    )?;
    let language = tongue.language();
    let front = Passage::new(&manuscript.front.prose, language, &[]);
    // They are made twice rather than copied, which halves the memory that a long book takes.
    let passages = || {
        let sections = tongue.sections.par_iter();
        sections.map(|section| Passage::new(&section.prose, language, &section.references))
    };
    let mut character = match into {
        None => Character::read(&front, passages().collect(), &manuscript.back.prose),
        Some((book, _)) => Character::of(book),
    };
    let sheet = character.sheet();
    let (front, named) = (front.naming(&sheet), || passages().map(|own| own.naming(&sheet)));
    let kit = into.is_none().then(|| Kit::read(&front));
    let known = into.map_or_else(
        || kit.iter().flat_map(Kit::skills).collect(),
        |(book, _)| known_things(book, language),
    );
    let mut stock =
        Stock::new(learn_words(known, kit.iter().flat_map(Kit::things).collect(), named));
    let readings: Vec<_> = named().map(|passage| Reading::new(passage, &stock.lexicon)).collect();
    match (&kit, into) {
        (Some(kit), _) => character.equip(&front, kit, &mut stock),
        (_, into) => into.iter().for_each(|(book, _)| stock.take_over(book, language)),
    }
    readings.iter().for_each(|reading| stock.learn(reading));
    if into.is_none() {
        character.add_heirlooms(&front, &mut stock);
    }
    let mut drafts =
        drafts(manuscript, &readings, &character, &mut stock, (into, &revision), language);
    let things = Things::of(&drafts, &character, &stock, into.map(|(book, _)| book), language);
    let title = manuscript.title.as_ref().unwrap_or(&options.title);
    let dice = character.player.statistics.iter().map(|s| format!("{} {}", s.name, s.start));
    let mut plan = ImportPlan {
        title: into.and_then(|(book, _)| book.title()).unwrap_or(title).into(),
        language: if tongue.code.is_empty() { "unknown".into() } else { tongue.code.clone() },
        character: dice.collect::<Vec<_>>().join(", "),
        updated: revision.sections.clone(),
        edits: revision.deletions.clone(),
        ..ImportPlan::default()
    };
    let mut notes: Vec<_> =
        manuscript.doubts.iter().map(|own| about_book(&own.message, &own.quote, "")).collect();
    notes.extend(tongue.doubts.iter().chain(&character.doubts).map(|own| about_book(own, "", "")));
    let (mut opening, mut pictures) =
        (opening::scenes(manuscript, &tongue, title), Pictures::default());
    for (scene, part) in
        opening.iter_mut().zip([&manuscript.front, &manuscript.back]).filter(|_| into.is_none())
    {
        pictures.show(&part.pictures, scene, into);
    }
    match into {
        None => plan.start(manuscript, &opening, &character, &things, &tongue.code),
        Some((book, _)) => {
            let is_there = |text: &str| {
                book.scenes().iter().any(|scene| find_words(scene.words(), text).is_some())
            };
            for text in [manuscript.front.prose.trim(), manuscript.back.prose.trim()] {
                if !text.is_empty() && !is_there(text) {
                    let message = "This text belongs to no numbered section, so it was not added";
                    notes.push(about_book(message, "", text));
                }
            }
        }
    }
    let standing = [&character.rules[..], &things.rules].concat();
    let sections = manuscript.sections.par_iter().zip(&tongue.sections).zip(&drafts).zip(&readings);
    let own_notes = sections.filter(|((_, scenes), _)| !scenes.is_empty()).flat_map_iter(
        |(((section, linked), scenes), reading)| {
            let rules: Vec<_> = scenes.iter().map(|own| (&*own.name, &own.draft)).collect();
            let marks = cover(reading, &stock.lexicon, &rules, &standing, character.unarmed);
            about_section(section, scenes, linked, (reading, &marks))
        },
    );
    notes.extend(own_notes.collect::<Vec<_>>());
    let mut ungiven = things.never_given.clone();
    for (section, scenes) in manuscript.sections.iter().zip(&mut drafts) {
        if scenes.is_empty() {
            plan.kept.push(section.name.clone());
            continue;
        }
        plan.counts.add(scenes);
        pictures.show(&section.pictures, &mut scenes[0], into);
        plan.edits.extend(
            scenes
                .iter()
                .flat_map(|own| write::scene_files(own, &section.styles, write::markup_for(into))),
        );
        for scene in scenes {
            let named =
                ungiven.extract_if(.., |name| write::items(&scene.draft).any(|own| own == name));
            notes.extend(named.map(|name| never_given(section, scene, &name)));
        }
    }
    plan.edits.extend(write::declarations(things.items.iter().map(String::as_str), into));
    plan.edits.extend(into.iter().flat_map(|_| write::more_rules(&things.rules)));
    let taken = manuscript.sections.iter().zip(&drafts).filter(|(_, scenes)| !scenes.is_empty());
    let (passages, no_files): (Vec<_>, _) =
        (taken.map(|(section, _)| revision::kept(section)).collect(), Files::default());
    let files = into.map_or(&no_files, |(_, files)| files);
    plan.edits.extend(keep_passages(files, &passages));
    plan.edits.extend(pictures.edits().chain(Scans::keep(files, &manuscript.pages)));
    if tongue.own_text != known_wording {
        plan.edits.push(Edit::write(wording::FILE, &tongue.own_text));
    }
    plan.finish(revision.notes.iter().cloned().chain(notes).collect(), into, |scene| {
        revision.replaces(scene)
    })
}

/// The scenes for each section, or none for one that the module has.
fn drafts(
    manuscript: &Manuscript,
    readings: &[Reading],
    character: &Character,
    stock: &mut Stock,
    (into, revision): (Module, &Revision),
    language: &Language,
) -> Vec<Vec<DraftScene>> {
    let is_taken = |name: &str| {
        into.is_some_and(|(book, _)| book.scene(name).is_some()) && !revision.replaces(name)
    };
    let staying = into
        .iter()
        .flat_map(|(book, _)| book.scenes())
        .filter(|scene| !revision.replaces(&scene.name));
    let can_be_won =
        staying.flat_map(|scene| scene.mentions()).any(|(_, own)| own.role == Role::Victory)
            || manuscript.sections.iter().any(|own| own.ending == Some(Ending::Victory));
    let victory = likeliest_victory(readings).filter(|_| !can_be_won);
    let names: Vec<_> = manuscript.sections.iter().map(|own| own.name.clone()).collect();
    stock.recalled = past_deeds(&names, readings);
    let draft_all = |stock: &Stock| {
        let setting = Setting { character, stock, is_taken: &is_taken };
        let draft = |(index, (name, reading)): (usize, (&String, _))| {
            if is_taken(name) {
                Vec::new()
            } else {
                draft(name, reading, &setting, victory == Some(index))
            }
        };
        names.par_iter().zip(readings).enumerate().map(draft).collect::<Vec<_>>()
    };
    let kit = given_outside(character, into.map(|(book, _)| book));
    let mut drafts = draft_all(stock);
    for _ in 0..MOST_DRAFTS {
        if !reopen(stock, kit.clone(), readings, &drafts) {
            break;
        }
        drafts = draft_all(stock);
    }
    for (section, scenes) in manuscript.sections.iter().zip(&mut drafts) {
        section
            .ending
            .zip(scenes.first_mut())
            .into_iter()
            .for_each(|(ending, scene)| set_ending(scene, ending));
    }
    pay_once(&mut drafts);
    take_once(&mut drafts);
    fulfil_omens(&mut drafts, language);
    follow_offsets(&mut drafts, language);
    drafts
}

impl ImportPlan {
    /// The files of a new module that belong to no section.
    fn start(
        &mut self,
        manuscript: &Manuscript,
        opening: &[DraftScene],
        character: &Character,
        things: &Things,
        language: &str,
    ) {
        let first = manuscript.sections.first().map(|section| section.name.clone());
        let settings = Settings {
            author: manuscript.author.clone(),
            language: language.into(),
            start: opening.first().map(|scene| scene.name.clone()).or(first).unwrap_or_default(),
            ..Settings::new(&self.title)
        };
        let weapons: String = things.weapons.iter().map(|name| format!("{name} 0\n")).collect();
        self.edits.extend([
            Edit::write(SETTINGS, settings.to_text()),
            Edit::write(PLAYER, character.player.to_text()),
            Edit::write(ITEMS, ""),
            Edit::write(WEAPONS, format!("{weapons}{NOTHING} {}\n", character.unarmed)),
        ]);
        self.edits.extend(character.results.iter().map(|own| Edit::write(RESULTS, own.to_text())));
        let rules: Rules = write::entries(character.rules.iter().chain(&things.rules).cloned());
        self.edits.extend((!rules.is_empty()).then(|| Edit::write(RULES, rules.to_text())));
        let opening = opening.iter().zip([&manuscript.front.styles, &manuscript.back.styles]);
        self.edits.extend(
            opening.flat_map(|(scene, styles)| write::scene_files(scene, styles, settings.markup)),
        );
    }

    /// The module's notes on the scenes that are `replaced` go with them.
    fn finish(
        mut self,
        mut notes: Vec<Note>,
        into: Module,
        replaced: impl Fn(&str) -> bool,
    ) -> Result<Self, ImportError> {
        let review = into.map_or_else(
            || Review::read(&Files::default()).into(),
            |(book, _)| book.review.clone(),
        );
        // The doubts of a text from which nothing is taken do not matter.
        notes.retain(|note| {
            self.counts.sections > 0 && (replaced(&note.scene) || !review.notes.contains(note))
        });
        if !notes.is_empty() {
            // A note that holds a scene's old files is the only copy of them.
            let is_outdated = |note: &Note| {
                replaced(&note.scene) && (!note.quote.is_empty() || note.source.is_empty())
            };
            self.edits.push(review.add_notes(&notes, is_outdated).ok_or(ImportError::Review)?);
        }
        Ok(Self { notes, ..self })
    }
}
