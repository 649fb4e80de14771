//! Previews of messages, questions and ANSI screens.

use turnto::play::Ink;

use super::{change, ladder, preview, set, table};

#[test]
fn a_message_shows_the_manuals_colours_breaks_and_hotkeys() {
    let own = ladder(&[("MESSAGES.RES", "~1g~2b~ey\\r@%c%s~T\\n\\r^A|f^O\n")]);
    let screen = preview(&own, "Messages", 0);
    assert_eq!(screen.text(), "gby\n%s~T\n\nA\nfO");
    let inks: Vec<_> = screen.rows[0].iter().map(|glyph| glyph.ink).collect();
    assert_eq!(inks, [Ink::Green, Ink::Blue, Ink::Yellow]);
    assert_ne!(screen.rows[4][0].paper, screen.rows[4][1].paper);
}

#[test]
fn a_question_shows_which_choice_is_right() {
    let own = ladder(&[("TRIVIA.RES", "1?\nA|B\nTwo\\rlines?\n^No|^Yes\n")]);
    assert_eq!(preview(&own, "Trivia", 1).text(), "Two\nlines?\n\n 1. No\n 2. Yes  (right)");
}

#[test]
fn an_ansi_screen_follows_its_cursor_and_colours() {
    let art = "gone\x1b[2J\x1b[1;31;44mA\x1b[0m\x1b[2CB\x1b[s\x1b[3;2HC\x1b[u\x03\x1aSAUCE00";
    let screen = preview(&ladder(&[("PUB.ANS", art)]), "Screens", 0);
    assert_eq!(screen.text(), "A  B♥\n\n C");
    assert_eq!((screen.rows[0][0].ink, screen.rows[0][0].paper), (Ink::LightRed, Ink::Blue));
    assert_eq!(screen.rows[0][3].ink, Ink::Grey);
}

#[test]
fn an_ansi_screen_wraps_at_eighty_columns_and_has_a_bottom() {
    let art = "x".repeat(81) + &"\x1b[999999999999Bx".repeat(50);
    let screen = preview(&ladder(&[("PUB.ANS", &art)]), "Screens", 0);
    assert_eq!(screen.rows.iter().map(Vec::len).collect::<Vec<_>>(), [80, 1]);
}

#[test]
fn a_screens_escapes_can_be_typed() {
    let mut own = ladder(&[("PUB.ANS", "\x1b[31mInn\n")]);
    assert_eq!(table(&own, "Screens").records[0].values[0].text(), "\\e[31mInn\n");
    change(&mut own, "Screens", set(0, 0, "\\e[32mPub\n")).unwrap();
    assert_eq!(own.files().text("PUB.ANS"), "\x1b[32mPub\n");
}
