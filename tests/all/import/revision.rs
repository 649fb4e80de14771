//! Importing a new version of a manuscript.

use turnto::manuscript::ImportError;
use turnto::text::Edit;

use super::*;

const FIRST: &str = "1\n\nA gate. To knock, turn to 2. To leave, turn to 3.\n\n2\n\nA dog bites. Turn to 3.\n\n3\n\nYou have won.\n\n4\n\nYou are dead.";

fn update(module: &Workspace, text: &str) -> Result<ImportPlan, ImportError> {
    let options = ImportOptions { updates: true, ..ImportOptions::default() };
    plan(&sections(text).unwrap(), Some((module.book().unwrap(), module.files())), &options)
}

#[test]
fn only_the_sections_that_changed_are_read_afresh() {
    let (mut module, _) = import(FIRST);
    edit(
        &mut module,
        vec![Edit::write("1.evt", "mark Mended\n"), Edit::write("2.evt", "mark Bitten\n")],
    );
    let second = FIRST
        .replace("A gate. To", "A gate.  To")
        .replace("bites. Turn to 3", "barks. Turn to 5")
        .replace("\n4\n", "\n5\n");
    let plan = update(&module, &second).unwrap();
    assert_eq!((plan.updated.join(" "), plan.kept.join(" ")), ("2".into(), "1 3".into()));
    edit(&mut module, plan.edits);
    assert_eq!([module.files().text("1.evt"), module.files().text("2.evt")], ["mark Mended\n", ""]);
    assert_eq!(targets(&module, "2"), "5");
    let notes = &module.book().unwrap().review.notes;
    assert!(notes.iter().any(|own| own.scene == "2"
        && own.source.contains("A dog bites")
        && own.source.contains("mark Bitten")));
    assert!(
        notes.iter().any(|own| own.scene == "4"
            && own.message.starts_with("The new version has no such section"))
    );
    assert_eq!(update(&module, &second).unwrap().counts.sections, 0);
}

#[test]
fn a_module_from_before_checksums_is_compared_by_its_words() {
    let (mut module, _) = import(FIRST);
    let lines = module.files().text("turnto/source.toml").lines();
    let older: Vec<_> =
        lines.filter(|own| !own.starts_with("checksum") && !own.starts_with("section")).collect();
    let older = Edit::write("turnto/source.toml", older.join("\n"));
    edit(&mut module, vec![older]);
    assert_eq!(update(&module, &FIRST.replace("bites", "barks")).unwrap().updated, ["2"]);
}

#[test]
fn a_renumbered_module_is_not_updated() {
    let (mut module, _) = import(FIRST);
    let moved = Edit::write(
        "turnto/source.toml",
        module.files().text("turnto/source.toml").replace("scene = \"", "scene = \"9"),
    );
    edit(&mut module, vec![moved]);
    assert_eq!(update(&module, FIRST).unwrap_err(), ImportError::Renumbered);
}

#[test]
fn a_number_that_could_be_a_link_is_noted() {
    let sections: String = (2..=20)
        .map(|number| format!("{number}\n\nOn you go. Turn to {}.\n\n", number % 20 + 1))
        .collect();
    let (_, plan) = import(&format!("1\n\nThe brave will try 17. Turn to 2.\n\n{sections}"));
    assert!(
        notes(&plan)
            .contains(&"1: 17 could be a section's number, and was not taken as a link".into()),
        "{:?}",
        notes(&plan)
    );
}

#[test]
fn a_foe_with_figures_of_its_own_is_fought_with_a_note() {
    let (module, plan) = import(
        "Lancia un dado e aggiungi 12: questa è la tua Energia.\n\n1\n\nORSO: Att 5 Par 4 Energia 7\n\nSe vinci il combattimento vai al 2.\n\n2\n\nHai vinto.",
    );
    assert!(module.files().text("1.fgt").starts_with("Orso\n7\n"));
    assert!(notes(&plan).iter().any(|own| own.starts_with("1: This enemy has figures")));
}
