//! `turnto import`, through the real program.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::sample;
use crate::cli::run;

fn place() -> TempDir {
    let place = TempDir::new().unwrap();
    fs::write(place.path().join("mill.txt"), sample("books/en.txt")).unwrap();
    place
}

#[test]
fn a_dry_run_counts_what_an_import_then_writes() {
    let place = place();
    let dry = run(&place, "import mill.txt --into mill --dry-run --format json").json();
    let counts =
        json!({"sections": 9, "links": 12, "tests": 2, "fights": 1, "events": 3, "endings": 2});
    assert_eq!((&dry["counts"], &dry["written"]), (&counts, &json!(false)));
    assert!(!place.path().join("mill").exists());
    assert!(run(&place, "import mill.txt --into mill").out.contains("9 sections"));
    assert_eq!(run(&place, "check mill --deny-warnings").status, 0);
    let again = run(&place, "import mill.txt --into mill --add --format json").json();
    assert_eq!(again["kept"].as_array().unwrap().len(), 9);
}

#[test]
fn bad_input_is_explained_and_writes_nothing() {
    let place = place();
    fs::write(place.path().join("notes.txt"), "Just words.").unwrap();
    fs::write(place.path().join("torn.pdf"), "%PDF-1.4\n1 0 obj").unwrap();
    for (arguments, message) in [
        ("notes.txt --into new", "no numbered sections"),
        ("torn.pdf --into new", "damaged"),
        ("absent.txt --into new", "cannot be read"),
        ("mill.txt --into new --wording notes.txt", "line 1 of the wording"),
        ("mill.txt --into .", "not empty"),
    ] {
        let ran = run(&place, &format!("import {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(message), "{}", ran.err);
        assert_eq!(fs::read_dir(place.path()).unwrap().count(), 3);
    }
}
