//! Lines that cannot be read, or that name a quantity which cannot do what they ask.

mod fit;
mod quantities;

use super::Checker;
use crate::gamebook::wording;
use crate::problem::{Problem, SYNTAX};
use crate::text::lines;

/// More broken lines than this are not listed until these are mended.
const MOST_FAULTS: usize = 100_000;

impl Checker<'_> {
    pub(super) fn syntax(&mut self) {
        for (source, fault) in self.book.faults().take(MOST_FAULTS) {
            let file = source.file();
            if self.files.get(&file).is_some() {
                self.report(Problem::new(
                    SYNTAX,
                    file,
                    Some(fault.span),
                    &fault.message,
                    &fault.hint,
                ));
            }
        }
        self.problems.extend(self.book.review.problem(self.files));
        self.problems.extend(self.book.jottings.problem(self.files));
        self.problems.extend(self.book.publishing.problem(self.files));
        self.own_wording();
        self.quantities();
        self.misfits();
    }

    fn own_wording(&mut self) {
        if let Some(fault) = &self.book.common.recogniser.fault {
            let line = lines(self.files.text(wording::FILE))
                .take_while(|line| line.span.start <= fault.at)
                .last();
            let message = format!("The module's wording cannot be read: {}", fault.message);
            let hint = "Mend the line. Until then, only the built-in wording is recognised.";
            self.report(Problem::new(
                SYNTAX,
                wording::FILE,
                line.map(|line| line.span),
                message,
                hint,
            ));
        }
    }
}
