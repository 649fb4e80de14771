//! What makes a book of a game: the pages around the story, and `turnto/publishing.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::kind::LastExport;
use crate::kind::sidecar::{Stored, is_usual};
use crate::text::same_name;

/// The author's pages before and after the story, in the order of the book. They are Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Copyright,
    Dedication,
    /// In place of the How to Play that is generated.
    Rules,
    Introduction,
    Appendices,
}

impl Matter {
    pub(crate) const ALL: [Self; 5] =
        [Self::Copyright, Self::Dedication, Self::Rules, Self::Introduction, Self::Appendices];

    pub const fn file(self) -> &'static str {
        [
            "turnto/copyright.md",
            "turnto/dedication.md",
            "turnto/rules.md",
            "turnto/introduction.md",
            "turnto/appendices.md",
        ][self as usize]
    }

    pub(crate) fn of(file: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|own| own.file().eq_ignore_ascii_case(file))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Publishing {
    /// A picture's file.
    #[serde(skip_serializing_if = "is_usual")]
    pub cover: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub without_rules: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub without_sheet: bool,
    /// Each scene's title is printed under its number.
    #[serde(skip_serializing_if = "is_usual")]
    pub titles: bool,
    #[serde(skip_serializing_if = "is_usual")]
    pub export: LastExport,
    /// By file.
    #[serde(skip_serializing_if = "is_usual")]
    picture: BTreeMap<String, Captioning>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Captioning {
    #[serde(skip_serializing_if = "is_usual")]
    pub caption: String,
    /// What a screen reader says in its place.
    #[serde(skip_serializing_if = "is_usual")]
    pub description: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub placement: Placing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placing {
    #[default]
    Above,
    Below,
    /// On a page of its own, within the margins.
    FullPage,
    /// On a page of its own, cropped to cover the paper.
    EdgeToEdge,
}

impl Stored for Publishing {
    const FILE: &'static str = "turnto/publishing.toml";
}

impl Publishing {
    pub(crate) fn captioning(&self, file: &str) -> Captioning {
        self.picture
            .iter()
            .find(|(own, _)| same_name(own, file))
            .map(|(_, own)| own.clone())
            .unwrap_or_default()
    }

    pub(crate) fn set_captioning(&mut self, file: &str, captioning: Captioning) {
        self.picture.retain(|own, _| !same_name(own, file));
        self.picture.extend((!is_usual(&captioning)).then(|| (file.into(), captioning)));
    }
}
