//! The command line, through the real program.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::disk::{folder, put, tree};
use crate::workspace::draft;

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

fn command(place: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnto"));
    // An underscore stands for a space inside an argument.
    command.args(arguments.split(' ').map(|word| word.replace('_', " ")));
    command.current_dir(place).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn typing(place: &TempDir, arguments: &str, typed: &str) -> Ran {
    let mut child = command(place.path(), arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    finish(child)
}

pub fn run_in_colour(place: &TempDir, arguments: &str) -> Ran {
    finish(
        command(place.path(), arguments)
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
            .spawn()
            .unwrap(),
    )
}

pub fn run(place: &TempDir, arguments: &str) -> Ran {
    typing(place, arguments, "")
}

#[track_caller]
fn has_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no {part:?} in:\n{text}")).1;
    }
}

fn new_module(preset: &str) -> TempDir {
    let place = folder(&[]);
    assert_eq!(run(&place, &format!("new . --preset {preset}")).status, 0);
    place
}

#[test]
fn new_makes_a_sound_module_but_never_in_a_full_folder() {
    let place = folder(&[]);
    assert_eq!(run(&place, "new books/Tower --format json").json()["preset"], "golden-dragon");
    let before = tree(place.path());
    assert!(before["books/Tower/turnto.toml"].contains("title = \"Tower\""));
    let checked = run(&place, "check books/Tower --classic --deny-warnings");
    assert_eq!((checked.status, &*checked.out), (0, "No problems in 5 scenes.\n"));
    let again = run(&place, "new books/Tower");
    assert!(again.status == 2 && again.err.contains("is not empty"));
    assert_eq!(tree(place.path()), before);
}

#[test]
fn check_shows_the_place_the_line_and_a_hint() {
    let ran = run(&draft(), "check 1.par");
    assert_eq!((ran.status, &*ran.err), (1, ""));
    let parts = [
        "error[dead-link]: There is no scene 190",
        "1.LNK:2",
        "2 | 190",
        "^^^",
        "hint: Create",
        "1 error and 1 warning in 1 scene.",
    ];
    has_in_order(&ran.out, &parts);
}

#[test]
fn check_gives_json() {
    let found = run(&draft(), "check . --format json").json();
    assert_eq!(found["kind"], "gamebook");
    let fields = |index: usize| {
        json!(["code", "severity", "file", "line"].map(|key| &found["problems"][index][key]))
    };
    assert_eq!(fields(0), json!(["dead-link", "error", "1.LNK", 2]));
    assert_eq!(fields(1), json!(["no-ending", "warning", "turnto.toml", null]));
}

#[test]
fn warnings_fail_only_when_denied_and_not_dismissed() {
    let module = new_module("skill-stamina-luck");
    assert_eq!(run(&module, "check . --classic").status, 1);
    put(module.path(), "1.par", "Turn to 5.");
    assert_eq!(run(&module, "check .").status, 0);
    assert_eq!(run(&module, "check . --deny-warnings").status, 1);
    let review = "[[dismissed]]\ncode = \"text-link-mismatch\"\nfile = \"1.par\"\nabout = 5\n";
    put(module.path(), "turnto/review.toml", review);
    let ran = run(&module, "check . --deny-warnings");
    assert_eq!((ran.status, &*ran.out), (0, "No problems in 5 scenes (1 warning dismissed).\n"));
}

#[test]
fn watching_reports_again_after_a_change() {
    let module = draft();
    let mut child = command(module.path(), "check . --watch --format json").spawn().unwrap();
    let (lines, (sender, reports)) =
        (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
    thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let mut reports = std::iter::from_fn(|| reports.recv_timeout(Duration::from_secs(30)).ok());
    let saw_first = reports.any(|report| report.contains("dead-link"));
    put(module.path(), "190.evt", "win\n");
    let saw_change = reports.any(|report| report.contains("missing-text"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(saw_first && saw_change);
}

#[test]
fn links_keep_file_order_without_repeats() {
    let module = new_module("golden-dragon");
    put(module.path(), "10.lnk", "roll\n5 190 5 1 190 1\nGuess\n");
    let expected =
        r#"{"1":["2","3","4"],"2":["4","1"],"3":["2"],"4":["5"],"5":[],"10":["5","190","1"]}"#;
    assert_eq!(run(&module, "links . --format json").out.trim(), expected);
    assert!(run(&module, "links .").out.ends_with("5:\n10: 5, 190 (missing), 1\n"));
}

#[test]
fn a_scripted_game_gives_its_state() {
    let module = new_module("skill-stamina-luck");
    put(module.path(), "4.evt", "mark Ember\n");
    let ran = run(&module, "play . --dice 1,2,3,4,5,5 --choices 2,2,1,9,9 --format json");
    let stats = json!({"skill": {"current": 7, "base": 7}, "stamina": {"current": 17, "base": 17}, "luck": {"current": 9, "base": 10}});
    let expected = json!({
        "outcome": "won", "path": ["1", "4", "5"], "stats": stats, "gold": 10, "score": 0, "items": ["Sword"],
        "counts": {}, "counters": {"provisions": 1}, "marks": ["Ember"], "choices": [], "dice": [1, 2, 3, 4, 5, 5],
    });
    assert_eq!((ran.status, ran.json()), (0, expected));
}

#[test]
fn a_seed_takes_over_from_the_dice_and_repeats() {
    let module = new_module("golden-dragon");
    let game = |seed| {
        run(
            &module,
            &format!("play . --start 2 --dice 6 --seed {seed} --choices 1,1 --format json"),
        )
        .json()
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1)["dice"], game(2)["dice"]);
    assert_eq!((&game(2)["dice"][0], &game(2)["path"][0]), (&json!(6), &json!("2")));
}

#[test]
fn play_runs_past_errors_but_not_past_a_choice_that_is_not_on_offer() {
    let module = draft();
    for (choices, status, outcome) in
        [("", 0, "playing"), ("1", 0, "missing"), ("2", 1, "playing"), ("0", 1, "playing")]
    {
        let ran = run(&module, &format!("play . --choices={choices} --format json"));
        assert_eq!((ran.status, &ran.json()["outcome"]), (status, &json!(outcome)));
        assert!(ran.err.contains("has 1 error"));
        assert_eq!(ran.err.contains("not on offer"), status == 1);
    }
}

#[test]
fn an_answer_may_hold_commas_or_be_typed_when_asked() {
    let module = draft();
    put(module.path(), "1.LNK", "answer open, sesame\n190\nSpeak\n");
    has_in_order(
        &run(&module, "play . --choices 1=no,1=Open,_Sesame").out,
        &["not the answer", "Grue"],
    );
    has_in_order(&typing(&module, "play .", "1\nopen, sesame\n").out, &["Your answer", "Grue"]);
}

#[test]
fn typed_play_shows_dice_and_the_sheet_and_steps_back() {
    let module = new_module("golden-dragon");
    let ran = typing(&module, "play . --dice 1,2,3,4,1,1,6,6,6,6", "7\n2\nb\n1\nf\n1\n");
    let parts = [
        "[1] [2] Your Vigour is 23",
        "Vigour 23/23",
        "Carrying: Sword",
        "not on offer",
        "— 4 —",
        "— 1 —",
        "Watchdog 6/6",
        "Watchdog falls",
        "You have won",
    ];
    has_in_order(&ran.out, &parts);
    assert_eq!(typing(&module, "play . --format json", "1\nq\n").json()["path"], json!(["1", "2"]));
}

#[test]
fn what_cannot_run_exits_with_two_and_says_why() {
    let place = folder(&[("shelf/a/1.par", ""), ("shelf/b/1.par", ""), ("misc/notes.txt", "")]);
    for (arguments, parts) in [
        ("check nowhere", &["There is nothing at nowhere"][..]),
        ("nowhere", &["There is nothing at nowhere"]),
        ("misc", &["is not a module"]),
        ("links misc/notes.txt", &["is not in a module"]),
        ("play shelf", &["library of 2 modules", "a\n", "b\n"]),
        ("play shelf/a --dice 3,7", &["1 to 6"]),
        ("play shelf/a --choices left", &["not the number of a choice"]),
        ("new fresh --kind chess", &["gamebook"]),
        ("new misc/notes.txt", &["is a file"]),
    ] {
        let ran = run(&place, arguments);
        assert_eq!((ran.status, &*ran.out), (2, ""), "{arguments}");
        has_in_order(&ran.err, parts);
    }
}

#[test]
fn a_module_cannot_steer_the_terminal() {
    let module = draft();
    put(module.path(), "1.par", "\x1B[2J\u{9B}Boo");
    put(module.path(), "1.LNK", "always\n\x1B[2J\u{9B}\n\x07Go\n\x1B]0;x\x07\n");
    for arguments in ["check .", "links .", "play . --choices 1", "check . --format json"] {
        // With colour on, nothing is filtered on the way out.
        let ran =
            finish(command(module.path(), arguments).env("CLICOLOR_FORCE", "1").spawn().unwrap());
        assert!(ran.out.contains("[2J"), "{arguments}");
        assert!(
            !ran.out.contains("\x1B[2J") && !ran.out.contains(['\x07', '\u{9B}']),
            "{arguments}"
        );
    }
}

#[test]
fn a_closed_pipe_changes_nothing() {
    let module = draft();
    for (arguments, status) in [("check .", 1), ("links .", 0), ("play .", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = command(module.path(), arguments).stdout(writer).spawn().unwrap();
        let ran = finish(child);
        assert_eq!(ran.status, status, "{arguments}: {}", ran.err);
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let ran = run(&folder(&[]), &format!("completions {shell}"));
        assert!(ran.status == 0 && ran.out.contains("playtest"), "{shell}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_desktop_entry_comes_and_goes() {
    let place = folder(&[]);
    let run = |arguments| {
        finish(command(place.path(), arguments).env("XDG_DATA_HOME", place.path()).spawn().unwrap())
    };
    let entry = place.path().join("applications/turnto.desktop");
    assert_eq!(run("desktop-entry").status, 0);
    assert!(std::fs::read_to_string(&entry).unwrap().contains("turnto\" %f"));
    assert_eq!(run("desktop-entry --remove").status, 0);
    assert!(!entry.exists());
}
