//! Turns a printed book into a module.

pub mod manuscript;

use manuscript::{ImportError, Manuscript};

use super::edits::add_link;
use super::format::{
    Entry, Format, ITEMS, Link, Links, PLAYER, Player, SETTINGS, Settings, Target, WEAPONS,
};
use super::wording::references;
use super::{Book, Part};
use crate::files::Files;
use crate::kinds::review::Note;
use crate::problem::Fix;
use crate::text::Edit;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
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
pub struct Plan {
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

/// With `into`, adds only the scenes that the module lacks.
pub fn plan(
    manuscript: &Manuscript,
    into: Option<(&Book, &Files)>,
    options: &Options,
) -> Result<Plan, ImportError> {
    let player = into.map_or_else(Player::skill_stamina_luck, |(book, _)| {
        book.player().clone()
    });
    let dice: Vec<_> = player
        .statistics
        .iter()
        .map(|s| format!("{} {}", s.name, s.start))
        .collect();
    let mut plan = Plan {
        title: manuscript
            .title
            .clone()
            .unwrap_or_else(|| options.title.clone()),
        language: options.language.clone().unwrap_or_else(|| "en".into()),
        character: dice.join(", "),
        counts: Counts::default(),
        kept: Vec::new(),
        notes: Vec::new(),
        edits: Vec::new(),
    };
    if into.is_none() {
        let settings = Settings {
            title: plan.title.clone(),
            language: plan.language.clone(),
            ..Settings::default()
        };
        plan.edits.extend([
            Edit::write(SETTINGS, settings.to_text()),
            Edit::write(PLAYER, player.to_text()),
            Edit::write(ITEMS, ""),
            Edit::write(WEAPONS, "! 0\n"),
        ]);
    }
    for section in &manuscript.sections {
        let name = section.number.to_string();
        if into.is_some_and(|(book, _)| book.scene(&name).is_some()) {
            plan.kept.push(name);
            continue;
        }
        let links: Links = references(&section.prose)
            .into_iter()
            .map(|r| Entry::Good(Link::always(Target::Scene(r.scene))))
            .collect();
        plan.counts.sections += 1;
        plan.counts.links += links.len();
        plan.edits.push(Edit::write(
            Part::Text.file(&name),
            format!("{}\n", section.prose),
        ));
        let mut doubts: Vec<_> = section
            .doubts
            .iter()
            .map(|d| (d.message.clone(), d.quote.clone()))
            .collect();
        if links.is_empty() {
            doubts.push((
                "This section leads nowhere. Is it an ending?".into(),
                String::new(),
            ));
        } else {
            plan.edits
                .push(Edit::write(Part::Links.file(&name), links.to_text()));
        }
        plan.notes
            .extend(doubts.into_iter().map(|(message, quote)| Note {
                scene: name.clone(),
                message,
                quote,
                source: section.source.clone(),
                asks_for_scene: false,
            }));
    }
    let review = into.map_or_else(
        || crate::kinds::review::Review::read(&Files::default()).into(),
        |(book, _)| book.review.clone(),
    );
    plan.edits.extend(review.add_notes(&plan.notes));
    Ok(plan)
}

/// What the scene's prose says that its rules lack, each as a ready fix.
pub fn offers(book: &Book, files: &Files, scene: &str) -> Vec<Fix> {
    let Some(scene) = book.scene(scene) else {
        return Vec::new();
    };
    let lacks = |name: &str| {
        !scene
            .mentions()
            .any(|(_, m)| m.role.is_scene() && m.name == name)
    };
    let lacking = references(scene.text())
        .into_iter()
        .filter(|r| lacks(&r.scene));
    lacking
        .filter_map(|r| {
            Some(Fix {
                label: format!("Link to {}", r.scene),
                edits: vec![add_link(book, files, &scene.name, &r.scene)?],
            })
        })
        .collect()
}
