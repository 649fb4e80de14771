//! A gamebook as a [`Publication`]: its prose, and its rules as sentences for a reader to
//! apply. Knows no file format.

mod choices;
mod conditions;
mod deeds;
mod fight;
mod headings;
mod matter;
mod old_numbers;
mod pictures;
mod played;
mod prose;
mod puzzle;
mod rules;
mod said;
mod section;
mod sentences;
mod sheet;
mod standing;
mod twine;

pub(crate) use matter::how_to_play;
pub(crate) use old_numbers::old_numbers;
pub(crate) use played::{Surround, surround};
pub(crate) use twine::{DEATH_TAG, IFID, VICTORY_TAG, twee};

use rayon::prelude::*;

use super::document::{Picture, Publication, id_for};
use crate::files::Files;
use crate::gamebook::format::Role;
use crate::gamebook::model::{Book, Scene};
use crate::gamebook::refactor::Refusal;
use crate::gamebook::wording::Language;
use crate::text::{Markup, squeeze};
use headings::Headings;
use sentences::{FILE as SENTENCES, Sentences};

/// The language of a book that names none is judged on this many scenes.
const SAMPLE: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("Line {line} of {SENTENCES} cannot be used: {message}. Mend it, and try again.")]
    Sentences { line: usize, message: String },
    #[error("The sections cannot be shuffled. {0}")]
    Shuffle(#[from] Refusal),
    #[error("The book has no scenes yet, so there is nothing to export.")]
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// Sections have numbers, dealt out by the seed if there is one, and secrets are kept.
    Book { shuffle: Option<u64> },
    /// Passages have their scenes' names, and every way on is a link.
    Twine,
    /// The engine applies the rules, and scenes keep their names.
    Played,
}

pub(crate) struct Edition {
    pub publication: Publication,
    /// What the author should know of it.
    pub notices: Vec<String>,
}

/// Puts one book's rules into words.
struct Teller<'a> {
    book: &'a Book,
    medium: Medium,
    sentences: Sentences,
    headings: Headings,
    language: &'a Language,
    /// The language as a well-formed tag.
    tag: String,
    pictures: Vec<Picture>,
}

pub(crate) fn edition(
    book: &Book,
    files: &Files,
    title: &str,
    medium: Medium,
) -> Result<Edition, ExportError> {
    let (mut teller, mut notices) = (Teller::new(book, files, medium)?, Vec::new());
    teller.pictures = teller.read_pictures(files, &mut notices);
    let scenes = book.scenes().par_iter().filter(|scene| !teller.is_page(scene));
    let mut sections: Vec<_> = scenes.map(|scene| teller.section(scene)).collect();
    if medium != Medium::Twine {
        sections.sort_by_key(|section| section.heading.parse::<u64>().ok());
    }
    let start = match book.scene(teller.start()) {
        Some(scene) if !teller.is_page(scene) => teller.headings.of(&scene.name).to_owned(),
        _ => sections.first().ok_or(ExportError::Empty)?.heading.clone(),
    };
    Ok(teller.bind(
        files,
        title,
        Publication { sections, start, ..Publication::default() },
        notices,
    ))
}

/// "fr_CA" as "fr-CA". Of anything stranger, as much as is sure to be well formed.
fn language_tag(text: &str) -> Option<String> {
    let mut parts = text.trim().split(['-', '_']);
    let is_code = |part: &&str, lengths: [usize; 2]| {
        lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    let language = parts.next().filter(|part| is_code(part, [2, 3]))?;
    let variety = parts.next().filter(|part| is_code(part, [2, 4]));
    let variety = variety.map(|part| format!("-{part}")).unwrap_or_default();
    Some(language.to_lowercase() + &variety)
}

impl<'a> Teller<'a> {
    /// It has no pictures yet.
    fn new(book: &'a Book, files: &Files, medium: Medium) -> Result<Self, ExportError> {
        let sample = book.scenes().iter().take(SAMPLE).map(|scene| scene.words());
        let language = (book.common.recogniser).language(&sample.collect::<Vec<_>>().join("\n"));
        let tag = language_tag(&book.settings().language)
            .or_else(|| language_tag(&language.code))
            .unwrap_or_else(|| "en".into());
        let (sentences, headings) =
            (Sentences::new(&tag, files.text(SENTENCES))?, Headings::new(book, files, medium)?);
        Ok(Self { book, medium, sentences, headings, language, tag, pictures: Vec::new() })
    }

    /// The story, with all that goes around it.
    fn bind(
        self,
        files: &Files,
        title: &str,
        story: Publication,
        mut notices: Vec<String>,
    ) -> Edition {
        notices.extend(self.sentences.is_stand_in.then(|| {
            format!("Turnto has no sentences for the language “{}”, so the rules are in English. {SENTENCES} can give your own.", self.tag)
        }));
        let (title, author) = (squeeze(title), squeeze(&self.book.settings().author));
        let [front, back] = self.matter(files);
        let mut publication = Publication {
            id: twine::stored_id(files).unwrap_or_else(|| id_for(&format!("{title}\n{author}"))),
            cover: self.picture(&self.book.publishing.value.cover),
            sheet: self.sheet(),
            labels: self.labels(),
            language: self.tag,
            pictures: self.pictures,
            title,
            author,
            front,
            back,
            ..story
        };
        if self.book.settings().markup == Markup::Markdown {
            publication.curl_apostrophes();
        }
        Edition { publication, notices }
    }

    /// Twine has only passages.
    fn is_page(&self, scene: &Scene) -> bool {
        self.medium != Medium::Twine && self.book.is_matter(scene)
    }

    /// The scene to which the reader turns first.
    fn start(&self) -> &str {
        let story = self.book.story_start().filter(|_| self.medium != Medium::Twine);
        story.map_or(&self.book.settings().start, |node| self.book.outline().name(node))
    }

    fn uses(&self, role: Role) -> bool {
        self.book.mentions().any(|(_, found)| found.role == role)
    }

    /// The scenes that a scene leads to, missing ones included.
    fn successors(&self, scene: &str) -> impl Iterator<Item = &str> {
        let outline = self.book.outline();
        let nodes = outline.find(scene).map(|n| outline.graph.successors(n));
        nodes.into_iter().flatten().map(|&to| outline.name(to))
    }
}
