//! Several players on one machine.

use turnto::play::playtest::{Control, Playtest};
use turnto::play::{Fact, Outcome, Session};

use super::play::{pick, play};
use super::{ladder, numbered};
use crate::support::{expect, narration};

/// Any monster dies of one blow.
const DAYS: &str =
    "fights_per_day = 9\nmonster_life = 1\nmonster_life_per_level = 0\ncoins = 1000\n";

/// Gives all that is told.
#[track_caller]
fn go(game: &mut Session, picks: &str) -> String {
    let tell = |words: &str| {
        assert!(pick(game, words), "no {words} in {:?}", game.frame().choices);
        narration(game)
    };
    picks.split(", ").map(tell).collect()
}

fn reasons(game: &Session) -> Vec<String> {
    game.withheld().into_iter().map(|own| own.reason).collect()
}

#[test]
fn a_day_has_only_so_many_fights() {
    let mut game = play(&[], "fights_per_day = 1\nmonster_life = 2", &["Give=Al", "Fight", "Four"]);
    expect(&game, "Fights left=0; Day=1; Life=49/50");
    assert!(!pick(&mut game, "Fight"));
    go(&mut game, "End the day");
    expect(&game, "Fights left=1; Day=2; Life=50/50");
    assert!(!pick(&mut game, "End the day"));
}

#[test]
fn players_are_kept_and_ranked_and_forgotten_after_21_days() {
    let mut game = play(&[], DAYS, &["Give=Al"]);
    go(&mut game, "Hand over, Give=Bo, Fight, Attack, Fight, Attack");
    assert!(go(&mut game, "See the ranking").contains("1. Bo: level 2, score 64\n2. Al: level 1"));
    go(&mut game, "Hand over, Give=bo");
    expect(&game, "gold=1064");
    go(&mut game, "Hand over");
    (0..21).for_each(|_| drop(go(&mut game, "End the day")));
    go(&mut game, "Play as Bo, Hand over, End the day");
    assert!(!pick(&mut game, "Play as Al") && pick(&mut game, "Play as Bo"));
}

#[test]
fn the_bank_pays_interest_takes_a_fee_and_outlasts_death() {
    let mut game =
        play(&[], "fights_per_day = 9\ncoins = 1500\nlife = 1", &["Give=Al", "Hand", "Give=Bo"]);
    for refused in ["1501", "-1", "lots"] {
        assert!(
            go(&mut game.clone(), &format!("Go to the bank, Pay in, This={refused}"))
                .contains("up to 1500")
        );
    }
    go(&mut game, "Go to the bank, Pay in, This=1,100, Send coins to Al, This=100, Go back");
    go(&mut game, "Fight, Attack");
    expect(&game, "outcome=playing; gold=0; choices=End the day, Hand over to another player");
    assert!(go(&mut game, "Hand over, Give=Bo").contains("Bo lies dead until tomorrow"));
    go(&mut game, "End the day, Play as Bo, Go to the bank, Draw out, This=all");
    expect(&game, "gold=1050; In the bank=0");
    go(&mut game, "Go back, Hand over, Play as Al");
    expect(&game, "In the bank=84");
}

#[test]
fn a_challenge_wins_the_purse_and_nobody_dies_twice_in_a_day() {
    let mut game = play(&[], DAYS, &["Give=Al", "Hand", "Give=Bo"]);
    go(&mut game, "Go to the pub, Make an, Write=~cMine!, Size up Al, Challenge");
    expect(&game, "gold=2000; Fights left=8; Life=1/50");
    assert_eq!(reasons(&game)[0], "nobody is killed twice in a day");
    let news = go(&mut game, "Go back, Read the news");
    assert!(news.contains("Bo announces: ~cMine!") && news.contains("Al was killed by Bo"));

    go(&mut game, "Go back, Hand over, Give=Cy, Hand over, End the day, Play as Bo");
    game.amend(vec![Fact::Number { number: "Life".into(), is: 3 }]);
    go(&mut game, "Go to the pub, Size up Cy, Challenge");
    expect(&game, "gold=0; choices=End the day, Hand over to another player");
}

#[test]
fn sabotage_and_demotion_cost_coins_and_a_fight() {
    let monsters =
        numbered(6, |level| "Imp;0 0 0 0 0\n".repeat(5) + &format!("@LEVEL{}", level + 1));
    let rules =
        format!("{DAYS}sabotage_percent = 100\ndemotion_percent = 100").replace("= 9", "= 99");
    let mut game = play(&[("MONSTERS.RES", &monsters)], &rules, &["Give=Al"]);
    let fight = |game: &mut Session, times| {
        (0..times).map(|_| go(game, "Fight, Attack")).collect::<String>()
    };
    fight(&mut game, 5);
    go(&mut game, "Go to the bank, Pay in, This=100, Go back, Hand over, Give=Bo");

    let mut ahead = game.clone();
    fight(&mut ahead, 25);
    go(&mut ahead, "Go to the pub, Size up Al");
    assert_eq!(reasons(&ahead), ["they are too far behind you"]);

    go(&mut game, "Go to the pub, Size up Al, Sabotage, Have them demoted");
    expect(&game, "gold=850; Fights left=97");
    go(&mut game, "Go back, Go back, Hand over, Play as Al");
    assert!(fight(&mut game, 4).contains("down to level 2"));
    expect(&game, "In the bank=50; Life=60/60");
}

#[test]
fn failing_against_the_death_master_is_a_demotion() {
    let monsters = "Imp;0 0 0 0 0\n@LEVEL1\nDEATH MASTER KHALAL;3 0 0 0 0\n@LEVEL2\n";
    let rules = format!("{DAYS}damage_per_number = 999");
    let picks = ["Give", "Fight", "Attack", "Fight", "Attack", "End the day"];
    assert_eq!(play(&[("MONSTERS.RES", monsters)], &rules, &picks).frame().place, "Level 1");
}

#[test]
fn random_players_play_one_life() {
    let rules = ladder(&[("ladder.toml", "fights_per_day = 1")]).model().random_play();
    let test = Playtest::run(&*rules, 50, 1, &Control::default());
    assert_eq!(test.count(Outcome::Dead) + test.count(Outcome::Won), 50);
}
