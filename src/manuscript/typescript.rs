//! What a file's reader gives: text, with signs in it for its styles and for all else that the
//! file holds.

use std::ops::Deref;

use super::{Doubt, Ending, styles};
use crate::gamebook::wording;
use crate::kind::ScannedPage;
use crate::text::Document;

/// Something that stands at a place in the text, and is none of its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Inset {
    /// The file says outright that the section of this name starts on this line.
    Heading(String),
    /// And that what follows the last section starts on this one.
    Back,
    /// The name of the section that the words before it lead to.
    Link(String),
    Picture(Document),
    Ending(Ending),
    Doubt(Doubt),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typescript {
    /// Its pages end with a form feed.
    pub(super) text: String,
    pub(super) insets: Vec<Inset>,
    pub(super) title: Option<String>,
    pub(super) author: String,
    pub(super) pages: Vec<ScannedPage>,
}

impl Typescript {
    /// The sign by which the text refers to the inset. Past the limit there is none.
    pub(super) fn sign(&mut self, inset: Inset) -> Option<char> {
        self.insets.push(inset);
        styles::inset_sign(self.insets.len() - 1)
    }

    pub(super) fn doubt(&mut self, message: String, quote: &str) -> Option<char> {
        self.sign(Inset::Doubt(Doubt::new(message, quote)))
    }

    pub(super) fn insets_in<'a>(&'a self, line: &'a str) -> impl Iterator<Item = &'a Inset> {
        line.chars().filter_map(|sign| self.insets.get(styles::inset_index(sign)?))
    }

    /// What to put after the words of a link. A printed book must show where it leads.
    pub(super) fn link(&mut self, words: &str, section: &str) -> String {
        let words = words.trim_matches(|c: char| !c.is_alphanumeric());
        let mut cited: Vec<_> =
            wording::references(words).into_iter().map(|own| own.scene).collect();
        cited.extend(words.parse::<u32>().is_ok().then(|| words.to_owned()));
        let is_named = cited.iter().any(|own| own == section)
            || words
                .strip_suffix(section)
                .is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
        if !is_named && !cited.is_empty() {
            let message = format!(
                "The file links these words to section {section}. The number that they show was kept"
            );
            return self.doubt(message, words).into_iter().collect();
        }
        let mut after = if is_named { String::new() } else { format!(" → {section}") };
        after.extend(self.sign(Inset::Link(section.into())));
        after
    }

    /// `bytes` is `None` for a picture that could not be found.
    pub(super) fn picture(&mut self, bytes: Option<Vec<u8>>) -> Option<char> {
        let reason = match bytes {
            None => "its file was not found beside the book",
            Some(bytes) if super::picture_ending(&bytes).is_none() => "it is neither PNG nor JPEG",
            Some(bytes) if crate::files::is_oversize(&bytes) => {
                "it is past the limit for a picture"
            }
            Some(bytes) => return self.sign(Inset::Picture(Document::binary(bytes))),
        };
        self.doubt(format!("A picture was left out here, since {reason}"), "")
    }
}

impl From<String> for Typescript {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Deref for Typescript {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
