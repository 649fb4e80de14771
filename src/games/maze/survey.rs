//! All that is on the level that a seed and a depth give, for its author.

use super::Maze;
use super::engine::start_at;
use super::level::{Level, Thing};
use super::schema::{MAZE, MONSTERS, OBJECTS};
use crate::play::{Glyph, Screen};
use crate::text::count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    pub map: Screen,
    /// The depth, and what it takes to get there.
    pub caption: String,
    pub monsters: Vec<Sighting>,
    pub things: Vec<Sighting>,
    /// What to start a game at, to play this level.
    pub start: String,
}

/// All of one monster or object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub glyph: Glyph,
    pub name: String,
    pub count: usize,
    /// The table and the record to edit.
    pub source: (&'static str, usize),
}

fn tally(all: impl Iterator<Item = (Glyph, String, (&'static str, usize))>) -> Vec<Sighting> {
    let mut all: Vec<_> = all.collect();
    all.sort_by_key(|own| own.2);
    let sighting = |same: &[(Glyph, String, _)]| Sighting {
        glyph: same[0].0,
        name: same[0].1.clone(),
        count: same.len(),
        source: same[0].2,
    };
    all.chunk_by(|a, b| a.2 == b.2).map(sighting).collect()
}

impl Sighting {
    pub(crate) fn label(&self) -> String {
        match self.count {
            1 => self.name.clone(),
            count => format!("{} ×{count}", self.name),
        }
    }
}

impl Maze {
    /// The module's own seed, or 0 when each game has a new one.
    pub(crate) fn seed(&self) -> i64 {
        self.realm.rules.seed
    }
    pub fn survey(&self, seed: i64, depth: i64) -> Survey {
        let (realm, rules) = (&*self.realm, &self.realm.rules);
        let level = Level::generate(realm, seed, depth);
        let monsters = level.creatures.iter();
        let monsters = monsters
            .map(|own| (own.glyph(realm), own.name(realm).into(), (MONSTERS.name, own.monster)));
        let things = level.floor.iter().map(|(_, loot)| match loot.thing {
            gold @ Thing::Gold(_) => (gold.glyph(realm), "Gold".into(), (MAZE.name, 0)),
            own @ Thing::Object(at) => (own.glyph(realm), own.name(realm), (OBJECTS.name, at)),
        });
        let gate = match rules.experience_to_enter(depth) {
            0 => "open from the start".into(),
            needed => format!("open from {needed} experience"),
        };
        let (place, company) = (rules.depth_name(depth), count(level.creatures.len(), "monster"));
        Survey {
            map: level.whole_map(realm),
            caption: format!("{place} down, {gate}, with {company}"),
            monsters: tally(monsters),
            things: tally(things),
            start: start_at(realm, seed, depth),
        }
    }
}
