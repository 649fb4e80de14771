//! Turns a printed book into a module: `manuscript` finds the sections, `reading` their
//! statements, and `draft` the rules that those make. Writes nothing itself.

mod answers;
mod character;
mod draft;
mod language;
mod links;
mod notes;
mod offers;
mod opening;
mod reading;
mod source;
mod stock;
pub(crate) mod twine;
mod write;

pub use answers::likeliest_answers;
pub use offers::offers;
pub use source::Importable;
pub(crate) use source::SourceError;

use rayon::prelude::*;

use crate::files::{Files, SETTINGS};
use crate::gamebook::format::{
    Format, ITEMS, NOTHING, PLAYER, RULES, Role, Rules, Settings, WEAPONS,
};
use crate::gamebook::model::Book;
use crate::gamebook::wording::{self, Passage, Quantity};
use crate::kind::Model;
use crate::kind::review::{Note, Review};
use crate::manuscript::{self, ImportError, Manuscript};
use crate::text::Edit;
use character::{Character, USUAL_FLIGHT_DAMAGE};
use draft::{DraftScene, Setting, draft, likeliest_victory};
use language::BookLanguage;
use notes::Notes;
use reading::Reading;
use stock::{Stock, gain};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    /// Detected when `None`.
    pub language: Option<String>,
    /// Used if the text has none.
    pub title: String,
    /// The text of a user's wording file.
    pub wording: Option<String>,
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
#[derive(Clone, Debug)]
pub struct ImportPlan {
    pub title: String,
    pub language: String,
    /// The statistics with their dice, as in "Skill 1d6+6, Stamina 2d6+12".
    pub character: String,
    pub counts: Counts,
    /// The sections that the module already has, which are left untouched.
    pub kept: Vec<String>,
    pub notes: Vec<Note>,
    pub edits: Vec<Edit>,
}

type Module<'a> = Option<(&'a Book, &'a Files)>;

/// With `into`, adds only the scenes that the module lacks, using its statistics.
pub fn plan(
    manuscript: &Manuscript,
    into: Module,
    options: &ImportOptions,
) -> Result<ImportPlan, ImportError> {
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
    let front = Passage::new(&manuscript.front, language, &[]);
    // They are made twice rather than copied, which halves the memory that a long book takes.
    let passages = || {
        let sections = tongue.sections.par_iter();
        sections.map(|section| Passage::new(&section.prose, language, &section.references))
    };
    let mut character = match into {
        None => Character::read(&front, passages().collect()),
        Some((book, _)) => Character {
            player: book.player().clone(),
            rules: book.good_rules().cloned().collect(),
            flight_damage: USUAL_FLIGHT_DAMAGE,
            doubts: Vec::new(),
        },
    };
    let sheet = character.sheet();
    let readings: Vec<_> = passages().map(|passage| Reading::new(passage.naming(&sheet))).collect();
    let declared = into.iter().flat_map(|(book, _)| book.declared_items());
    let stock = Stock::new(declared, readings.iter().flat_map(Reading::asked), language);
    if into.is_none() {
        character.equip(&front.naming(&sheet), &stock);
    }
    let drafts = drafts(manuscript, &readings, &character, &sheet, stock, into);

    let title = manuscript.title.as_ref().unwrap_or(&options.title);
    let dice = character.player.statistics.iter().map(|s| format!("{} {}", s.name, s.start));
    let mut plan = ImportPlan {
        title: into.and_then(|(book, _)| book.title()).unwrap_or(title).into(),
        language: if tongue.code.is_empty() { "unknown".into() } else { tongue.code.clone() },
        character: dice.collect::<Vec<_>>().join(", "),
        counts: Counts::default(),
        kept: Vec::new(),
        notes: Vec::new(),
        edits: Vec::new(),
    };
    let mut notes = Notes::default();
    for doubt in &manuscript.doubts {
        notes.about_book(&doubt.message, &doubt.quote, "");
    }
    for doubt in tongue.doubts.iter().chain(&character.doubts) {
        notes.about_book(doubt, "", "");
    }
    let opening = opening::scenes(manuscript, &tongue, title);
    match into {
        None => plan.start(manuscript, &opening, &character, &tongue.code),
        Some((book, _)) => {
            let is_there =
                |text: &str| book.scenes().iter().any(|scene| scene.text().contains(text));
            for text in [manuscript.front.trim(), manuscript.back.trim()] {
                if !text.is_empty() && !is_there(text) {
                    notes.about_book(
                        "This text belongs to no numbered section, so it was not added",
                        "",
                        text,
                    );
                }
            }
        }
    }
    for ((section, linked), scenes) in manuscript.sections.iter().zip(&tongue.sections).zip(&drafts)
    {
        if scenes.is_empty() {
            plan.kept.push(section.number.to_string());
            continue;
        }
        plan.counts.add(scenes);
        plan.edits.extend(scenes.iter().flat_map(write::scene_files));
        notes.about_section(section, scenes, section.doubts.iter().chain(&linked.doubts));
    }
    let items = drafts.iter().flatten().flat_map(|scene| write::items(&scene.draft));
    let carried = character.player.items.iter().map(String::as_str).filter(|_| into.is_none());
    plan.edits.extend(write::declarations(carried.chain(items), into));
    if tongue.own_text != known_wording {
        plan.edits.push(Edit::write(wording::FILE, &tongue.own_text));
    }
    plan.finish(notes.finish(), into)
}

/// The scenes for each section, or none for one that the module has.
fn drafts(
    manuscript: &Manuscript,
    readings: &[Reading],
    character: &Character,
    sheet: &[Quantity],
    mut stock: Stock,
    into: Module,
) -> Vec<Vec<DraftScene>> {
    let is_taken = |name: &str| into.is_some_and(|(book, _)| book.scene(name).is_some());
    let mentions = || into.iter().flat_map(|(book, _)| book.mentions()).map(|(_, mention)| mention);
    let can_be_won = mentions().any(|mention| mention.role == Role::Victory);
    let victory = likeliest_victory(readings).filter(|_| !can_be_won);
    let draft_all = |stock: &Stock| {
        let setting = Setting {
            player: &character.player,
            stock,
            flight_damage: character.flight_damage,
            is_taken: &is_taken,
        };
        let sections = manuscript.sections.par_iter().zip(readings).enumerate();
        let draft = |(index, (section, reading)): (usize, (&manuscript::Section, _))| {
            let name = section.number.to_string();
            if is_taken(&name) {
                Vec::new()
            } else {
                draft(&name, reading, &setting, victory == Some(index))
            }
        };
        sections.map(draft).collect::<Vec<_>>()
    };
    // A first draft with no conditions shows what a player can really come by.
    stock.limit_to([]);
    let first = draft_all(&stock);
    let found = first.iter().flatten().flat_map(|scene| scene.draft.actions()).filter_map(gain);
    let known = mentions()
        .filter(|m| matches!(m.role, Role::ItemGained | Role::MarkSet | Role::QuantityChanged));
    let statistics = sheet
        .iter()
        .filter(|quantity| character.starts_with(quantity))
        .map(|quantity| &quantity.name);
    let own = statistics.chain(&character.player.items).chain(known.map(|mention| &mention.name));
    stock.limit_to(found.chain(own.map(String::as_str)));
    draft_all(&stock)
}

impl ImportPlan {
    /// The files of a new module that belong to no section.
    fn start(
        &mut self,
        manuscript: &Manuscript,
        opening: &[DraftScene],
        character: &Character,
        language: &str,
    ) {
        let first = manuscript.sections.first().map(|section| section.number.to_string());
        let settings = Settings {
            title: self.title.clone(),
            language: language.into(),
            start: opening.first().map(|scene| scene.name.clone()).or(first).unwrap_or_default(),
            ..Settings::default()
        };
        self.edits.extend([
            Edit::write(SETTINGS, settings.to_text()),
            Edit::write(PLAYER, character.player.to_text()),
            Edit::write(ITEMS, ""),
            // Which things are weapons is not read, so having none must cost nothing.
            Edit::write(WEAPONS, format!("{NOTHING} 0\n")),
        ]);
        let rules: Rules = write::entries(character.rules.iter().cloned());
        self.edits.extend((!rules.is_empty()).then(|| Edit::write(RULES, rules.to_text())));
        self.edits.extend(opening.iter().flat_map(write::scene_files));
    }

    fn finish(mut self, mut notes: Vec<Note>, into: Module) -> Result<Self, ImportError> {
        let review = into.map_or_else(
            || Review::read(&Files::default()).into(),
            |(book, _)| book.review.clone(),
        );
        // The doubts of a text from which nothing is taken do not matter.
        notes.retain(|note| self.counts.sections > 0 && !review.notes.contains(note));
        if !notes.is_empty() {
            self.edits.push(review.add_notes(&notes).ok_or(ImportError::Review)?);
        }
        Ok(Self { notes, ..self })
    }
}
