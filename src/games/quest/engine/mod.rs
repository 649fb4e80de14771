//! Playing a quest, one turn to each choice. The manual gives no formulas, so these are ours.

mod body;
mod careful;
mod fight;
mod pedlar;
mod state;
mod view;
mod walk;

pub use careful::Careful;
pub(crate) use view::{room_screen, speech};

use std::collections::BTreeMap;
use std::sync::Arc;

use super::format::{Head, Part, Roster, Rule, Source};
use super::new_record::new_record;
use super::{Cell, Ground, Tile, World, pipes};
use crate::kind::Outline;
use crate::play::{
    Choice, ChoiceRole, Direction, Engine, Frame, Log, Luck, Outcome, Tone, Withheld,
};
use body::{Body, BodyPart};
use state::{Breed, Monster, Object, Place, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Strike(BodyPart),
    /// Turns to another monster, which takes no time.
    Face(usize),
    Walk(Direction),
    Throw(u8),
    Take(usize),
    /// Spends a charge on healing.
    Use(usize),
    /// Spends a charge on the monster faced.
    Fire(usize),
    BuyHealing,
    BuyMending(usize),
    Wait,
    /// Ends a quest that has no target and never had a monster.
    Finish,
}

pub struct Dungeon {
    world: Arc<World>,
    outline: Arc<Outline>,
    /// Every cell that can be stood on, sorted, and the name of each.
    cells: Vec<Cell>,
    places: Vec<String>,
    doors: Vec<Cell>,
    /// By letter.
    breeds: Vec<Breed>,
    objects: Vec<Object>,
    rooms: BTreeMap<Cell, usize>,
    whole: Body,
    has_target: bool,
}

fn place_name(cell: Cell) -> String {
    format!("{},{}", cell.x, cell.y)
}

/// A letter with no record plays as a new monster would.
fn breeds(world: &World) -> Vec<Breed> {
    let record = |letter| new_record(Roster::Monsters, Head::Letter(letter), Cell::default());
    let usual: String = ('A'..='Z').map(record).collect();
    let usual = Source::read("", &format!("!!!\nMonsters:{usual}"));
    let letters = ('A'..='Z').zip(usual.entries(Roster::Monsters));
    let breeds = letters.map(|(letter, usual)| {
        let own = world.monster(letter).map(|at| &world.entries(Roster::Monsters)[at]);
        Breed::new(world, own.unwrap_or(usual))
    });
    breeds.collect()
}

impl Dungeon {
    pub(super) fn new(world: Arc<World>, outline: Arc<Outline>) -> Self {
        let cells = world.grid().cells().map(|(cell, _)| cell);
        let mut cells: Vec<_> = cells.filter(|&cell| world.plan.is_inside(cell)).collect();
        cells.extend(cells.is_empty().then_some(Cell::new(1, 1)));
        Self {
            places: cells.iter().copied().map(place_name).collect(),
            doors: cells.iter().copied().filter(|&cell| world.plan.area(cell).is_none()).collect(),
            cells,
            breeds: breeds(&world),
            objects: Object::all(&world),
            rooms: world.placed(Roster::Rooms),
            whole: Body::of_player(&world.source.rules),
            has_target: world.setting(Part::Target).is_some(),
            world,
            outline,
        }
    }

    fn rule(&self, rule: Rule) -> i64 {
        self.world.source.rules.get(rule)
    }

    fn is_open(&self, state: &State, cell: Cell) -> bool {
        match self.world.plan.ground(cell) {
            Ground::Area(_) => true,
            Ground::Door(door) => state.open[usize::from(door)],
            Ground::Wall | Ground::Outside => false,
        }
    }

    /// A cell such as `3,4`, or an area of the outline; else the map's own start.
    fn starting_cell(&self, start: Option<&str>) -> Option<Cell> {
        let plan = &self.world.plan;
        let named = start.and_then(|name| {
            let cell = self.places.iter().position(|place| place == name);
            let area = self.outline.find(name).and_then(|node| plan.areas.get(node));
            cell.map(|at| self.cells[at]).or(area.map(|area| area.cells[0]))
        });
        named.or(plan.start).filter(|&cell| plan.is_inside(cell))
    }

    fn new_state(&self, cell: Option<Cell>, luck: Luck) -> State {
        let plan = &self.world.plan;
        let monster = |(cell, letter): (Cell, char)| {
            let breed = letter as usize - 'A' as usize;
            Monster { breed, cell, body: self.breeds[breed].body, waited: 0, has_noticed: false }
        };
        let monsters = self.world.monsters();
        let monsters = monsters.filter(|&(at, _)| plan.is_inside(at) && Some(at) != cell);
        // A game that starts further in has the doors open that lead there.
        let area = cell.and_then(|cell| plan.area(cell));
        let opened = &plan.openings[..area.and_then(|at| plan.areas[at].reached).unwrap_or(0)];
        State {
            luck,
            cell,
            area: usize::MAX,
            seen: vec![false; plan.areas.len()],
            body: self.whole,
            open: std::array::from_fn(|door| opened.contains(&(door as u8))),
            monsters: monsters.map(monster).collect(),
            items: self.objects.iter().map(|object| object.new).collect(),
            gold: 0,
            experience: 0,
            worth: 0,
            has_won: false,
        }
    }

    fn recite(&self, part: Part, log: &mut Log) {
        let text = &self.world.source.value(part).text;
        if !text.trim().is_empty() {
            log.show(|| pipes::screen(text.lines()));
        }
    }

    fn win(&self, state: &mut State, log: &mut Log) {
        state.has_won = true;
        self.recite(Part::Outcome, log);
    }

    /// What the player can do with the things here and those carried.
    fn handling(&self, state: &State) -> impl Iterator<Item = Action> {
        let has_foe = state.foes().next().is_some();
        let items = self.objects.iter().zip(&state.items).enumerate();
        items
            .flat_map(move |(at, (object, item))| {
                let is_here = item.place == Place::Floor && object.cell == state.cell;
                let is_ready = item.place == Place::Carried && item.charges > 0;
                let heals = object.health < 0 || (object.health > 0 && state.body != self.whole);
                [
                    is_here.then_some(Action::Take(at)),
                    (is_ready && heals).then_some(Action::Use(at)),
                    (is_ready && has_foe && object.strength > 0).then_some(Action::Fire(at)),
                ]
            })
            .flatten()
    }
}

impl Engine for Dungeon {
    type State = State;
    type Action = Action;

    fn places(&self) -> &[String] {
        &self.places
    }

    fn begin(&self, start: Option<&str>, luck: Luck, log: &mut Log) -> State {
        let mut state = self.new_state(self.starting_cell(start), luck);
        if state.cell.is_none() {
            let reason = "The map has no start within its walls. Paint one, *, to play.";
            log.tell(Tone::Bad, || reason.into());
            return state;
        }
        self.enter_area(&mut state, log);
        self.recite(Part::Intro, log);
        log.tell(Tone::Plain, || self.goal(&state));
        self.look(&state, log);
        state
    }

    fn place(&self, state: &State) -> usize {
        self.cells.binary_search(&state.here()).unwrap_or(0)
    }

    fn outcome(&self, state: &State) -> Outcome {
        match (state.has_won, state.body.is_alive()) {
            (true, _) => Outcome::Won,
            (_, true) => Outcome::Playing,
            _ => Outcome::Dead,
        }
    }

    fn actions(&self, state: &State) -> Vec<Action> {
        let Some(here) = state.cell else {
            return Vec::new();
        };
        let (mut actions, mut foes) = (Vec::new(), state.foes());
        if let Some(foe) = foes.next() {
            let parts =
                BodyPart::ALL.into_iter().filter(|&part| state.monsters[foe].body.has(part));
            actions.extend(parts.map(Action::Strike).chain(foes.map(Action::Face)));
        }
        let is_free = |cell| self.is_open(state, cell) && !state.has_monster_at(cell);
        let ways = Direction::ALL.into_iter().filter(|&way| is_free(here.towards(way)));
        actions.extend(ways.map(Action::Walk));
        if let Tile::Switch(door) = self.world.grid().tile(here) {
            actions.extend((!state.open[usize::from(door)]).then_some(Action::Throw(door)));
        }
        actions.extend(self.handling(state));
        if state.monsters.iter().any(|monster| monster.has_noticed) {
            actions.push(Action::Wait);
        }
        actions.extend((!self.has_target && state.monsters.is_empty()).then_some(Action::Finish));
        actions.extend(self.wares(state));
        actions
    }

    fn role(&self, action: &Action) -> ChoiceRole {
        match *action {
            Action::Walk(direction) => ChoiceRole::Walk(direction),
            _ => ChoiceRole::Plain,
        }
    }

    fn describe(&self, state: &State, action: &Action) -> Choice {
        self.choice(state, *action)
    }

    fn take(&self, state: &mut State, action: &Action, _: Option<&str>, log: &mut Log) {
        let mut turns = 1;
        match *action {
            Action::Strike(part) => self.strike(state, part, log),
            Action::Face(monster) => return state.monsters[..=monster].rotate_right(1),
            Action::Walk(direction) => {
                self.walk(state, direction, log);
                turns += usize::from(!state.body.can_walk());
            }
            Action::Throw(door) => self.throw(state, door, log),
            Action::Take(object) => self.pick_up(state, object, log),
            Action::Use(object) => self.apply(state, object, log),
            Action::Fire(object) => self.fire(state, object, log),
            Action::BuyHealing => self.buy_healing(state, log),
            Action::BuyMending(object) => self.buy_mending(state, object, log),
            Action::Wait => {}
            Action::Finish => self.win(state, log),
        }
        for _ in 0..turns {
            self.monsters_act(state, log);
        }
    }

    fn frame(&self, state: &State) -> Frame {
        self.view(state)
    }

    fn withheld(&self, state: &State) -> Vec<Withheld> {
        let shut = |way: Direction| match self.world.grid().tile(state.here().towards(way)) {
            Tile::Door(door) if !state.open[usize::from(door)] => Some(Withheld {
                label: format!("Go {}", way.name()),
                reason: format!("{} opens {}", Tile::Switch(door), Tile::Door(door)),
            }),
            _ => None,
        };
        Direction::ALL.into_iter().filter_map(shut).collect()
    }

    fn numbers<'a>(&self, state: &'a mut State) -> Vec<(&'static str, &'a mut i64)> {
        let parts = BodyPart::ALL.map(BodyPart::label).into_iter().zip(&mut state.body.0);
        let purse = [("Gold", &mut state.gold), ("Experience", &mut state.experience)];
        parts.chain(purse).collect()
    }
}
