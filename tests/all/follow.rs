//! A scene's words follow its rules, and where they differ there are two ways out.

use turnto::gamebook::edit::with_words;
use turnto::text::Edit;
use turnto::workspace::Workspace;
use turnto::workspace::export::Format;

use crate::cli::run;
use crate::disk::{copy, folder};
use crate::support::{OWN_PLAYER, Texts, edit, fix, fixes, module, open, problems};

const ORCS: &str = "Orc\n8\n2\n0\n0\n0\nskill 7\nfoe Goblin: skill 5, life 4\n";

fn book(texts: Texts) -> Workspace {
    let base = [("player.dat", OWN_PLAYER), ("2.evt", "win"), ("3.evt", "win"), ("4.evt", "win")];
    module(&[&base, texts].concat())
}

/// Gives the file each of these texts in turn, as keys typed in one field would.
fn typed(prose: &str, file: &str, texts: &[&str]) -> Workspace {
    let mut module = book(&[("1.par", prose), ("1.lnk", "fight\n"), (file, texts[0])]);
    let origin = module.book().unwrap().scene("1").unwrap().clone();
    for text in &texts[1..] {
        let edits =
            with_words(module.book().unwrap(), module.files(), &origin, Edit::write(file, *text));
        edit(&mut module, edits);
    }
    module
}

#[track_caller]
fn follows(prose: &str, file: &str, texts: &[&str], wanted: &str) {
    assert_eq!(typed(prose, file, texts).files().text("1.par"), wanted);
}

fn links(targets: &str) -> String {
    targets.split(' ').map(|to| format!("always\n{to}\nGo\n")).collect()
}

#[test]
fn a_target_takes_its_words_along() {
    for (prose, steps, wanted) in [
        ("Turn to 190.", &["190", "109"][..], "Turn to 109."),
        ("Turn to 2 or 3.", &["2 3", "2 4"], "Turn to 2 or 4."),
        (
            "Turn to 1 or turn to 190.",
            &["1 190", "1 19", "1 1", "1 10", "1 109"],
            "Turn to 1 or turn to 109.",
        ),
        (
            "Run, and turn to 2. Hide, and turn to 2.",
            &["2 2", "2 3"],
            "Run, and turn to 2. Hide, and turn to 3.",
        ),
        ("Go to 40 Baker Street. Turn to 40.", &["40", "4"], "Go to 40 Baker Street. Turn to 4."),
        ("Turn to 2 or 3.", &["2 3", "3 2"], "Turn to 2 or 3."),
        ("Turn to 2 or 3.", &["2 3", "3"], "Turn to 2 or 3."),
        ("Turn to 2 if you roll 1 or 3.", &["2 3", "2 4"], "Turn to 2 if you roll 1 or 3."),
    ] {
        let steps: Vec<_> = steps.iter().map(|targets| links(targets)).collect();
        follows(prose, "1.lnk", &steps.iter().map(|own| &**own).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn an_amount_takes_its_words_along() {
    for (prose, events, wanted) in [
        ("Lose 2 STAMINA points.", ["Stamina - 2", "Stamina - 4"], "Lose 4 STAMINA points."),
        ("Lose two STAMINA points.", ["Stamina - 2", "Stamina - 1"], "Lose one STAMINA point."),
        ("Gain a LUCK point.", ["Luck + 1", "Luck + 30"], "Gain 30 LUCK points."),
        ("Lose 2 STAMINA.", ["Stamina - 2", "Stamina - 1d6"], "Lose 1d6 STAMINA."),
        (
            "Lose 2 SKILL and 2 STAMINA.",
            ["Skill - 2\nStamina - 2", "Skill - 2\nStamina - 3"],
            "Lose 2 SKILL and 3 STAMINA.",
        ),
        (
            "Vous perdez deux points d'ENDURANCE dans la chute.",
            ["Stamina - 2", "Stamina - 3"],
            "Vous perdez trois points d'ENDURANCE dans la chute.",
        ),
        (
            "If your LUCK is 5 or less, you fall.",
            ["if Luck <= 5: die", "if Luck <= 6: die"],
            "If your LUCK is 6 or less, you fall.",
        ),
        ("Two guards. Lose 2 STAMINA.", ["Stamina - 2", "Luck - 3"], "Two guards. Lose 2 STAMINA."),
    ] {
        follows(prose, "1.evt", &events, wanted);
    }
}

#[test]
fn a_label_follows_its_own_link() {
    let link = |to, price, words| {
        format!("always\n{to}\n{words}\nthen gold - {price}\nalways\n4\nPay 5 gold pieces\n")
    };
    let words = "Pay 5 gold pieces and turn to 2";
    for (new, wanted) in
        [((3, 5), "Pay 5 gold pieces and turn to 3"), ((2, 1), "Pay 1 gold piece and turn to 2")]
    {
        let module = typed("A toll.", "1.lnk", &[&link(2, 5, words), &link(new.0, new.1, words)]);
        assert_eq!(module.files().text("1.lnk"), link(new.0, new.1, wanted));
    }
}

#[test]
fn a_foe_takes_its_figures_along() {
    let table = "SKILL STAMINA\nORC 7 8\nGOBLIN 5 4\nIf you win, turn to 2.";
    follows(
        table,
        "1.fgt",
        &[ORCS, &ORCS.replace("life 4", "life 12")],
        &table.replace("5 4", "5 12"),
    );
    let lines = "ORC SKILL 7 STAMINA 8\nGOBLIN SKILL 5 STAMINA 4\nIf you win, turn to 2.";
    let steps = [ORCS, &ORCS.replace("skill 7", "skill 1"), &ORCS.replace("skill 7", "skill 10")];
    follows(lines, "1.fgt", &steps, &lines.replace("SKILL 7", "SKILL 10"));
    follows(
        lines,
        "1.fgt",
        &[ORCS, &ORCS.replace("\n2\n", "\n3\n")],
        &lines.replace("to 2", "to 3"),
    );
}

/// Checks each of the fixes for the scene's one disagreement by the file that it changes.
#[track_caller]
fn ways_out(texts: Texts, code: &str, wanted: &[(&str, &str, &str)]) {
    let labels: Vec<_> = wanted.iter().map(|(label, ..)| *label).collect();
    assert_eq!(fixes(&book(texts), code), labels);
    for (label, file, text) in wanted {
        let mut module = book(texts);
        assert_eq!(module.cautions(Format::Pdf, None).len(), 1);
        fix(&mut module, label);
        assert_eq!(module.files().text(file), *text);
        assert_eq!(module.cautions(Format::Pdf, None), [""; 0]);
    }
}

#[test]
fn a_disagreement_has_both_ways_out() {
    let (to_2, to_3) = (links("2"), links("3"));
    ways_out(
        &[("1.par", "Turn to 190."), ("1.lnk", &to_2)],
        "text-link-mismatch",
        &[("Change the text to 2", "1.par", "Turn to 2.")],
    );
    ways_out(
        &[("1.par", "Turn to 3."), ("1.lnk", &to_2)],
        "text-link-mismatch",
        &[
            ("Change the text to 2", "1.par", "Turn to 2."),
            ("Change the link from 2 to 3", "1.lnk", &to_3),
            ("Add a link to 3", "1.lnk", &(to_2.clone() + "always\n3\nContinue\n")),
        ],
    );
    ways_out(
        &[("1.par", "Lose 2 STAMINA."), ("1.evt", "Stamina - 4\nwin\n")],
        "text-event-mismatch",
        &[
            ("Change “Stamina - 4” to “Stamina - 2”", "1.evt", "Stamina - 2\nwin\n"),
            ("Change the text to 4", "1.par", "Lose 4 STAMINA."),
        ],
    );
    ways_out(
        &[
            ("1.par", "If you jump, lose 2 STAMINA and turn to 2."),
            ("1.lnk", "always\n2\nJump\nthen Stamina - 4\n"),
        ],
        "text-event-mismatch",
        &[
            (
                "Change “Stamina - 4” to “Stamina - 2”",
                "1.lnk",
                "always\n2\nJump\nthen Stamina - 2\n",
            ),
            ("Change the text to 4", "1.par", "If you jump, lose 4 STAMINA and turn to 2."),
        ],
    );
    ways_out(
        &[("1.par", "It stings. Lose 2 STAMINA. Go on."), ("1.evt", "win\n")],
        "text-event-mismatch",
        &[
            ("Add the event “Stamina - 2”", "1.evt", "Stamina - 2\nwin\n"),
            ("Take the sentence out of the text", "1.par", "It stings. Go on."),
        ],
    );
    let prose = "ORC SKILL 7 STAMINA 8\nGOBLIN SKILL 6 STAMINA 4";
    ways_out(
        &[("1.par", prose), ("1.lnk", "fight"), ("1.fgt", ORCS)],
        "text-fight-mismatch",
        &[
            ("Change the text to Skill 5 and Stamina 4", "1.par", &prose.replace('6', "5")),
            ("Change the fight to Skill 6 and Stamina 4", "1.fgt", &ORCS.replace('5', "6")),
        ],
    );
}

#[test]
fn quick_fixes_alone_leave_the_draft_with_no_contradiction() {
    let place = folder(&[]);
    let root = place.path().join("draft");
    copy(concat!(env!("CARGO_MANIFEST_DIR"), "/sample-modules/the-lantern-draft").as_ref(), &root);
    let mut draft = open(&root);
    fix(&mut draft, "Link to 109");
    assert!(draft.files().text("57.par").contains("to 109"));
    for _ in 0..20 {
        let first = draft.open_problems().find_map(|problem| problem.fixes.first()).cloned();
        first.into_iter().for_each(|fix| edit(&mut draft, fix.edits));
    }
    draft.save(Default::default()).unwrap();
    let ran = run(&place, "export draft --to book.txt --format json");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{:?}", problems(&draft));
    let book = std::fs::read_to_string(place.path().join("book.txt")).unwrap();
    assert!(book.contains("to 109") && !book.contains("190"));
}

#[test]
fn an_export_lists_what_disagrees() {
    let place = folder(&[
        ("player.dat", OWN_PLAYER),
        ("items.dat", ""),
        ("weapons.dat", ""),
        ("1.par", "Lose 2 STAMINA."),
        ("1.evt", "Stamina - 4\nwin"),
    ]);
    let ran = run(&place, "export . --to out.txt --format json");
    let notice = "1.par:1: The text says “Lose 2 STAMINA”, but no event does that.";
    assert_eq!((ran.status, ran.err.trim()), (0, notice));
    assert_eq!(ran.json()["notices"][0], notice);
}
