//! Whole games: replays, damaged modules, and the simulated player.

use std::collections::HashSet;

use proptest::prelude::*;
use turnto::games::crawl::Sensible;
use turnto::games::crawl::engine::{Action, Menu};
use turnto::play::playtest::Control;
use turnto::play::{Dice, Engine, Frame, Input, Log, Luck, Note, Outcome, Series, Session};
use turnto::workspace::Workspace;

use super::{Run, preset, rules, sample};
use crate::support::seeded;

/// Each pick wraps round to a choice on offer.
fn play(module: &Workspace, start: &str, seed: u64, picks: &[usize]) -> Vec<(Frame, Vec<Note>)> {
    let mut session = Session::new(&module.model().rules(), Some(start), Dice::seeded(seed));
    let step = |pick: &usize| {
        let choice = pick.checked_rem(session.frame().choices.len())?;
        session.choose(choice.into()).unwrap();
        session.withheld();
        Some((session.frame().clone(), session.now().notes.clone()))
    };
    picks.iter().map_while(step).collect()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn one_seed_and_one_list_of_inputs_replay_one_game(
        seed: u64,
        level in 1..=10,
        picks in prop::collection::vec(0..60usize, 0..200),
    ) {
        let start = format!("Level {level}");
        let game = play(&sample(&[]), &start, seed, &picks);
        prop_assert_eq!(&game, &play(&sample(&[]), &start, seed, &picks));
        for (frame, _) in game {
            let mut keys = HashSet::new();
            prop_assert!(frame.choices.iter().filter_map(|c| c.key).all(|key| keys.insert(key)));
            prop_assert!(frame.outcome != Outcome::Stuck);
        }
    }
}

#[test]
fn other_seeds_give_other_games() {
    let (module, picks) = (sample(&[]), [0; 30]);
    assert_ne!(play(&module, "", 1, &picks), play(&module, "", 2, &picks));
}

#[test]
fn the_player_names_the_hero() {
    let mut session = Session::new(&sample(&[]).model().rules(), None, Dice::seeded(1));
    let answer = Some("  Jenna   Rowe ".into());
    for input in [Input { choice: 0, answer }, 2.into(), 3.into()] {
        session.choose(input).unwrap();
    }
    assert_eq!(session.frame().sheet.who, "Jenna Rowe, level 1 Dwarf Paladin");
}

#[test]
fn the_common_choices_keep_their_keys() {
    let keys = |run: &Run| run.choices().iter().filter_map(|c| c.key).collect::<String>();
    let mut run = Run::new(&[], "Knocker", "Mage");
    assert_eq!(keys(run.give("Antidote").give("Camping Supplies")), "vucrs");
    assert_eq!(keys(run.meet()), "acusf");
    assert_eq!(keys(run.pick("Cast")), "xem");
    assert_eq!(keys(&Run::shopping(&run.rules, "", "Elf", "Mage")), "xqdchmn");
}

#[test]
fn the_simulated_player_makes_only_moves_that_are_on_offer() {
    let rules = rules(&sample(&[]));
    for (seed, profession) in (0..).zip(&rules.professions) {
        let mut state = Run::shopping(&rules, "Level 6", "Human", &profession.name).state;
        state.luck = Luck::seeded(seed);
        while rules.outcome(&state) == Outcome::Playing {
            let action = Sensible { rules: rules.clone(), difficulty: 0 }.choose(&mut state);
            let mut view = state.clone();
            view.menu = match action {
                Action::Drink(_) => Menu::Items,
                Action::Cast { spell, .. } if view.foes.len() > 1 => Menu::Aim(spell),
                Action::Cast { .. } => Menu::Spells,
                _ => Menu::Main,
            };
            assert!(rules.actions(&view).contains(&action), "{action:?}");
            rules.take(&mut state, &action, None, &mut Log::silent());
        }
    }
}

#[test]
fn the_chart_shows_survival_by_profession_and_finds_a_deadly_level() {
    let chart = |module: Workspace| module.model().balance().unwrap().measure(&Control::default());
    let fair = chart(preset(&[]));
    assert_eq!([&fair.series[0].name, &fair.series[1].name], ["Warrior", "Mage"]);
    assert!(fair.series[0].points[2].1 > 80.0 && fair.findings.is_empty(), "{fair:?}");
    let brute = (
        "monsters.toml",
        "strength = 4\nagility = 8\nmind = 8\nhealth = 10\ndamage = \"2-5\"",
        "strength = 40\nagility = 40\nhealth = 99\ndamage = 99",
    );
    let deadly = chart(preset(&[brute]));
    assert_eq!(deadly.series[0].points[1], fair.series[0].points[1]);
    assert!(deadly.findings[0].ends_with("who reach level 2 die there."), "{deadly:?}");
}

#[test]
#[ignore = "prints the figures of docs/crawl.md"]
fn print_the_samples_chart() {
    let difficulties = sample(&[]).model().balance().unwrap().difficulties();
    let charts = [0, 2].map(|own| difficulties[own].1.measure(&Control::default()));
    for (fair, old) in charts[0].series.iter().zip(&charts[1].series) {
        let share = |series: &Series, level: usize| format!("{:.0}", series.points[level - 1].1);
        let shares = [[2, 4, 7, 10].map(|l| share(fair, l)), [2, 4, 7, 10].map(|l| share(old, l))];
        println!("| {} | {} |", fair.name, shares.concat().join(" | "));
    }
}

#[test]
fn each_difficulty_has_its_chart() {
    let both = "victory = 600\n[[difficulty]]\nname = 'Usual'\n[[difficulty]]\nname = 'Cruel'\ndamage = 900";
    let difficulties =
        preset(&[("crawl.toml", "victory = 600", both)]).model().balance().unwrap().difficulties();
    let [usual, cruel] =
        [0, 1].map(|own| difficulties[own].1.measure(&Control::default()).series[0].points[2].1);
    assert_eq!(difficulties[1].0, "Cruel");
    assert!(usual > 80.0 && cruel < 20.0, "{usual} {cruel}");
}
