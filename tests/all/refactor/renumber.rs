//! Renumbering and shuffling.

use turnto::gamebook::refactor::{Numbering, renumber};

use super::*;
use crate::samples::sample;
use crate::support::{module, problems, workspace};

pub fn numbered(
    shuffle: Option<u64>,
    keep: &[&str],
) -> impl FnOnce(&Book, &Files) -> Planned + use<> {
    let keep = keep.iter().map(|name| name.to_string()).collect();
    move |book, files| renumber(book, files, &Numbering { shuffle, keep })
}

fn moves(plan: &Plan) -> String {
    let moves = plan.scenes.iter().map(|(old, new)| format!("{old}>{new}"));
    moves.collect::<Vec<_>>().join(" ")
}

#[test]
fn gaps_close_and_the_start_comes_first() {
    let book = workspace(&[
        ("turnto.toml", "start = \"gate\"\n"),
        ("gate.par", "Turn to 1 or go to 30."),
        ("gate.lnk", "test Psi 2\n1 30\nTry\n"),
        ("1.par", "One"),
        ("30.par", "Thirty"),
    ]);
    expect(
        book,
        numbered(None, &[]),
        &[
            ("1.lnk", "test Psi 2\n2 3\nTry\n"),
            ("1.par", "Turn to 2 or go to 3."),
            ("2.par", "One"),
            ("3.par", "Thirty"),
            ("30.par", ABSENT),
            ("gate.lnk", ABSENT),
            ("gate.par", ABSENT),
            ("turnto.toml", "start = \"1\"\n"),
        ],
    );
}

#[test]
fn chosen_numbers_and_puzzle_answers_stay() {
    let scenes = ["10", "20", "30", "40", "50", "60", "70"].map(|name| format!("{name}.par"));
    let mut files: Vec<_> = scenes.iter().map(|file| (&**file, "Text")).collect();
    files.extend([
        ("1.lnk", "answer 10\n20\nGuess\n"),
        ("1.evt", "learn Door = 30\n"),
        ("2.lnk", "alwys\n60\nGo\n"),
        ("turnto/review.toml", "[[dismissed]]\ncode = \"unreachable\"\nfile = \"40.par\"\n"),
    ]);
    let book = module(&files);
    let renumbered = plan(&book, numbered(None, &["50"])).unwrap();
    assert_eq!(moves(&renumbered), "70>5");
    expect_caution(&renumbered, "a puzzle's answer: 10 and 20.");
    expect_caution(&renumbered, "a line that cannot be read: 60.");
    expect_refusal(plan(&book, numbered(None, &["51"])), "no scene called “51”");
}

#[test]
fn a_dead_link_stays_dead() {
    let book = workspace(&[
        ("1.par", "Turn to 3."),
        ("1.lnk", "roll\n2 2 4 4 10 10\nRoll\n"),
        ("10.par", "Ten"),
        ("20.par", "Twenty"),
    ]);
    let plan = expect(
        book,
        numbered(None, &[]),
        &[
            ("1.lnk", "roll\n5 5 4 4 2 2\nRoll\n"),
            ("10.par", ABSENT),
            ("2.par", "Ten"),
            ("20.par", ABSENT),
            ("3.par", "Twenty"),
        ],
    );
    expect_caution(&plan, "2 becomes 5");
    assert_eq!(plan.doubts[0].change.text, "6");
    let startless = workspace(&[("5.par", "Five")]);
    expect(startless, numbered(None, &[]), &[("2.par", "Five"), ("5.par", ABSENT)]);
}

#[test]
fn a_shuffle_keeps_linked_scenes_apart_and_follows_its_seed() {
    let original = sample("the-drowned-bell");
    let shuffled = |seed| plan(&original, numbered(Some(seed), &["100"])).unwrap();
    assert_eq!(shuffled(1).scenes, shuffled(1).scenes);
    assert_ne!(shuffled(1).scenes, shuffled(2).scenes);
    for seed in 0..5 {
        let mut book = sample("the-drowned-bell");
        apply(&mut book, &shuffled(seed), &[]);
        assert_eq!(problems(&book), problems(&original));
        for kept in ["1.par", "100.par"] {
            assert_eq!(book.files().text(kept), original.files().text(kept));
        }
        let outline = book.model().outline();
        let numbers: Vec<_> = (1..=outline.existing()).map(|n| n.to_string()).collect();
        assert_eq!(outline.names(), numbers);
        let mut links = outline.graph.edges();
        assert!(links.all(|(from, to)| from == to || from.abs_diff(to) >= 5));
    }
}

#[test]
fn each_place_on_the_map_follows_its_scene_through_a_large_shuffle() {
    let scenes = 1..=1500;
    let lines = scenes.clone().map(|n| format!("scene {n} at {n} 0\r\n"));
    let mut texts = vec![("turnto.layout".to_owned(), lines.collect())];
    texts.extend(scenes.clone().map(|n| (format!("{n}.par"), n.to_string())));
    let texts: Vec<_> = texts.iter().map(|(n, t)| (&**n, &**t)).collect();
    let mut book = workspace(&texts);
    let shuffled = plan(&book, numbered(Some(1), &["1500"])).unwrap();
    apply(&mut book, &shuffled, &[]);
    let files = book.files();
    let lines = scenes.map(|n| format!("scene {n} at {} 0\r\n", files.text(&format!("{n}.par"))));
    let expected = format!("format 1\r\n{}", lines.collect::<String>());
    assert_eq!(files.get("turnto.layout").unwrap().bytes(), expected.as_bytes());
}

#[test]
fn only_numbers_that_are_links_are_rewritten() {
    let prose = "You go to 40 Baker Street. Your Vigour will return to 40. Turn to 12.";
    let texts = [
        ("1.par", prose),
        ("1.lnk", "always\n12\nIn"),
        ("12.par", "Go to 40 Baker Street. Turn to 40."),
        ("12.lnk", "always\n40\nOn"),
        ("40.par", ""),
    ];
    let mut book = crate::support::module(&texts);
    let plan =
        super::plan(&book, |book, files| renumber(book, files, &Numbering::default())).unwrap();
    assert_eq!(plan.doubts.len(), 3);
    super::apply(&mut book, &plan, &[]);
    assert_eq!(book.files().text("1.par"), prose.replace("12", "5"));
    assert_eq!(book.files().text("5.par"), "Go to 40 Baker Street. Turn to 6.");
}
