//! What the form pane can show.

use crate::files::SETTINGS;
use crate::gamebook::format::{ARMOR, ARMOUR, ITEMS, PLAYER, RULES, WEAPONS};
use crate::gamebook::model::Part;
use crate::text::fold;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    /// A node of the outline, which in a gamebook is a scene.
    Scene(String),
    Character,
    Things,
    Rules,
    Settings,
    /// A table, by its name, with no record chosen.
    Table(&'static str),
    Record(&'static str, usize),
    /// A file that has no form.
    File(String),
}

impl Page {
    /// The page of a gamebook's file.
    pub fn of(file: &str) -> Self {
        match (Part::of(file), &*file.to_lowercase()) {
            (Some((scene, _)), _) => Self::Scene(scene.into()),
            (_, PLAYER) => Self::Character,
            (_, ITEMS | WEAPONS | ARMOUR | ARMOR) => Self::Things,
            (_, RULES) => Self::Rules,
            (_, SETTINGS) => Self::Settings,
            _ => Self::File(file.into()),
        }
    }

    pub fn scene(&self) -> Option<&str> {
        if let Self::Scene(name) = self { Some(name) } else { None }
    }

    pub fn table(&self) -> Option<&'static str> {
        match *self {
            Self::Table(table) | Self::Record(table, _) => Some(table),
            _ => None,
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Scene(name) => format!("Scene {name}"),
            Self::Character => "Character".into(),
            Self::Things => "Items and weapons".into(),
            Self::Rules => "Rules and counters".into(),
            Self::Settings => "Book settings".into(),
            Self::Table(table) | Self::Record(table, _) => (*table).into(),
            Self::File(name) => name.clone(),
        }
    }

    /// The same for every spelling of a scene's name.
    pub(super) fn folded(&self) -> Self {
        self.scene().map_or_else(|| self.clone(), |name| Self::Scene(fold(name).into_owned()))
    }
}
