//! A game in words and colours: the sheet, the choices, rooms, quotes and the surroundings.

use super::body::{Body, BodyPart};
use super::pedlar::Bargain;
use super::state::{Object, Place, State};
use super::{Action, Dungeon};
use crate::games::quest::format::{DIRECTIONS, Part, RecordText};
use crate::games::quest::grid::{Cell, Tile};
use crate::games::quest::pipes;
use crate::play::{Choice, Direction, Frame, Gauge, Glyph, Ink, Screen, ScreenLayout, Sheet};
use crate::text::count;

/// The most columns and rows that the player is shown.
const WINDOW: Cell = Cell::new(27, 11);

pub(crate) fn room_screen(room: &RecordText, is_open: impl Fn(Cell) -> bool) -> Screen {
    let here = room.cell().unwrap_or_default();
    let ways = Direction::ALL.into_iter().filter(|&way| is_open(here.towards(way)));
    let ways: Vec<_> = ways.map(Direction::name).collect();
    let ways = if ways.is_empty() { "none".into() } else { ways.join(", ") };
    let directions = (room.directions.as_ref()).map(|line| {
        line.text.to_ascii_uppercase().replace(DIRECTIONS, &format!("Ways out: {ways}."))
    });
    let lines = room.roster.lines().iter().map(|(key, _)| room.text(key));
    pipes::screen(lines.chain(directions.as_deref()))
}

pub(crate) fn speech(name: &str, quote: &str) -> Option<Screen> {
    let line = format!("|12{}|07|16: {}", name.trim(), quote.trim());
    (!pipes::says_nothing(quote)).then(|| pipes::screen([line.as_str()]))
}

fn terms(Bargain { points, gold }: Bargain) -> String {
    format!("+{points} for {gold} gold")
}

fn small(number: i64) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

fn gauge(name: String, part: BodyPart, body: &Body, whole: &Body) -> Gauge {
    let (current, base) = (small(body.get(part)), small(whole.get(part)));
    Gauge { name, current, base }
}

impl Dungeon {
    pub(super) fn goal(&self, state: &State) -> String {
        match self.world.setting(Part::Target) {
            Some(name) if self.objects.iter().any(|object| object.is_target) => {
                format!("Your quest: take {name}.")
            }
            Some(name) => format!("Your quest: kill {name}."),
            None if state.monsters.is_empty() => "This quest has no target and no monster.".into(),
            None => "Your quest: kill every monster.".into(),
        }
    }

    pub(super) fn item_label(&self, state: &State, at: usize) -> String {
        let (Object { name, strength, defence, health, .. }, item) =
            (&self.objects[at], &state.items[at]);
        let effects = [("strength", strength), ("defence", defence), ("health", health)];
        let effects = effects.into_iter().filter(|(_, by)| **by != 0);
        let mut notes: Vec<_> = effects.map(|(what, by)| format!("{what} {by:+}")).collect();
        notes.extend(item.durability.map(|left| format!("durability {left}")));
        notes.extend((item.charges > 0).then(|| count(item.charges as usize, "charge")));
        if notes.is_empty() { name.clone() } else { format!("{name} ({})", notes.join(", ")) }
    }

    /// Short, for the sheet: a name, and the blows or the charges that are left.
    fn brief_label(&self, state: &State, at: usize) -> String {
        let (name, item) = (&self.objects[at].name, &state.items[at]);
        match (item.durability, item.charges) {
            (Some(left), _) => format!("{name} ({left})"),
            (None, charges @ 2..) => format!("{name} ×{charges}"),
            _ => name.clone(),
        }
    }

    pub(super) fn choice(&self, state: &State, action: Action) -> Choice {
        let name = |at: usize| &self.objects[at].name;
        let (label, key) = match action {
            Action::Strike(part) => {
                (part.label().into(), part.name().chars().next().filter(|_| part.is_vital()))
            }
            Action::Face(at) => {
                (format!("Turn to {}", self.breeds[state.monsters[at].breed].name), None)
            }
            Action::Walk(way) => (format!("Go {}", way.name()), way.name().chars().next()),
            Action::Throw(door) => (format!("Throw {}", Tile::Switch(door)), Some('x')),
            Action::Take(at) => (format!("Take {}", name(at)), Some('g')),
            Action::Use(at) => (format!("Use {}", name(at)), Some('u')),
            Action::Fire(at) => (format!("Attack with {}", name(at)), Some('z')),
            Action::BuyHealing => ("Pay a pedlar to heal you".into(), Some('p')),
            Action::BuyMending(at) => (format!("Pay a pedlar to mend {}", name(at)), None),
            Action::Wait => ("Wait".into(), Some('.')),
            Action::Finish => ("Finish the quest".into(), None),
        };
        // Of several things to take or use, the first has the key.
        let is_alike =
            |other: &Action| std::mem::discriminant(other) == std::mem::discriminant(&action);
        let first = self.handling(state).find(is_alike);
        Choice {
            label,
            detail: self.detail(state, action),
            key: key.filter(|_| first.is_none_or(|first| first == action)),
            ..Choice::default()
        }
    }

    fn detail(&self, state: &State, action: Action) -> String {
        match (action, state.foes().next()) {
            (Action::Strike(part), Some(foe)) => {
                let (chance, left) = (self.rule(part.chance()), state.monsters[foe].body.get(part));
                format!("{chance}%, {left} hp")
            }
            (Action::Use(at), _) => format!("{:+} to every part", self.objects[at].health),
            (Action::Fire(at), _) => {
                format!("{} to the torso", self.objects[at].strength)
            }
            (Action::BuyHealing, _) => terms(self.healing(state)),
            (Action::BuyMending(at), _) => terms(self.mending(state, at)),
            _ => String::new(),
        }
    }

    pub(super) fn view(&self, state: &State) -> Frame {
        let foes = state.foes().flat_map(|foe| {
            let (body, breed) =
                (&state.monsters[foe].body, &self.breeds[state.monsters[foe].breed]);
            [BodyPart::Torso, BodyPart::Head].map(|part| {
                gauge(format!("{}, {}", breed.name, part.name()), part, body, &breed.body)
            })
        });
        Frame {
            place: self.outline.names().get(state.area).cloned().unwrap_or_default(),
            foes: foes.filter(|_| !state.has_won).collect(),
            sheet: self.sheet(state),
            grid: state.cell.map(|here| self.surroundings(state, here)),
            cell: state.cell.map(|here| (here.x, here.y)),
            ..Frame::default()
        }
    }

    fn sheet(&self, state: &State) -> Sheet {
        let part = |part: BodyPart| gauge(part.label().into(), part, &state.body, &self.whole);
        let counters = [
            ("Strength", self.strength(state)),
            ("Defence", self.armour(state).map_or(0, |(_, defence)| defence)),
            ("Experience", state.experience),
        ];
        let place = state.cell.map(|cell| format!(", at {cell}")).unwrap_or_default();
        Sheet {
            who: format!("Level {}{place}", self.level(state)),
            statistics: BodyPart::ALL.map(part).into(),
            gold: small(state.gold),
            score: small(state.experience + state.worth),
            counters: counters.map(|(name, value)| (name.into(), small(value))).into(),
            items: state.carried().map(|at| self.brief_label(state, at)).collect(),
            ..Sheet::default()
        }
    }

    /// The areas that the player has been in, in a window that follows them.
    fn surroundings(&self, state: &State, here: Cell) -> Screen {
        let corner = self.world.grid().corner();
        let range = |at: i32, size: i32, most: i32| {
            let first = (at - most / 2).min(size - most + 1).max(1);
            first..=size.min(first + most - 1)
        };
        let row = |y| {
            range(here.x, corner.x, WINDOW.x).map(|x| self.glyph(state, Cell::new(x, y))).collect()
        };
        Screen {
            rows: range(here.y, corner.y, WINDOW.y).map(row).collect(),
            layout: ScreenLayout::Map,
        }
    }

    fn is_in_sight(&self, state: &State, cell: Cell) -> bool {
        let plan = &self.world.plan;
        let is_seen = |cell: Cell| {
            cell == state.here() || plan.area(cell).is_some_and(|area| state.seen[area])
        };

        is_seen(cell)
            || cell.distance(state.here()) == 1
            || (plan.grid.tile(cell).encloses() && cell.around().any(is_seen))
    }

    fn glyph(&self, state: &State, cell: Cell) -> Glyph {
        let monster = state.monsters.iter().find(|monster| monster.cell == cell);
        let mut objects = self.objects.iter().zip(&state.items);
        let has_object =
            objects.any(|(object, item)| item.place == Place::Floor && object.cell == Some(cell));
        let (tile, is_open) =
            (self.world.grid().tile(cell), |door: u8| state.open[usize::from(door)]);
        match (monster, tile) {
            _ if cell == state.here() => Glyph::new('@', Ink::White).on(Ink::Blue),
            _ if !self.is_in_sight(state, cell) => Glyph::BLANK,
            (Some(monster), _) => {
                Glyph::new(self.breeds[monster.breed].entry.letter().unwrap_or('?'), Ink::LightRed)
            }
            _ if tile.is_wall() => Glyph::new('#', Ink::DarkGrey).on(Ink::DarkGrey),
            (_, Tile::Door(door)) if !is_open(door) => {
                Glyph::new(tile.symbol(), Ink::White).on(Ink::Brown)
            }
            (_, Tile::Switch(door)) if !is_open(door) => Glyph::new(tile.symbol(), Ink::Yellow),
            _ if has_object => Glyph::new('$', Ink::LightGreen),
            (_, Tile::Door(_)) => Glyph::new('/', Ink::Brown),
            _ if self.rooms.contains_key(&cell) => Glyph::new('?', Ink::Cyan),
            _ => Glyph::new('.', Ink::DarkGrey),
        }
    }
}
