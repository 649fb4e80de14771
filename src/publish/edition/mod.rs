//! A gamebook as a [`Publication`]: its prose, and its rules as sentences for a reader to
//! apply. Knows no file format.

mod choices;
mod conditions;
mod deeds;
mod fight;
mod headings;
mod old_numbers;
mod prose;
mod puzzle;
mod rules;
mod said;
mod section;
mod sentences;
mod sheet;
mod standing;
mod twine;

pub(crate) use old_numbers::old_numbers;
pub(crate) use twine::{DEATH_TAG, IFID, VICTORY_TAG, twee};

use rayon::prelude::*;

use super::document::{Picture, Publication, id_for};
use crate::files::Files;
use crate::gamebook::format::Role;
use crate::gamebook::model::Book;
use crate::gamebook::refactor::Refusal;
use crate::gamebook::wording::Language;
use crate::text::{same_name, squeeze};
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
    pictures: &'a [Picture],
}

pub(crate) fn edition(
    book: &Book,
    files: &Files,
    title: &str,
    medium: Medium,
) -> Result<Edition, ExportError> {
    let sample = book.scenes().iter().take(SAMPLE).map(|scene| scene.text());
    let language = (book.common.recogniser).language(&sample.collect::<Vec<_>>().join("\n"));
    let tag = language_tag(&book.settings().language)
        .or_else(|| language_tag(&language.code))
        .unwrap_or_else(|| "en".into());
    let mut notices = Vec::new();
    let pictures = pictures(book, files, &mut notices);
    let teller = Teller {
        book,
        medium,
        sentences: Sentences::new(&tag, files.text(SENTENCES))?,
        headings: Headings::new(book, files, medium)?,
        language,
        pictures: &pictures,
    };
    notices.extend(teller.sentences.is_stand_in.then(|| {
        format!("Turnto has no sentences for the language “{tag}”, so the rules are in English. {SENTENCES} can give your own.")
    }));
    let scenes = book.scenes().par_iter();
    let mut sections: Vec<_> = scenes.map(|scene| teller.section(scene)).collect();
    if medium != Medium::Twine {
        sections.sort_by_key(|section| section.heading.parse::<u64>().ok());
    }
    let start = match book.scene(&book.settings().start) {
        Some(scene) => teller.headings.of(&scene.name).to_owned(),
        None => sections.first().ok_or(ExportError::Empty)?.heading.clone(),
    };
    let (title, author) = (squeeze(title), squeeze(&book.settings().author));
    let publication = Publication {
        id: twine::stored_id(files).unwrap_or_else(|| id_for(&format!("{title}\n{author}"))),
        language: tag,
        rules: teller.rules(),
        sheet: teller.sheet(),
        labels: teller.labels(),
        title,
        author,
        sections,
        start,
        pictures,
    };
    Ok(Edition { publication, notices })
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

fn pictures(book: &Book, files: &Files, notices: &mut Vec<String>) -> Vec<Picture> {
    let mut names: Vec<&str> = Vec::new();
    for (_, mention) in book.mentions().filter(|(_, m)| m.role == Role::Picture) {
        if !names.iter().any(|name| same_name(name, &mention.name)) {
            names.push(&mention.name);
        }
    }
    let read = |name: &&str| {
        let file = files.get(name).ok_or("it is missing")?;
        Picture::read(name, file.bytes()).map_err(|error| error.to_string())
    };
    let pictures: Vec<Result<_, String>> = names.par_iter().map(read).collect();
    for (name, picture) in names.iter().zip(&pictures) {
        let reason = picture.as_ref().err();
        notices.extend(reason.map(|reason| format!("The picture {name} was left out: {reason}.")));
    }
    pictures.into_iter().flatten().collect()
}

impl Teller<'_> {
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
