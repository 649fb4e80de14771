//! Codewords that are marked and never asked for.

use super::names::{Names, NamesByRole};
use super::{Checker, at};
use crate::gamebook::format::Role;
use crate::problem::Code;
use crate::text::fold;

pub(crate) const UNUSED_CODEWORD: Code = Code::warning("unused-codeword", "Codewords never asked for")
    .when("A codeword is marked, and no condition asks for it. A skill that the player chooses does not count.");

impl Checker<'_> {
    pub(super) fn unused_codewords(&mut self, names: &NamesByRole) {
        let mut reported = Names::default();
        for (origin, mention) in self.mentions().filter(|(_, own)| own.role == Role::MarkSet) {
            let word = &mention.name;
            let is_used = names.has(Role::MarkTested, word)
                || names.is_in_doubt(word)
                || self.book.chosen_as(word).is_some();
            if !is_used && reported.insert(fold(word)) {
                let message = format!("The codeword {word} is marked, but nothing asks for it");
                let hint =
                    "Give the choice that it should open a condition, or check its spelling.";
                self.report(at(UNUSED_CODEWORD, origin, mention, message, hint));
            }
        }
    }
}
