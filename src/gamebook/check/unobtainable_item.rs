//! Conditions on things that nothing in the book gives.

use super::names::NamesByRole;
use super::{Checker, at};
use crate::gamebook::format::{PLAYER, Role};
use crate::problem::Code;

pub(crate) const UNOBTAINABLE_ITEM: Code =
    Code::warning("unobtainable-item", "Things never gained")
        .when("A line asks for an item, codeword, reference or noted scene that nothing gives.");

impl Checker<'_> {
    pub(super) fn unobtainable_items(&mut self, names: &NamesByRole) {
        let has_player = self.files.get(PLAYER).is_some();
        for (source, mention) in self.mentions() {
            let name = &mention.name;
            let lacks = |role| !names.has(role, name);
            let (what, remedy) = match mention.role {
                Role::ItemTested
                    if has_player && !lacks(Role::ItemDeclared) && lacks(Role::ItemGained) =>
                {
                    (
                        format!("gives the player {name}"),
                        "Add an event that finds it, or start the player with it.",
                    )
                }
                Role::MarkTested if lacks(Role::MarkSet) => (
                    format!("marks the codeword {name}"),
                    "Add an event that marks it, or check its spelling.",
                ),
                Role::ReferenceFollowed if lacks(Role::ReferenceLearned) => (
                    format!("teaches the reference {name}"),
                    "Add an event in which the player learns it.",
                ),
                Role::Return if !names.has_any(Role::Noted) => (
                    "notes a scene to come back to".to_owned(),
                    "Add “note here” to the link that leads away.",
                ),
                _ => continue,
            };
            if !names.is_in_doubt(name) {
                self.report(at(
                    UNOBTAINABLE_ITEM,
                    source,
                    mention,
                    format!("Nothing in the book {what}"),
                    remedy,
                ));
            }
        }
    }
}
