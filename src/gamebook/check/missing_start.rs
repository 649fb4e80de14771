//! A book whose first scene does not exist.

use super::Checker;
use crate::files::SETTINGS;
use crate::gamebook::edit::create_scene;
use crate::gamebook::model::check_scene_name;
use crate::problem::{Code, Problem};

pub(crate) const MISSING_START: Code = Code::error("missing-start", "No first scene")
    .when("The first scene has no files.")
    .fixed_by("Create it");

impl Checker<'_> {
    pub(super) fn missing_start(&mut self) {
        let start = &self.book.settings().start;
        if self.outline.find_existing(start).is_some()
            || !self.book.common.settings.faults.is_empty()
        {
            return;
        }
        let message = format!("There is no scene {start} for the book to start at");
        let hint = "Create it, or choose another first scene in the book's settings.";
        let mut problem = Problem::new(MISSING_START, SETTINGS, None, message, hint).about(start);
        if check_scene_name(start).is_ok() {
            problem = problem.fix(format!("Create scene {start}"), vec![create_scene(start)]);
        }
        self.report(problem);
    }
}
