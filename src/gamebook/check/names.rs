//! Items that are undeclared or unused, and conditions that can never be met.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::broken_lines::BrokenLines;
use super::codes::{NEVER_USED, UNKNOWN_ITEM, UNOBTAINABLE_ITEM};
use super::{Checker, MOST_SUGGESTIONS, at, respell};
use crate::gamebook::format::{ITEMS, Mention, NOTHING, PLAYER, Role, WEAPONS};
use crate::gamebook::model::Origin;
use crate::text::{Edit, Span, fold, nearest};

/// From this likeness up, a name is taken for a misspelling of another.
const MISSPELT: f64 = 0.6;

type Names<'a> = FxHashSet<Cow<'a, str>>;

impl<'a> Checker<'a> {
    pub(super) fn names(&mut self) {
        let mut by_role = FxHashMap::<Role, Names>::default();
        let named = |role: Role| {
            role.is_item() || role.is_mark() || matches!(role, Role::ReferenceLearned | Role::Noted)
        };
        for (_, mention) in self.mentions().filter(|(_, mention)| named(mention.role)) {
            by_role.entry(mention.role).or_default().insert(fold(&mention.name));
        }
        let has = |role: Role, name: &str| {
            by_role.get(&role).is_some_and(|names| names.contains(&*fold(name)))
        };
        let misspelt = self.unknown_items(|name| has(Role::ItemDeclared, name));
        let doubt = BrokenLines::new(self.mentions().map(|(_, mention)| mention));
        let in_doubt = |name: &str| misspelt.contains(&*fold(name)) || doubt.covers(name);
        let has_player = self.files.get(PLAYER).is_some();
        let mut listed = FxHashMap::<_, Vec<Span>>::default();
        for mention in &self.book.common.items.mentions {
            listed.entry(fold(&mention.name)).or_default().push(mention.span);
        }
        let mut reported = Names::default();
        for (source, mention) in self.mentions() {
            let name = &mention.name;
            let (what, remedy) = match mention.role {
                Role::ItemTested
                    if has(Role::ItemDeclared, name)
                        && !has(Role::ItemGained, name)
                        && has_player =>
                {
                    (
                        format!("gives the player {name}"),
                        "Add an event that finds it, or start the player with it.",
                    )
                }
                Role::MarkTested if !has(Role::MarkSet, name) => (
                    format!("marks the codeword {name}"),
                    "Add an event that marks it, or check its spelling.",
                ),
                Role::ReferenceFollowed if !has(Role::ReferenceLearned, name) => (
                    format!("teaches the reference {name}"),
                    "Add an event in which the player learns it.",
                ),
                Role::Return if !by_role.contains_key(&Role::Noted) => (
                    "notes a scene to come back to".to_owned(),
                    "Add “note here” to the link that leads away.",
                ),
                Role::ItemDeclared => {
                    let is_named = [Role::ItemGained, Role::ItemLost, Role::ItemTested]
                        .iter()
                        .any(|&r| has(r, name));
                    if !is_named && has_player && !in_doubt(name) && reported.insert(fold(name)) {
                        let lines = listed.get(&fold(name)).map_or(&[][..], |lines| lines);
                        self.unused_item(source, mention, lines);
                    }
                    continue;
                }
                _ => continue,
            };
            if !in_doubt(name) {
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

    /// Reports undeclared items, and returns the declared ones that they may stand for.
    fn unknown_items(&mut self, is_declared: impl Fn(&str) -> bool) -> Names<'a> {
        let (book, mut misspelt) = (self.book, Names::default());
        if [ITEMS, WEAPONS].iter().any(|file| self.files.get(file).is_none()) {
            return misspelt;
        }
        let common = &book.common;
        let broken_gear =
            BrokenLines::new(common.weapons.mentions.iter().chain(&common.armour.mentions));
        let mut guesses = FxHashMap::default();
        for (source, mention) in
            self.mentions().filter(|(_, m)| m.role.is_item() && !is_declared(&m.name))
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

    /// `lines` are those of `items.dat` that declare it.
    fn unused_item(&mut self, source: Origin, mention: &Mention, lines: &[Span]) {
        let message = format!("Nothing in the book names {}", mention.name);
        let mut problem =
            at(NEVER_USED, source, mention, message, "Use it in a scene, or take it off the list.");
        if !lines.is_empty() {
            let edits = lines.iter().rev().map(|&span| self.delete_line(ITEMS, span));
            problem = problem.fix("Take it off the list", edits.collect());
        }
        self.report(problem);
    }
}
