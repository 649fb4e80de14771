//! Scenes that the author has marked as still to write.

use super::Checker;
use crate::gamebook::model::Part;
use crate::kind::review;
use crate::problem::{Code, Problem};

pub(crate) const NOT_WRITTEN: Code = Code::reminder("not-written", "Scenes not written yet").when(
    "The author has marked the scene as still to write. The mark stands in for that scene's \
        `dead-link`, `dead-end` and `missing-text`.",
);

impl Checker<'_> {
    pub(super) fn not_written(&mut self, name: &str) {
        let hint =
            format!("When it is done, take its mark off. The marks are in {}.", review::FILE);
        let message = format!("Scene {name} is not written yet");
        self.report(Problem::new(NOT_WRITTEN, Part::Text.file(name), None, message, hint));
    }
}
