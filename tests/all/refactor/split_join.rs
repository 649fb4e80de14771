//! Splitting a scene, and joining two.

use turnto::gamebook::refactor::{join, split, split_points};

use super::*;
use crate::support::{module, table_fight};

const ONWARD: &str = "always\n9\nContinue\n";

fn split_at(at: usize) -> impl FnOnce(&Book, &Files) -> Planned {
    move |book, files| split(book, files, "1", at, "9")
}

fn join_first(book: &Book, files: &Files) -> Planned {
    join(book, files, "1")
}

#[test]
fn a_scene_splits_at_paragraphs_and_sentences() {
    let text = "Mr. Fox waits. “Go!” he says. A wrapped\nLine ends.\n  Next\n\nLast";
    let points = split_points(text).into_iter();
    let found: Vec<_> = points.map(|p| (&text[p.at..p.at + 4], p.starts_paragraph)).collect();
    assert_eq!(found, [("“G", false), ("A wr", false), ("  Ne", true), ("Last", true)]);
}

#[test]
fn the_links_and_the_fight_go_with_the_second_half() {
    let fight = table_fight(2, "1 1", "2 0 0 0");
    let book = module(&[
        ("1.par", "A hall.\r\n\r\nA wolf.\r\n"),
        ("1.evt", "gold + 1\n"),
        ("1.lnk", "FIGHT"),
        ("1.fgt", &fight),
    ]);
    let plan = expect(
        book,
        split_at(9),
        &[
            ("1.fgt", ABSENT),
            ("1.lnk", &ONWARD.replace('\n', "\r\n")),
            ("1.par", "A hall.\r\n"),
            ("9.fgt", &fight),
            ("9.lnk", "FIGHT"),
            ("9.par", "A wolf.\r\n"),
        ],
    );
    assert!(plan.cautions.is_empty());
}

#[test]
fn an_ending_goes_with_the_second_half() {
    let book = module(&[
        ("1.par", "Turn to 2. You win."),
        ("1.evt", "gold + 1\nif gold > 50: die\nscore + 1\nwin\n"),
        ("turnto.rules", "every scene: score + 1\n"),
    ]);
    expect_refusal(plan(&book, split_at(0)), "between two sentences");
    expect_refusal(plan(&book, |b, f| split(b, f, "1", 11, "2")), "already a scene");
    let plan = expect(
        book,
        split_at(11),
        &[
            ("1.evt", "gold + 1\n"),
            ("1.lnk", ONWARD),
            ("1.par", "Turn to 2."),
            ("9.evt", "if gold > 50: die\nscore + 1\nwin\n"),
            ("9.par", "You win."),
        ],
    );
    expect_caution(&plan, "first half sends the reader to 2");
    expect_caution(&plan, "will run once more");
}

#[test]
fn joining_undoes_splitting() {
    let mut book = module(&[
        ("1.par", "A hall.\n\nA door.\n"),
        ("1.evt", "gold + 1\nif gold > 50: die\n"),
        ("1.lnk", "always\n2\nOpen it\n"),
    ]);
    let halves = plan(&book, split_at(9)).unwrap();
    apply(&mut book, &halves, &[]);
    assert!(expect(book, join_first, &[]).cautions.is_empty());
}

#[test]
fn joining_says_how_play_changes() {
    let book = module(&[
        ("1.lnk", "item Rope\n2\nClimb\nthen lose Rope\n"),
        ("2.par", "Two. Or turn to 2."),
        ("2.evt", "gold + 1"),
        ("2.lnk", "always\n2\nAgain\n"),
        ("3.lnk", "always\n2\nGo to 2\n"),
        ("turnto.layout", "format 1\nscene 1 at 1 1\nscene 2 at 2 2\n"),
    ]);
    let plan = expect(
        book,
        join_first,
        &[
            ("1.evt", "lose Rope\ngold + 1"),
            ("1.lnk", "always\n1\nAgain\n"),
            ("1.par", "One\n\nTwo. Or turn to 1."),
            ("2.evt", ABSENT),
            ("2.lnk", ABSENT),
            ("2.par", ABSENT),
            ("3.lnk", "always\n1\nGo to 1\n"),
            ("turnto.layout", "format 1\nscene 1 at 1 1\n"),
        ],
    );
    expect_caution(&plan, "This changes play: 2 is also reached from 2 and 3.");
    expect_caution(&plan, "This changes play: the link's condition");
    expect_caution(&plan, "“Climb” are dropped");
}

#[test]
fn only_a_scene_with_one_plain_way_on_can_be_joined() {
    for (links, reason) in [
        ("", "no link"),
        ("fight", "a fight"),
        ("always\n2\nA\nalways\n3\nB\n", "more than one link"),
        ("test Psi 2\n2 2\nTry\n", "dice"),
        ("always\n77\nOn\n", "does not exist"),
        ("always\n1\nOn\n", "itself"),
        ("always\n<win>\nOn\n", "does not name a scene"),
        ("alwys\n2\nOn\n", "cannot be read"),
    ] {
        expect_refusal(plan(&module(&[("1.lnk", links)]), join_first), reason);
    }
}

#[test]
fn the_reviews_entries_go_with_their_half() {
    let review = |late: &str| {
        format!(
            "[[note]]\nscene = \"1\"\nquote = \"hall\"\n[[note]]\nscene = \"{late}\"\nquote = \"door\"\n\
            [[dismissed]]\nfile = \"{late}.lnk\"\n[[dismissed]]\nfile = \"{late}.par\"\nabout = \"7\"\n"
        )
    };
    let mut book = module(&[
        ("1.par", "A hall. A door: turn to 7."),
        ("1.lnk", "else\n2\nOn\n"),
        ("turnto/review.toml", &review("1")),
    ]);
    let halves = plan(&book, split_at(8)).unwrap();
    apply(&mut book, &halves, &[]);
    assert_eq!(book.files().text("turnto/review.toml"), review("9"));
}

#[test]
fn losing_a_moment_to_act_at_will_is_a_change_of_play() {
    let book = crate::support::module(&[
        ("1.lnk", "always\n2\n"),
        ("turnto.rules", "at will Eat: Vigour + 6\n"),
    ]);
    let plan = super::plan(&book, |book, files| join(book, files, "1")).unwrap();
    super::expect_caution(&plan, "This changes play: “Eat” will no longer be on offer");
}
