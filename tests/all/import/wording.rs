//! Wording that a user adds, and wording that a book teaches.

use turnto::gamebook::wording::{FILE, Key, Wording};
use turnto::manuscript::sections;
use turnto::transcribe::{ImportOptions, plan};

use super::{import, import_with, notes, targets};
use crate::support::{module, problems};

const DUTCH: &str = "1\nJe valt en verliest 2 KRACHT. Blader naar 2.\n\n2\nHet is uit met je.\n";

fn with(wording: &str) -> ImportOptions {
    ImportOptions { wording: Some(wording.into()), ..ImportOptions::default() }
}

#[test]
fn a_wording_file_teaches_a_new_language_and_stays_with_the_module() {
    let wording = "language = \"nl\"\nlinks = [\"(ga|blader) naar\"]\nlife = [\"kracht\"]\n\
        losses = [\"verliest {amount} {stat}\"]\ndeaths = [\"het is uit met je\"]\n";
    let (module, plan) = import_with(DUTCH, &with(wording));
    assert_eq!((&*plan.language, &*targets(&module, "1")), ("nl", "2"));
    let texts = ["1.evt", "2.evt", FILE].map(|file| module.files().text(file));
    assert_eq!(texts, ["Kracht - 2\n", "die\n", wording]);
}

#[test]
fn a_book_in_an_unknown_language_teaches_its_own_links() {
    let section = |n: u32| format!("{n}\nMetsä on pimeä. Siirry kohtaan {}.\n\n", n % 8 + 1);
    let (module, plan) = import(&(1..=8).map(section).collect::<String>());
    assert_eq!((&*plan.language, &*targets(&module, "5")), ("unknown", "6"));
    assert!(notes(&plan)[0].contains("“siirry kohtaan”"));
}

#[test]
fn a_faulty_wording_file_is_refused_with_its_line() {
    for (wording, message) in [
        ("\nlinsk = [\"ga\"]", "the nearest is “links”"),
        ("\nlinks = [\"(ga naar\"]", "a closing ) is missing"),
        ("\nlinks = [7]", "must be phrases in quotes"),
        ("\nlosses = [\"{sum}\"]", "{sum} is none of"),
        ("\nlinks = [\"<links> x\"]", "defined by itself"),
        ("\nlinks = [\"<none>\"]", "no list called <none>"),
    ] {
        let error = plan(&sections(DUTCH).unwrap(), None, &with(wording)).unwrap_err();
        let error = error.to_string();
        assert!(error.starts_with("line 2 ") && error.contains(message), "{error}");
    }
}

#[test]
fn the_checker_uses_a_modules_wording_and_reports_its_faults() {
    let found = |wording| {
        let texts = [("1.par", "Hop to 2."), ("1.evt", "win\n"), (FILE, wording)];
        problems(&module(&texts)).join(", ")
    };
    assert!(found("links = [\"hop to\"]").contains("text-link-mismatch 1.par:1"));
    assert!(found("\nlinks = [").contains("syntax turnto/wording.toml:2"));
    assert!(!found("").contains("mismatch"));
}

#[test]
fn the_manual_names_every_list_and_its_example_is_sound() {
    let manual = include_str!("../../../docs/import.md");
    for name in Key::NAMES {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    for example in manual.split("```toml").skip(1) {
        Wording::with(example.split_once("```").unwrap().0).unwrap();
    }
}
