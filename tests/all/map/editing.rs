//! The gestures that change the book.

use egui::{Event, Key, OutputCommand, Pos2};

use super::{CTRL, LAYOUT, Window, fork};

fn handle(window: &mut Window, scene: &str) -> Pos2 {
    window.select(&[scene]);
    window.middle_of(&format!("Link handle of scene {scene}"))
}

fn link(window: &mut Window, from: &str, to: &str) -> Pos2 {
    window.select(&[from]);
    window.middle_of(&format!("Link from {from} to {to} on the map"))
}

fn exists(window: &Window, scene: &str) -> bool {
    window.editor().outline().find_existing(scene).is_some()
}

#[test]
fn a_double_click_writes_in_a_scene_and_creates_a_missing_one() {
    let mut window = fork();
    window.double_tap(window.at("2"));
    window.write("Ouch");
    assert!(window.text("2.par").contains("Ouch"));
    window.double_tap(window.at("9"));
    assert_eq!(window.undo_label(), "Create scene 9");
    window.write("Inside");
    assert_eq!(window.text("9.par").trim(), "Inside");
}

#[test]
fn menus_create_a_missing_scene_and_a_new_one_in_place() {
    let mut window = fork();
    let spot = window.empty_spot();
    window.choose_from_menu(spot, "New scene here");
    assert!(exists(&window, "4") && window.at("4").distance(spot) < 1.0);
    window.choose_from_menu(window.at("9"), "Create scene 9");
    assert!(exists(&window, "9"));
}

#[test]
fn a_double_click_on_the_background_makes_a_scene_there() {
    let mut window = fork();
    window.double_tap(window.empty_spot());
    assert!(window.at("4").distance(window.empty_spot()) < 1.0);
}

#[test]
fn the_handle_links_to_a_card() {
    let mut window = fork();
    let from = handle(&mut window, "3");
    window.drag(from, window.at("2"));
    assert_eq!(window.text("3.lnk"), "always\n9\nEnter\nalways\n2\nContinue\n");
    assert_eq!(window.undo_label(), "Link 3 to 2");
}

#[test]
fn the_handle_makes_a_linked_scene_where_it_is_let_go() {
    let mut window = fork();
    let (from, to) = (handle(&mut window, "2"), window.empty_spot());
    window.drag(from, to);
    assert_eq!(window.text("2.lnk"), "always\n4\nContinue\n");
    assert!(window.card("4").center_top().distance(to) < 1.0);
    window.undo();
    assert!(!window.editor().workspace.files().has_unsaved());
    let knob = handle(&mut window, "2");
    window.tap(knob);
    assert!(exists(&window, "4") && window.text(LAYOUT).is_empty());
}

#[test]
fn the_handle_of_a_fight_sets_its_flight_and_then_explains() {
    let fight = |flee| format!("Wolf\n9\n{}2 {flee} 0\n2\n", "1 1\n".repeat(11));
    let mut window = Window::on(&[("1.lnk", "fight\n"), ("1.fgt", &fight(0)), ("2.evt", "win\n")]);
    let from = handle(&mut window, "1");
    window.drag(from, window.empty_spot());
    assert_eq!((window.text("1.fgt"), window.text("1.lnk")), (&*fight(3), "fight\n"));
    let from = handle(&mut window, "1");
    window.drag(from, window.at("2") + egui::vec2(150.0, 0.0));
    assert!(window.shows("left only by winning, fleeing or losing") && !exists(&window, "4"));
}

#[test]
fn a_selected_link_is_retargeted_by_its_end() {
    let mut window = fork();
    let at = link(&mut window, "1", "2");
    window.tap(at);
    window.drag(window.middle_of("End of the selected link"), window.at("9"));
    assert_eq!(window.text("1.lnk"), "always\n9\nLeft\nalways\n3\nRight\n");
    assert_eq!(window.text("1.par"), "A fork. Turn to 9, or turn to 3.\n");
    window.undo();
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn a_link_is_deleted_by_key_or_menu() {
    let mut window = fork();
    let at = link(&mut window, "1", "2");
    window.tap(at);
    window.key(Key::Delete);
    assert_eq!(window.text("1.lnk"), "always\n3\nRight\n");
    let at = link(&mut window, "3", "9");
    window.choose_from_menu(at, "Delete this link");
    assert_eq!(window.undo_label(), "Delete the link from 3 to 9");
    assert!(exists(&window, "1") && !window.shows("Missing scene 9"));
}

#[test]
fn a_scene_is_inserted_on_a_link() {
    let mut window = fork();
    let at = link(&mut window, "3", "9");
    window.choose_from_menu(at, "Insert a scene on this link");
    assert_eq!(window.text("3.lnk"), "always\n4\nEnter\n");
    assert_eq!(window.text("4.lnk"), "always\n9\nContinue\n");
}

#[test]
fn deleting_names_the_links_that_break_and_can_remove_them() {
    let mut window = fork();
    window.select(&["2"]);
    window.key(Key::Delete);
    assert!(window.shows("From 1 to 2"));
    window.key(Key::Escape);
    assert!(exists(&window, "2"));

    window.key(Key::Delete);
    window.key(Key::Enter);
    assert!(window.shows("Missing scene 2 on the map"));
    window.undo();

    let home = window.at("2");
    window.choose_from_menu(home, "Delete…");
    window.click("Remove this link too");
    window.click("Delete");
    assert_eq!(window.text("1.lnk"), "always\n3\nRight\n");
    assert!(!window.shows("cene 2 on the map"));
    window.undo();
    assert_eq!(window.at("2"), home);
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn duplicates_link_among_themselves_and_are_selected() {
    let mut window = fork();
    window.select(&["1", "2"]);
    window.press(CTRL, Key::D);
    assert_eq!(window.text("4.lnk"), "always\n5\nLeft\nalways\n3\nRight\n");
    assert_eq!((&*window.selection(), window.undo_label()), ("4 5", "Duplicate 2 scenes"));
    window.run_on_map("Zoom to fit");
    assert_eq!(window.step("4", "5"), window.step("1", "2"));
}

#[test]
fn scenes_are_copied_to_another_book() {
    let mut ours =
        Window::on(&[("1.par", "A chest.\n"), ("1.evt", "find Key\n"), ("items.dat", "Key\n")]);
    ours.select(&["1"]);
    ours.harness.event(Event::Copy);
    ours.harness.step();
    let commands = &ours.harness.output().platform_output.commands;
    let [OutputCommand::CopyText(text)] = &commands[..] else {
        panic!("nothing was copied");
    };

    let mut theirs = fork();
    theirs.harness.event(Event::Paste("Dear reader".into()));
    theirs.settle();
    assert!(theirs.shows("The clipboard holds no scenes"));
    theirs.harness.event(Event::Paste(text.clone()));
    theirs.pause();
    assert_eq!((theirs.text("4.par"), theirs.text("items.dat")), ("A chest.\n", "Key\n"));
    let pasted = theirs.card("4");
    assert!(["1", "2", "3", "9"].iter().all(|scene| !theirs.card(scene).intersects(pasted)));
}
