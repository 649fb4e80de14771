//! Turning a book into a program. What has an error in it is left out, so the rest still plays.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::program::{
    Action, AtWill, Branch, Clause, Condition, Event, Fight, Flag, Foe, Gear, Link, Meaning,
    Operand, Program, Scene, SceneId, Slot, Target, Trial, Value, ValueKind,
};
use crate::gamebook::format::{
    self, Amount, Entry, FightRule, GearList, NOTHING, Purpose, Rule, Trigger,
};
use crate::gamebook::model::{Book, Scene as Source};
use crate::kind::Outline;
use crate::text::{fold, same_name};

impl Program {
    pub fn new(book: &Book) -> Self {
        Self::compile(book, Outline::clone(book.outline()), book.scenes())
    }

    /// The character and the rules for the whole book alone, which are quick to compile.
    pub(crate) fn without_scenes(book: &Book) -> Self {
        Self::compile(book, Outline::default(), &[])
    }

    fn compile(book: &Book, outline: Outline, scenes: &[Arc<Source>]) -> Self {
        let (program, slots, flags) = Default::default();
        let mut compiler = Compiler { program, outline, slots, flags };
        compiler.declare(book);
        compiler.program.scenes = scenes.iter().map(|scene| compiler.scene(scene)).collect();
        Self { outline: compiler.outline.into(), ..compiler.program }
    }
}

/// Names of different sorts may be spelt alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sort {
    Quantity,
    Reference,
    Foe,
    Item,
    Mark,
}

struct Compiler {
    program: Program,
    outline: Outline,
    slots: FxHashMap<(Sort, String), Slot>,
    flags: FxHashMap<(Sort, String), Flag>,
}

impl Compiler {
    fn declare(&mut self, book: &Book) {
        let player = book.player();
        let count = player.statistics.len() as Slot;
        for (slot, statistic) in (0..).zip(&player.statistics) {
            self.add_value(
                Sort::Quantity,
                &statistic.name,
                statistic.start,
                ValueKind::Statistic { base: count + slot },
            );
        }
        for (of, statistic) in (0..).zip(&player.statistics) {
            let name = format!("base {}", statistic.name);
            self.add_value(Sort::Quantity, &name, Amount::default(), ValueKind::Base { of });
        }
        self.program.gold =
            self.add_value(Sort::Quantity, "gold", Amount::fixed(player.gold), ValueKind::Gold);
        self.program.score =
            self.add_value(Sort::Quantity, "score", Amount::default(), ValueKind::Score);
        let serving = |purpose| player.serving(purpose).map(|index| index as Slot);
        self.program.life = serving(Purpose::Life).unwrap_or_else(|| {
            self.add_value(Sort::Quantity, "life", Amount::fixed(1), ValueKind::Wounds)
        });
        (self.program.attack, self.program.luck) =
            (serving(Purpose::Attack), serving(Purpose::Luck));
        self.program.flight = serving(Purpose::Flight);
        book.declared_items().for_each(|name| _ = self.flag(Sort::Item, name));
        self.program.starting_items =
            player.items.iter().map(|name| self.flag(Sort::Item, name)).collect();
        self.program.weapons = self.gear(&book.common.weapons.value);
        self.program.armour = self.gear(&book.common.armour.value);
        for rule in book.good_rules() {
            if let Rule::Counter { name, start, most } = rule {
                let kind = ValueKind::Counter { most: most.unwrap_or(i32::MAX) };
                self.add_value(Sort::Quantity, name, Amount::fixed(*start), kind);
            }
        }
        for rule in book.good_rules() {
            match rule {
                Rule::Counter { .. } => {}
                Rule::EveryScene(event) => {
                    let event = self.event(event);
                    self.program.standing.push(event);
                }
                Rule::AtWill { label, in_fights, event } => {
                    let event = self.event(event);
                    self.program.at_will.push(AtWill {
                        label: label.clone(),
                        in_fights: *in_fights,
                        event,
                    });
                }
            }
        }
    }

    fn add_value(&mut self, sort: Sort, name: &str, start: Amount, kind: ValueKind) -> Slot {
        let slot = self.program.values.len() as Slot;
        self.program.values.push(Value { name: name.into(), start, kind });
        self.slots.entry((sort, fold(name).into_owned())).or_insert(slot);
        slot
    }

    fn slot(&self, sort: Sort, name: &str) -> Option<Slot> {
        self.slots.get(&(sort, fold(name).into_owned())).copied()
    }

    fn hidden_slot(&mut self, sort: Sort, name: &str, kind: ValueKind) -> Slot {
        self.slot(sort, name).unwrap_or_else(|| self.add_value(sort, name, Amount::default(), kind))
    }

    fn flag(&mut self, sort: Sort, name: &str) -> Flag {
        let meanings = &mut self.program.flags;
        *self.flags.entry((sort, fold(name).into_owned())).or_insert_with(|| {
            meanings.push(if sort == Sort::Item {
                Meaning::Item(name.into())
            } else {
                Meaning::Mark(name.into())
            });
            meanings.len() as Flag - 1
        })
    }

    fn gear<const BARE: i32>(&mut self, list: &GearList<BARE>) -> Gear {
        let carried = list.good().filter(|gear| gear.name != NOTHING);
        let mut ranked: Vec<_> =
            carried.map(|gear| (self.flag(Sort::Item, &gear.name), gear.modifier)).collect();
        ranked.sort_by_key(|(_, modifier)| std::cmp::Reverse(*modifier));
        Gear { ranked, bare: list.bare_modifier() }
    }

    fn scene(&mut self, source: &Source) -> Scene {
        let is_fight = source.is_fight();
        let links =
            source.link_entries().filter(|(entry, _)| !is_fight && !entry.is_broken_effect());
        Scene {
            prose: source.prose.as_ref().map(|prose| prose.document.clone()),
            events: source.good_events().map(|(event, _)| self.event(event)).collect(),
            links: links.map(|(entry, _)| self.link(entry)).collect(),
            fight: source.good_fight().map(|fight| Box::new(self.fight(fight))),
        }
    }

    fn scene_id(&mut self, name: &str) -> SceneId {
        self.outline.find_or_add(name) as SceneId
    }

    fn target(&mut self, target: &format::Target) -> Target {
        match target {
            format::Target::Scene(name) => Target::Scene(self.scene_id(name)),
            format::Target::Stay => Target::Stay,
            format::Target::Die => Target::Die,
            format::Target::Win => Target::Win,
            format::Target::Back => Target::Back,
            format::Target::Reference(name) => {
                Target::Reference(self.hidden_slot(Sort::Reference, name, ValueKind::Reference))
            }
        }
    }

    fn operand(&self, name: &str) -> Option<Operand> {
        let slot = self.slot(Sort::Quantity, name).map(Operand::Slot);
        slot.or(same_name(name, "items").then_some(Operand::ItemCount))
    }

    fn clause(&mut self, clause: &format::Clause) -> Option<Clause> {
        Some(match clause {
            format::Clause::Item { name, carried } => {
                Clause::Flag(self.flag(Sort::Item, name), *carried)
            }
            format::Clause::Mark { word, set } => Clause::Flag(self.flag(Sort::Mark, word), *set),
            format::Clause::Wielding { name, held } => {
                Clause::Wielding((name != NOTHING).then(|| self.flag(Sort::Item, name)), *held)
            }
            format::Clause::Compare { quantity, comparison, with } => {
                let with = match with {
                    format::Operand::Number(number) => Operand::Number(*number),
                    format::Operand::Quantity(name) => self.operand(name)?,
                };
                Clause::Compare(self.operand(quantity)?, *comparison, with)
            }
        })
    }

    fn condition(&mut self, once: bool, clauses: &[format::Clause]) -> Condition {
        let once = once.then(|| {
            self.program.flags.push(Meaning::Spent);
            self.program.flags.len() as Flag - 1
        });
        Condition {
            once,
            clauses: clauses.iter().map(|c| self.clause(c).unwrap_or(Clause::Never)).collect(),
        }
    }

    fn event(&mut self, event: &format::Event) -> Event {
        Event {
            condition: self.condition(event.condition.once, &event.condition.clauses),
            actions: event.actions.iter().filter_map(|action| self.action(action)).collect(),
        }
    }

    fn action(&mut self, action: &format::Action) -> Option<Action> {
        use format::Action as Written;
        let base_of = |this: &Self, name: &str| this.slot(Sort::Quantity, &format!("base {name}"));
        Some(match action {
            Written::Find(item) => Action::Flag(self.flag(Sort::Item, item), true),
            Written::Lose(item) => Action::Flag(self.flag(Sort::Item, item), false),
            Written::Mark(word) => Action::Flag(self.flag(Sort::Mark, word), true),
            Written::Unmark(word) => Action::Flag(self.flag(Sort::Mark, word), false),
            Written::LoseAll => Action::LoseAll,
            Written::Die => Action::Goto(Target::Die),
            Written::Win => Action::Goto(Target::Win),
            Written::Goto(target) => Action::Goto(self.target(target)),
            Written::Change { quantity, base, change, amount } => {
                let slot = if *base {
                    base_of(self, quantity)
                } else {
                    self.slot(Sort::Quantity, quantity)
                };
                Action::Change(slot?, *change, *amount)
            }
            Written::Restore(name) => {
                Action::Restore(base_of(self, name).and(self.slot(Sort::Quantity, name))?)
            }
            Written::NoteHere => Action::NoteHere,
            Written::Learn { reference, scene } => Action::Learn(
                self.hidden_slot(Sort::Reference, reference, ValueKind::Reference),
                self.scene_id(scene),
            ),
            Written::Picture(file) => Action::Picture(file.clone()),
        })
    }

    /// A link with an error is never offered, but still counts for an `else` after it.
    fn link(&mut self, entry: &Entry<format::Link>) -> Link {
        entry.good().and_then(|link| self.good_link(link)).unwrap_or_else(|| Link {
            otherwise: false,
            condition: Condition { once: None, clauses: vec![Clause::Never] },
            trial: Trial::None,
            branches: Vec::new(),
            label: String::new(),
            written: Vec::new(),
        })
    }

    fn good_link(&mut self, link: &format::Link) -> Option<Link> {
        let trial = match &link.trial {
            format::Trial::None | format::Trial::Fight => Trial::None,
            format::Trial::Test { printed, quantity, dice, cost } => Trial::Test {
                printed: *printed,
                slot: self.slot(Sort::Quantity, quantity)?,
                dice: *dice,
                cost: *cost,
            },
            format::Trial::Roll { dice } => Trial::Roll { dice: *dice },
            format::Trial::Answer(text) => Trial::Answer(text.clone()),
        };
        let effects: Vec<_> =
            link.effects.iter().map(|effect| (effect.on, self.event(&effect.event))).collect();
        let branch = |(index, target)| {
            let own = effects.iter().filter(|(on, _)| on.covers(link.trial.outcome(index)));
            Branch {
                effects: own.map(|(_, event)| event.clone()).collect(),
                target: self.target(target),
            }
        };
        let branches = link.targets.iter().enumerate().map(branch).collect();
        let condition = self.condition(link.condition.once, &link.condition.clauses);
        Some(Link {
            otherwise: link.otherwise,
            condition,
            trial,
            branches,
            label: link.label().into(),
            written: link.condition.clauses.clone(),
        })
    }

    fn fight(&mut self, source: &format::Fight) -> Fight {
        let skill = source.skill();
        let foe = |name: &str, own: Option<i32>, life| Foe {
            name: name.into(),
            skill: own.or(skill).unwrap_or(0),
            life,
            wounds: None,
        };
        let mut fight = Fight {
            foes: vec![foe(&source.enemy, None, source.life)],
            table: source.table.filter(|_| skill.is_none()),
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
            flight: self.program.flight,
            luck: skill.and(self.program.luck),
            needs: Vec::new(),
            adjustments: Vec::new(),
            triggers: Vec::new(),
            last_counted_round: 0,
        };
        for rule in source.good_rules() {
            match rule {
                FightRule::Skill(_) | FightRule::KeepsWounds => {}
                FightRule::Foe { name, skill, life } => fight.foes.push(foe(name, *skill, *life)),
                FightRule::Together => fight.together = true,
                FightRule::FleeAfter(rounds) => fight.flee_after = *rounds,
                FightRule::FleeWithoutRoll => fight.flight = None,
                FightRule::NoLuck => fight.luck = None,
                FightRule::Needs(weapon) => fight.needs.push(self.flag(Sort::Item, weapon)),
                FightRule::Adjust { what, by, when } => {
                    fight.adjustments.push((*what, *by, self.condition(false, when)))
                }
                FightRule::On(trigger, event) => fight.triggers.push((*trigger, self.event(event))),
            }
        }
        if source.good_rules().any(|rule| *rule == FightRule::KeepsWounds) {
            for foe in &mut fight.foes {
                foe.wounds = Some(self.hidden_slot(Sort::Foe, &foe.name, ValueKind::Wounds));
            }
        }
        let rounds = fight
            .triggers
            .iter()
            .map(|(trigger, _)| if let Trigger::Round(n) = trigger { *n } else { 0 });
        fight.last_counted_round = rounds.fold(fight.flee_after, i32::max);
        fight
    }
}
