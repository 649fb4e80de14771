//! What the form pane can show.

use crate::text::fold;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    /// A node of the outline.
    Scene(String),
    /// A page that every module of the kind has, and the file with its first field.
    Fixed {
        title: &'static str,
        file: &'static str,
    },
    /// A table, by its name, with no record chosen.
    Table(&'static str),
    Record(&'static str, usize),
    /// A file that has no form.
    File(String),
}

impl Page {
    pub fn scene(&self) -> Option<&str> {
        if let Self::Scene(name) = self { Some(name) } else { None }
    }

    pub(crate) fn table(&self) -> Option<&'static str> {
        match *self {
            Self::Table(table) | Self::Record(table, _) => Some(table),
            _ => None,
        }
    }

    /// The same for every spelling of a scene's name.
    pub(super) fn folded(&self) -> Self {
        self.scene().map_or_else(|| self.clone(), |name| Self::Scene(fold(name).into_owned()))
    }
}
