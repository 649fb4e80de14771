//! Whole books, imported and then played.

use turnto::manuscript::sections;
use turnto::transcribe::{ImportOptions, likeliest_answers, plan};

use super::{import, notes, sample, targets};
use crate::support::{edit, expect, play, problems};

const LANGUAGES: [&str; 6] = ["en", "fr", "es", "it", "pt", "de"];

#[test]
fn one_story_in_six_languages_makes_the_same_game() {
    for language in LANGUAGES {
        let (module, plan) = import(&sample(&format!("books/{language}.txt")));
        assert_eq!(plan.language, language);
        assert_eq!(notes(&plan), [""; 0], "{language}");
        assert_eq!(problems(&module), [""; 0], "{language}");
        let player = module.book().unwrap().player();
        let dice: Vec<_> = player.statistics.iter().map(|s| s.start.to_string()).collect();
        assert_eq!(dice, ["1d6+6", "2d6+12", "1d6+6"], "{language}");
        let (life, luck) = (&player.statistics[1].name, &player.statistics[2].name);

        let lucky = play(&module, "1,1,1,1,1,1", "1,2,1,1,1");
        let facts = format!("outcome=won; path=introduction 1 3 4 6 8; {luck}=7/7; gold=5");
        expect(&lucky, &facts);
        let unlucky = play(&module, "1,1,1,1,6,6,4", "1,2,1,1,1,1");
        let facts = format!("outcome=dead; path=introduction 1 3 5 6 7 9; {luck}=6/7");
        expect(&unlucky, &facts);
        let fed = play(&module, "1,1,1,1,6,6", "1,2,1");
        expect(&fed, &format!("{life}=12/14; Provisions=2"));
        let fled = play(&module, "1,1,1,1", "1,1,2");
        expect(&fled, &format!("path=introduction 1 2 3; {life}=12/14"));
    }
}

#[test]
fn a_table_of_ranges_becomes_a_fight() {
    for (book, life) in [("table-en", "Vigour"), ("table-fr", "Endurance")] {
        let (module, plan) = import(&sample(&format!("books/{book}.txt")));
        assert_eq!(notes(&plan), [""; 0], "{book}");
        let dice = "1,1,1,1, 2,3, 3,3, 6,6, 3,4, 4,4, 2,2";
        let game = play(&module, dice, "1,1,1,1,1,1,1");
        let facts = format!("outcome=won; path=introduction 1 2 4; {life}=19/22");
        expect(&game, &facts);
    }
}

#[test]
fn a_number_that_the_book_skips_stays_a_dead_link() {
    let (module, _) = import("1\nTo wait, turn to 2. To go, turn to 3.\n\n3\nYou have won.\n");
    assert_eq!(problems(&module), ["dead-link 1.lnk:2"]);
}

#[test]
fn links_survive_the_slips_of_print_and_ocr() {
    let (module, plan) = import(
        "1\nTo swim, Turn to12. To row, tu rn to\n13. To fly, turn to l4.\n\n\
         12\nDo you wait (turn to 13) or leave (14)?\n\n\
         13\nYou turn 90 degrees and go to 3 different doors. Turn 14.\n\n14\nYou have won.\n",
    );
    let found = ["1", "12", "13"].map(|scene| targets(&module, scene));
    assert_eq!(found, ["12 13 14", "13 14", "14"]);
    assert!(notes(&plan).contains(&"1: The link “l4” was read as 14".into()));
}

#[test]
fn links_are_found_however_they_are_worded() {
    for prose in [
        "To go west, turn to 20; to go east, to 30.",
        "Go to section 20 or section 30.",
        "Turn to 20 or 30.",
        "You can:\n* climb: turn to 20\n* wait (30)",
        "You may go north (20) or south (30).",
        "Turn to ZO. If you roll 1 to 3, or your SKILL falls to 14, turn to 3O.",
        "Rendez-vous sans plus hésiter au 20, sinon au 30.",
        "Pasa sin más demora al 20, o al 30.",
        "Vai dunque al 20, oppure prosegui dal 30.",
        "Vá sem demora para 20 ou para o 30.",
        "Lies dann bitte gleich bei 20 weiter, oder schlage Abschnitt 30 auf.",
    ] {
        let (module, _) = import(&format!("1\n{prose}\n\n20\nThe end.\n\n30\nThe end.\n"));
        assert_eq!(targets(&module, "1"), "20 30", "{prose}");
    }
}

#[test]
fn the_opening_pages_explain_rules_and_do_not_apply_them() {
    let rules =
        "When hit, subtract 2 points from your STAMINA. If you die, turn to 9.\n\nRoll one die";
    let (module, _) = import(&sample("books/en.txt").replacen("Roll one die", rules, 1));
    assert_eq!(problems(&module), [""; 0]);
}

#[test]
fn a_hidden_reference_is_flagged_and_its_answer_offered() {
    let (module, plan) = import(
        "1\nIf you know the monk's age, turn to the section with that number. If not, turn to 2.\n\n\
         2\nYou are dead.\n\n3\nThe door opens. Turn to 4.\n\n4\nYou have won.\n\n5\nYou know the monk, and that opens doors. You have won.\n",
    );
    let [note] = &plan.notes[..] else { panic!("{:?}", notes(&plan)) };
    assert!(note.scene == "1" && note.asks_for_scene && note.source.contains("monk's age"));
    assert_eq!(targets(&module, "1"), "2");
    assert_eq!(likeliest_answers(module.book().unwrap(), "1"), [("5", 1), ("3", 2)]);
}

#[test]
fn more_text_adds_only_the_scenes_that_are_missing() {
    let (mut module, _) = import(&sample("books/en.txt"));
    let before = module.files().text("9.par").to_owned();
    let more = "9\nOther words. Turn to 10.\n\n10\nLose 1 STAMINA point. If you have a brass key, turn to 8. If not, turn to 9.\n";
    let into = Some((module.book().unwrap(), module.files()));
    let plan = plan(&sections(more).unwrap(), into, &ImportOptions::default()).unwrap();
    assert_eq!(plan.kept, ["9"]);
    edit(&mut module, plan.edits);
    let files = module.files();
    assert_eq!(files.text("9.par"), before);
    assert_eq!(files.text("10.evt"), "Stamina - 1\n");
    assert!(files.text("10.lnk").starts_with("item Brass Key\n8\n"));
    assert_eq!(files.text("items.dat").matches("Brass Key").count(), 1);
}
