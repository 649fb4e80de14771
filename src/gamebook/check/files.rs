//! Problems of single files: missing, clashing, unreadable lines and pictures.

use rustc_hash::FxHashSet;

use super::codes::{
    MISSING_FILE, MISSING_PICTURE, MISSING_START, NAME_CLASH, NEVER_USED, OVERSIZE_PICTURE, SYNTAX,
};
use super::{Checker, MOST_SUGGESTIONS, at, respell};
use crate::files::{PictureError, SETTINGS, is_oversize, is_picture};
use crate::gamebook::edit::create_scene;
use crate::gamebook::format::{ARMOR, ARMOUR, Format, ITEMS, PLAYER, Player, Role, WEAPONS};
use crate::gamebook::model::check_scene_name;
use crate::kind::CheckOptions;
use crate::problem::Problem;
use crate::text::{Edit, nearest};

/// More broken lines than this are not listed until these are mended.
const MOST_FAULTS: usize = 100_000;

impl Checker<'_> {
    pub(super) fn files(&mut self, options: CheckOptions) {
        self.required_files();
        self.start();
        self.clashes();
        self.pictures();
        self.oversize_pictures();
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
        self.problems.extend(self.book.review.problem(self.files, SYNTAX));
        if options.classic {
            self.extensions();
        }
    }

    fn required_files(&mut self) {
        let required = [
            (
                PLAYER,
                "the character's statistics and starting items",
                Player::golden_dragon().to_text(),
            ),
            (ITEMS, "the names of the items", String::new()),
            (WEAPONS, "the names of the weapons", String::new()),
        ];
        for (file, holds, text) in required {
            if self.files.get(file).is_none() {
                let hint = format!("Every gamebook has this file. It holds {holds}.");
                let problem =
                    Problem::new(MISSING_FILE, file, None, format!("There is no {file}"), hint);
                self.report(problem.fix(format!("Create {file}"), vec![Edit::write(file, text)]));
            }
        }
    }

    fn start(&mut self) {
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

    fn clashes(&mut self) {
        for (used, twin) in self.files.clashes() {
            let message = format!(
                "{twin} and {used} differ only in letter case, or in how an accent or a quote is typed"
            );
            let hint = format!(
                "Turnto reads {used}, and some systems cannot hold both. Rename or delete one."
            );
            self.report(Problem::new(NAME_CLASH, twin, None, message, hint));
        }
        if self.files.get(ARMOUR).is_some() && self.files.get(ARMOR).is_some() {
            let message = format!("{ARMOR} is not read, because there is also {ARMOUR}");
            self.report(Problem::new(
                NEVER_USED,
                ARMOR,
                None,
                message,
                format!("Move its lines into {ARMOUR}."),
            ));
        }
    }

    fn pictures(&mut self) {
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

    fn oversize_pictures(&mut self) {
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
