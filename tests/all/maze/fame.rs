//! The hall of fame, on a real folder and through the real program.

use tempfile::TempDir;
use turnto::play::Score;
use turnto::workspace::fame::Hall;

use super::{Game, arena, has};

const FILE: &str = "hall-of-fame.json";

fn score(game: i64, points: i64) -> Score {
    let (name, title, fate) = ("Meg".into(), "Page".into(), "retired".into());
    Score { game, name, title, level: 1, points, fate }
}

fn points(hall: &Hall) -> Vec<i64> {
    hall.scores().unwrap().iter().map(|own| own.points).collect()
}

#[test]
fn each_module_keeps_its_ten_best_games_once_each() {
    let folder = TempDir::new().unwrap();
    let hall = Hall::new(folder.path(), "One");
    (1..=12).for_each(|game| hall.enter(&score(game, 10 * game)).unwrap());
    for (game, points) in [(13, 5), (12, 1), (11, 500)] {
        hall.enter(&score(game, points)).unwrap();
    }
    assert_eq!(points(&hall), [500, 120, 100, 90, 80, 70, 60, 50, 40, 30]);
    assert!(points(&Hall::new(folder.path(), "Two")).is_empty());
}

#[test]
fn a_damaged_or_newer_file_is_left_as_it_is() {
    for (text, told) in
        [("{ oops", "cannot be read"), ("[]", "cannot be read"), (r#"{"format": 2}"#, "newer")]
    {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join(FILE), text).unwrap();
        has(Hall::new(folder.path(), "One").enter(&score(1, 1)).unwrap_err().to_string(), told);
        assert_eq!(std::fs::read_to_string(folder.path().join(FILE)).unwrap(), text);
    }
}

/// Every room holds gold.
const RICH: &str = "things = 40\ngold = 7";

#[test]
fn only_a_fair_game_that_has_just_been_played_is_entered() {
    let folder = TempDir::new().unwrap();
    let (hall, arena) = (Hall::new(folder.path(), "Arena"), arena(&[("maze.toml", RICH)]));
    let ended = |start, is_amended, is_live| {
        let mut game = Game::new(&arena, start);
        if is_amended {
            game.set("Gold", 9000);
        }
        game.say("name Meg;take 1;retire 1");
        hall.visit(&game.0, is_live).unwrap().text()
    };
    for told in [ended("", true, true), ended("3", false, true), ended("", false, false)] {
        has(told, "not entered");
    }
    has(ended("", false, true), "> 1.      7  Meg the Plain, level 1, retired at 50 feet");
}

#[test]
#[cfg(target_os = "linux")]
fn the_terminal_keeps_the_hall_in_the_users_data_folder() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let folder = TempDir::new().unwrap();
    let (module, data) = (folder.path().join("maze"), folder.path().join("data"));
    turnto::disk::create(&module, arena(&[("maze.toml", RICH)]).files()).unwrap();
    let play = |typed: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnto"));
        command.arg("play").arg(&module).args(["--seed", "1"]).env("XDG_DATA_HOME", &data);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
    };
    has(play("c\n1\nt\n1\nQUI\n1\n"), "no score is kept");
    assert!(!data.exists());
    has(play("c\n1\nname Meg\nt\n1\nRETIRE\n1\n"), "You have retired.");
    has(play("c\n1\nHAL\n"), "1.      7  Meg the Plain");
    assert!(data.join("turnto").join(FILE).exists() && !module.join(FILE).exists());
}
