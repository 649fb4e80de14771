//! Compiling a fight, with the rules that hold for every fight.

use super::{Compiler, Sort};
use crate::gamebook::engine::program::{
    Action, AtWill, Clause, Condition, Event, Fight, Flag, Foe, Method, Modifier, Operand, Slot,
    Target, ValueKind,
};
use crate::gamebook::format::{self, Adjustment, FightRule, Trigger};

/// How far rounds and wounds are counted when a rule does more than compare them with a number.
const MOST_COUNTED: i32 = 30;

/// A rule with its names looked up, so that the fights which share it share its `once` too.
#[derive(Clone)]
pub(super) enum Compiled {
    Adjust(Adjustment, Modifier),
    On(Trigger, Event),
    Choice(AtWill),
    Needs(Flag),
    With(Option<Slot>),
    Immune(Option<Clause>),
    Plain(FightRule),
}

impl Compiled {
    fn asks_for(&self, wanted: &Clause) -> bool {
        let clauses = match self {
            Self::Adjust(_, Modifier { when: own, .. })
            | Self::On(_, Event { condition: own, .. })
            | Self::Choice(AtWill { event: Event { condition: own, .. }, .. }) => &own.clauses[..],
            Self::Needs(_) | Self::With(_) | Self::Immune(_) | Self::Plain(_) => &[],
        };
        clauses.contains(wanted)
    }
}

impl Compiler<'_> {
    pub(super) fn fight_rule(&mut self, rule: &FightRule) -> Compiled {
        match rule {
            FightRule::Adjust { what, by, when } => {
                Compiled::Adjust(*what, self.modifier(*by, when))
            }
            FightRule::On(trigger, event) => Compiled::On(*trigger, self.event(event)),
            FightRule::Choice { label, event } => Compiled::Choice(AtWill {
                label: label.clone(),
                in_fights: true,
                event: self.event(event),
            }),
            FightRule::Needs(weapon) => Compiled::Needs(self.flag(Sort::Item, weapon)),
            FightRule::With(name) => Compiled::With(self.quantity(name, false)),
            FightRule::Immune(clause) => Compiled::Immune(self.clause(clause)),
            plain => Compiled::Plain(plain.clone()),
        }
    }

    pub(super) fn fight(&mut self, source: &format::Fight) -> Fight {
        let skill = source.skill();
        let foe = |name: &str, own: Option<i32>, life| Foe {
            name: name.into(),
            skill: own.or(skill).unwrap_or(0),
            life,
            wounds: None,
        };
        let method = match source.table.filter(|_| skill.is_none()) {
            Some(table) => Method::Table(table),
            None if self.program.results.is_some() => Method::Ratio,
            None => Method::Opposed,
        };
        let luck = self.program.luck.filter(|_| method == Method::Opposed);
        let mut fight = Fight {
            foes: vec![foe(&source.enemy, None, source.life)],
            method,
            win: self.target(&source.win),
            flee: source.flee.as_ref().map(|target| self.target(target)),
            lose: source
                .lose
                .as_ref()
                .map(|target| self.target(target))
                .filter(|&target| target != Target::Die),
            flight_damage: source.flight_damage,
            together: false,
            flee_after: 0,
            attack: self.program.attack,
            flight: self.program.flight,
            luck,
            flee_takes_round: false,
            choices: Vec::new(),
            last_counted_wound: 0,
            needs: Vec::new(),
            adjustments: Vec::new(),
            triggers: Vec::new(),
            last_counted_round: 0,
        };
        let own: Vec<_> = source.good_rules().map(|rule| self.fight_rule(rule)).collect();
        let is_void = |rule: &Compiled| {
            own.iter()
                .any(|own| matches!(own, Compiled::Immune(Some(clause)) if rule.asks_for(clause)))
        };
        let mut keeps_wounds = false;
        for rule in self.every_fight.iter().filter(|rule| !is_void(rule)).chain(&own).cloned() {
            match rule {
                Compiled::Adjust(what, modifier) => fight.adjustments.push((what, modifier)),
                Compiled::On(trigger, event) => fight.triggers.push((trigger, event)),
                Compiled::Choice(choice) => fight.choices.push(choice),
                Compiled::Needs(weapon) => fight.needs.push(weapon),
                Compiled::With(slot) => fight.attack = slot.or(fight.attack),
                Compiled::Immune(_) => {}
                Compiled::Plain(rule) => match rule {
                    FightRule::Foe { name, skill, life } => {
                        fight.foes.push(foe(&name, skill, life))
                    }
                    FightRule::Together => fight.together = true,
                    FightRule::FleeAfter(rounds) => fight.flee_after = rounds,
                    FightRule::FleeWithoutRoll => fight.flight = None,
                    FightRule::FleeTakesRound => fight.flee_takes_round = true,
                    FightRule::NoLuck => fight.luck = None,
                    FightRule::KeepsWounds => keeps_wounds = true,
                    FightRule::Skill(_)
                    | FightRule::Adjust { .. }
                    | FightRule::On(..)
                    | FightRule::Choice { .. }
                    | FightRule::Needs(_)
                    | FightRule::With(_)
                    | FightRule::Immune(_) => {}
                },
            }
        }
        for foe in fight.foes.iter_mut().filter(|_| keeps_wounds) {
            foe.wounds = Some(self.hidden_slot(Sort::Foe, &foe.name, ValueKind::Wounds));
        }
        let rounds = fight
            .triggers
            .iter()
            .map(|(trigger, _)| if let Trigger::Round(n) = trigger { *n } else { 0 });
        fight.last_counted_round =
            rounds.fold(fight.flee_after, i32::max).max(self.last_counted(&fight, Operand::Round));
        fight.last_counted_wound = self.last_counted(&fight, Operand::Wounds);
        fight
    }

    /// The count past which no rule of the fight can tell a difference.
    fn last_counted(&self, fight: &Fight, count: Operand) -> i32 {
        let chosen = fight.choices.iter().chain(&self.program.at_will).map(|own| &own.event);
        let events = fight.triggers.iter().map(|(_, event)| event).chain(chosen);
        let modifiers = fight
            .adjustments
            .iter()
            .map(|(_, own)| own)
            .chain(self.program.test_modifiers.iter().map(|(_, own)| own));
        let in_modifiers = modifiers.map(|own| in_condition(&own.when, count));
        events.map(|event| in_event(event, count)).chain(in_modifiers).fold(0, i32::max)
    }
}

fn in_event(event: &Event, count: Operand) -> i32 {
    let in_action = |action: &Action| match action {
        Action::Calculate(_, _, operand) if *operand == count => MOST_COUNTED,
        Action::First(routine) => {
            routine.events.iter().map(|own| in_event(own, count)).fold(0, i32::max)
        }
        _ => 0,
    };
    event.actions.iter().map(in_action).fold(in_condition(&event.condition, count), i32::max)
}

fn in_condition(condition: &Condition, count: Operand) -> i32 {
    let in_clause = |clause: &Clause| match *clause {
        Clause::Compare(left, _, Operand::Number(number)) if left == count => {
            number.saturating_add(1)
        }
        Clause::Compare(left, _, right) if left == count || right == count => MOST_COUNTED,
        _ => 0,
    };
    condition.clauses.iter().flat_map(Clause::alternatives).map(in_clause).fold(0, i32::max)
}
