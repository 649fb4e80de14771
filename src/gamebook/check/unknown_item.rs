//! Items that are used and never declared.

use rustc_hash::FxHashMap;

use super::broken_lines::BrokenLines;
use super::names::{Names, NamesByRole};
use super::{Checker, MOST_SUGGESTIONS, at, respell};
use crate::gamebook::format::{ITEMS, NOTHING, Role, WEAPONS};
use crate::problem::Code;
use crate::text::{Edit, fold, nearest};

pub(crate) const UNKNOWN_ITEM: Code = Code::error("unknown-item", "Undeclared items")
    .when("An item is in none of `items.dat`, `weapons.dat` and `armour.dat`.")
    .fixed_by("Use the nearest name; declare it");

impl<'a> Checker<'a> {
    /// Reports undeclared items, and returns the declared ones that they may stand for.
    pub(super) fn unknown_items(&mut self, names: &NamesByRole) -> Names<'a> {
        let (book, mut misspelt) = (self.book, Names::default());
        if [ITEMS, WEAPONS].iter().any(|file| self.files.get(file).is_none()) {
            return misspelt;
        }
        let common = &book.common;
        let broken_gear =
            BrokenLines::new(common.weapons.mentions.iter().chain(&common.armour.mentions));
        let mut guesses = FxHashMap::default();
        for (source, mention) in self
            .mentions()
            .filter(|(_, m)| m.role.is_item() && !names.has(Role::ItemDeclared, &m.name))
        {
            let name = &mention.name;
            if broken_gear.covers(name) {
                continue;
            }
            let affordable = guesses.len() < MOST_SUGGESTIONS;
            let guess = *guesses.entry(fold(name)).or_insert_with(|| {
                affordable.then(|| nearest(name, book.declared_items())).flatten()
            });
            let hint = match guess {
                Some((near, _)) => {
                    format!("The nearest declared name is “{near}”. Use that, or declare this one.")
                }
                None => "Declare it in the list of items, weapons or armour.".to_owned(),
            };
            let message = match guess.filter(|(_, likeness)| *likeness >= MISSPELT) {
                Some((near, _)) => {
                    format!("“{name}” is not a declared item; did you mean “{near}”?")
                }
                None => format!("“{name}” is not a declared item"),
            };
            let mut problem = at(UNKNOWN_ITEM, source, mention, message, hint);
            if let Some((near, MISSPELT..)) = guess {
                misspelt.insert(fold(near));
                problem = problem.fix(format!("Use “{near}”"), respell(source, mention, near));
            }
            if name != NOTHING {
                let declare = Edit::Append { file: ITEMS.into(), line: name.clone() };
                problem = problem.fix(format!("Declare “{name}”"), vec![declare]);
            }
            self.report(problem);
        }
        misspelt
    }
}

/// From this likeness up, a name is taken for a misspelling of another.
const MISSPELT: f64 = 0.6;
