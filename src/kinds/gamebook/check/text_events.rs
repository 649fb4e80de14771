//! Prose that tells of a gain or loss which no event makes, and a wording file that cannot
//! be used.

use super::super::edits::{add_event, store};
use super::super::format::{Action, Change, Effect, Entry, Outcome, Role, Target};
use super::super::wording::{self, Claim};
use super::super::{Book, Part, Scene};
use super::codes::{SYNTAX, TEXT_EVENT_MISMATCH};
use super::{Checker, MOST_SUGGESTIONS};
use crate::files::Files;
use crate::kinds::Model;
use crate::problem::{Fix, Problem};
use crate::text::{Edit, lines, same_name, squeeze};

impl Checker<'_> {
    pub(super) fn text_events(&mut self) {
        self.own_wording();
        let (book, mut fixes_left) = (self.book, MOST_SUGGESTIONS);
        for (node, scene) in book.scenes().iter().enumerate() {
            if self.unwritten[node] || scene.explains_rules() {
                continue;
            }
            for claim in unmet_claims(book, scene) {
                let words = squeeze(&scene.text()[claim.span.range()]);
                let message = format!("The text says “{words}”, but no event does that");
                let hint = format!(
                    "Add the event “{}”, or correct the text or an event.",
                    claim.action
                );
                let mut problem = Problem::new(
                    TEXT_EVENT_MISMATCH,
                    scene.file(Part::Text),
                    Some(claim.span),
                    message,
                    hint,
                );
                if fixes_left > 0 {
                    fixes_left -= 1;
                    problem
                        .fixes
                        .extend(claim_fix(book, self.files, scene, claim));
                }
                self.report(problem.about(claim.action.to_string()));
            }
        }
    }

    fn own_wording(&mut self) {
        if let Some(fault) = &self.book.common.recogniser.fault {
            let line = lines(self.files.text(wording::FILE))
                .take_while(|line| line.span.start <= fault.at)
                .last();
            let message = format!("The module's wording cannot be read: {}", fault.message);
            let hint = "Mend the line. Until then, only the built-in wording is recognised.";
            self.report(Problem::new(
                SYNTAX,
                wording::FILE,
                line.map(|line| line.span),
                message,
                hint,
            ));
        }
    }
}

/// The quantity that an action changes, which way, and by how much if that is certain.
fn effect(action: &Action) -> Option<(&str, Change, Option<i32>)> {
    match action {
        Action::Restore(quantity) => Some((quantity, Change::Add, None)),
        Action::Change {
            quantity,
            change,
            amount,
            ..
        } => Some((quantity, *change, (amount.dice == 0).then_some(amount.plus))),
        _ => None,
    }
}

/// The amounts of those actions that change the same quantity in the same direction.
fn amounts<'a>(like: &Action, actions: impl Iterator<Item = &'a Action>) -> Vec<Option<i32>> {
    let Some((name, direction, _)) = effect(like) else {
        return Vec::new();
    };
    let alike = actions.filter_map(effect).filter(|(quantity, change, _)| {
        same_name(quantity, name) && [direction, Change::Set].contains(change)
    });
    alike
        .map(|(_, change, amount)| amount.filter(|_| change != Change::Set))
        .collect()
}

/// What the scene's prose tells of, and nothing in or next to the scene does.
pub fn unmet_claims<'a>(book: &'a Book, scene: &'a Scene) -> impl Iterator<Item = &'a Claim> {
    let claims = scene.prose.as_ref().map_or(&[][..], |prose| &prose.claims);
    claims.iter().filter(move |claim| {
        let wanted = effect(&claim.action).and_then(|(.., amount)| amount);
        let agrees = |found: &[Option<i32>]| {
            found
                .iter()
                .any(|amount| wanted.is_none() || amount.is_none() || *amount == wanted)
        };
        let sum = |all: Vec<Option<i32>>| all.into_iter().flatten().map(i64::from).sum::<i64>();
        let own = amounts(&claim.action, scene.actions());
        // In a fight, the conditional changes are its table, its flight and its blows.
        let is_excused =
            (scene.is_fight() && claim.is_conditional) || scene.mentions_any(Role::Unparsed);
        let is_met = is_excused
            || agrees(&own)
            || (!own.is_empty()
                && sum(own)
                    == sum(amounts(
                        &claim.action,
                        claims.iter().map(|claim| &claim.action),
                    )))
            || agrees(&amounts(
                &claim.action,
                neighbouring(book, scene, claim).into_iter(),
            ));
        !is_met
    })
}

/// What happens on the way here, by a standing rule, or in the scenes that a choice leads to.
fn neighbouring<'a>(book: &'a Book, scene: &Scene, claim: &Claim) -> Vec<&'a Action> {
    let (graph, here) = (&book.outline().graph, Target::Scene(scene.name.clone()));
    let Some(node) = book.outline().find(&scene.name) else {
        return Vec::new();
    };
    let scenes = |nodes: &'a [usize]| nodes.iter().filter_map(|node| book.scenes().get(*node));
    let links = scenes(graph.predecessors(node)).flat_map(|from| from.good_links());
    let arriving = links
        .filter(|link| link.targets.contains(&here))
        .flat_map(|link| &link.effects);
    let is_later = claim.is_conditional || claim.on_way_to.is_some();
    let later = scenes(graph.successors(node))
        .filter(|_| is_later)
        .flat_map(|to| to.good_events());
    let events = arriving
        .map(|effect| &effect.event)
        .chain(later.map(|(event, _)| event));
    events
        .chain(book.standing_events())
        .flat_map(|event| &event.actions)
        .collect()
}

/// Corrects the one event that differs only in its amount, or else adds one: on the link
/// that the sentence names, if the change is conditional.
pub fn claim_fix(book: &Book, files: &Files, scene: &Scene, claim: &Claim) -> Option<Fix> {
    let action = &claim.action;
    let (label, edit) = if claim.is_conditional {
        let to = Target::Scene(claim.on_way_to?.to_string());
        let mut links = scene.links.as_ref()?.value.clone();
        let (link, index) = links.iter_mut().find_map(|entry| match entry {
            Entry::Good(link) => link
                .targets
                .iter()
                .position(|target| *target == to)
                .map(|index| (link, index)),
            Entry::Broken(_) => None,
        })?;
        let is_only_way = link.targets.iter().filter(|target| **target == to).count() == 1;
        let on: Outcome = is_only_way.then(|| link.trial.outcome(index))?;
        link.description = Some(link.label().into());
        link.effects.push(Effect {
            on,
            event: action.clone().into(),
        });
        (
            format!("{action} on the way to {to}"),
            store(book, files, &scene.file(Part::Links), &links)?,
        )
    } else {
        let told = scene
            .prose
            .iter()
            .flat_map(|prose| &prose.claims)
            .map(|claim| &claim.action);
        let is_told_once = amounts(action, told).len() == 1;
        let is_alike = |own: &[Action]| own.len() == 1 && !amounts(action, own.iter()).is_empty();
        let mut alike = scene
            .good_events()
            .filter(|(own, _)| own.condition.is_always() && is_alike(&own.actions));
        match (alike.next(), alike.next()) {
            (Some((own, span)), None) if is_told_once => {
                let (file, range, text) =
                    (scene.file(Part::Events), span.range(), action.to_string());
                (
                    format!("Change “{own}” to “{action}”"),
                    Edit::Splice { file, range, text },
                )
            }
            _ => (
                format!("Add the event “{action}”"),
                add_event(book, files, scene, action.clone().into())?,
            ),
        }
    };
    Some(Fix {
        label,
        edits: vec![edit],
    })
}
