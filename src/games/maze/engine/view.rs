//! How things stand, for those who present the game.

use std::time::Duration;

use super::hero::Hero;
use super::state::{Ending, Stage, State};
use super::{GATE, creation};
use crate::games::maze::level::Creature;
use crate::games::maze::realm::{ATTRIBUTES, Realm};
use crate::kind::tabletop::{gauge, shown};
use crate::play::{Fame, Frame, Gauge, Score, Sheet};

pub(crate) fn frame(realm: &Realm, state: &State) -> Frame {
    let (place, grid) = match state.stage {
        Stage::Points(sharing) => (GATE.into(), Some(creation::page(realm, state, sharing))),
        Stage::Classes(_) => (GATE.into(), None),
        Stage::Town => (realm.town.name.clone(), None),
        Stage::Maze => {
            let place = realm.rules.depth_name(state.level.depth);
            (place, Some(state.level.known_map(realm)))
        }
    };
    let is_running = state.is_in_maze() && !state.is_over();
    let parting = match state.ending {
        Some((Ending::Retired, _)) => Some("You have retired.".into()),
        Some((Ending::Quit, _)) => Some("You have quit, and no score is kept.".into()),
        _ => None,
    };
    Frame {
        place,
        grid,
        foes: if is_running { foes(realm, state) } else { Vec::new() },
        sheet: sheet(realm, &state.hero),
        pace: is_running.then(|| Duration::from_millis(realm.rules.tick.unsigned_abs())),
        fame: fame(realm, state),
        parting,
        ..Frame::default()
    }
}

fn foes(realm: &Realm, state: &State) -> Vec<Gauge> {
    let foe = |own: &Creature| gauge(own.name(realm), own.life, own.full_life);
    let hostile = state.level.company().filter(|own| own.is_hostile(realm));
    hostile.map(foe).collect()
}

pub(crate) fn carried(realm: &Realm, hero: &Hero) -> Vec<String> {
    hero.pack.lines(|own| {
        let in_use = if hero.is_using(own) { " (in use)" } else { "" };
        realm.objects[own].name.clone() + in_use
    })
}

fn sheet(realm: &Realm, hero: &Hero) -> Sheet {
    let mut sheet = Sheet {
        who: hero.name.clone(),
        statistics: vec![gauge("Hit points", hero.life.left, hero.life.full)],
        gold: shown(hero.purse.gold),
        score: shown(hero.score()),
        items: carried(realm, hero),
        ..Sheet::default()
    };
    let mut counters = vec![("Level", hero.level)];
    counters.extend(ATTRIBUTES.map(|name| &name[..3]).into_iter().zip(hero.attributes));
    if let Some(class) = hero.class(realm) {
        sheet.who += &format!(" the {} ({})", hero.title(realm), class.name);
        sheet.statistics.extend([
            gauge("Mana", hero.mana.left, hero.mana.full),
            gauge("Experience", hero.experience, hero.next_level(realm)),
        ]);
    }
    let counter = |(name, value): (&str, i64)| (name.into(), shown(value));
    sheet.counters = counters.into_iter().map(counter).collect();
    sheet
}

fn fame(realm: &Realm, state: &State) -> Option<Fame> {
    let hero = &state.hero;
    match &state.ending {
        Some((Ending::Quit, _)) => None,
        Some((_, fate)) => Some(Fame::Earned(Score {
            game: state.game,
            name: hero.name.clone(),
            title: hero.title(realm).into(),
            level: hero.level,
            points: hero.score(),
            fate: fate.clone(),
        })),
        None => state.shows_hall.then_some(Fame::Visited),
    }
}
