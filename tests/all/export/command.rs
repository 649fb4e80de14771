//! `turnto export`, and `turnto import` on a folder of Twee.

use std::fs;

use serde_json::json;

use crate::cli::run;
use crate::disk::{folder, put, tree};
use crate::workspace::draft;

#[test]
fn errors_are_listed_and_need_force() {
    let place = draft();
    put(place.path(), "out/book.txt", "earlier");
    let before = tree(place.path());
    let ran = run(&place, "export . --to out/book.txt");
    assert_eq!((ran.status, &*ran.out), (1, ""));
    assert!(ran.err.contains("1.LNK:2: ") && ran.err.contains("Give --force"));
    assert_eq!(tree(place.path()), before);

    let ran = run(&place, "export . --to out/book.txt --force --shuffle --seed 4 --format json");
    let result = ran.json();
    assert_eq!([&result["written"], &result["seed"]], [&json!(true), &json!(4)]);
    let mut after = tree(place.path());
    let book = after.insert("out/book.txt".into(), "earlier".into());
    assert!(book.unwrap().ends_with("To go, turn to 190.\n"));
    assert_eq!(after, before);

    assert_eq!(run(&place, "export . --to report.html --report").status, 0);
    assert!(tree(place.path())["report.html"].contains("dead-link"));
}

#[test]
fn a_failed_export_leaves_the_earlier_file() {
    let place = draft();
    put(place.path(), "book.pdf", "earlier");
    put(place.path(), "turnto/sentences.toml", "turn = 3");
    fs::create_dir(place.path().join("map.svg")).unwrap();
    let before = tree(place.path());
    for (arguments, message) in [
        ("book.pdf", "Line 1 of turnto/sentences.toml"),
        ("book.pdf --page huge", "A5, A4"),
        ("book.pdf --report", "ends in .html"),
        ("book.rtf", "Use one of .pdf, .epub"),
        ("map.svg", "map.svg"),
    ] {
        let ran = run(&place, &format!("export . --force --to {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(message), "{}", ran.err);
    }
    assert_eq!(tree(place.path()), before);
}

#[test]
fn a_folder_of_twee_is_one_story() {
    let place = folder(&[
        ("story/main.twee", ":: StoryTitle\r\nTale\r\n:: Start\r\n[[The end]]\r\n"),
        ("story/part/end.TW", ":: The end {oops}\nDone."),
        ("story/.old/end.tw", ":: Old\nGone."),
        ("empty/notes.txt", ""),
    ]);
    let ran = run(&place, "import story --into book");
    assert!(ran.err.contains("warning: part/end.TW:1: the metadata of “The end”"));
    let links = run(&place, "links book --format json").json();
    assert_eq!(links, json!({"Start": ["The-end"], "The-end": []}));
    assert_eq!(run(&place, "check book").status, 0);
    let ran = run(&place, "import empty --into other");
    assert!(ran.status == 2 && ran.err.contains("holds no .twee or .tw file"));
}
