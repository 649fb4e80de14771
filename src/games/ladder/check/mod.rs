//! Every problem of a ladder, with its hint and its quick fixes.

mod dungeon;
mod files;
mod original;
mod wording;

use super::Ladder;
use super::format::{LISTS, RecordLines, splice};
use crate::files::Files;
use crate::kind::CheckOptions;
use crate::problem::{Code, Problem};
use crate::text::{Edit, Span};

const UNKNOWN_EQUIPMENT: Code = Code::error("unknown-equipment", "Equipment that does not exist");
const NAME_TOO_LONG: Code = Code::error("name-too-long", "Names that are too long");
const LINE_TOO_LONG: Code = Code::error("line-too-long", "Lines that are too long");
const TOO_MANY: Code = Code::error("too-many", "More than the game can hold");
const MISSING_BOSS: Code = Code::error("missing-boss", "No Death Master at the end");
const MISSING_ANSWER: Code = Code::error("missing-answer", "Questions short of answers");
const CHANGED_CODES: Code = Code::error("changed-codes", "Translations with changed codes");
const LAST_LINE: Code = Code::error("last-line", "Files that end badly");
const MISSING_FILE: Code = Code::error("missing-file", "Missing files");
const NAME_CLASH: Code = Code::error("name-clash", "Clashing names");
const UNNAMED_EQUIPMENT: Code =
    Code::warning("unnamed-equipment", "Equipment just past the end of its list");
const HOTKEY_CLASH: Code = Code::warning("hotkey-clash", "Choices that share a hotkey");
const RIP_WITHOUT_ANS: Code = Code::warning("rip-without-ans", "RIP screens with no ANSI twin");

struct Checker<'a> {
    ladder: &'a Ladder,
    files: &'a Files,
    problems: Vec<Problem>,
}

pub(super) fn check(ladder: &Ladder, files: &Files, options: CheckOptions) -> Vec<Problem> {
    let mut checker = Checker { ladder, files, problems: ladder.settings.problems().to_vec() };
    checker.files();
    checker.lists();
    checker.dungeon();
    checker.trivia();
    checker.messages();
    checker.fit_for_original(options);
    let mut problems = checker.problems;

    for problem in &mut problems {
        problem.file = files.spelling(&problem.file).to_owned();
    }

    problems
}

impl Checker<'_> {
    fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    fn lists(&mut self) {
        for (list, names) in LISTS.iter().zip(&self.ladder.lists) {
            for name in names.iter().filter(|name| name.text.len() > list.longest) {
                self.name_length(list.file, name, list.longest);
            }
            if let Some(extra) = names.get(list.most) {
                let (noun, most) = (list.noun, list.most);
                let message =
                    format!("There are {} {noun}s, and the game holds {most}", names.len());
                let hint = format!("Delete {} of them.", names.len() - most);
                self.report(Problem::new(TOO_MANY, list.file, Some(extra.span), message, hint));
            }
        }
    }

    fn name_length(&mut self, file: &str, name: &RecordLines, longest: usize) {
        let Some((end, _)) = name.text.char_indices().nth(longest) else {
            return;
        };
        let (length, short) = (name.text.chars().count(), name.text[..end].trim_end());
        let message = format!("“{}” has {length} characters", name.text);
        let hint = format!("The game has room for {longest}. Shorten it.");
        let problem = Problem::new(NAME_TOO_LONG, file, Some(name.span), message, hint);
        let fix = vec![splice(file, name.span, short)];
        self.report(problem.about(&name.text).fix(format!("Cut it to “{short}”"), fix));
    }

    /// The whole line that holds a span, with its blanks.
    fn row(&self, file: &str, span: Span) -> Span {
        let text = self.files.text(file);
        let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at);
        Span { start, end, ..span }
    }

    fn delete_line(&self, file: &str, span: Span) -> Vec<Edit> {
        let row = self.row(file, span);
        let end = self.files.text(file).len().min(row.end + 1);
        vec![splice(file, Span { end, ..row }, "")]
    }
}
