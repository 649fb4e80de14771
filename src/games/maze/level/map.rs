//! A level as a picture: all of it, or what the player has seen.

use super::{Creature, Level, Thing};
use crate::games::maze::realm::{Realm, Sort};
use crate::play::{Direction, Glyph, Ink, Screen, ScreenLayout};

const WALL: Glyph = Glyph::new('█', Ink::DarkGrey);
const FLOOR: Glyph = Glyph::new('·', Ink::Grey);
const PLAYER: Glyph = Glyph::new('@', Ink::White).on(Ink::Blue);
/// A way into a room that has not been seen.
const UNEXPLORED: Glyph = Glyph::new('?', Ink::Cyan);
const GOLD: Glyph = Glyph::new('$', Ink::Yellow);
/// In the order of [`Sort`].
const OBJECTS: [Glyph; 8] = [
    Glyph::new(')', Ink::LightCyan),
    Glyph::new('0', Ink::LightCyan),
    Glyph::new('[', Ink::LightCyan),
    Glyph::new('!', Ink::LightMagenta),
    Glyph::new('/', Ink::LightMagenta),
    Glyph::new('=', Ink::Brown),
    Glyph::new('*', Ink::LightGreen),
    Glyph::new('&', Ink::Yellow),
];

/// What each sign on the map stands for. Letters are monsters.
pub(crate) const KEY: [(Glyph, &str); 11] = [
    (PLAYER, "you"),
    (UNEXPLORED, "unexplored"),
    (GOLD, "gold"),
    (OBJECTS[0], "weapon"),
    (OBJECTS[1], "shield"),
    (OBJECTS[2], "armour"),
    (OBJECTS[3], "potion"),
    (OBJECTS[4], "staff"),
    (OBJECTS[5], "chest"),
    (OBJECTS[6], "gem"),
    (OBJECTS[7], "treasure"),
];

/// The sign for a sort of object, or for gold.
pub(crate) fn symbol(sort: Option<Sort>) -> Glyph {
    sort.map_or(GOLD, |sort| OBJECTS[sort as usize])
}

impl Thing {
    pub(crate) fn glyph(self, realm: &Realm) -> Glyph {
        symbol(match self {
            Self::Gold(_) => None,
            Self::Object(object) => Some(realm.objects[object].sort),
        })
    }
}

impl Creature {
    /// A capital if it is hostile, so that colour is not the only warning.
    pub(crate) fn glyph(&self, realm: &Realm) -> Glyph {
        let initial = self.name(realm).chars().find(|c| c.is_alphabetic());
        let initial = initial.unwrap_or('m');
        let cased = if self.is_hostile(realm) {
            initial.to_uppercase().next()
        } else {
            initial.to_lowercase().next()
        };
        Glyph::new(cased.unwrap_or(initial), self.nature(realm).ink)
    }
}

impl Level {
    fn ground(&self, realm: &Realm, room: usize) -> Glyph {
        (self.lying_in(room).last()).map_or(FLOOR, |loot| loot.thing.glyph(realm))
    }

    /// Remembers the rooms that are in sight.
    pub(crate) fn look(&mut self, realm: &Realm) {
        for room in self.plan.in_sight(self.here) {
            self.seen[room] = Some(self.ground(realm, room));
        }
    }

    pub(crate) fn reveal(&mut self, realm: &Realm) {
        for room in 0..self.plan.rooms() {
            self.seen[room] = Some(self.ground(realm, room));
        }
    }

    /// What has been seen, with the monsters that are in sight.
    pub(crate) fn known_map(&self, realm: &Realm) -> Screen {
        let sight: Vec<_> = self.plan.in_sight(self.here).collect();
        self.map(realm, |room| sight.contains(&room))
    }

    pub(crate) fn whole_map(&self, realm: &Realm) -> Screen {
        let mut level = self.clone();
        level.reveal(realm);
        level.map(realm, |_| true)
    }

    fn map(&self, realm: &Realm, is_in_sight: impl Fn(usize) -> bool) -> Screen {
        let columns = self.plan.columns;
        let mut rows = vec![vec![Glyph::BLANK; 2 * columns + 1]; 2 * self.plan.rows() + 1];
        let mut put = |room: usize, (across, down): (i32, i32), glyph| {
            let x = (2 * (room % columns) + 1).saturating_add_signed(across as isize);
            let y = (2 * (room / columns) + 1).saturating_add_signed(down as isize);
            rows[y][x] = glyph;
        };
        for (room, ground) in self.seen.iter().enumerate() {
            let Some(ground) = *ground else { continue };
            put(room, (0, 0), ground);
            for corner in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                put(room, corner, WALL);
            }
            for way in Direction::ALL {
                let side = match self.plan.through(room, way) {
                    Some(beyond) if self.has_seen(beyond) => Glyph::BLANK,
                    Some(_) => UNEXPLORED,
                    None => WALL,
                };
                put(room, way.step(), side);
            }
        }
        for creature in self.creatures.iter().filter(|own| is_in_sight(own.room)) {
            put(creature.room, (0, 0), creature.glyph(realm));
        }
        let is_attacked = self.company().any(|creature| creature.is_hostile(realm));
        let paper = if is_attacked { Ink::Red } else { PLAYER.paper };
        put(self.here, (0, 0), PLAYER.on(paper));
        let layout = ScreenLayout::Map;
        Screen { rows, layout }
    }
}
