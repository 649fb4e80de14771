//! What one section does to the rules of another.

use rustc_hash::FxHashMap;

use super::draft::DraftScene;
use super::reading::{FoeChange, Thing, ThingKind};
use crate::gamebook::format::{
    Action, Change, Clause, Condition, Entry, Event, FOE, Fight, FightRule, Link, Target, Trigger,
};
use crate::gamebook::wording::{GOLD, Key, Language};
use crate::text::fold;

/// Where a choice names its price and the next section takes it, it is paid once.
pub(crate) fn pay_once(drafts: &mut [Vec<DraftScene>]) {
    let is_payment = |event: &Event| matches!(&event.actions[..], [Action::Change { quantity, change: Change::Subtract, .. }] if quantity == GOLD);
    let on_arrival = drafts.iter().flatten().filter_map(|scene| {
        Some((scene.name.clone(), scene.draft.events.iter().find(|own| is_payment(own))?.clone()))
    });
    let on_arrival: FxHashMap<_, _> = on_arrival.collect();
    for link in drafts.iter_mut().flatten().flat_map(|scene| &mut scene.draft.links) {
        if let [Target::Scene(to)] = &link.targets[..]
            && let Some(payment) = on_arrival.get(to)
        {
            link.effects.retain(|own| own.event != *payment);
        }
    }
}

/// Where one section shows a thing and a choice leads to the section that gives it, only that does.
pub(crate) fn take_once(drafts: &mut [Vec<DraftScene>]) {
    let finds = |scene: &DraftScene| {
        scene
            .draft
            .events
            .iter()
            .flat_map(|own| &own.actions)
            .filter(|own| matches!(own, Action::Find(_)))
            .cloned()
            .collect::<Vec<_>>()
    };
    let on_arrival: FxHashMap<_, _> =
        drafts.iter().flatten().map(|own| (own.name.clone(), finds(own))).collect();
    for draft in drafts.iter_mut().flatten().map(|own| &mut own.draft) {
        let next = draft.targets().filter_map(|to| on_arrival.get(to.scene()?));
        let later: Vec<_> = next.flatten().map(|own| Event::from(own.clone())).collect();
        draft.links.retain(|link| {
            link.targets != [Target::Stay]
                || !matches!(&link.effects[..], [only] if later.contains(&only.event))
        });
    }
}

/// Gives later fights the rules that an earlier section lays on them.
pub(crate) fn fulfil_omens(drafts: &mut [Vec<DraftScene>], language: &Language) {
    let mut omens = Vec::new();
    for scenes in drafts.iter() {
        let next = || {
            scenes
                .iter()
                .flat_map(|own| own.draft.targets())
                .filter_map(Target::scene)
                .map(String::from)
                .collect::<Vec<_>>()
        };
        omens.extend(
            scenes.iter().flat_map(|own| &own.draft.omens).map(|omen| (omen.clone(), next())),
        );
    }
    for ((word, named, change), next) in omens {
        let (kind, when) =
            (Thing { words: named, ..Thing::default() }, vec![Clause::marked(&word)]);
        let rule = match change {
            FoeChange::Adjust(what, by) => FightRule::Adjust { what, by, when },
            FoeChange::Wounded(by) => {
                let actions = vec![Action::change(FOE, Change::Subtract, by)];
                FightRule::On(
                    Trigger::Round(1),
                    Event { condition: Condition { once: true, clauses: when }, actions },
                )
            }
        };
        for scenes in drafts.iter_mut() {
            let is_next =
                kind.words.is_empty() && scenes.first().is_some_and(|own| next.contains(&own.name));
            let is_meant = |fight: &&mut Fight| {
                is_next || Thing::named(&fight.enemy, ThingKind::Item, language).is_a(&kind)
            };
            let fights = scenes.iter_mut().filter_map(|own| own.draft.fight.as_mut());
            fights.filter(is_meant).for_each(|fight| fight.rules.push(Entry::Good(rule.clone())));
        }
    }
}

/// Adds a link for a learned offset to each section that has its cue, if it leads to a section.
pub(crate) fn follow_offsets(drafts: &mut [Vec<DraftScene>], language: &Language) {
    let actions = drafts.iter().flatten().flat_map(|scene| scene.draft.actions());
    let lessons: Vec<_> =
        actions.filter(|own| matches!(own, Action::LearnOffset { .. })).cloned().collect();
    for lesson in &lessons {
        let Action::LearnOffset { reference, cue, .. } = lesson else { continue };
        let has_cue = |scene: &&mut DraftScene| {
            !cue.is_empty()
                && scene.draft.fight.is_none()
                && fold(&scene.prose).contains(&*fold(cue))
                && scene.draft.actions().all(|own| own != lesson)
        };
        let description = Some(language.say(Key::SayAnswer).into());
        let link = Link { description, ..Link::always(Target::Reference(reference.clone())) };
        drafts
            .iter_mut()
            .flatten()
            .filter(has_cue)
            .for_each(|scene| scene.draft.links.push(link.clone()));
    }
}
