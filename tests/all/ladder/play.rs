//! Games, from the gate to the Death Master.

use std::path::Path;

use turnto::files::Files;
use turnto::games::ladder::KIND;
use turnto::play::playtest::Control;
use turnto::play::{Chart, Dice, Input, Outcome, Session};
use turnto::workspace::{SAMPLES, Workspace};

use super::{ladder, numbered, table};
use crate::support::{Texts, edit, expect, narration, problems};

/// Every unarmed blow lands, for 1.
const SURE: &str = "hit_percent = 100\ndamage = 1\ndecay_percent = 0\nblessing_percent = 0\n";

pub(super) fn begin(own: &Workspace, seed: u64) -> Session {
    Session::new(&own.model().rules(), None, Dice::seeded(seed))
}

/// Picks the first choice that starts with these words, if there is one. `=` gives an answer.
pub(super) fn pick(game: &mut Session, words: &str) -> bool {
    let (words, answer) = words.split_once('=').map_or((words, None), |(a, b)| (a, Some(b.into())));
    let choice = game.frame().choices.iter().position(|choice| choice.label.starts_with(words));
    choice.is_some_and(|choice| game.choose(Input { choice, answer }).is_ok())
}

#[track_caller]
pub(super) fn play(texts: Texts, rules: &str, picks: &[&str]) -> Session {
    let rules = format!("{SURE}{rules}");
    let mut game = begin(&ladder(&[texts, &[("ladder.toml", &rules)]].concat()), 1);
    for words in picks {
        assert!(pick(&mut game, words), "no {words} in {:?}", game.frame().choices);
    }
    game
}

/// Heals, buys each sort of gear in turn, and keeps its lethal moves for trouble.
fn play_sensibly(own: &Workspace, seed: u64) -> Session {
    let (mut game, mut bought) = (begin(own, seed), 0);
    pick(&mut game, "Give your name=Ann");
    while game.frame().outcome == Outcome::Playing && game.frame().sheet.statistics[0].current > 0 {
        pick(&mut game, "End the day");
        while pick(&mut game, "Try a question") {
            let trivia = &table(own, "Trivia").records;
            let asked = turnto::text::squeeze(&narration(&game));
            let right = trivia.iter().find(|record| record.title == asked).unwrap();
            assert!(pick(&mut game, &right.values[1].text().replace('^', "")));
        }
        pick(&mut game, "See the healer");
        pick(&mut game, "Visit the armoury");
        let offer = |game: &Session, turn: usize| {
            let sort = ["weapon", "shield", "weapon", "armour"][turn % 4];
            game.frame().choices.iter().position(|choice| choice.detail.starts_with(sort))
        };
        while let Some(choice) = (bought..bought + 4).find_map(|turn| offer(&game, turn)) {
            game.choose(choice.into()).unwrap();
            bought += 1;
        }
        assert!(pick(&mut game, "Leave") && pick(&mut game, "Fight"));
        while let Some(foe) = game.frame().foes.first() {
            let life = &game.frame().sheet.statistics[0];
            let is_trouble = foe.name.ends_with("KHALAL") || life.current * 3 < life.base;
            assert!((is_trouble && pick(&mut game, "Lethal")) || pick(&mut game, "Attack"));
        }
    }
    game
}

fn chart(own: &Workspace) -> Chart {
    own.model().balance().unwrap().measure(&Control::default())
}

#[test]
fn the_sample_is_sound_and_is_won_through_the_engine() {
    let sample = SAMPLES.iter().find(|sample| sample.folder == "going-down").unwrap();
    let own = Workspace::from_files(Path::new("sample"), &KIND, sample.files());
    assert_eq!(problems(&own), [""; 0]);
    let mut games = (1..=5).map(|seed| play_sensibly(&own, seed));
    let won = games.find(|game| game.frame().outcome == Outcome::Won).unwrap();
    assert!(won.path().ends_with(&["Level 8", "DEATH MASTER KHALAL"]));
    assert!(narration(&won).contains("Ann has spoken to the manager"));
}

#[test]
fn the_preset_is_sound_and_can_be_won() {
    let mut own = Workspace::from_files(Path::new("new"), &KIND, Files::default());
    edit(&mut own, (KIND.presets[0].files)("Ад \"2\""));
    assert_eq!((problems(&own), own.title()), (vec![], "Ад \"2\"".into()));
    assert_eq!(play_sensibly(&own, 1).frame().outcome, Outcome::Won);
}

#[test]
fn the_gate_refuses_locked_users_and_power_names() {
    let lists = [("LOCKED.USR", "Bad Bob\nStranger\n"), ("PWRNAMES.RES", "Zed\n")];
    for (name, words) in [("Give= bad  BOB", "locked out"), ("Give=zed", "Nobody may start")] {
        let game = play(&lists, "", &[name]);
        assert!(narration(&game).contains(words));
        expect(&game, "choices=Give your name");
    }
    assert_eq!(play(&lists, "", &["Give"]).frame().sheet.who, "Stranger?");
    assert_eq!(play(&lists, "", &["Give=~c%s|"]).frame().sheet.who, "~c%s|");
}

#[test]
fn a_power_name_taken_later_is_blessed_on_the_next_level() {
    let descent = |name| {
        let picks = ["Give=Al", "Buy a new name", name, "Fight", "Attack", "Fight", "Attack"];
        narration(&play(&[("PWRNAMES.RES", "Zed\n")], "monster_life = 1", &picks))
    };
    assert!(descent("Take=Zed").contains("A blessing falls on Zed"));
    assert!(!descent("Take=Ned").contains("blessing"));
}

#[test]
fn the_four_moves_of_a_fight() {
    let fight = |rules, last| play(&[], rules, &["Give", "Fight Imp", last]);
    expect(&fight("", "Attack"), "foes=17; Life=49/50");
    expect(&fight("", "Four whacks"), "foes=14; Life=46/50");
    expect(
        &fight("", "Lethal"),
        "foes=15; Lethal moves=0; choices=Attack, Beg for mercy, Four whacks",
    );
    expect(
        &fight("mercy_percent = 100", "Beg"),
        "foes=; gold=30; path=Level 1 Level 1 Imp Level 1",
    );
    expect(&fight("mercy_percent = 0", "Beg"), "foes=18; Life=49/50");
    expect(&fight("life = 2", "Four whacks"), "outcome=dead; Life=0/2");
}

#[test]
fn the_death_master_strikes_with_three_weapons_and_has_no_mercy() {
    let boss = [("MONSTERS.RES", "DEATH MASTER KHALAL;1 2 3 0 0\n")];
    let rules = "mercy_percent = 100\ndamage_per_number = 0\nother_hand_percent = 100";
    let game = play(&boss, rules, &["Give", "Fight", "Beg"]);
    expect(&game, "foes=54; Life=47/50");
    assert!(["(Club)", "(Axe)", "(Sword)"].iter().all(|weapon| narration(&game).contains(weapon)));
}

#[test]
fn coins_buy_gear_and_healing_and_come_from_trivia() {
    let shopping = ["Give", "Visit", "Buy Club", "Ask for another item=door", "Ask=weapon 3"];
    expect(&play(&[], "coins = 130", &shopping), "items=Club, Door; gold=10");
    let healing = ["Give", "Fight Imp", "Four whacks", "See the healer"];
    expect(&play(&[], "monster_life = 4", &healing), "Life=50/50; gold=87");
    let trivia = [("TRIVIA.RES", "Q?\n^Yes|^No\n")];
    expect(
        &play(&trivia, "", &["Give", "Try", "Yes", "Try", "No"]),
        "gold=90; choices=Fight Imp, Fight Ghoul, Visit the armoury",
    );
}

#[test]
fn the_fight_menu_is_line_82_of_the_messages() {
    let messages = "!\n".repeat(81) + "^Golpea|^Ruega|^Cuatro|^Mortal [%d]\n";
    let game = play(&[("MESSAGES.RES", &messages)], "", &["Give", "Fight"]);
    expect(&game, "choices=Golpea, Ruega, Cuatro, Mortal [1]");
    assert_eq!(game.frame().choices[1].key, Some('r'));
}

#[test]
fn a_game_can_start_at_any_card_of_the_map() {
    let rules = ladder(&[]).model().rules();
    let from = |start| Session::new(&rules, Some(start), Dice::seeded(1));
    for start in ["2", "level 2", "Ogre", "Axe"] {
        expect(&from(start), "path=Level 2; gold=124");
    }
    expect(&from("9"), "outcome=missing");
}

#[test]
fn a_ladder_with_no_death_master_cannot_be_won() {
    let lone = [("MONSTERS.RES", "@LEVEL1\n@LEVEL2\nImp;9 0 0 0 0\n")];

    expect(&play(&lone, "monster_life = 1", &["Give", "Fight", "Four", "Four"]), "outcome=stuck");
}

#[test]
fn the_chart_names_an_impossible_level_and_measures_those_below_it() {
    let monsters = "@LEVEL1\nImp;0 0 0 0 0\n@LEVEL2\nBrute;900 900 900 0 0\n@LEVEL3\nDEATH MASTER KHALAL;1 0 0 0 0\n";
    let weapons = numbered(1000, |n| format!("W{n}"));
    let rules =
        ("ladder.toml", "hit_percent = 100\nmonster_life_per_level = 50\nreward_per_number = 5");
    let chart = chart(&ladder(&[("MONSTERS.RES", monsters), ("WEAPONS.RES", &weapons), rules]));
    assert_eq!(chart.series[0].points, [(1, 0.0), (2, 100.0), (3, 0.0)]);
    assert_eq!(chart.series[1].points, [(1, 100.0), (2, 0.0), (3, 0.0)]);
    assert_eq!(
        chart.findings,
        ["Level 2 looks impossible: nobody gets through. Most fall to Brute."]
    );
}

#[test]
fn equipment_matters_from_the_first_level() {
    let mut new = Workspace::from_files(Path::new("new"), &KIND, Files::default());
    edit(&mut new, (KIND.presets[0].files)("New"));
    for own in [new, crate::samples::sample("going-down")] {
        let gets_through = |seed: &u64| {
            let mut game = begin(&own, *seed);
            while !game.path().contains(&"Level 2") {
                if !["Give", "See the healer", "Fight", "Lethal", "Attack"]
                    .iter()
                    .any(|words| pick(&mut game, words))
                {
                    return false;
                }
            }
            true
        };
        let bare_handed = (0..40).filter(gets_through).count();
        assert!(bare_handed < 14, "{bare_handed}");
        assert!(chart(&own).series[0].points[0].1 < 3.0);
    }
}
