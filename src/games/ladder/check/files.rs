//! Problems of files as such: missing ones, blank lines, indents, endings and screens.

use super::{Checker, LAST_LINE, MISSING_FILE, NAME_CLASH, RIP_WITHOUT_ANS};
use crate::games::ladder::format::{
    ANS, BOSS, Gear, LISTS, LOCKED, MESSAGES, MONSTER, MONSTERS, RIP, TRIVIA, body, marker_text,
    monster_line, row_count, rows, splice, stem,
};
use crate::games::ladder::preset::NEW_SCREEN;
use crate::problem::{Problem, SYNTAX};
use crate::text::{Edit, Span};

const UNARMED: &str = "Nothing\n";

impl Checker<'_> {
    pub(super) fn files(&mut self) {
        let monsters = self.ladder.monster_file;
        for (index, list) in LISTS.iter().enumerate() {
            if list.gear.is_some() {
                self.required(list.file, UNARMED);
                self.unarmed(index);
            }
            self.layout(list.file);
        }
        let boss = monster_line(BOSS, [0; 5]);
        self.required(monsters, &format!("{}\n{boss}\n", marker_text(0)));
        self.layout(monsters);
        self.layout(TRIVIA);
        self.ending(MESSAGES);
        self.clashes();
        self.screens();
    }

    fn required(&mut self, file: &str, text: &str) {
        if self.files.get(file).is_none() {
            let (message, hint) =
                (format!("There is no {file}"), "The game cannot run without it.");
            let problem = Problem::new(MISSING_FILE, file, None, message, hint);
            self.report(problem.fix(format!("Create {file}"), vec![Edit::write(file, text)]));
        }
    }

    fn unarmed(&mut self, list: usize) {
        let file = LISTS[list].file;
        if self.files.get(file).is_some() && self.ladder.lists[list].is_empty() {
            let hint = "Its first line must be a name for carrying nothing.";
            let problem = Problem::new(SYNTAX, file, None, format!("{file} is empty"), hint);
            self.report(problem.fix("Add that line", vec![Edit::write(file, UNARMED)]));
        }
    }

    /// Blank lines, indents and the ending, as far as they matter in this file.
    fn layout(&mut self, file: &str) {
        for row in rows(self.files.text(file)) {
            if row.text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
                continue;
            }
            let line = row.part(0..row.text.len());
            if line.text.is_empty() && file != LISTS[LOCKED].file {
                self.blank_line(file, row.span);
            } else if !line.text.is_empty() && line.span.start > row.span.start && file != TRIVIA {
                self.indent(file, row.span, line.span);
            }
        }
        self.ending(file);
    }

    fn blank_line(&mut self, file: &str, row: Span) {
        let message = "This blank line would throw out the lines after it";
        let hint = "Turnto passes over it, but the game counts every line.";
        let mut problem = Problem::new(SYNTAX, file, Some(row), message, hint)
            .fix("Remove the blank line", self.delete_line(file, row));
        if Gear::ALL.iter().any(|gear| gear.list().file == file) {
            problem = problem.fix("Make it an item", vec![splice(file, row, "Unnamed")]);
        }
        self.report(problem);
    }

    fn indent(&mut self, file: &str, row: Span, words: Span) {
        let end = words.start;
        let message = "This line starts with a blank";
        let hint = "The game needs it to start at the left edge.";
        let problem = Problem::new(SYNTAX, file, Some(words), message, hint);
        self.report(problem.fix("Remove the blank", vec![splice(file, Span { end, ..row }, "")]));
    }

    fn ending(&mut self, file: &str) {
        let text = self.files.text(file);
        let body = body(text);
        let last = (!body.is_empty()).then(|| Span {
            line: row_count(body),
            start: body.rfind('\n').map_or(0, |end| end + 1),
            end: body.len(),
        });
        let good = last.map_or(0, |span| span.end + 1);
        let hint = "The game needs one line end after the last entry, and nothing more.";
        let (span, message, label, edit) = match last {
            Some(span) if good > text.len() => {
                let start = span.end;
                let edit = splice(file, Span { start, ..span }, "\n");
                (span, "The last line has no line end", "Add the line end", edit)
            }
            _ if good < text.len() => {
                let rest = Span {
                    line: last.map_or(1, |span| span.line + 1),
                    start: good,
                    end: text.len(),
                };
                let (first, edit) = (Span { end: good, ..rest }, splice(file, rest, ""));
                (first, "Blanks follow the last line", "Remove the blanks", edit)
            }
            _ => return,
        };
        self.report(
            Problem::new(LAST_LINE, file, Some(span), message, hint).fix(label, vec![edit]),
        );
    }

    fn clashes(&mut self) {
        let has_both = [MONSTERS, MONSTER].iter().all(|file| self.files.get(file).is_some());
        for (used, twin) in self.files.clashes().chain(has_both.then_some((MONSTERS, MONSTER))) {
            let message = format!("{twin} and {used} are two names for one file");
            let hint = format!("Turnto reads {used}. Rename or delete the other.");
            self.report(Problem::new(NAME_CLASH, twin, None, message, hint));
        }
    }

    fn screens(&mut self) {
        for (file, _) in self.files.iter() {
            let twin = stem(file, RIP).map(|stem| format!("{stem}{ANS}"));
            if let Some(twin) = twin.filter(|twin| self.files.get(twin).is_none()) {
                let message = format!("There is no {twin} beside {file}");
                let hint = "Callers without RIP graphics are shown the ANSI screen of that name.";
                let edit = Edit::write(&twin, NEW_SCREEN);
                let problem = Problem::new(RIP_WITHOUT_ANS, file, None, message, hint);
                self.report(problem.fix(format!("Create {twin}"), vec![edit]));
            }
        }
    }
}
