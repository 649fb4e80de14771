//! The classic forms: what is entered, and what the files then say.

use egui::{Key, Modifiers};

use super::support::{CTRL, Window};

const FIGHT: &str = "Hound\n9\n4 0\n4 0\n4 0\n4 0\n4 0\n0 3\n0 3\n0 3\n0 3\n0 3\n0 3\n2\n0\n0\n0\n";

pub fn small_book(more: &[(&str, &str)]) -> Window {
    let book = [
        ("1.par", "A gate.\n"),
        ("1.lnk", "always\n2\nGo on\n"),
        ("2.par", "Home.\n"),
        ("2.evt", "win\n"),
        ("items.dat", "Brass Key\nOil Lamp\n"),
    ];
    Window::on(&[&book, more].concat())
}

#[test]
fn showing_every_form_of_every_sample_changes_nothing() {
    for sample in turnto::workspace::SAMPLES {
        let mut window = Window::on_sample(sample.folder);
        for _ in 0..window.editor().outline().names().len().min(45) {
            window.harness.key_press_modifiers(CTRL, Key::PageDown);
            window.harness.run_steps(1);
        }
        for page in ["The character", "Items, weapons", "Rules and counters", "The book's settings"]
        {
            window.command(page);
        }
        assert!(!window.editor().workspace.files().has_unsaved(), "{}", sample.folder);
    }
}

#[test]
fn an_edit_changes_only_its_own_line() {
    let mut window = small_book(&[("1.evt", "  VIGOUR-2\r\n\r\nwhat is this\r\ngold   +  5\r\n")]);
    window.fill("Event 3 amount", "7");
    window.press(CTRL, Key::S);
    assert_eq!(window.on_disk("1.evt").unwrap(), "  VIGOUR-2\r\n\r\nwhat is this\r\ngold + 7\r\n");
}

#[test]
fn an_item_is_completed_by_keyboard_or_mouse() {
    let mut window = small_book(&[]);
    window.pick("Add an event", "Find");
    assert_eq!(window.focused(), "Event 1 item");
    window.write("oi");
    assert!(window.codes().contains(&"unknown-item"), "problems follow the typing");
    window.key(Key::ArrowDown);
    window.key(Key::Enter);
    assert_eq!(window.text("1.evt"), "find Oil Lamp\n");
    window.fill("Event 1 item", "key");
    window.click("Complete as Brass Key");
    assert_eq!(window.text("1.evt"), "find Brass Key\n");
}

#[test]
fn a_draft_that_the_file_cannot_take_stays_in_its_field() {
    let mut window = small_book(&[]);
    window.fill("Link 1 description", "");
    assert_eq!(window.text("1.lnk"), "always\n2\nGo on\n");
    window.write("Walk  in ");
    assert_eq!(window.node("Link 1 description").value().unwrap(), "Walk  in ");
    window.fill("Link 1 target", "2 3");
    assert_eq!(window.text("1.lnk"), "always\n2\nWalk  in\n");
    window.key(Key::Tab);
    assert!(window.shows("“2 3” cannot stand in that field"));
}

#[test]
fn a_burst_of_typing_is_one_undo_step_even_in_a_field() {
    let mut window = small_book(&[]);
    window.fill("Link 1 description", "Push the gate");
    window.press(CTRL, Key::Z);
    assert_eq!(window.node("Link 1 description").value().unwrap(), "Go on");
    assert!(window.shows("Saved"));
    window.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(window.text("1.lnk"), "always\n2\nPush the gate\n");
}

#[test]
fn tests_say_which_target_is_which() {
    let mut window = small_book(&[]);
    window.pick("Link 1 kind", "Test (a tie fails)");
    window.fill("Link 1 failure target", "1");
    assert_eq!(window.text("1.lnk"), "test Agility 2\n1 2\nGo on\n");
    assert!(window.shows("Failure: roll ≥ Agility"));
    window.pick("Link 1 kind", "Test (a tie passes)");
    assert_eq!(window.text("1.lnk"), "try Agility 2\n2 1\nGo on\n");
    assert!(window.shows("Success: roll ≤ Agility · 50%"));
}

#[test]
fn a_roll_is_entered_as_ranges() {
    let mut window = small_book(&[]);
    window.pick("Link 1 kind", "Roll one die");
    window.pick("Link 1 range 1 end", "4");
    window.fill("Link 1 range 2 target", "1");
    assert_eq!(window.text("1.lnk"), "roll\n2 2 2 2 1 1\nGo on\n");
}

#[test]
fn a_fight_is_entered_as_ranges() {
    let mut window = small_book(&[("1.lnk", "fight\n"), ("1.fgt", FIGHT)]);
    window.pick("range 1 end", "4");
    window.pick("range 2 end", "10");
    window.fill("range 3 damage to the enemy", "5");
    window.fill("Scene for fleeing", "1");
    window.fill("Flight damage", "2");
    let table = ["4 0\n".repeat(3), "0 3\n".repeat(6), "0 5\n".repeat(2)].concat();
    assert_eq!(window.text("1.fgt"), format!("Hound\n9\n{table}2\n1\n0\n2\n"));
}

#[test]
fn a_scene_becomes_a_fight_and_stops_being_one() {
    let mut window = small_book(&[("1.lnk", "")]);
    window.click("Make this a fight");
    window.write("Troll");
    assert_eq!(
        (window.text("1.lnk"), window.text("1.fgt").lines().next()),
        ("fight\n", Some("Troll"))
    );
    window.click("Remove the fight");
    assert!(window.editor().workspace.files().get("1.fgt").is_none());
}

#[test]
fn links_are_reordered_and_deleted() {
    let mut window = small_book(&[("1.lnk", "always\n2\nFirst\nitem Oil Lamp\n1\nSecond\n")]);
    window.pick("Link 2 menu", "Move up");
    assert_eq!(window.text("1.lnk"), "item Oil Lamp\n1\nSecond\nalways\n2\nFirst\n");
    window.pick("Link 1 menu", "Delete");
    assert_eq!(window.text("1.lnk"), "always\n2\nFirst\n");
}

#[test]
fn the_common_files_have_forms() {
    let mut window = small_book(&[]);
    window.click("Character");
    window.fill("Statistic 1 base", "18");
    window.fill("Starting gold", "3");
    window.click("Add a starting item");
    assert_eq!(window.text("player.dat"), "18 2\n3 1\n3 1\n3\nBrass Key\n");

    window.click("Items and weapons");
    window.click("Add a weapon");
    window.write("Sword +1");
    window.fill("Weapon 1 modifier", "1");
    window.fill("Modifier with no weapon", "-3");
    window.click("Add armour");
    window.write("Mail");
    window.fill("Armour 1 modifier", "2");
    window.click("Item 2 delete");
    let things = ["weapons.dat", "armour.dat", "items.dat"].map(|file| window.text(file));
    assert_eq!(things, ["Sword +1\n1\n! -3\n", "Mail +2\n", "Brass Key\n"]);

    window.click("Book settings");
    window.fill("Book's title", "A \"Tale\"");
    window.fill("Book's first scene", "2");
    let book = window.editor().workspace.book().unwrap();
    assert_eq!((&*book.settings().title, &*book.settings().start), ("A \"Tale\"", "2"));
}

#[test]
fn a_form_switches_to_its_text_and_a_damaged_file_is_shown_as_text() {
    let mut window = small_book(&[("2.fgt", "Hound\nnine\n")]);
    window.click("Text");
    window.fill("Text of 1.evt", "gold + 1");
    window.click("Form");
    assert_eq!(window.node("Event 1 amount").value().unwrap(), "1");
    window.command("2");
    assert_eq!(window.node("Text of 2.fgt").value().unwrap(), "Hound\nnine\n");
}

#[test]
fn a_classic_book_is_offered_no_extensions() {
    let mut window = small_book(&[("turnto.toml", "classic = true\n")]);
    window.click("Add an event");
    assert!(
        window.shows("Restore") && !window.shows("codeword") && !window.shows("Rules and counters")
    );
}

#[test]
fn a_drop_down_list_works_by_keyboard() {
    let mut window = small_book(&[]);
    window.node("Link 1 kind").focus();
    window.settle();
    for key in [Key::Enter, Key::ArrowDown, Key::Enter] {
        window.key(key);
    }
    window.write("Oil Lamp");
    assert_eq!(window.text("1.lnk"), "item Oil Lamp\n2\nGo on\n");
}

#[test]
fn a_name_in_use_is_renamed_everywhere_from_its_form() {
    let mut window = small_book(&[
        ("player.dat", "Grit 2d6+12 life\ngold 0\n"),
        ("turnto.rules", "counter Meals 2\n"),
        ("1.evt", "find Brass Key\nMeals - 1\nGrit + 2\n"),
    ]);
    for (page, field, name) in [
        ("Items and weapons", "Item 1 name", "Iron Key"),
        ("Rules and counters", "Rule 1 name", "Rations"),
        ("Character", "Statistic 1 name", "Health"),
    ] {
        window.click(page);
        window.click(field);
        window.write(name);
        window.key(Key::Enter);
    }
    assert_eq!(window.text("1.evt"), "find Iron Key\nRations - 1\nHealth + 2\n");
    assert_eq!(window.codes(), ["never-used"]);
}

#[test]
fn a_new_name_may_be_typed_through_one_in_use() {
    let mut window = small_book(&[("1.evt", "find Brass Key\n")]);
    window.click("Items and weapons");
    window.click("Add an item");
    window.write("Brass Keyring");
    assert_eq!(window.text("items.dat"), "Brass Key\nOil Lamp\nBrass Keyring\n");
    assert_eq!(window.text("1.evt"), "find Brass Key\n");
}

#[test]
fn the_keys_steer_a_menu_that_the_mouse_opened() {
    let mut window = small_book(&[]);
    window.click("Add an event");
    for key in [Key::ArrowDown, Key::ArrowDown, Key::ArrowUp, Key::Enter] {
        window.key(key);
    }
    assert_eq!(window.text("1.evt"), "lose Brass Key\n");
}

#[test]
fn picking_a_links_kind_puts_the_cursor_in_its_name() {
    let mut window = small_book(&[]);
    window.pick("Link 1 kind", "If carrying");
    window.write("Rope");
    assert_eq!(window.text("1.lnk"), "item Rope\n2\nGo on\n");
}

#[test]
fn an_event_with_no_field_leaves_the_tenth_alone() {
    let mut window = small_book(&[("1.evt", &"find Oil Lamp\n".repeat(10))]);
    window.pick("Event 1 kind", "Die");
    assert_eq!(window.focused(), "Event 1 kind");
}

#[test]
fn the_words_follow_a_field_in_the_same_undo_step() {
    let prose = "Lose 2 VIGOUR points. Turn to 1, or turn to 190.";
    let links = "always\n1\nWait\nalways\n190\nGo on\n";
    let mut window = small_book(&[("1.par", prose), ("1.evt", "Vigour - 2\n"), ("1.lnk", links)]);
    window.fill("Link 2 target", "109");
    assert_eq!(window.text("1.par"), prose.replace("190", "109"));
    window.press(CTRL, Key::Z);
    assert_eq!([window.text("1.par"), window.text("1.lnk")], [prose, links]);
    window.fill("Event 1 amount", "12");
    assert_eq!(window.text("1.par"), prose.replace(" 2 ", " 12 "));
}
