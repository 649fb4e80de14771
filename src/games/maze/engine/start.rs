//! The first state of a game, wherever a tester starts it.

use super::hero::Hero;
use super::state::{Sharing, Stage, State};
use crate::games::maze::level::Level;
use crate::games::maze::realm::{DEEPEST, LARGEST_SEED, Realm};
use crate::play::Luck;
use crate::text::{fold, same_name};

/// What to start a game at, for the level that a seed and a depth give.
pub(crate) fn start_at(realm: &Realm, seed: i64, depth: i64) -> String {
    format!("{} of maze {seed}", realm.rules.depth_name(depth))
}

/// Reads `3`, `150 feet` or `150 feet of maze 7` as a depth and a seed.
fn depth_and_seed(realm: &Realm, start: &str) -> Option<(i64, Option<i64>)> {
    let start = fold(start);
    let (depth, seed) = match start.split_once(" of maze ") {
        Some((depth, seed)) => (depth, Some(seed.parse().ok()?)),
        None => (&*start, None),
    };
    let depth = match depth.strip_suffix(" feet") {
        Some(feet) => feet.parse::<i64>().ok()? / realm.rules.feet.max(1),
        None => depth.parse().ok()?,
    };
    Some((depth, seed))
}

/// `start` may also be the town, a monster to meet or an object to carry.
pub(crate) fn begin(realm: &Realm, start: &str, mut luck: Luck) -> State {
    let is_named = |name: &str| !start.is_empty() && same_name(name, start);
    let monster = realm.monsters.iter().position(|own| is_named(&own.name));
    let object = realm.objects.iter().position(|own| is_named(&own.name));
    let home = monster.map_or(1, |monster| realm.monsters[monster].range.shallowest);
    let (depth, seed) = depth_and_seed(realm, start).unwrap_or((home, None));
    let (game, drawn) = (luck.die(1 << 50), luck.die(LARGEST_SEED));
    let fixed = Some(realm.rules.seed).filter(|&seed| seed != 0);
    let seed = seed.or(fixed).unwrap_or(drawn);

    let mut level = Level::generate(realm, seed, depth.clamp(1, DEEPEST));
    if let Some(monster) = monster {
        level.place(realm, monster, level.here, &mut luck);
    }
    let mut hero = Hero::roll(&realm.rules, &mut luck);
    hero.experience = realm.rules.experience_to_enter(level.depth);
    object.into_iter().for_each(|own| hero.pack.add(own, 1));
    State {
        luck,
        game,
        seed,
        stage: Stage::Points(Sharing::default()),
        ending: None,
        hero,
        level,
        elsewhere: Default::default(),
        menu: None,
        target: None,
        second_hand: Default::default(),
        shows_hall: false,
        starts_in_town: depth == 0 || is_named("town") || is_named(&realm.town.name),
    }
}
