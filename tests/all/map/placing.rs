//! Where cards are, and what is stored of that.

use egui::{Key, Modifiers, PointerButton, Vec2, vec2};

use super::{CTRL, LAYOUT, fork};

#[test]
fn a_drag_moves_the_selection_as_one_step_and_stores_only_that() {
    let mut window = fork();
    let (before, by) = ([window.at("1"), window.at("2"), window.at("3")], vec2(32.0, 16.0));
    window.select(&["2", "3"]);
    window.drag(before[1], before[1] + by);
    assert_eq!(window.at("1"), before[0]);
    assert!(window.at("3").distance(before[2] + by) < 1.0);
    assert_eq!(window.undo_label(), "Move 2 scenes");
    let stored: Vec<_> = window.text(LAYOUT).lines().map(|line| &line[..8]).collect();
    assert_eq!(stored, ["format 1", "scene 2 ", "scene 3 "]);

    let moved = window.step("1", "2");
    window.undo();
    assert_eq!([window.at("1"), window.at("2"), window.at("3")], before);
    window.press(CTRL, Key::Y);
    window.press(CTRL, Key::S);
    assert_eq!(window.restart().step("1", "2"), moved);
}

#[test]
fn escape_puts_a_dragged_card_back() {
    let mut window = fork();
    let (from, to) = (window.at("2"), window.at("2") + vec2(0.0, 60.0));
    window.pull(from, to, PointerButton::Primary, Modifiers::NONE);
    assert!(window.at("2").distance(to) < 1.0);
    window.key(Key::Escape);
    window.mouse(to, PointerButton::Primary, false, Modifiers::NONE);
    window.settle();
    assert_eq!((window.at("2"), window.undo_label()), (from, ""));
}

#[test]
fn a_run_of_nudges_is_one_step() {
    let mut window = fork();
    window.select(&["2"]);
    let before = window.step("1", "2");
    window.press(CTRL, Key::ArrowDown);
    window.press(CTRL, Key::ArrowDown);
    assert_eq!(window.step("1", "2") - before, vec2(0.0, 32.0));
    window.undo();
    assert_eq!((window.step("1", "2"), window.undo_label()), (before, ""));
}

#[test]
fn an_unplaced_card_makes_way_and_comes_back() {
    let mut window = fork();
    let home = window.at("3");
    window.drag(window.at("2"), home);
    assert!(window.at("2").distance(home) < 1.0);
    assert!(!window.card("2").intersects(window.card("3")));
    assert!(!window.text(LAYOUT).contains("scene 3"));
    window.undo();
    assert_eq!(window.at("3"), home);
}

#[test]
fn a_new_scene_lands_below_its_parent_and_moves_nothing() {
    let mut window = fork();
    let others = |window: &super::Window| ["1", "3", "9"].map(|scene| window.step("2", scene));
    let before = others(&window);
    window.select(&["2"]);
    window.press(CTRL, Key::Enter);
    window.pause();
    assert_eq!(window.text("2.lnk"), "always\n4\nContinue\n");
    assert!(window.step("2", "4").y > 0.0 && window.step("2", "4").length() < 200.0);
    assert_eq!((others(&window), window.text(LAYOUT)), (before, ""));
}

#[test]
fn a_scene_renamed_by_another_program_stays_put() {
    let mut window = fork();
    let (before, root) = (window.at("2"), window.root());
    window.drag(window.at("1"), window.at("1") + vec2(90.0, 0.0));
    for ending in ["par", "evt"] {
        let [old, new] = ["2", "70"].map(|scene| root.join(format!("{scene}.{ending}")));
        std::fs::rename(old, new).unwrap();
    }
    std::fs::write(root.join("1.lnk"), "always\n70\nLeft\nalways\n3\nRight\n").unwrap();
    window.wait_for(|window| window.sees("70") && !window.shows("cene 2 on the map"));
    assert_eq!(window.at("70"), before);
}

#[test]
fn laying_out_everything_clears_the_places_and_can_be_undone() {
    let mut window = fork();
    let home = window.step("1", "2");
    window.drag(window.at("2"), window.at("2") + vec2(0.0, 90.0));
    let moved = window.step("1", "2");
    window.click("Lay out everything again");
    window.pause();
    assert_eq!((window.step("1", "2"), window.text(LAYOUT)), (home, ""));
    window.undo();
    assert_eq!(window.step("1", "2"), moved);
}

#[test]
fn laying_out_a_selection_leaves_the_rest() {
    let mut window = fork();
    let home = window.step("1", "2");
    window.drag(window.at("9"), window.at("2") + vec2(0.0, 110.0));
    window.select(&["3", "9"]);
    window.choose_from_menu(window.at("3"), "Lay out the selection again");
    assert_eq!(window.step("3", "9").normalized(), Vec2::DOWN);
    assert_eq!((window.step("1", "2"), window.undo_label()), (home, "Lay out 2 scenes"));
}

#[test]
fn tags_are_added_by_keyboard_and_coloured_and_removed_by_mouse() {
    let mut window = fork();
    window.select(&["2", "3"]);
    window.press(CTRL, Key::T);
    window.write("cellar, to revise");
    window.key(Key::Enter);
    window.key(Key::Enter);
    let tagged = "format 1\ntag cellar is blue\ntag to revise is green\n\
        scene 2 tagged cellar, to revise\nscene 3 tagged cellar, to revise\n";
    assert_eq!(window.text(LAYOUT), tagged);

    window.select(&["3"]);
    window.choose_from_menu(window.at("3"), "Tags…");
    window.click("cellar in pink");
    window.click("to revise");
    window.click("Done");
    let changed =
        tagged.replace("blue", "pink").replace("3 tagged cellar, to revise", "3 tagged cellar");
    assert_eq!(window.text(LAYOUT), changed);
}
