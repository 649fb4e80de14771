//! Single passages and the rules that they make, as listed in `passages/`.
//!
//! A list starts with the book's opening pages. Each case is a passage after `> `, which
//! becomes section 1, and then its rules and notes. Section 2 gives the things that cases ask for.

use turnto::transcribe::ImportOptions;

use super::{import_with, sample};

/// Each file of rules for section 1 on a line, and then each of its notes.
fn rules(opening: &str, passage: &str, language: &str) -> String {
    let (front, second) = opening.split_once("\n2\n").unwrap();
    let options = ImportOptions { language: Some(language.into()), ..ImportOptions::default() };
    let (module, plan) = import_with(&format!("{front}\n1\n{passage}\n\n2\n{second}"), &options);
    let is_own = |name: &str| name.split(['.', '-']).next() == Some("1");
    let files = module.files().iter();
    let files = files.filter(|(name, _)| is_own(name) && !name.ends_with(".par"));
    let mut lines: Vec<_> = files
        .map(|(name, file)| format!("{name}: {}", file.text().trim().replace('\n', " | ")))
        .collect();
    lines.sort();
    let notes = plan.notes.iter().filter(|note| is_own(&note.scene));
    lines.extend(notes.map(|note| format!("note: {}", note.message)));
    lines.join("\n")
}

fn check(name: &str) {
    let (list, language) = (sample(&format!("passages/{name}.txt")), &name[..2]);
    let (opening, cases) = list.split_once("\n> ").unwrap();
    let mut faults = String::new();
    for case in cases.split("\n> ") {
        let (passage, wanted) = case.split_once('\n').unwrap();
        let found = rules(opening, &passage.replace('⏎', "\n"), language);
        if found != wanted.trim() {
            faults += &format!("> {passage}\n{found}\n\n");
        }
    }
    assert!(faults.is_empty(), "these came out otherwise:\n{faults}");
}

#[test]
fn english_passages_become_their_rules() {
    check("en");
}

#[test]
fn french_passages_become_their_rules() {
    check("fr");
}

#[test]
fn spanish_passages_become_their_rules() {
    check("es");
}

#[test]
fn italian_passages_become_their_rules() {
    check("it");
}

#[test]
fn passages_of_a_combat_ratio_book_become_their_rules() {
    check("en-ratio");
}
