//! The refactoring dialogs, and the find and replace pane.

use egui::{Key, Modifiers};

use super::support::{CTRL, Window};

fn window() -> Window {
    Window::on(&[
        ("items.dat", "Rope\nRop\n"),
        ("1.par", "A hall. A stair.\n\nA door.\n"),
        ("1.evt", "find Rop\n"),
        ("1.lnk", "always\n20\nContinue\n"),
        ("20.par", "An orc wants 1 rope. Turn to 1."),
        ("20.lnk", "item Rope\n30\nPay the orc\nalways\n1\nBack\n"),
        ("30.par", "The Orc uses force."),
        ("30.evt", "win\n"),
    ])
}

#[track_caller]
fn expect_one_undo_step(mut window: Window) {
    assert!(window.editor().workspace.files().has_unsaved());
    window.press(CTRL, Key::Z);
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn a_scene_is_renamed_by_keyboard_with_a_mention_ticked_in() {
    let mut window = window();
    window.key(Key::F2);
    window.write("20");
    assert!(window.shows("There is already a scene called “20”"));
    window.key(Key::Enter);
    window.write("1");
    assert!(window.shows("20.lnk:5 201") && window.shows("1.par becomes 201.par"));
    window.key(Key::Tab);
    window.key(Key::Space);
    window.key(Key::Enter);
    assert_eq!(window.text("20.par"), "An orc wants 201 rope. Turn to 201.");
    assert_eq!(window.editor().selection, ["201"]);
    expect_one_undo_step(window);
}

#[test]
fn escape_leaves_every_dialog_with_nothing_changed() {
    let mut window = window();
    for command in
        ["Rename…", "Rename or merge", "Split…", "Join with", "Renumber or", "Find all uses"]
    {
        window.command(command);
        assert!(window.app().studio.as_ref().unwrap().has_dialog(), "{command}");
        window.write("9");
        window.key(Key::Escape);
        assert!(!window.app().studio.as_ref().unwrap().has_dialog(), "{command}");
    }
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn two_spellings_are_merged() {
    let mut window = window();
    window.command("Rename or merge");
    window.click("Pick: Rop");
    window.write("rope");
    assert!(window.shows("the two become one item"));
    window.key(Key::Enter);
    assert_eq!([window.text("items.dat"), window.text("1.evt")], ["Rope\n", "find Rope\n"]);
    expect_one_undo_step(window);
}

#[test]
fn a_scene_is_split_where_the_keys_or_a_click_say() {
    let mut window = window();
    window.command("Split…");
    assert!(window.shows("2.par A door."));
    window.key(Key::ArrowUp);
    assert!(window.shows("2.par A stair. / A door."));
    window.click("A door.");
    window.write("door");
    window.key(Key::Enter);
    assert_eq!(
        [window.text("1.par"), window.text("door.par")],
        ["A hall. A stair.\n", "A door.\n"]
    );
    assert_eq!(window.editor().selection, ["door"]);
    expect_one_undo_step(window);
}

#[test]
fn a_scene_is_joined_with_the_next_unless_it_has_a_choice() {
    let mut window = window();
    window.command("Join with");
    assert!(window.shows("Join scenes 1 and 20"));
    window.key(Key::Enter);
    assert!(window.text("1.par").ends_with("A door.\n\nAn orc wants 1 rope. Turn to 1."));
    assert_eq!(window.editor().selection, ["1"]);
    window.command("Join with");
    assert!(window.shows("more than one link"));
    window.key(Key::Enter);
    window.key(Key::Escape);
    expect_one_undo_step(window);
}

#[test]
fn renumbering_keeps_the_chosen_number_and_the_selection() {
    let mut window = window();
    window.command("30");
    window.command("Renumber or");
    window.write("20");
    assert!(window.shows("30.par becomes 2.par"));
    window.key(Key::Tab);
    window.key(Key::Space);
    window.key(Key::Enter);
    assert_eq!(window.editor().outline().names(), ["1", "2", "20"]);
    assert_eq!(window.editor().workspace.files().undo_label(), Some("Shuffle the scenes"));
    assert_eq!(window.editor().selection, ["2"]);
    expect_one_undo_step(window);
}

#[test]
fn a_use_is_found_and_gone_to() {
    let mut window = window();
    window.press(Modifiers::SHIFT, Key::F12);
    window.key(Key::Enter);
    assert!(window.shows("Pick: 20.par:1"));
    window.click("Pick: 20.lnk:5");
    assert_eq!(window.editor().page.scene(), Some("20"));
    window.command("1");
    window.press(Modifiers::SHIFT, Key::F12);
    window.write("rope");
    window.key(Key::Enter);
    assert!(window.shows("Pick: items.dat:1"));
    window.key(Key::Enter);
    assert_eq!(window.editor().page.scene(), Some("20"));
}

#[test]
fn text_is_found_and_a_click_lands_on_it() {
    let mut window = window();
    window.press(CTRL, Key::F);
    window.write("orc");
    assert!(window.shows("1 of 4"));
    for (option, total) in
        [("Whole word", "1 of 3"), ("Only the scenes' text", "1 of 2"), ("Match case", "1 of 1")]
    {
        window.click(option);
        assert!(window.shows(total), "{option}");
    }
    window.click("20.par:1 An orc wants 1 rope. Turn to 1.");
    assert_eq!(window.editor().page.scene(), Some("20"));
    window.click("Regular expression");
    window.fill("Find what", "(orc");
    assert!(window.shows("a ( is never closed"));
}

#[test]
fn matches_are_replaced_one_by_one_or_all_at_once() {
    let mut window = window();
    window.press(CTRL, Key::F);
    window.write("orc");
    window.key(Key::Tab);
    window.write("half-orc");
    window.key(Key::Enter);
    window.key(Key::Enter);
    assert!(window.text("20.lnk").contains("Pay the half-orc\n"));
    assert!(window.text("20.par").starts_with("An half-orc wants"));
    assert_eq!(window.text("30.par"), "The Orc uses force.");
    window.press(CTRL, Key::Z);
    window.press(CTRL, Key::Z);
    window.fill("Replace with", "elf");
    window.press(Modifiers::SHIFT, Key::Enter);
    assert_eq!(window.text("30.par"), "The elf uses felfe.");
    expect_one_undo_step(window);
}

#[test]
fn tab_reaches_a_mention_far_down_the_list() {
    let tolls = "Pay 1 coin.\n".repeat(25);
    let mut window = Window::on(&[("1.par", &tolls)]);
    window.key(Key::F2);
    window.write("7");
    (0..25).for_each(|_| window.key(Key::Tab));
    window.key(Key::Space);
    assert!(window.shows("1.par:25 Pay 7 coin."));
    window.key(Key::Enter);
    assert_eq!(window.text("7.par"), "Pay 1 coin.\n".repeat(24) + "Pay 7 coin.\n");
}
