use super::*;

const WRAPPED: &str = "The road winds down between the hills and on\n\
                       towards the sea, where the boats lie on their\n\
                       sides in the mud.";

/// The prose of a section in a hard-wrapped book.
fn cleaned(text: &str) -> String {
    prose(&read(&format!("1\n{WRAPPED} Turn to 2.\n\n2\n{text}\n")), 2).to_owned()
}

#[test]
fn wrapped_lines_are_joined_and_paragraphs_kept() {
    assert_eq!(
        cleaned(
            "You knock twice upon the door of the house of\nMaud. She  is a long time in coming to it.\nYou wait.\n\nIt rains.\n    It rains harder."
        ),
        "You knock twice upon the door of the house of Maud. She is a long time in coming to it. You wait.\n\nIt rains.\n\nIt rains harder."
    );
}

#[test]
fn broken_words_are_mended_and_compounds_keep_their_hyphens() {
    assert_eq!(
        cleaned("You walk to-\nwards a ﬁne lan\u{AD}\ntern."),
        "You walk towards a fine lantern."
    );
    assert_eq!(cleaned("A half-orc meets a half-\norc."), "A half-orc meets a half-orc.");
    assert_eq!(cleaned("Rendez-\nvous au 1."), "Rendez-vous au 1.");
}

#[test]
fn choices_foes_and_tables_keep_their_lines() {
    for text in [
        "Will you go:\nNorth? Turn to 1.\nSouth? Turn to 2.",
        "The two of them come at you with their knives.\nTALL THIEF SKILL 7 STAMINA 6\nSHORT THIEF SKILL 6 STAMINA 5\nIf you win, turn to 1.",
        "ENDURANCE : 12\nde 2 à 5 : vous perdez 3 points d'ENDURANCE ;\nde 6 à 12 : le Loup perd 3 points.",
        "Boar Vigour 9\n2-6 It gores you and you lose 3 Vigour points\n7-12 It loses 3",
        "On the table by the window you find all these:\n- a rope\n- a lamp",
    ] {
        assert_eq!(cleaned(text), text);
    }
    assert_eq!(
        cleaned("RAT    SKILL 4\tSTAMINA 3 If\n\nyou win, turn to 1."),
        "RAT SKILL 4 STAMINA 3\nIf you win, turn to 1."
    );
}

#[test]
fn markdown_marks_are_taken_off() {
    let book = read(
        "# The Salt Road\n\n## 1 {#1}\n\nA *cold* night\\. [Turn to **2**](#2).\n\n---\n\n## 2\n\n\
         | Foe | SKILL |\n|---|---|\n| Rat | 4 |\n\n> Pay 2 * 3 coins to old_tom \\*now\\*.\n\n## Credits\n\nAll mine.",
    );
    assert_eq!(book.title.as_deref(), Some("The Salt Road"));
    assert_eq!(prose(&book, 1), "A cold night. Turn to 2.");
    assert_eq!(prose(&book, 2), "Foe SKILL\n\nRat 4\n\nPay 2 * 3 coins to old_tom *now*.");
    assert_eq!(book.back.prose, "Credits\n\nAll mine.");
}
