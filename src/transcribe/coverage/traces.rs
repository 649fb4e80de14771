//! Rules, taken apart into what prose could say of them.

use crate::gamebook::describe::{describe_condition, describe_target};
use crate::gamebook::format::{
    Action, Change, Clause, Event, Fight, FightRule, Link, Modifier, NOTHING, Operand, Outcome,
    ROLL, ROUND, Rule, Target, Trial, Trigger, WOUNDS,
};
use crate::gamebook::wording::{GOLD, capitalised, is_food};
use crate::text::same_name;
use crate::transcribe::draft::Draft;
use crate::transcribe::reading::FoeChange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraceKind {
    Way,
    /// A way that only some players are offered.
    GuardedWay,
    Dice,
    Change,
    Gain,
    Loss,
    Meal,
    Condition,
    Fight,
    Foe,
    Escape,
    /// A codeword, a reference or a noted scene.
    Memory,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub kind: TraceKind,
    /// The scene, quantity or thing.
    pub name: String,
    pub numbers: Vec<i32>,
    /// The rule, for the author to read.
    pub words: String,
}

#[derive(Default)]
struct Tracer {
    all: Vec<Trace>,
    /// Of the rule in hand.
    words: String,
}

pub(super) fn traces(scenes: &[(&str, &Draft)], standing: &[Rule], unarmed: i32) -> Vec<Trace> {
    let mut tracer = Tracer::default();
    for (name, draft) in scenes {
        // What lies behind a guarded way is guarded too.
        let ways = || tracer.all.iter().filter(|own| own.name == *name);
        let is_guarded =
            ways().next().is_some() && ways().all(|own| own.kind == TraceKind::GuardedWay);
        draft.events.iter().for_each(|event| tracer.rule(event).event(event, is_guarded));
        draft.links.iter().for_each(|link| tracer.link(link, is_guarded));
        draft.fight.iter().for_each(|fight| tracer.fight(fight, is_guarded, unarmed));
    }
    for (word, _, change) in scenes.iter().flat_map(|(_, draft)| &draft.omens) {
        let (FoeChange::Adjust(_, by) | FoeChange::Wounded(by)) = change;
        tracer.rule(word).add(TraceKind::Fight, "", &[*by]);
    }
    for rule in standing {
        let before = tracer.all.len();
        tracer.rule(rule).standing(rule);
        // The book's rule counts here if the section sets it off, or gives what it works on.
        let (known, new) = tracer.all.split_at(before);
        let mut given = known.iter().filter(|own| {
            matches!(own.kind, TraceKind::Gain | TraceKind::Memory | TraceKind::Meal)
        });
        let is_asked = |own: &Trace| {
            new.iter()
                .any(|new| new.kind == TraceKind::Condition && same_name(&new.name, &own.name))
        };
        if !given.any(is_asked) {
            tracer.all.truncate(before);
        }
    }
    tracer.all
}

impl Tracer {
    fn rule(&mut self, words: impl ToString) -> &mut Self {
        self.words = capitalised(&words.to_string());
        self
    }

    fn add(&mut self, kind: TraceKind, name: &str, numbers: &[i32]) {
        let numbers = numbers.iter().map(|number| number.saturating_abs()).collect();
        self.all.push(Trace { kind, name: name.into(), numbers, words: self.words.clone() });
    }

    fn way(&mut self, target: &Target, is_guarded: bool) {
        self.add(
            if is_guarded { TraceKind::GuardedWay } else { TraceKind::Way },
            &target.to_string(),
            &[],
        );
    }

    fn clauses(&mut self, clauses: &[Clause]) {
        for clause in clauses.iter().flat_map(Clause::alternatives) {
            match clause {
                Clause::Compare { quantity, with: Operand::Number(n), .. }
                    if [ROUND, WOUNDS].contains(&&**quantity) =>
                {
                    self.add(TraceKind::Fight, quantity, &[*n])
                }
                Clause::Compare { quantity, with: Operand::Number(n), .. } => {
                    self.add(TraceKind::Condition, quantity, &[*n])
                }
                Clause::Compare { quantity: name, .. }
                | Clause::Item { name, .. }
                | Clause::Mark { word: name, .. }
                | Clause::Wielding { name, .. }
                | Clause::Visited { scene: name, .. } => self.add(TraceKind::Condition, name, &[]),
                Clause::Any(_) => {}
            }
        }
    }

    fn event(&mut self, event: &Event, is_guarded: bool) {
        self.clauses(&event.condition.clauses);
        for action in &event.actions {
            match action {
                Action::Find(name) => self.add(TraceKind::Gain, name, &[]),
                Action::Lose(name) => self.add(TraceKind::Loss, name, &[]),
                Action::LoseAll => self.add(TraceKind::Loss, "", &[]),
                Action::Change { quantity, change, amount, .. } => {
                    self.add(TraceKind::Change, quantity, &[amount.plus]);
                    self.add(
                        if *change == Change::Add { TraceKind::Gain } else { TraceKind::Loss },
                        quantity,
                        &[],
                    );
                    (amount.dice > 0).then(|| self.add(TraceKind::Dice, "", &[amount.plus]));
                    (*change == Change::Subtract && is_food(quantity))
                        .then(|| self.add(TraceKind::Meal, quantity, &[]));
                }
                Action::Calculate { quantity, with, .. } => {
                    self.add(TraceKind::Change, quantity, &[]);
                    self.add(TraceKind::Change, &with.to_string(), &[]);
                }
                Action::Restore(quantity) => self.add(TraceKind::Change, quantity, &[]),
                Action::Mark(name)
                | Action::Unmark(name)
                | Action::Learn { reference: name, .. } => self.add(TraceKind::Memory, name, &[]),
                Action::LearnOffset { reference, by, .. } => {
                    self.add(TraceKind::Memory, reference, &[*by])
                }
                Action::NoteHere => self.add(TraceKind::Memory, "", &[]),
                Action::Do(name) => self.add(TraceKind::Meal, name, &[]),
                Action::Goto(target) => {
                    self.way(target, is_guarded || !event.condition.clauses.is_empty())
                }
                Action::Die | Action::Win | Action::Nothing | Action::Picture(_) => {}
            }
        }
    }

    fn link(&mut self, link: &Link, is_guarded: bool) {
        let is_guarded = is_guarded || link.otherwise || !link.condition.clauses.is_empty();
        let mut targets: Vec<_> = link.targets.iter().map(describe_target).collect();
        targets.dedup();
        let condition = Some(describe_condition(&link.condition)).filter(|words| !words.is_empty());
        let condition =
            condition.map(|words| format!(", if the player {words}")).unwrap_or_default();
        self.rule(format!("“{}” leads to {}{condition}", link.label(), targets.join(" or ")));
        self.clauses(&link.condition.clauses);
        link.targets.iter().for_each(|target| self.way(target, is_guarded));
        match &link.trial {
            Trial::Test { quantity, cost, .. } => {
                self.add(TraceKind::Dice, quantity, &[]);
                self.add(TraceKind::Change, quantity, &[*cost]);
            }
            // Dice that decide nothing are not those of the text.
            Trial::Roll { .. }
                if targets.len() == 1 && link.effects.iter().all(|own| own.on == Outcome::Any) => {}
            Trial::Roll { .. } => self.add(TraceKind::Dice, "", &[]),
            Trial::Trade { item, price, sells } => {
                self.rule(link.label());
                self.add(TraceKind::Change, GOLD, &[*price]);
                self.add(if *sells { TraceKind::Loss } else { TraceKind::Gain }, item, &[]);
                self.add(if *sells { TraceKind::Gain } else { TraceKind::Loss }, GOLD, &[]);
            }
            Trial::None | Trial::Answer(_) | Trial::Fight => {}
        }
        for Modifier { by, when } in &link.modifiers {
            self.rule(format!("{by:+} on the dice"));
            self.add(TraceKind::Change, ROLL, &[*by]);
            self.clauses(when);
        }
        link.effects.iter().for_each(|own| self.rule(&own.event).event(&own.event, is_guarded));
    }

    fn fight(&mut self, fight: &Fight, is_guarded: bool, unarmed: i32) {
        self.rule(format!("A fight with {}", fight.enemy));
        self.add(TraceKind::Foe, &fight.enemy, &[fight.life]);
        [Some(&fight.win), fight.lose.as_ref()]
            .into_iter()
            .flatten()
            .for_each(|to| self.way(to, is_guarded));
        for blows in fight.table.iter().flatten() {
            self.rule("The fight's table").add(
                TraceKind::Fight,
                "",
                &[blows.to_player, blows.to_enemy],
            );
            self.add(TraceKind::Dice, "", &[]);
        }
        if let Some(flee) = &fight.flee {
            self.rule(format!("Fleeing leads to {}", describe_target(flee)));
            self.way(flee, is_guarded);
            self.add(TraceKind::Escape, "", &[fight.flight_damage]);
        }
        if unarmed != 0 {
            self.rule(format!("{unarmed} with no weapon")).add(TraceKind::Foe, "", &[unarmed]);
            self.add(TraceKind::Condition, NOTHING, &[]);
        }
        fight.good_rules().for_each(|rule| self.rule(rule).fight_rule(rule, is_guarded));
    }

    fn fight_rule(&mut self, rule: &FightRule, is_guarded: bool) {
        match rule {
            FightRule::Skill(_) | FightRule::Foe { .. } => {}
            FightRule::Adjust { by, when, .. } => {
                self.add(TraceKind::Fight, "", &[*by]);
                self.clauses(when);
            }
            FightRule::On(Trigger::Win | Trigger::Flee, event) => self.event(event, is_guarded),
            FightRule::On(trigger, event) => {
                let number =
                    if let Trigger::Round(n) | Trigger::EnemyLife(n) = trigger { *n } else { 0 };
                self.add(TraceKind::Fight, "", &[number]);
                self.event(event, is_guarded);
            }
            FightRule::Choice { event, .. } => {
                self.add(TraceKind::Escape, "", &[]);
                self.event(event, is_guarded);
            }
            FightRule::FleeAfter(rounds) => self.add(TraceKind::Fight, "", &[*rounds]),
            _ => self.add(TraceKind::Fight, "", &[]),
        }
    }

    fn standing(&mut self, rule: &Rule) {
        match rule {
            Rule::While { held, statistic, by } => {
                self.clauses(&[held.clause()]);
                self.add(TraceKind::Change, statistic, &[*by]);
            }
            Rule::EveryFight(own) => self.fight_rule(own, false),
            Rule::EveryTest { quantity, modifier } => {
                self.clauses(&modifier.when);
                self.add(TraceKind::Change, quantity.as_deref().unwrap_or(ROLL), &[modifier.by]);
                self.add(TraceKind::Dice, "", &[]);
            }
            Rule::Routine { name, event } => {
                self.add(TraceKind::Condition, name, &[]);
                self.event(event, false);
            }
            Rule::EveryScene(event) | Rule::AtWill { event, .. } => self.event(event, false),
            _ => {}
        }
    }
}
