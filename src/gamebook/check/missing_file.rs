//! The files that every gamebook must have.

use super::Checker;
use crate::gamebook::format::{Format, ITEMS, PLAYER, Player, WEAPONS};
use crate::problem::{Code, Problem};
use crate::text::Edit;

pub(crate) const MISSING_FILE: Code = Code::error("missing-file", "Missing files")
    .when("There is no `player.dat`, `items.dat` or `weapons.dat`.")
    .fixed_by("Create it");

impl Checker<'_> {
    pub(super) fn missing_files(&mut self) {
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
}
