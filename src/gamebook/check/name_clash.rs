//! Files that some systems would take for one.

use super::Checker;
use crate::problem::{Code, Problem};

pub(crate) const NAME_CLASH: Code = Code::error("name-clash", "Clashing names")
    .when("Two files' names differ only in letter case, or in how an accent or a quote is typed.");

impl Checker<'_> {
    pub(super) fn name_clashes(&mut self) {
        for (used, twin) in self.files.clashes() {
            let message = format!(
                "{twin} and {used} differ only in letter case, or in how an accent or a quote is typed"
            );
            let hint = format!(
                "Turnto reads {used}, and some systems cannot hold both. Rename or delete one."
            );
            self.report(Problem::new(NAME_CLASH, twin, None, message, hint));
        }
    }
}
