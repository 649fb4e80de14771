//! What the tables' changes do to the files.

use turnto::games::ladder::{ADD_LEVEL, REMOVE_LEVEL};
use turnto::kind::records::{Change, Request};

use super::problems;
use super::{change, ladder, numbered, set, shift, table};

/// The monsters after a change, where a letter is a monster, K the Death Master and a digit a marker.
fn rearranged(before: &str, request: Change) -> Result<String, String> {
    let line = |symbol| match symbol {
        'K' => "DEATH MASTER KHALAL;0 0 0 0 0\n".into(),
        '1'..='9' => format!("@LEVEL{symbol}\n"),
        _ => format!("{symbol};0 0 0 0 0\n"),
    };
    let mut own = ladder(&[("MONSTERS.RES", &before.chars().map(line).collect::<String>())]);
    change(&mut own, "Monsters", request)?;
    assert_eq!(problems(&own), [""; 0]);
    let text = own.files().text("MONSTERS.RES").replace("@LEVEL", "").replace("DEATH MASTER ", "");
    Ok(text.lines().filter_map(|line| line.chars().next()).collect())
}

#[test]
fn monsters_move_between_levels_in_either_style() {
    for (before, request, after) in [
        ("1ab2cK", shift(0, 2, 1), "1b2acK"),
        ("1ab2cK", shift(2, 2, 0), "1abc2K"),
        ("1ab2cK", shift(0, 4, 1), "1b2caK"),
        ("ab1cK2", shift(0, 2, 1), "b1acK2"),
        ("ab1cK2", shift(2, 2, 0), "abc1K2"),
        ("ab1c2K", shift(0, 4, 1), "b1ca2K"),
        ("1a23K", shift(0, 1, 1), "12a3K"),
        ("1ab2cK", Change::Add { after: None }, "1ab2cNK"),
        ("ab1cK2", Change::Add { after: Some(1) }, "abN1cK2"),
        ("ab1cK2", Change::Add { after: Some(3) }, "ab1cNK2"),
        ("1ab2cK", Change::Duplicate(1), "1abb2cK"),
        ("1ab2cK", Change::Delete(2), "1ab2K"),
    ] {
        assert_eq!(rearranged(before, request.clone()).unwrap(), after, "{before} {request:?}");
    }
}

#[test]
fn a_new_last_level_takes_the_death_master_with_it() {
    for (before, action, record, after) in [
        ("1ab2cK", ADD_LEVEL, None, "1ab2c3NK"),
        ("1ab2cK", ADD_LEVEL, Some(0), "1ab2N3cK"),
        ("ab1cK2", ADD_LEVEL, None, "ab1c2NK3"),
        ("ab1c2K", ADD_LEVEL, None, "ab1c2N3K"),
        ("ab1cK2", ADD_LEVEL, Some(0), "ab1N2cK3"),
        ("1a2b3K", REMOVE_LEVEL, Some(1), "1ab2K"),
        ("1a2b3K", REMOVE_LEVEL, Some(0), "1ab2K"),
        ("a1b2K3", REMOVE_LEVEL, Some(2), "a1bK2"),
    ] {
        assert_eq!(rearranged(before, Change::Act { action, record }).unwrap(), after, "{before}");
    }
}

#[test]
fn what_would_break_the_ladder_is_refused() {
    let act = |action| Change::Act { action, record: None };
    for (before, request, reason) in [
        ("1aK", shift(1, 0, 0), "stays last"),
        ("1aK", Change::Delete(1), "stays last"),
        ("1aK", set(1, 0, "Bob"), "KHALAL"),
        ("1aK", set(0, 0, "a;b"), "semicolon"),
        ("1aK", set(0, 0, " "), "empty"),
        ("1aK", set(0, 0, "Жук"), "437"),
        ("1aK", act(REMOVE_LEVEL), "one level"),
        ("a1bK2", Change::Delete(0), "Level 1 needs a monster"),
    ] {
        assert!(rearranged(before, request).unwrap_err().contains(reason), "{reason}");
    }
}

#[test]
fn an_edit_touches_only_its_own_bytes() {
    let text =
        "@level1\r\nImp ;  1 0\t0 0 0\r\n?? stray \r\nCut;0 0\r\nDEATH MASTER KHALAL;3 0 0 0 0\r\n";
    let mut own = ladder(&[("MONSTERS.RES", text)]);
    change(&mut own, "Monsters", set(0, 2, 2)).unwrap();
    change(&mut own, "Weapons", Change::Add { after: Some(2) }).unwrap();
    change(&mut own, "Monsters", set(0, 0, "Niño")).unwrap();
    let wanted = b"@level1\r\nNi\xA4o ;  1 2\t0 0 0\r\n?? stray \r\nCut;0 0\r\nDEATH MASTER KHALAL;4 0 0 0 0\r\n";
    assert_eq!(own.files().get("MONSTERS.RES").unwrap().bytes(), wanted);
}

#[test]
fn a_carried_item_is_deleted_only_when_the_numbers_are_kept() {
    let mut own = ladder(&[]);
    let monsters = own.files().text("MONSTERS.RES").to_owned();
    let refusal = change(&mut own, "Weapons", Change::Delete(1)).unwrap_err();
    assert!(refusal.starts_with("Ghoul and 1 more carry this"), "{refusal}");
    assert!(change(&mut own, "Weapons", shift(2, 0, 0)).unwrap_err().contains("stays first"));
    let keeping = Request { change: Change::Delete(1), is_switched: true };
    change(&mut own, "Weapons", keeping).unwrap();
    assert_eq!(own.files().text("WEAPONS.RES"), "Fists\nAxe\nSword\n");
    assert_eq!(own.files().text("MONSTERS.RES"), monsters);
    assert_eq!(problems(&own), ["unnamed-equipment MONSTERS.RES:6"]);
}

#[test]
fn a_truncated_monster_is_not_left_with_stale_numbers() {
    let mut own = ladder(&[("MONSTERS.RES", "Cut;2 0\nDEATH MASTER KHALAL;0 0 0 0 0\n")]);
    let refusal = change(&mut own, "Weapons", Change::Add { after: Some(0) }).unwrap_err();
    assert!(refusal.starts_with("Line 1 of MONSTERS.RES"), "{refusal}");
}

#[test]
fn a_full_list_puts_only_what_is_carried_on_the_map() {
    let mut own = ladder(&[("WEAPONS.RES", &numbered(32_000, |n| format!("W{n}")))]);
    assert!(
        change(&mut own, "Weapons", Change::Add { after: None }).unwrap_err().contains("32000")
    );
    assert_eq!(change(&mut own, "Weapons", shift(1, 32_000, 0)), Ok(31_999));
    assert!(own.files().text("MONSTERS.RES").contains("Ogre;1 31999 0 0 2"));
    assert_eq!(table(&own, "Weapons").records[31_999].node.as_deref(), Some("W1"));
    let outline = own.model().outline();
    let leads = |name| outline.graph.successors(outline.find(name).unwrap()).iter();
    let leads = |name| leads(name).map(|&node| outline.name(node)).collect::<Vec<_>>();
    assert_eq!(outline.names().len(), 12);
    assert_eq!(leads("Level 1"), ["Imp", "Ghoul", "Level 2"]);
    assert_eq!(leads("Ogre"), ["W2", "W1", "Mail"]);
}

#[test]
fn deleting_a_question_moves_the_later_right_answers() {
    let mut own = ladder(&[("TRIVIA.RES", "1?\nR|a\n2?\na|R|b\n3?\na|b|R|c\n")]);
    change(&mut own, "Trivia", Change::Delete(0)).unwrap();
    assert_eq!(own.files().text("TRIVIA.RES"), "2?\nR|a|b\n3?\na|R|b|c\n");
}

#[test]
fn a_question_too_short_for_its_new_place_keeps_its_right_answer() {
    let text = "1?\nR|a\n2?\na|R\n3?\na|b|R\n";
    let mut own = ladder(&[("TRIVIA.RES", text)]);
    change(&mut own, "Trivia", shift(0, 3, 0)).unwrap();
    assert_eq!(own.files().text("TRIVIA.RES"), "2?\nR|a\n3?\na|R|b\n1?\na||R\n");
    assert_eq!(problems(&own), ["missing-answer TRIVIA.RES:6"]);
    change(&mut own, "Trivia", shift(2, 0, 0)).unwrap();
    assert_eq!(own.files().text("TRIVIA.RES"), text);
}

#[test]
fn a_truncated_question_is_finished_in_the_form() {
    let mut own = ladder(&[("TRIVIA.RES", "1?\nR|a\n2?\n")]);
    change(&mut own, "Trivia", set(1, 1, "Yes")).unwrap();
    change(&mut own, "Trivia", set(1, 2, "No")).unwrap();
    assert_eq!(own.files().text("TRIVIA.RES"), "1?\nR|a\n2?\nNo|Yes\n");
    assert!(change(&mut own, "Trivia", set(1, 2, "a|b")).is_err());
}

#[test]
fn a_message_keeps_its_line_and_its_forbidden_codes() {
    let mut own = ladder(&[("MESSAGES.RES", "@%c[$%s] `cBuy\n!\nEnd\n")]);
    for refused in [
        set(0, 0, "[$%s] `cBuy"),
        set(0, 0, "@%c%s %d`c"),
        set(0, 0, "@%c%s"),
        set(1, 0, "Hi"),
        set(2, 0, "a\nb"),
        set(2, 0, ""),
        Change::Delete(1),
    ] {
        assert!(change(&mut own, "Messages", refused.clone()).is_err(), "{refused:?}");
    }
    change(&mut own, "Messages", set(0, 0, " ~e@%c%s\\r`cCompra ")).unwrap();
    assert_eq!(own.files().text("MESSAGES.RES"), " ~e@%c%s\\r`cCompra \n!\nEnd\n");
}

#[test]
fn an_optional_file_is_made_for_dos_by_its_first_record() {
    let mut own = ladder(&[]);
    for name in ["Trivia", "Power names", "Locked users", "Screens"] {
        assert_eq!(change(&mut own, name, Change::Add { after: None }), Ok(0));
        assert_eq!(table(&own, name).records.len(), 1);
    }
    assert_eq!(own.files().get("LOCKED.USR").unwrap().bytes(), b"New name\r\n");
    change(&mut own, "Rules of play", set(0, 0, "Ад")).unwrap();
    assert_eq!(own.title(), "Ад");
    assert_eq!(problems(&own), [""; 0]);
}
