//! Looking and selecting, which change no file.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::NodeT;

use super::{CTRL, Window, corridor, fork};

fn scroll(window: &mut Window, unit: MouseWheelUnit, delta: Vec2) {
    window.harness.event(Event::MouseWheel {
        unit,
        delta,
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    });
    // egui spreads a turn of the wheel over many frames.
    window.harness.run_steps(30);
}

#[test]
fn it_opens_on_the_start_and_then_asks_for_no_frames() {
    let mut window = fork();
    assert!(window.card("1").width() > 130.0);
    assert!(window.card("1").top() - window.map().top() < 60.0);
    assert!(window.shows("Missing scene 9 on the map"));
    window.tap(window.at("3"));
    window.pause();
    assert!(!window.harness.ctx.has_requested_repaint());
}

#[test]
fn clicks_select_add_take_away_and_clear() {
    let mut window = fork();
    window.select(&["2", "3"]);
    assert_eq!(window.selection(), "2 3");
    window.tap_with(window.at("2"), PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(window.selection(), "3");
    window.tap(window.empty_spot());
    assert_eq!(window.selection(), "");
    window.press(CTRL, Key::A);
    assert_eq!(window.editor().selection.len(), 4);
    assert_eq!(window.undo_label(), "");
}

#[test]
fn a_box_selects_the_cards_that_it_touches() {
    let mut window = fork();
    let area = window.card("2").union(window.card("3")).expand(12.0);
    window.drag_with(area.min, area.max, PointerButton::Primary, Modifiers::SHIFT);
    assert_eq!(window.selection(), "2 3");
}

#[test]
fn the_background_and_the_middle_button_pan() {
    let mut window = fork();
    let (before, by) = (window.at("1"), vec2(30.0, 20.0));
    window.drag(window.empty_spot(), window.empty_spot() + by);
    assert_eq!((window.at("1") - before).round(), by);
    let card = window.at("1");
    window.drag_with(card, card - by, PointerButton::Middle, Modifiers::NONE);
    assert_eq!((window.at("1") - before).round(), Vec2::ZERO);
    assert_eq!(window.undo_label(), "");
}

#[test]
fn a_wheel_and_a_pinch_zoom_at_the_pointer_and_a_trackpad_pans() {
    let mut window = fork();
    let before = window.card("2");
    window.harness.event(Event::PointerMoved(before.center()));
    scroll(&mut window, MouseWheelUnit::Line, vec2(0.0, -2.0));
    let wheeled = window.card("2");
    assert!(wheeled.width() < before.width() * 0.9);
    assert!(wheeled.center().distance(before.center()) < 1.0);

    window.harness.event(Event::Zoom(0.8));
    window.pause();
    let pinched = window.card("2");
    assert!((pinched.width() - wheeled.width() * 0.8).abs() < 1.0);

    scroll(&mut window, MouseWheelUnit::Point, vec2(20.0, 30.0));
    assert!(window.card("2").min.distance(pinched.min + vec2(20.0, 30.0)) < 1.0);
}

#[test]
fn the_toolbar_and_the_commands_zoom() {
    let mut window = corridor(10);
    let width = window.card("1").width();
    window.click("Zoom in");
    window.pause();
    assert!(window.card("1").width() > width);
    assert!(!window.sees("10"));
    window.click("Zoom to fit");
    window.pause();
    assert!(window.sees("1") && window.sees("10"));
    window.select(&["7", "8"]);
    window.run_on_map("Zoom to the selection");
    assert!(window.card("7").width() >= width && window.sees("8") && !window.sees("1"));
}

#[test]
fn going_to_a_scene_moves_the_view_only_if_it_must() {
    let mut window = corridor(30);
    let before = window.at("1");
    window.run_on_map("2");
    assert_eq!((&*window.selection(), window.at("1")), ("2", before));
    window.run_on_map("25");
    assert!(window.at("25").distance(window.map().center()) < 1.0);
}

#[test]
fn the_minimap_takes_the_view_along_and_can_be_hidden() {
    let mut window = corridor(31);
    let minimap = window.node("Minimap of the book").rect();
    window.tap(minimap.center());
    assert!(window.sees("16") && !window.sees("1"));
    window.drag(minimap.center(), minimap.center_bottom());
    assert!(window.sees("31"));
    window.choose_from_menu(window.empty_spot(), "Minimap");
    assert!(!window.shows("Minimap of the book"));
}

#[test]
fn the_focus_view_follows_the_selection_and_stores_nothing() {
    let mut window = corridor(30);
    let before = window.at("1");
    window.click("Focus on the neighbours");
    window.pause();
    assert!(["29", "30", "2", "3"].iter().all(|scene| window.sees(scene)));
    let clicked = window.at("2");
    window.tap(clicked);
    assert!(window.at("2").distance(clicked) < 1.0);
    assert!(!window.sees("29"));
    window.drag(clicked, clicked + vec2(40.0, 0.0));
    window.key(Key::Escape);
    window.pause();
    assert_eq!((window.at("1"), window.undo_label()), (before, ""));
}

#[test]
fn arrows_walk_the_map_and_enter_writes() {
    let mut window = fork();
    let towards_3 = if window.step("2", "3").x > 0.0 { Key::ArrowRight } else { Key::ArrowLeft };
    window.select(&["2"]);
    window.key(towards_3);
    assert_eq!(window.selection(), "3");
    window.key(Key::ArrowDown);
    assert_eq!(window.selection(), "9");
    window.key(Key::ArrowUp);
    window.press(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(window.selection(), "3 1");
    window.key(Key::Enter);
    window.write("Hark!");
    assert!(window.text("1.par").contains("Hark!"));
}

#[test]
fn the_keyboard_reaches_the_map_and_the_view_follows_it() {
    let mut window = corridor(30);
    window.press(CTRL, Key::Num2);
    (0..12).for_each(|_| window.key(Key::ArrowDown));
    window.pause();
    assert_eq!(window.selection(), "13");
    assert!(window.map().contains_rect(window.card("13")) && !window.sees("5"));
}

#[test]
fn a_large_book_is_laid_out_apart_and_only_its_visible_cards_are_shown() {
    let mut window = corridor(1200);
    window.wait_for(|window| window.sees("1"));
    let labels = window.labels();
    assert!(labels.iter().filter(|label| label.ends_with("on the map")).count() < 20);
}

#[test]
fn cards_and_links_say_what_they_hold_and_where_the_player_is() {
    let mut window = Window::on(&[
        ("1.par", "A gate."),
        ("1.lnk", "always\n2\nKnock\nitem Key\n3\nUnlock\n"),
        ("2.par", "A yard."),
        ("2.lnk", "always\n1\nLeave\n"),
    ]);
    let says = |window: &Window, what: &str| {
        let label = format!("{what} on the map");
        let description = window.node(&label).accesskit_node().description();
        description.unwrap_or_default()
    };
    assert_eq!(says(&window, "Scene 1"), "A gate. has an error, start");
    assert_eq!(says(&window, "Link from 1 to 3"), "has Key");
    window.key(Key::F5);
    window.key(Key::Num1);
    window.pause();
    assert!(says(&window, "Scene 1").contains("visited"));
    assert!(says(&window, "Scene 2").contains("the player is here"));
}
