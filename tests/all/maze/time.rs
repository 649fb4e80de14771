//! Real time, and that a game can be replayed.

use std::time::Duration;

use proptest::prelude::*;
use turnto::play::{ChoiceRole, Input, Outcome, Playthrough};

use super::{Game, arena, has, imp, sample};
use crate::support::seeded;

/// Carrying a Cup, while an Imp of this alignment comes.
fn visited_by(alignment: &str) -> Game {
    let monsters = imp(alignment, "hit_points = 2\npace = 3");
    let objects = "object = [{ name = 'Cup', kind = 'treasure' }]";
    let files =
        [("monsters.toml", &*monsters), ("objects.toml", objects), ("maze.toml", "monsters = 1")];
    Game::new(&arena(&files), "Cup")
}

#[test]
fn a_monster_takes_what_was_dropped_while_the_menu_is_open() {
    let mut game = visited_by("greedy");
    game.say("drop cup;take");
    assert_eq!(game.0.frame().pace, Some(Duration::from_millis(600)));
    let told = game.wait(20);
    has(&told, "Imp (greedy) comes in from the");
    has(&told, "snatches up: Cup");
    assert_eq!(game.menu(), ["(gone)", "All"]);
    has(game.say("1"), "Too late");
    has(game.say("f"), "It drops: Cup");
}

#[test]
fn monsters_attack_while_a_menu_is_open_and_while_commands_are_typed() {
    let mut browsing = visited_by("evil");
    browsing.say("more");
    has(browsing.wait(15), "hits you");
    assert!(browsing.menu().contains(&"Retire"));
    has(visited_by("evil").say(&["inv"; 15].join(";")), "hits you");
}

#[test]
fn what_a_thief_steals_comes_up_for_sale() {
    let mut game = visited_by("thieving");
    has(game.wait(20), "steals your Cup");
    game.say("+;buy");
    assert_eq!((game.items(), game.menu()), (String::new(), vec!["Cup"]));
}

#[test]
fn nobody_can_sit_in_a_room_for_long() {
    let sample = sample();
    for seed in 0..5 {
        let mut game = Game::of_class(&sample, "Barbarian", "", seed);
        game.wait(1000);
        assert_eq!(game.outcome(), Outcome::Dead, "seed {seed}");
    }
}

#[test]
fn new_monsters_arrive_in_place_of_the_dead() {
    let monsters = imp("evil", "hit_points = 1\ndamage = 0\nexperience = 1");
    let files = [("monsters.toml", &*monsters), ("maze.toml", "monsters = 1\ntime.arrivals = 2")];
    let mut game = Game::new(&arena(&files), "");
    for _ in 0..3 {
        game.wait(40);
        game.say("f");
    }
    assert_eq!(game.get("Experience"), 3);
}

const LINES: [&str; 10] = [
    "f",
    "t all",
    "m 1",
    "rest",
    "wie",
    "dri 1",
    "open 1",
    "drop 1",
    "buy 1",
    "\u{1b} 99999999999999999999",
];

/// An input is a choice, or else a tick as the play pane makes it.
fn played(seed: u64, inputs: &[Option<usize>]) -> Game {
    let mut game = Game::of_class(&sample(), "Warrior", "", seed);
    for input in inputs {
        let choices = &game.0.frame().choices;
        match *input {
            Some(number) if !choices.is_empty() => {
                let choice = number % choices.len();
                let is_typed = choices[choice].role == ChoiceRole::Command;
                let answer = is_typed.then(|| LINES[number % LINES.len()].into());
                game.0.choose(Input { choice, answer }).unwrap();
            }
            _ => game.0.tick(),
        }
    }
    game
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn one_seed_and_one_list_of_inputs_replay_the_same_game(
        seed: u64,
        inputs in prop::collection::vec(prop::option::of(0..1000usize), 100..300),
    ) {
        let story = |game: &Game| {
            let steps = game.0.steps().map(|step| (step.notes.clone(), step.frame.clone()));
            steps.collect::<Vec<_>>()
        };
        let first = played(seed, &inputs);
        prop_assert!(story(&first) == story(&played(seed, &inputs)));
        let written = Playthrough::read(&Playthrough::of(&first.0).write("")).unwrap();
        let (again, divergence) = written.rerun(&sample().model().rules());
        prop_assert_eq!(divergence, None);
        prop_assert!(story(&first) == story(&Game(again)));
    }
}
