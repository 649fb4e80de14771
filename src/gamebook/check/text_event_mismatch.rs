//! Prose that tells of a gain or loss which no event makes.

use super::{Checker, MOST_SUGGESTIONS};
use crate::files::Files;
use crate::gamebook::edit::{add_event, reworded, store};
use crate::gamebook::format::{
    Action, Adjustment, Amount, Change, Effect, Entry, Event, FightRule, Outcome, Purpose, Role,
    Target,
};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gamebook::wording::{Claim, Subject};
use crate::problem::{Code, Fix, Problem};
use crate::text::{Edit, Span, same_name, squeeze};

pub(crate) const TEXT_EVENT_MISMATCH: Code = Code::warning(
    "text-event-mismatch",
    "Text and events differ",
)
.when(
    "The prose says \"lose 2 STAMINA\" or the like, and no event in the scene, on a link to \
        it or in `turnto.rules` does that. Speech and wording such as \"each time\" do not \
        count.",
)
.fixed_by("Change the text; change or add the event");

impl Checker<'_> {
    pub(super) fn text_events(&mut self) {
        let (book, mut fixes_left) = (self.book, MOST_SUGGESTIONS);
        for (node, scene) in book.scenes().iter().enumerate() {
            if self.unwritten[node] || scene.explains_rules() {
                continue;
            }
            for claim in unmet_claims(book, scene) {
                let words = squeeze(&scene.words()[claim.span.range()]);
                let message = format!("The text says “{words}”, but no event does that");
                let hint =
                    format!("Add the event “{}”, or correct the text or an event.", claim.action);
                let mut problem = Problem::new(
                    TEXT_EVENT_MISMATCH,
                    scene.file(Part::Text),
                    Some(claim.span),
                    message,
                    hint,
                );
                if fixes_left > 0 {
                    fixes_left -= 1;
                    problem.fixes.extend(claim_fix(book, self.files, scene, claim));
                    let text = text_fix(book, scene, claim);
                    problem.fixes.extend(text.or_else(|| self.cut_sentence(scene, claim.span)));
                }
                self.report(problem.about(claim.action.to_string()));
            }
        }
    }
}

/// The quantity that an action changes, which way, and by how much if that is certain.
fn effect(action: &Action) -> Option<(&str, Change, Option<i32>)> {
    match action {
        Action::Restore(quantity) => Some((quantity, Change::Add, None)),
        Action::Change { quantity, change, amount, .. } => {
            Some((quantity, *change, (amount.dice == 0).then_some(amount.plus)))
        }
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
    alike.map(|(_, change, amount)| amount.filter(|_| change != Change::Set)).collect()
}

/// What the scene's prose tells of, and nothing in or next to the scene does.
pub(crate) fn unmet_claims<'a>(
    book: &'a Book,
    scene: &'a Scene,
) -> impl Iterator<Item = &'a Claim> {
    let claims = scene.prose.as_ref().map_or(&[][..], |prose| &prose.claims);
    claims.iter().filter(move |claim| {
        let wanted = effect(&claim.action).and_then(|(.., amount)| amount);
        let agrees = |found: &[Option<i32>]| {
            found.iter().any(|amount| wanted.is_none() || amount.is_none() || *amount == wanted)
        };
        let sum = |all: Vec<Option<i32>>| all.into_iter().flatten().map(i64::from).sum::<i64>();
        let own = amounts(&claim.action, scene.actions());
        // In a fight, the conditional changes are its table, its flight and its blows.
        let is_of_attack = effect(&claim.action).is_some_and(|(name, ..)| book.player().name_of(Purpose::Attack) == Some(name));
let modifies = |(rule, _): (&FightRule, Span)| matches!(rule, FightRule::Adjust { what: Adjustment::Modifier, by, .. } if Some(by.abs()) == wanted);
let is_excused = (scene.is_fight() && claim.is_conditional) || (is_of_attack && scene.fight_rules().any(modifies)) || scene.mentions_any(Role::Unparsed);
        let is_met = is_excused
            || agrees(&own)
            || (!own.is_empty()
                && sum(own)
                    == sum(amounts(&claim.action, claims.iter().map(|claim| &claim.action))))
            || agrees(&amounts(&claim.action, neighbouring(book, scene, claim).into_iter()));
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
    let arriving = links.filter(|link| link.targets.contains(&here)).flat_map(|link| &link.effects);
    let is_later = claim.is_conditional || claim.on_way_to.is_some();
    let later = scenes(graph.successors(node)).filter(|_| is_later).flat_map(|to| to.good_events());
    let events = arriving.map(|effect| &effect.event).chain(later.map(|(event, _)| event));
    events.chain(book.standing_events()).flat_map(|event| &event.actions).collect()
}

/// The scene's action that is like the claim, but of an amount that the prose never gives.
fn rival<'a>(scene: &'a Scene, claim: &Claim) -> Option<&'a Action> {
    let (subject, _) = Subject::of(&claim.action)?;
    let claims = &scene.prose.as_ref()?.claims;
    let is_untold = |own: &(Subject, Amount)| {
        claims.iter().all(|claim| Subject::of(&claim.action).as_ref() != Some(own))
    };
    let is_rival = |action: &&Action| {
        Subject::of(action).is_some_and(|own| own.0 == subject && is_untold(&own))
    };
    let to = claim.on_way_to.map(|to| Target::Scene(to.to_string()));
    let links =
        scene.good_links().filter(|link| to.as_ref().is_some_and(|to| link.targets.contains(to)));
    let on_the_way = links.flat_map(|link| &link.effects).flat_map(|effect| &effect.event.actions);
    on_the_way.chain(scene.actions()).find(is_rival)
}

/// Makes the text give the amount of the event.
fn text_fix(book: &Book, scene: &Scene, claim: &Claim) -> Option<Fix> {
    let (_, amount) = Subject::of(rival(scene, claim)?)?;
    let (recogniser, text) = (&book.common.recogniser, scene.words());
    let language = recogniser.language(text);
    let mut figures = recogniser.figures(text, language).into_iter();
    let figure = figures.find(|figure| claim.span.range().contains(&figure.bytes.start))?;
    let edit = Edit::write(
        scene.file(Part::Text),
        reworded(text, &figure.restated(text, language, amount)),
    );
    Some(Fix { label: format!("Change the text to {amount}"), edits: vec![edit] })
}

/// Puts `new` in the place of one of the scene's actions.
fn replace_action(
    book: &Book,
    files: &Files,
    scene: &Scene,
    old: &Action,
    new: &Action,
) -> Option<Edit> {
    let mut index = scene.actions().position(|own| std::ptr::eq(own, old))?;
    // The events are visited in the order of `Scene::actions`.
    let mut visit = |event: &mut Event| match event.actions.get_mut(index) {
        Some(action) => {
            *action = new.clone();
            true
        }
        None => {
            index -= event.actions.len();
            false
        }
    };
    let mut events = scene.events.as_ref().map(|own| own.value.clone()).unwrap_or_default();
    if events.iter_mut().filter_map(Entry::good_mut).any(&mut visit) {
        return store(book, files, &scene.file(Part::Events), &events);
    }
    let mut links = scene.links.as_ref().map(|own| own.value.clone()).unwrap_or_default();
    let mut effects =
        links.iter_mut().filter_map(Entry::good_mut).flat_map(|link| &mut link.effects);
    if effects.any(|effect| visit(&mut effect.event)) {
        return store(book, files, &scene.file(Part::Links), &links);
    }
    let mut fight = scene.fight.as_ref()?.value.clone();
    let mut rules = fight.rules.iter_mut().filter_map(Entry::good_mut);
    let is_found =
        rules.any(|rule| if let FightRule::On(_, event) = rule { visit(event) } else { false });
    is_found.then(|| store(book, files, &scene.file(Part::Fight), &fight))?
}

/// Corrects the event that differs only in its amount, or else adds one: on the link that the
/// sentence names, if the change is conditional.
pub(crate) fn claim_fix(book: &Book, files: &Files, scene: &Scene, claim: &Claim) -> Option<Fix> {
    let action = &claim.action;
    let (label, edit) = if let Some(own) = rival(scene, claim) {
        (format!("Change “{own}” to “{action}”"), replace_action(book, files, scene, own, action)?)
    } else if claim.is_conditional {
        let to = Target::Scene(claim.on_way_to?.to_string());
        let mut links = scene.links.as_ref()?.value.clone();
        let (link, index) = links.iter_mut().find_map(|entry| match entry {
            Entry::Good(link) => {
                link.targets.iter().position(|target| *target == to).map(|index| (link, index))
            }
            Entry::Broken(_) => None,
        })?;
        let is_only_way = link.targets.iter().filter(|target| **target == to).count() == 1;
        let on: Outcome = is_only_way.then(|| link.trial.outcome(index))?;
        link.description = Some(link.label().into());
        link.effects.push(Effect { on, event: action.clone().into() });
        (
            format!("{action} on the way to {to}"),
            store(book, files, &scene.file(Part::Links), &links)?,
        )
    } else {
        (format!("Add the event “{action}”"), add_event(book, files, scene, action.clone().into())?)
    };
    Some(Fix { label, edits: vec![edit] })
}
