//! Which page of the form pane shows each of a gamebook's files.

use crate::files;
use crate::gamebook::format::{self, ARMOR, ARMOUR, ITEMS, PLAYER, WEAPONS};
use crate::gamebook::model::{Book, Matter, Part, Publishing};
use crate::gui::editor::Page;
use crate::kind::sidecar::Stored;

pub(crate) const CHARACTER: Page = Page::Fixed { title: "Character", file: PLAYER };
pub(crate) const THINGS: Page = Page::Fixed { title: "Items and weapons", file: WEAPONS };
pub(crate) const RULES: Page = Page::Fixed { title: "Rules and counters", file: format::RULES };
pub(crate) const SETTINGS: Page = Page::Fixed { title: "Book settings", file: files::SETTINGS };

pub(crate) const MATTER: Page =
    Page::Fixed { title: "Cover and pages", file: Matter::Copyright.file() };

pub(crate) fn of(file: &str) -> Page {
    match (Part::of(file), &*file.to_lowercase()) {
        _ if Matter::of(file).is_some() => MATTER,
        (Some((scene, _)), _) => Page::Scene(scene.into()),
        (_, PLAYER) => CHARACTER,
        (_, ITEMS | WEAPONS | ARMOUR | ARMOR) => THINGS,
        (_, format::RULES | format::RESULTS) => RULES,
        (_, files::SETTINGS) => SETTINGS,
        _ => Page::File(file.into()),
    }
}

/// The files that a page shows.
pub(crate) fn files_of(page: &Page, book: &Book) -> Vec<String> {
    match page {
        Page::Scene(name) => Part::ALL.map(|part| part.file(name)).into(),
        &THINGS => [ITEMS, WEAPONS, book.common.armour_file].map(String::from).into(),
        &RULES => [format::RULES, format::RESULTS].map(String::from).into(),
        &MATTER => Matter::ALL
            .map(Matter::file)
            .into_iter()
            .chain([Publishing::FILE])
            .map(String::from)
            .collect(),
        Page::Fixed { file, .. } => vec![(*file).into()],
        Page::File(file) => vec![file.clone()],
        Page::Table(_) | Page::Record(..) => Vec::new(),
    }
}
