//! Pictures that a scene shows and the module lacks.

use super::{Checker, MOST_SUGGESTIONS, at, respell};
use crate::files::is_picture;
use crate::gamebook::format::Role;
use crate::problem::Code;
use crate::text::nearest;

pub(crate) const MISSING_PICTURE: Code = Code::error("missing-picture", "Missing pictures")
    .when("`picture` names no PNG or JPEG file of the module.")
    .fixed_by("Use the nearest name");

impl Checker<'_> {
    pub(super) fn missing_pictures(&mut self) {
        let is_missing = |name: &str| !is_picture(name) || self.files.get(name).is_none();
        let missing = self.mentions().filter(|(_, m)| m.role == Role::Picture);
        let missing: Vec<_> = missing
            .filter(|(source, m)| is_missing(&self.files.text(&source.file())[m.span.range()]))
            .collect();
        for (index, (source, mention)) in missing.into_iter().enumerate() {
            let message = format!("There is no picture {}", mention.name);
            let hint =
                "Name a PNG or JPEG file by its path in the module, as in pictures/gate.png.";
            let mut problem = at(MISSING_PICTURE, source, mention, message, hint);
            let pictures = self.files.iter().map(|(name, _)| name).filter(|name| is_picture(name));
            if index < MOST_SUGGESTIONS
                && let Some((name, _)) = nearest(&mention.name, pictures)
            {
                problem = problem.fix(format!("Use {name}"), respell(source, mention, name));
            }
            self.report(problem);
        }
    }
}
