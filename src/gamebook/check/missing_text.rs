//! Scenes that have rules and no prose.

use super::Checker;
use crate::gamebook::edit::create_scene;
use crate::gamebook::model::{Part, Scene};
use crate::problem::{Code, Problem};

pub(crate) const MISSING_TEXT: Code = Code::error("missing-text", "Scenes with no text")
    .when("A scene has no `.par`.")
    .fixed_by("Start its text");

impl Checker<'_> {
    pub(super) fn missing_text(&mut self, scene: &Scene) {
        if scene.prose.is_none() {
            let message = format!("Scene {} has no text", scene.name);
            let hint = "Write what the player reads here, or delete the scene's other files.";
            let problem = Problem::new(MISSING_TEXT, scene.file(Part::Text), None, message, hint);
            self.report(problem.fix("Start its text", vec![create_scene(&scene.name)]));
        }
    }
}
