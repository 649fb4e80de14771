//! Turning a book into a program. What has an error in it is left out, so the rest still plays.

mod fight;
mod standing;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::program::{
    Action, Branch, Clause, Condition, Event, Flag, Gear, ItemSort, Link, Meaning, Modifier,
    Operand, Program, Routine, Scene, SceneId, Slot, Target, Trade, Trial, Value, ValueKind,
};
use crate::gamebook::format::{
    self, Amount, Entry, FOE, FOES, GearList, ITEM_COUNT, NOTHING, Purpose, ROLL, ROUND, WOUNDS,
};
use crate::gamebook::model::{Book, Scene as Source};
use crate::kind::Outline;
use crate::play::Throw;
use crate::text::{fold, same_name};
use fight::Compiled;

impl Program {
    pub fn new(book: &Book) -> Self {
        Self::compile(book, Outline::clone(book.outline()), book.scenes())
    }

    /// The character and the rules for the whole book alone, which are quick to compile.
    pub(crate) fn without_scenes(book: &Book) -> Self {
        Self::compile(book, Outline::default(), &[])
    }

    fn compile(book: &Book, outline: Outline, scenes: &[Arc<Source>]) -> Self {
        let (program, slots, flags, routines, every_fight, offsets) = Default::default();
        let mut compiler = Compiler {
            book,
            program,
            outline,
            slots,
            flags,
            routines,
            every_fight,
            offsets,
            here: None,
        };
        compiler.declare(book);
        compiler.program.scenes =
            (0..).zip(scenes).map(|(id, own)| compiler.scene(id, own)).collect();
        compiler.finish();
        let (markup, language) = (book.settings().markup, book.settings().language.clone());
        Self { markup, language, outline: compiler.outline.into(), ..compiler.program }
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
    Offset,
    Visit,
    /// A scene has been left and come to again.
    Return,
}

struct Compiler<'a> {
    book: &'a Book,
    program: Program,
    outline: Outline,
    slots: FxHashMap<(Sort, String), Slot>,
    flags: FxHashMap<(Sort, String), Flag>,
    routines: FxHashMap<String, Arc<Routine>>,
    every_fight: Vec<Compiled>,
    /// The folded names of the references that are learned as offsets.
    offsets: FxHashSet<String>,
    /// The scene being compiled.
    here: Option<SceneId>,
}

impl Compiler<'_> {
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
        self.program.results = book.results().cloned();
        book.results().into_iter().for_each(|table| self.uses(table.dice));
        player.statistics.iter().for_each(|statistic| self.uses(statistic.start.throw()));
        self.standing_rules();
    }

    fn uses(&mut self, dice: Throw) {
        self.program.widest_die = self.program.widest_die.or(dice.die);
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
        let meaning = match sort {
            Sort::Item => Meaning::Item,
            _ => Meaning::Mark,
        };
        self.flag_for(sort, name, || meaning(name.into()))
    }

    fn flag_for(&mut self, sort: Sort, name: &str, meaning: impl FnOnce() -> Meaning) -> Flag {
        let meanings = &mut self.program.flags;
        *self.flags.entry((sort, fold(name).into_owned())).or_insert_with(|| {
            meanings.push(meaning());
            meanings.len() as Flag - 1
        })
    }

    fn visit_flag(&mut self, id: SceneId) -> Flag {
        self.flag_for(Sort::Visit, &id.to_string(), || Meaning::Visited(id))
    }

    /// What can be known only once every rule has been seen.
    fn finish(&mut self) {
        let visited: Vec<_> = (self.program.flags.iter().zip(0..))
            .filter_map(|(meaning, flag)| match meaning {
                Meaning::Visited(id) => Some((*id, flag)),
                _ => None,
            })
            .collect();
        for (id, visit) in visited {
            let set = |flag, clauses| Event {
                condition: Condition { once: None, clauses },
                actions: vec![Action::Flag(flag, true)],
            };
            let again = self.flags.get(&(Sort::Return, id.to_string()));
            let again = again.map(|&flag| set(flag, vec![Clause::Flag(visit, true)]));
            if let Some(scene) = self.program.scenes.get_mut(id as usize) {
                scene.events.splice(0..0, again.into_iter().chain([set(visit, Vec::new())]));
            }
        }
        let items: Vec<_> = (0..self.program.flags.len() as Flag)
            .filter(|&flag| self.program.item_name(flag).is_some())
            .collect();
        for sort in self.program.sorts.iter_mut().filter(|sort| sort.name == ITEM_COUNT) {
            sort.members.clone_from(&items);
        }
    }

    fn gear<const BARE: i32>(&mut self, list: &GearList<BARE>) -> Gear {
        let carried = list.good().filter(|gear| gear.name != NOTHING);
        let mut ranked: Vec<_> =
            carried.map(|gear| (self.flag(Sort::Item, &gear.name), gear.modifier)).collect();
        ranked.sort_by_key(|(_, modifier)| std::cmp::Reverse(*modifier));
        Gear { ranked, bare: list.bare_modifier() }
    }

    fn scene(&mut self, id: SceneId, source: &Source) -> Scene {
        self.here = Some(id);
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
                let reference = self.hidden_slot(Sort::Reference, name, ValueKind::Reference);
                if !self.offsets.contains(&*fold(name)) {
                    return Target::Reference(reference);
                }
                self.number_scenes();
                Target::Offset(self.hidden_slot(Sort::Offset, name, ValueKind::Setting), reference)
            }
            format::Target::Counted(name) => {
                self.number_scenes();
                match self.slot(Sort::Quantity, name) {
                    Some(slot) => Target::Counted(slot),
                    // It is never learned, so it leads nowhere.
                    None => Target::Reference(self.hidden_slot(
                        Sort::Reference,
                        &target.to_string(),
                        ValueKind::Reference,
                    )),
                }
            }
        }
    }

    fn number_scenes(&mut self) {
        if self.program.numbered.is_empty() {
            let names = (0..).zip(&self.outline.names()[..self.outline.existing()]);
            let number =
                |name: &String| name.parse::<i32>().ok().filter(|own| own.to_string() == *name);
            self.program.numbered =
                names.filter_map(|(id, name)| Some((number(name)?, id))).collect();
        }
    }

    fn sort_named(&self, name: &str) -> Option<u32> {
        self.program.sorts.iter().position(|sort| same_name(&sort.name, name)).map(|at| at as u32)
    }

    /// A slot that rules can name. That of `roll` is made when it is first needed.
    fn quantity(&mut self, name: &str, base: bool) -> Option<Slot> {
        match base {
            true => self.slot(Sort::Quantity, &format!("base {name}")),
            false if same_name(name, ROLL) => {
                Some(self.hidden_slot(Sort::Quantity, ROLL, ValueKind::Roll))
            }
            false => self.slot(Sort::Quantity, name),
        }
    }

    fn named_operand(&mut self, name: &str) -> Option<Operand> {
        let kept = [
            (ITEM_COUNT, Operand::ItemCount),
            (ROUND, Operand::Round),
            (WOUNDS, Operand::Wounds),
            (FOES, Operand::Foes),
            (FOE, Operand::FoeLife),
        ];
        let own = self.quantity(name, false).map(Operand::Slot);
        let sort =
            self.sort_named(name).filter(|_| !same_name(name, ITEM_COUNT)).map(Operand::Load);
        own.or(sort).or_else(|| Some(kept.iter().find(|(kept, _)| same_name(kept, name))?.1))
    }

    fn operand(&mut self, operand: &format::Operand) -> Option<Operand> {
        match operand {
            format::Operand::Number(number) => Some(Operand::Number(*number)),
            format::Operand::Quantity(name) => self.named_operand(name),
            format::Operand::Base(name) => self.quantity(name, true).map(Operand::Slot),
        }
    }

    fn modifier(&mut self, by: i32, when: &[format::Clause]) -> Modifier {
        Modifier { by, when: self.condition(false, when) }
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
                Clause::Compare(self.named_operand(quantity)?, *comparison, self.operand(with)?)
            }
            format::Clause::Visited { scene, has } => {
                let id = self.scene_id(scene);
                let visit = self.visit_flag(id);
                let is_here = self.here == Some(id);
                Clause::Flag(
                    if is_here {
                        self.flag_for(Sort::Return, &id.to_string(), || Meaning::Spent)
                    } else {
                        visit
                    },
                    *has,
                )
            }
            format::Clause::Any(all) => {
                Clause::Any(all.iter().filter_map(|own| self.clause(own)).collect())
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
                self.uses(amount.throw());
                match self.quantity(quantity, *base) {
                    Some(slot) => Action::Change(slot, *change, *amount),
                    None if *base => return None,
                    None if self.book.means(quantity, FOE) => Action::ChangeFoe(*change, *amount),
                    None => Action::Shed(self.sort_to_shed(quantity)?, *change, *amount),
                }
            }
            Written::Calculate { quantity, base, operation, with } => {
                Action::Calculate(self.quantity(quantity, *base)?, *operation, self.operand(with)?)
            }
            Written::Restore(name) => {
                Action::Restore(self.quantity(name, true).and(self.quantity(name, false))?)
            }
            Written::LearnOffset { reference, by, .. } => {
                Action::Learn(self.hidden_slot(Sort::Offset, reference, ValueKind::Setting), *by)
            }
            Written::Do(name) => Action::First(self.routines.get(&*fold(name))?.clone()),
            Written::Nothing => return None,
            Written::NoteHere => Action::NoteHere,
            Written::Learn { reference, scene } => Action::Learn(
                self.hidden_slot(Sort::Reference, reference, ValueKind::Reference),
                self.scene_id(scene) as i32 + 1,
            ),
            Written::Picture(file) => Action::Picture(file.clone()),
        })
    }

    /// The sort, made ready to be owed. `items` is the sort of all items.
    fn sort_to_shed(&mut self, name: &str) -> Option<u32> {
        if same_name(name, ITEM_COUNT) && self.sort_named(name).is_none() {
            self.program.sorts.push(ItemSort {
                name: ITEM_COUNT.into(),
                members: Vec::new(),
                limit: None,
                owed: None,
            });
        }
        let sort = self.sort_named(name)?;
        let owed = self.hidden_slot(Sort::Item, name, ValueKind::Owed);
        self.program.sorts[sort as usize].owed = Some(owed);
        Some(sort)
    }

    /// A link with an error is never offered, but still counts for an `else` after it.
    fn link(&mut self, entry: &Entry<format::Link>) -> Link {
        entry.good().and_then(|link| self.good_link(link)).unwrap_or_else(|| Link {
            otherwise: false,
            condition: Condition { once: None, clauses: vec![Clause::Never] },
            trial: Trial::None,
            modifiers: Vec::new(),
            trade: None,
            branches: Vec::new(),
            label: String::new(),
            written: Vec::new(),
        })
    }

    fn good_link(&mut self, link: &format::Link) -> Option<Link> {
        let trade = match link.trial.clone() {
            format::Trial::Trade { item, price, sells } => Some(Trade { item, price, sells }),
            _ => None,
        };
        let link = &*link.spelled_out(&self.book.common.vocabulary);
        link.trial.dice().into_iter().for_each(|dice| self.uses(dice));
        let trial = match &link.trial {
            format::Trial::None | format::Trial::Fight | format::Trial::Trade { .. } => Trial::None,
            format::Trial::Test { printed, quantity, dice, cost } => Trial::Test {
                printed: *printed,
                slot: self.quantity(quantity, false)?,
                dice: *dice,
                cost: *cost,
            },
            format::Trial::Roll { dice, .. } => {
                Trial::Roll { dice: *dice, lowest: *link.trial.totals().start() }
            }
            format::Trial::Answer(text) => Trial::Answer(text.clone()),
        };
        let effects: Vec<_> =
            link.effects.iter().map(|effect| (effect.on, self.event(&effect.event))).collect();
        let branch = |(outcome, target)| {
            let own = effects.iter().filter(|(on, _)| on.covers(outcome));
            Branch {
                effects: own.map(|(_, event)| event.clone()).collect(),
                target: self.target(target),
            }
        };
        let branches = link.ways().map(branch).collect();
        let condition = self.condition(link.condition.once, &link.condition.clauses);
        Some(Link {
            otherwise: link.otherwise,
            condition,
            trial,
            trade,
            modifiers: link.modifiers.iter().map(|own| self.modifier(own.by, &own.when)).collect(),
            branches,
            label: link.label().into(),
            written: link.condition.clauses.clone(),
        })
    }
}
