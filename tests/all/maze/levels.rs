//! The levels: how they are made, what is on them, and the way down.

use std::any::Any;
use std::collections::BTreeSet;

use proptest::prelude::*;
use turnto::games::maze::{Maze, Survey};
use turnto::kind::records::toml::Module;
use turnto::play::Screen;
use turnto::workspace::Workspace;

use super::{Game, arena, has, imp, sample};
use crate::support::seeded;

fn survey(workspace: &Workspace, seed: i64, depth: i64) -> Survey {
    let model: &dyn Any = workspace.model();
    model.downcast_ref::<Module<Maze>>().unwrap().rules.survey(seed, depth)
}

/// The rooms that can be walked to from the north-west corner.
fn joined_rooms(map: &Screen) -> usize {
    let (mut seen, mut next) = (BTreeSet::new(), vec![(1, 1)]);
    while let Some((x, y)) = next.pop() {
        if map.rows[y][x].symbol != '█' && seen.insert((x, y)) {
            next.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    seen.iter().filter(|(x, y)| x % 2 == 1 && y % 2 == 1).count()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_level_is_connected_and_comes_from_its_seed_and_depth(
        columns in 2..14usize, rows in 2..14usize, loops in 0..30, seed in 1..99_999i64, depth in 1..100_000i64,
    ) {
        let arena = arena(&[("maze.toml", &format!("columns = {columns}\nrows = {rows}\nloops = {loops}"))]);
        let level = survey(&arena, seed, depth);
        prop_assert_eq!(joined_rooms(&level.map), columns * rows);
        prop_assert_eq!(level, survey(&arena, seed, depth));
    }
}

#[test]
fn seeds_and_depths_differ_and_no_level_is_the_last() {
    let sample = sample();
    let maps =
        [(1, 1), (1, 2), (2, 1)].map(|(seed, depth)| survey(&sample, seed, depth).map.text());
    assert_eq!(BTreeSet::from(maps).len(), 3);
    let abyss = survey(&sample, 1, 1000);
    assert!(!abyss.monsters.is_empty() && !abyss.things.is_empty());
    let mut game = Game::of_class(&sample, "Ninja", &abyss.start, 1);
    game.say("-");
    assert_eq!(game.place(), "50050 feet");
}

#[test]
fn every_sort_of_thing_is_strewn_about() {
    let sample = sample();
    let things = (1..10).flat_map(|seed| survey(&sample, seed, 1).things);
    let signs: BTreeSet<_> = things.map(|own| own.glyph.symbol).collect();
    assert_eq!(signs, "$*&=!/)0[".chars().collect());
}

#[test]
fn the_game_has_the_previewed_level_and_maps_only_what_is_seen() {
    let sample = sample();
    let whole = survey(&sample, 77, 2);
    let mut game = Game::of_class(&sample, "Mage", &whole.start, 5);
    let known = |game: &Game| game.0.frame().grid.clone().unwrap().rows.concat();
    let walls = |game: &Game| known(game).iter().filter(|own| own.symbol == '█').count();
    for (seen, real) in known(&game).iter().zip(whole.map.rows.concat()) {
        assert!(" ?".contains(seen.symbol) || *seen == real);
    }
    let before = walls(&game);
    assert!(before < whole.map.text().matches('█').count() / 2);
    game.say("n;e;s;w;w;n;n");
    assert!(walls(&game) > before);
}

#[test]
fn levels_are_50_feet_apart_and_gated_by_experience() {
    let mut game = Game::new(&arena(&[]), "");
    has(game.say("-"), "The way to 100 feet opens at 60 experience. You have 0.");
    game.set("Experience", 120);
    game.set("Intelligence", 1);
    has(game.say("-;-;-"), "200 feet opens at 240");
    game.say("+;+;+");
    assert_eq!(
        game.0.path()[1..],
        ["50 feet", "100 feet", "150 feet", "100 feet", "50 feet", "Town"]
    );
}

#[test]
fn a_level_stays_as_it_was_left() {
    let mut game = Game::new(&arena(&[("maze.toml", "things = 40")]), "2");
    has(game.say("take all"), "gold");
    has(game.say("+;-;take"), "nothing here to take");
}

#[test]
fn deeper_monsters_are_tougher_and_deeper_gold_richer() {
    let monsters = imp("evil", "damage = 0\ndeepest = 2");
    let arena = arena(&[
        ("monsters.toml", &monsters),
        ("maze.toml", "monsters = 1\nthings = 40\ngold = 100"),
    ]);
    for (start, figure) in [("50 feet", 100), ("150 feet", 144)] {
        let mut game = Game::new(&arena, start);
        game.say("take 1");
        game.wait(10);
        assert_eq!((game.get("Gold"), game.0.frame().foes[0].base), (figure, figure));
    }
}
