//! Twine stories: `twee` and `html` read them, `markup` finds a passage's prose and links,
//! and `scenes` makes a module of those.

mod html;
mod includes;
mod logic;
mod markup;
mod names;
mod readings;
mod scenes;
mod twee;

pub(crate) use html::read_html;
pub(crate) use scenes::plan;
pub(crate) use twee::{is_twee_name, looks_like_twee, read_twee};

use crate::publish::formats::twee::{RULES_TAG, SPECIAL_NAMES};

/// The tags of passages that are code, or parts of every page.
const PART_TAGS: &str =
    "script stylesheet widget header footer debug-header debug-footer debug-startup annotation";

/// Each message is a clause, to follow "cannot be imported:".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TwineError {
    #[error(
        "the story has no passages to play. In Twee, each starts with a line such as “:: Start”"
    )]
    NoPassages,
    #[error(
        "this web page holds no Twine 2 story. In Twine, choose Build and then Publish to File, and import that"
    )]
    NoStory,
    #[error(
        "this story was made with Twine 1. Convert it to Twee with a program such as Tweego, and import that"
    )]
    Twine1,
    #[error(
        "this folder holds no .twee or .tw file, and no pictures of pages (PNG or JPEG). Name the book's own file instead"
    )]
    NoTwee,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    pub title: String,
    pub author: String,
    pub ifid: String,
    /// The name of the passage at which play starts.
    pub start: String,
    /// Each tag with the name of its colour.
    pub colours: Vec<(String, String)>,
    pub passages: Vec<Passage>,
    /// What is no part of the story's text, such as a script: what it is, and all of it.
    pub extras: Vec<(String, String)>,
    /// The code that runs before play starts.
    pub setup: String,
    /// What is malformed, each with its place and what was done about it.
    pub faults: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub name: String,
    pub tags: Vec<String>,
    pub position: Option<(i32, i32)>,
    pub text: String,
    /// As in "main.twee:12".
    pub place: String,
}

/// "102,104", perhaps with fractions.
fn position(text: &str) -> Option<(i32, i32)> {
    const FARTHEST: f64 = 1_000_000.0;
    let number = |text: &str| {
        let number = text.trim().parse::<f64>().ok()?;
        (number.abs() <= FARTHEST).then_some(number.round() as i32)
    };
    let (x, y) = text.split_once(',')?;
    number(x).zip(number(y))
}

impl Story {
    /// Takes in a passage, unless it is code, a part of every page, or the rules that an export added.
    fn add(&mut self, passage: Passage) {
        let runs_first = |tag: &String| ["startup", "init"].contains(&&**tag);
        let tag = passage
            .tags
            .iter()
            .find(|own| *own == RULES_TAG || PART_TAGS.split(' ').any(|part| part == *own));
        match tag {
            _ if passage.name == "StoryInit" || passage.tags.iter().any(runs_first) => {
                self.setup.extend([&passage.text, "\n"])
            }
            Some(tag) => self
                .extras
                .push((format!("The passage “{}”, tagged {tag},", passage.name), passage.text)),
            None if SPECIAL_NAMES.split(' ').any(|own| own == passage.name) => {
                self.extras.push((format!("The passage “{}”", passage.name), passage.text));
            }
            None => self.passages.push(passage),
        }
    }

    /// Settles what the file leaves out. `lost_start` says why its own start cannot be used.
    fn finish(mut self, file: &str, lost_start: Option<String>) -> Result<Self, TwineError> {
        let first = self.passages.first().ok_or(TwineError::NoPassages)?;
        if self.title.is_empty() {
            let fault = "the story has no title, so it is named after its file";
            self.faults.push(format!("{file}: {fault}"));
        }
        if self.ifid.is_empty() {
            let fault = "the story has no IFID, so exporting it will give it a new one";
            self.faults.push(format!("{file}: {fault}"));
        }
        if let Some(reason) = lost_start {
            let usual = self.passages.iter().find(|own| own.name == twee::START);
            self.start = usual.unwrap_or(first).name.clone();
            let start = &self.start;
            (self.faults).push(format!("{file}: {reason}, so play starts at “{start}”"));
        }
        Ok(self)
    }
}
