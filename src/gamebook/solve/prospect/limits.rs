//! How far each slot can move in a whole game, found by counting how often each rule can run.

use super::Ranges;
use crate::gamebook::engine::program::{
    Action, Clause, Event, Flag, Making, Program, Target, Trial, Value, ValueKind,
};
use crate::gamebook::format::{Change, Operation};
use crate::gamebook::solve::interval::Interval;

/// A rule that can run any number of times.
const ENDLESS: i32 = i32::MAX;

struct Rule<'a> {
    event: &'a Event,

    times: i32,
}

/// `is_passed_once` tells of a scene that no game enters it twice.
pub(super) fn limits(
    program: &Program,
    first: &Ranges,
    is_passed_once: impl Fn(usize) -> bool,
) -> Vec<Interval> {
    let rules = rules(program, is_passed_once);
    let (mut anchors, mut moves) =
        (first.slots.clone(), vec![Interval::only(0); first.slots.len()]);
    for rule in &rules {
        let times = rule.times.min(doses(program, &rules, rule));
        for action in rule.event.deeds() {
            let (slot, change, by) = match *action {
                Action::Change(slot, change, amount) => (slot, change, Interval::of(amount)),
                Action::Calculate(slot, Operation::Change(change), _) => {
                    (slot, change, Interval::ANY)
                }
                Action::Calculate(slot, ..) => (slot, Change::Set, Interval::ANY),
                Action::Learn(slot, value) => (slot, Change::Set, Interval::only(value)),
                Action::Flag(item, true) if let Some(slot) = program.count_of(item) => {
                    (slot, Change::Add, Interval::only(1))
                }
                _ => continue,
            };
            let (at, most) = (slot as usize, by.high.max(0).saturating_mul(times));
            match change {
                Change::Set => anchors[at] = anchors[at].join(by),
                // A statistic rises no further than its base.
                Change::Add if program.base_of(slot).is_some() => {}
                Change::Add => moves[at] = moves[at].plus(Interval { low: 0, high: most }),
                Change::Subtract => {
                    moves[at] = moves[at].plus(Interval { low: 0, high: most }.negated())
                }
            }
        }
    }
    worn(program).for_each(|slot| moves[slot].low = i32::MIN);
    let mut limits: Vec<_> =
        anchors.iter().zip(&moves).map(|(anchor, moves)| anchor.plus(*moves)).collect();
    for (slot, base) in
        program.statistics().filter_map(|own| Some((own as usize, program.base_of(own)? as usize)))
    {
        let bonuses = program.bonuses.iter().filter(|(_, own, _)| *own as usize == slot);
        let swing = bonuses.fold(0_i32, |sum, (.., by)| sum.saturating_add(by.saturating_abs()));
        // Taking a thing off leaves 1 life, and so may put it above where it began.
        let swing = Interval { low: -swing, high: swing.saturating_add((swing > 0).into()) };
        limits[base] = limits[base].plus(swing);
        limits[slot] = anchors[slot].join(limits[base]).plus(moves[slot]).plus(swing);
    }
    // Luck can give back a point of a wound that something else has healed since.
    let life = &mut limits[program.life as usize];
    *life = Interval { low: 0, high: life.high.saturating_add(program.luck.is_some().into()) };
    let clamp = |(limit, value): (Interval, &Value)| match value.kind {
        ValueKind::Score | ValueKind::Roll => limit,
        ValueKind::Wounds | ValueKind::Owed => Interval::NATURAL,
        ValueKind::Setting => limit.join(Interval::only(0)),
        // The rules can take these all at once.
        ValueKind::Gold => Interval {
            low: 0,
            high: limit.high.min(program.most_gold.max(value.start.most())).max(0),
        },
        ValueKind::Counter { most } => {
            Interval { low: 0, high: limit.high.min(most.max(value.start.most())).max(0) }
        }
        ValueKind::Count { .. } => Interval { low: 0, high: limit.high.max(0) },
        _ => limit.at_least(0),
    };
    limits.into_iter().zip(&program.values).map(clamp).collect()
}

/// The slots that tests wear down.
fn worn(program: &Program) -> impl Iterator<Item = usize> {
    let links = program.scenes.iter().flat_map(|scene| &scene.links);
    let tests = links.filter_map(|link| {
        if let Trial::Test { slot, cost: 1.., .. } = link.trial { Some(slot) } else { None }
    });
    let fights = program.scenes.iter().filter_map(|scene| scene.fight.as_ref()?.luck);
    tests.chain(fights).map(|slot| slot as usize)
}

fn rules(program: &Program, is_passed_once: impl Fn(usize) -> bool) -> Vec<Rule<'_>> {
    let rule = |event, is_once: bool| {
        let Event { condition, .. }: &Event = event;
        Rule { event, times: if is_once || condition.once.is_some() { 1 } else { ENDLESS } }
    };
    let at_will = program.at_will.iter().map(|thing| &thing.event);
    let mut all: Vec<_> =
        program.standing.iter().chain(at_will).map(|event| rule(event, false)).collect();
    for making in &program.making {
        all.extend(
            making
                .events()
                .into_iter()
                .map(|event| rule(event, matches!(making, Making::Event(_)))),
        );
    }
    for (index, scene) in program.scenes.iter().enumerate() {
        all.extend(scene.events.iter().map(|event| rule(event, is_passed_once(index))));
        all.extend(
            scene.fight.iter().flat_map(|fight| fight.events()).map(|event| rule(event, false)),
        );
        for link in &scene.links {
            let effects = || link.branches.iter().flat_map(|branch| &branch.effects);
            let mut targets = link
                .branches
                .iter()
                .map(|branch| branch.target)
                .chain(effects().flat_map(Event::jumps));
            let leaves = targets
                .all(|target| matches!(target, Target::Scene(_) | Target::Win | Target::Die));
            let is_once =
                !link.otherwise && link.condition.once.is_some() || leaves && is_passed_once(index);
            // Only one branch is taken, but each counts, which is on the safe side.
            all.extend(effects().map(|event| rule(event, is_once)));
        }
    }
    all
}

/// How often a rule can run if it uses up an item each time, as a potion does.
fn doses(program: &Program, rules: &[Rule], rule: &Rule) -> i32 {
    let Some(&Action::Flag(item, false)) = rule.event.actions.first() else { return ENDLESS };
    if !rule.event.condition.clauses.contains(&Clause::Flag(item, true)) {
        return ENDLESS;
    }
    let gained = |own: &Rule| {
        own.event
            .deeds()
            .fold(0_i32, |sum, action| sum.saturating_add(gain(program, action, item)))
            .saturating_mul(own.times)
    };
    let held = program.starting_items.iter().filter(|own| **own == item).count() as i32;
    rules.iter().map(gained).fold(held, i32::saturating_add)
}

/// The most of an item that an action gives.
fn gain(program: &Program, action: &Action, item: Flag) -> i32 {
    match *action {
        Action::Flag(flag, true) => (flag == item).into(),
        Action::Change(slot, Change::Add | Change::Set, amount)
            if program.count_of(item) == Some(slot) =>
        {
            amount.most().max(0)
        }
        Action::Calculate(slot, ..) if program.count_of(item) == Some(slot) => ENDLESS,
        _ => 0,
    }
}
