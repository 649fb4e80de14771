//! Finding a book's problems, in time that grows in step with its size. Each check has a file,
//! named after its code, with its explanation and its fixes. One cause gives one problem: a line
//! that does not parse is given the benefit of every doubt.

mod broken_lines;
mod closed_route;
mod dead_end;
mod dead_link;
mod endless_event;
mod endless_fight;
mod extension;
mod foe_returns;
mod maybe_not_held;
mod misplaced_else;
mod missing_fight;
mod missing_file;
mod missing_picture;
mod missing_start;
mod missing_text;
mod name_clash;
mod names;
mod never_used;
mod no_ending;
mod not_written;
mod oversize_picture;
mod review_note;
pub(crate) mod syntax;
mod text_event_mismatch;
mod text_fight_mismatch;
mod text_link_mismatch;
mod unknown_item;
mod unobtainable_item;
mod unreachable;
mod unused_codeword;
mod unused_offset;

pub(crate) use dead_end::DEAD_END;
pub use dead_link::DEAD_LINK;
pub use extension::EXTENSION;
pub(crate) use misplaced_else::MISPLACED_ELSE;
pub(crate) use never_used::NEVER_USED;
pub(crate) use not_written::NOT_WRITTEN;
pub use oversize_picture::OVERSIZE_PICTURE;
pub(crate) use review_note::{REVIEW_NOTE, hidden_scenes, note_of};
pub(crate) use text_event_mismatch::{claim_fix, unmet_claims};
pub(crate) use unobtainable_item::UNOBTAINABLE_ITEM;
pub(crate) use unreachable::UNREACHABLE;

use super::edit::without_sentence;
use super::format::{Mention, Role};
use super::model::{Book, Origin, Part, Scene};
use crate::files::Files;
use crate::kind::{CheckOptions, Outline};
use crate::problem::{Code, Fix, Problem, SYNTAX};
use crate::text::{Edit, Span};
use closed_route::CLOSED_ROUTE;
use endless_event::{ENDLESS_EVENT, certain_jump};
use endless_fight::ENDLESS_FIGHT;
use foe_returns::FOE_RETURNS;
use maybe_not_held::MAYBE_NOT_HELD;
use missing_fight::MISSING_FIGHT;
use missing_file::MISSING_FILE;
use missing_picture::MISSING_PICTURE;
use missing_start::MISSING_START;
use missing_text::MISSING_TEXT;
use name_clash::NAME_CLASH;
use names::NamesByRole;
use no_ending::NO_ENDING;
use text_event_mismatch::TEXT_EVENT_MISMATCH;
use text_fight_mismatch::TEXT_FIGHT_MISMATCH;
use text_link_mismatch::TEXT_LINK_MISMATCH;
use unknown_item::UNKNOWN_ITEM;
use unreachable::can_stay;
use unused_codeword::UNUSED_CODEWORD;
use unused_offset::UNUSED_OFFSET;

/// The codes for prose that says one thing while the rules do another.
pub(crate) const MISMATCHES: [Code; 3] =
    [TEXT_LINK_MISMATCH, TEXT_EVENT_MISMATCH, TEXT_FIGHT_MISMATCH];

/// In the order of the manual.
pub const CODES: [Code; 29] = [
    DEAD_LINK,
    SYNTAX,
    UNKNOWN_ITEM,
    MISSING_FILE,
    MISSING_START,
    MISSING_TEXT,
    MISSING_FIGHT,
    MISSING_PICTURE,
    OVERSIZE_PICTURE,
    DEAD_END,
    ENDLESS_FIGHT,
    ENDLESS_EVENT,
    NAME_CLASH,
    EXTENSION,
    UNREACHABLE,
    NO_ENDING,
    UNOBTAINABLE_ITEM,
    CLOSED_ROUTE,
    UNUSED_CODEWORD,
    MAYBE_NOT_HELD,
    FOE_RETURNS,
    MISPLACED_ELSE,
    NEVER_USED,
    UNUSED_OFFSET,
    TEXT_LINK_MISMATCH,
    TEXT_EVENT_MISMATCH,
    TEXT_FIGHT_MISMATCH,
    NOT_WRITTEN,
    REVIEW_NOTE,
];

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
    fighting: Vec<usize>,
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
        fighting: Vec::new(),
        problems: Vec::new(),
    };
    checker.missing_files();
    checker.missing_start();
    checker.name_clashes();
    checker.second_armour();
    checker.missing_pictures();
    checker.oversize_pictures();
    checker.syntax();
    if options.classic {
        checker.extensions();
    }
    checker.scenes();
    checker.dead_links();
    let mut names = NamesByRole::new(&mentions);
    names.misspelt = checker.unknown_items(&names);
    checker.unobtainable_items(&names);
    checker.unused_items(&names);
    checker.unused_offsets();
    checker.endless_events();
    let graph = checker.generous_graph();
    checker.unreachable(&graph);
    checker.no_ending(&graph);
    checker.closed_routes(&graph, &names);
    checker.unused_codewords(&names);
    checker.things_taken_for_granted();
    checker.returning_foes();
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

    fn scenes(&mut self) {
        let free_number = self.outline.free_numbers().next().unwrap_or_default();
        for (node, name) in self.outline.names().iter().enumerate() {
            // One visit to each scene does for all these, as fetching it is most of their cost.
            if let Some(scene) = self.book.scenes().get(node) {
                self.endless_fight(scene);
                self.misplaced_else(scene);
                self.never_used(scene);
                self.jumping.extend(certain_jump(scene).map(|_| node));
                self.staying.extend(can_stay(scene).then_some(node));
                self.fighting.extend(scene.fight.is_some().then_some(node));
            }
            if self.unwritten[node] {
                self.not_written(name);
            } else if let Some(scene) = self.book.scenes().get(node) {
                self.missing_text(scene);
                self.missing_fight(scene, &free_number);
                self.dead_end(scene);
            }
        }
    }

    fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// The way out for words that no rule stands behind.
    fn cut_sentence(&self, scene: &Scene, span: Span) -> Option<Fix> {
        let edits = vec![without_sentence(self.book, self.files, scene, span)?];
        Some(Fix { label: "Take the sentence out of the text".into(), edits })
    }
}

/// The first few names, with commas between them.
pub(crate) fn listed<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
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
