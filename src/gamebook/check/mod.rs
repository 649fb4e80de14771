//! Finding a book's problems, in time that grows in step with its size. One cause gives one
//! problem: a line that does not parse is given the benefit of every doubt.

mod broken_lines;
mod classic;
pub mod codes;
mod dead_link;
mod endless;
mod files;
mod misplaced_else;
mod names;
mod never_used;
mod notes;
mod quantities;
mod routes;
mod scenes;
mod text_events;
mod text_fights;
mod text_links;

pub(crate) use notes::{hidden_scenes, note_of};
pub(crate) use text_events::{claim_fix, unmet_claims};

use super::edit::without_sentence;
use super::format::{Mention, Role};
use super::model::{Book, Origin, Part, Scene};
use crate::files::Files;
use crate::kind::{CheckOptions, Model, Outline};
use crate::problem::{Code, Fix, Problem};
use crate::text::{Edit, Span};

/// Costly suggestions are made for this many problems of a code.
const MOST_SUGGESTIONS: usize = 100;

struct Checker<'a> {
    book: &'a Book,
    files: &'a Files,
    outline: &'a Outline,
    /// For each node, whether the author has marked it as not written yet.
    unwritten: Vec<bool>,
    /// Every use of a name, but for the links that are known to lead to a scene.
    mentions: &'a [(Origin<'a>, &'a Mention)],
    /// The nodes whose events always jump, and those with a link that stays put.
    jumping: Vec<usize>,
    staying: Vec<usize>,
    problems: Vec<Problem>,
}

pub(super) fn run(book: &Book, files: &Files, options: CheckOptions) -> Vec<Problem> {
    let outline = book.outline();
    let mut unwritten = vec![false; outline.names().len()];
    book.review
        .unwritten
        .iter()
        .filter_map(|name| outline.find(name))
        .for_each(|node| unwritten[node] = true);
    let mentions = mentions_to_check(book);
    let mut checker = Checker {
        book,
        files,
        outline,
        unwritten,
        mentions: &mentions,
        jumping: Vec::new(),
        staying: Vec::new(),
        problems: Vec::new(),
    };
    checker.files(options);
    checker.scenes();
    checker.dead_links();
    checker.names();
    checker.quantities();
    checker.endless_events();
    checker.routes();
    checker.text_links();
    checker.text_events();
    checker.text_fights();
    checker.notes();
    let mut problems = checker.problems;
    for problem in &mut problems {
        problem.file = files.spelling(&problem.file).to_owned();
    }
    problems
}

/// Most mentions are sound links. Sifting them out once spares each check from wading through them.
fn mentions_to_check(book: &Book) -> Vec<(Origin<'_>, &Mention)> {
    let outline = book.outline();
    let common = book.mentions().take_while(|(source, _)| matches!(source, Origin::Common(_)));
    let mut all: Vec<_> = common.collect();
    for (node, scene) in book.scenes().iter().enumerate() {
        let is_sound = !outline.graph.successors(node).iter().any(|&to| outline.is_missing(to));
        let unplayed = scene.unplayed_part();
        scene.mentions().for_each(|(part, mention)| {
            if !(is_sound && mention.role == Role::Scene && part != unplayed) {
                all.push((Origin::Scene(scene, part), mention));
            }
        });
    }
    all
}

impl<'a> Checker<'a> {
    fn mentions(&self) -> impl Iterator<Item = (Origin<'a>, &'a Mention)> + use<'a> {
        self.mentions.iter().copied()
    }

    fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// The way out for words that no rule stands behind.
    fn cut_sentence(&self, scene: &Scene, span: Span) -> Option<Fix> {
        let edits = vec![without_sentence(self.book, self.files, scene, span)?];
        Some(Fix { label: "Take the sentence out of the text".into(), edits })
    }

    /// The edit that takes out the whole line on which `span` stands.
    fn delete_line(&self, file: &str, span: Span) -> Edit {
        let text = self.files.text(file);
        let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1);
        Edit::Splice { file: file.into(), range: start..end, text: String::new() }
    }
}

/// The first few names, with commas between them.
fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 10;
    let mut shown: Vec<_> = names.by_ref().take(MOST_LISTED).collect();
    shown.extend(names.next().map(|_| "…"));
    shown.join(", ")
}

/// A problem with a name where it stands.
fn at(
    code: Code,
    source: Origin,
    mention: &Mention,
    message: String,
    hint: impl Into<String>,
) -> Problem {
    Problem::new(code, source.file(), Some(mention.span), message, hint).about(&mention.name)
}

/// The edit that adds a last line to one of a scene's files.
fn append(scene: &Scene, part: Part, line: &str) -> Vec<Edit> {
    vec![Edit::Append { file: scene.file(part), line: line.into() }]
}

/// The edit that puts another name in a mention's place.
fn respell(source: Origin, mention: &Mention, name: &str) -> Vec<Edit> {
    vec![Edit::Splice { file: source.file(), range: mention.span.range(), text: name.into() }]
}
