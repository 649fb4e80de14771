//! Items, files, events, links and fights that play never comes to.

use rustc_hash::FxHashMap;

use super::names::{Names, NamesByRole};
use super::{Checker, append, at};
use crate::gamebook::format::{ARMOR, ARMOUR, ITEMS, Mention, PLAYER, Role, Trial};
use crate::gamebook::model::{Origin, Part, Scene};
use crate::problem::{Code, Problem};
use crate::text::{Edit, Span, fold};

pub(crate) const NEVER_USED: Code = Code::warning("never-used", "Things never used")
    .when(
        "Links stand beside `fight`, links or events follow an ending, a `.fgt` is never called \
        for, nothing names an item, or `armor.dat` stands beside `armour.dat`.",
    )
    .fixed_by("Take the item off the list; call for the fight");

impl Checker<'_> {
    pub(super) fn unused_items(&mut self, names: &NamesByRole) {
        let mut listed = FxHashMap::<_, Vec<Span>>::default();
        for mention in &self.book.common.items.mentions {
            listed.entry(fold(&mention.name)).or_default().push(mention.span);
        }
        let (has_player, mut reported) = (self.files.get(PLAYER).is_some(), Names::default());
        for (source, mention) in self.mentions().filter(|(_, m)| m.role == Role::ItemDeclared) {
            let name = &mention.name;
            let is_named = [Role::ItemGained, Role::ItemLost, Role::ItemTested]
                .iter()
                .any(|&role| names.has(role, name));
            if !is_named && has_player && !names.is_in_doubt(name) && reported.insert(fold(name)) {
                self.unused_item(
                    source,
                    mention,
                    listed.get(&fold(name)).map_or(&[], |lines| lines),
                );
            }
        }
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

    /// The edit that takes out the whole line on which `span` stands.
    fn delete_line(&self, file: &str, span: Span) -> Edit {
        let text = self.files.text(file);
        let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1);
        Edit::Splice { file: file.into(), range: start..end, text: String::new() }
    }

    pub(super) fn second_armour(&mut self) {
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

    pub(super) fn never_used(&mut self, scene: &Scene) {
        let unused = |part, span: Option<Span>, message: &str, hint: &str| {
            Problem::new(NEVER_USED, scene.file(part), span, message, hint)
        };
        let mut from_ending = scene.good_events().skip_while(|(event, _)| !event.always_leaves());
        let has_ended = from_ending.next().is_some();
        if let Some((_, span)) = from_ending.next() {
            let message = "This event never happens, because the scene has ended by then";
            self.report(unused(
                Part::Events,
                Some(span),
                message,
                "Move it above the ending, or delete it.",
            ));
        }
        let mut links =
            scene.link_entries().filter_map(|(entry, span)| Some((entry.good()?, span)));
        if has_ended && let Some((_, span)) = links.next() {
            let message = "These links are never offered, because the scene's events end it";
            self.report(unused(
                Part::Links,
                Some(span),
                message,
                "Delete the links, or the ending.",
            ));
        } else if scene.is_fight()
            && let Some((_, span)) = links.find(|(link, _)| link.trial != Trial::Fight)
        {
            let message = "These links are never offered, because the fight replaces them";
            self.report(unused(
                Part::Links,
                Some(span),
                message,
                "Move them to a scene before or after the fight.",
            ));
        }
        let may_call_fight =
            scene.is_fight() || scene.faults().any(|(part, _)| part == Part::Links);
        if scene.fight.is_some() && !may_call_fight && !self.is_dead_end(scene) {
            let message = "This fight never happens, because the scene's links do not call for it";
            let mut problem =
                unused(Part::Fight, None, message, "Make the scene a fight, or delete the file.");
            if scene.link_entries().next().is_none() && !has_ended {
                problem = problem.fix("Fight it", append(scene, Part::Links, "fight"));
            }
            self.report(problem);
        }
    }
}
