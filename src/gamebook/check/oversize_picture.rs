//! Pictures too large to show, going by their headers alone.

use rustc_hash::FxHashSet;

use super::{Checker, at};
use crate::files::{PictureError, is_oversize};
use crate::gamebook::format::Role;
use crate::problem::Code;

pub const OVERSIZE_PICTURE: Code = Code::error("oversize-picture", "Pictures past the limit")
    .when("A picture that a scene shows is past [the limit](limits.md).");

impl Checker<'_> {
    pub(super) fn oversize_pictures(&mut self) {
        let mut seen = FxHashSet::default();
        for (source, mention) in self.mentions().filter(|(_, m)| m.role == Role::Picture) {
            let file = self.files.get(&mention.name).filter(|_| seen.insert(&mention.name));
            if file.is_some_and(|file| is_oversize(file.bytes())) {
                let message =
                    format!("{} cannot be shown: {}", mention.name, PictureError::TooLarge);
                let hint = "Make the picture smaller with another program.";
                self.report(at(OVERSIZE_PICTURE, source, mention, message, hint));
            }
        }
    }
}
