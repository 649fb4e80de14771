//! `turnto rename` and `turnto renumber`, on real folders.

use serde_json::json;

use crate::cli::run;
use crate::disk::{folder, tree, tree_of};

const BOOK: &[(&str, &str)] = &[
    ("items.dat", "Rope\n"),
    ("1.par", "Pay 84 gold.\nTurn to 84."),
    ("1.lnk", "item Rope\n84\nOn\n"),
    ("84.par", "End"),
    ("84.evt", "mark Rope\nmark Ash\nwin\n"),
];

#[test]
fn rename_saves_and_lists_what_it_left() {
    let place = folder(BOOK);
    let ran = run(&place, "rename . 84 End");
    assert_eq!(ran.status, 0, "{}", ran.err);
    assert!(ran.out.contains("1.par:1 in the text, not changed to End\n  Pay 84 gold."));
    assert_eq!(run(&place, "rename . End end").status, 0);
    assert_eq!(run(&place, "rename . rope Long_Rope --sort item").status, 0);
    assert_eq!(run(&place, "rename . Ash Ember --item").status, 0);
    let expected = tree_of(&[
        ("items.dat", "Long Rope\n"),
        ("1.par", "Pay 84 gold.\nTurn to end."),
        ("1.lnk", "item Long Rope\nend\nOn\n"),
        ("end.par", "End"),
        ("end.evt", "mark Rope\nmark Ember\nwin\n"),
    ]);
    assert_eq!(tree(place.path()), expected);
}

#[test]
fn a_dry_run_and_a_refusal_change_nothing() {
    let place = folder(BOOK);
    let json = run(&place, "rename . 84 85 --dry-run --format json").json();
    assert_eq!((&json["applied"], &json["scenes"]), (&json!(false), &json!({"84": "85"})));
    let change =
        json!({"file": "1.par", "line": 2, "before": "Turn to 84.", "after": "Turn to 85."});
    assert_eq!(json["changes"][1], change);
    assert_eq!(json["doubts"][0]["after"], "Pay 85 gold.");
    let text = run(&place, "renumber . --dry-run").out;
    assert!(text.contains("scene 84 → 2\n1.lnk:2\n  - 84\n  + 2\n"), "{text}");
    for (arguments, reason) in [
        ("rename . 84 1", "already a scene"),
        ("rename . 84 ../x", "out of the module's folder"),
        ("rename . Ash Ember", "add --item"),
        ("rename . Rope Cord --item", "--sort"),
        ("renumber . --keep 1,290", "no scene called “290”"),
    ] {
        let ran = run(&place, arguments);
        assert!(ran.status == 2 && ran.err.contains(reason), "{}", ran.err);
    }
    assert_eq!(tree(place.path()), tree_of(BOOK));
}

#[test]
fn renumber_saves_and_tells_its_seed() {
    let place = folder(BOOK);
    assert_eq!(run(&place, "renumber . --keep 84").status, 0);
    assert_eq!(tree(place.path()), tree_of(BOOK));
    assert_eq!(run(&place, "renumber . --shuffle --seed 7 --format json").json()["seed"], 7);
    assert_eq!(run(&place, "links . --format json").json(), json!({"1": ["2"], "2": []}));
}
