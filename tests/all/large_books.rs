//! What the solver says of a book that it cannot solve whole.

use serde_json::json;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::solve::{Options, solve};

use crate::cli::run;
use crate::disk::folder;
use crate::solver::{assert_wins, sketchily, solution};
use crate::support::{Texts, module, workspace};
use crate::tangle::tangle;

fn blocked_by(texts: Texts, options: &Options) -> Vec<(String, String, usize)> {
    let workspace = module(&[&[("4.evt", "win"), ("items.dat", "Key\nLamp")], texts].concat());
    let program = Program::new(workspace.book().unwrap());
    let found = solve(&program, options);
    assert_eq!((found.winnable, found.upper), (Some(false), 0.0));
    let name = |scene| program.outline.name(scene).to_owned();
    found.blocked_by.into_iter().map(|own| (name(own.scene), own.needs, own.shuts_off)).collect()
}

#[test]
fn a_book_that_cannot_be_won_names_the_condition() {
    let on = ("2.lnk", "always\n3\nOn");
    let last = ("3.lnk", "always\n4\nOn");
    let cases: [(Texts, &str, &str, usize); 4] = [
        (&[("1.lnk", "item Lamp\n2\nEnter"), on, ("3.evt", "find Lamp"), last], "1", "Lamp", 3),
        (
            &[("1.lnk", "always\n2\nOn"), ("2.evt", "if not item Lamp: die"), on, last],
            "2",
            "Lamp",
            2,
        ),
        (&[("1.evt", "gold = 3"), ("1.lnk", "gold >= 5\n2\nPay"), on, last], "1", "gold >= 5", 3),
        (
            &[
                ("1.evt", "find Key"),
                ("1.lnk", "item Key\n2\nOpen\nthen lose Key"),
                on,
                ("3.lnk", "item Key\n4\nOpen"),
            ],
            "3",
            "Key",
            1,
        ),
    ];
    for (texts, scene, needs, shuts_off) in cases {
        assert_eq!(blocked_by(texts, &sketchily()), [(scene.into(), needs.into(), shuts_off)]);
    }
}

#[test]
fn two_things_that_are_never_held_together_are_named_together() {
    let texts = [
        ("1.lnk", "always\n2\nLeft\nthen find Key\nalways\n2\nRight\nthen find Lamp"),
        ("2.lnk", "item Key & item Lamp\n4\nOpen"),
    ];
    let whole = Options { tries_whole: true, ..sketchily() };
    assert_eq!(blocked_by(&texts, &whole), [("2".into(), "Key and Lamp".into(), 1)]);
}

#[test]
fn the_command_says_why_a_book_cannot_be_won() {
    let files = [
        ("player.dat", "10 0\n7 0\n5 0\n0"),
        ("items.dat", "Lamp"),
        ("weapons.dat", ""),
        ("1.par", "Dark."),
        ("2.par", "Home."),
        ("2.evt", "win"),
    ];
    let locked =
        folder(&[&files[..], &[("1.lnk", "item Lamp\n2\nOn\nalways\n<die>\nFall")]].concat());
    let found = run(&locked, "solve . --format json").json();
    assert_eq!((&found["winnable"], &found["walkthrough"]), (&json!(false), &json!(null)));
    assert_eq!(found["blocked_by"], json!([{"scene": "1", "needs": "Lamp", "shuts_off": 1}]));
    assert!(run(&locked, "solve .").out.contains("no. The way on from scene 1 needs “Lamp”"));
    let unlinked = folder(&[&files[..], &[("1.evt", "die")]].concat());
    assert!(run(&unlinked, "solve .").out.contains("A puzzle's answer may be missing"));
}

#[test]
fn a_first_time_reader_guesses_and_knows_no_answer() {
    let links = "always\n4\nLeft\nalways\n<die>\nRight\nanswer seven\n4\nSay the word";
    let options = Options { margin: 0.01, tries_whole: true, ..sketchily() };
    let found = solution(&[("1.lnk", links)], &options);
    let reader = found.first_time.unwrap();
    assert!(
        found.lower == 1.0 && reader.low < 0.5 && 0.5 < reader.high && reader.margin() < 0.04,
        "{reader:?}"
    );
}

#[test]
fn a_first_time_reader_eats_when_hurt() {
    let texts = [
        ("turnto.rules", "counter Meals 1\nat will Eat: if Meals >= 1: Meals - 1; Vigour + 4"),
        ("player.dat", "10 0\n7 0\n5 0\n0"),
        ("1.evt", "Vigour - 6"),
        ("1.lnk", "always\n2\nOn"),
        ("2.evt", "Vigour - 6"),
        ("2.lnk", "always\n4\nOn"),
    ];
    assert_eq!(solution(&texts, &sketchily()).first_time.unwrap().chance, 1.0);
}

#[test]
fn the_player_hoards_what_a_loop_gives_for_nothing() {
    let texts = [
        ("turnto.rules", "counter Meals 0\nat will Eat: if Meals >= 1: Meals - 1; Vigour + 9"),
        ("player.dat", "10 0\n7 0\n5 0\n0"),
        ("1.lnk", "always\n3\nLarder\nalways\n2\nSet out"),
        ("3.evt", "Meals + 1"),
        ("3.lnk", "always\n1\nBack"),
        ("2.evt", "Vigour - 9"),
        ("2.lnk", "roll\n2 2 2 2 2 4\nMarch"),
    ];
    let found = solution(&texts, &Options { margin: 0.02, ..sketchily() });
    assert!(found.estimate.unwrap().chance > 0.9, "{found:?}");
}

#[test]
fn sketches_close_in_on_a_tangled_book() {
    let files = tangle(2, 1);
    let workspace =
        workspace(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
    assert_eq!(workspace.open_problems().find(|own| own.is_error()), None);
    let program = Program::new(workspace.book().unwrap());
    let one = |options| Options {
        character: Some(vec![9, 16, 7]),
        margin: 0.02,
        memory: 1 << 25,
        ..options
    };
    let found = solve(&program, &one(sketchily()));
    assert_wins(&workspace, &found);
    let estimate = found.estimate.unwrap();
    assert!(estimate.games > 0 && 0.02 < estimate.chance && estimate.chance < 0.98, "{estimate:?}");
    assert!(found.upper - estimate.chance < 0.05, "{} against {estimate:?}", found.upper);
    assert!(found.needed_items.contains(&"Key 0".into()));
}
