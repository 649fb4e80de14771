//! The grid painter, in the real app.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use turnto::gui::editor::Page;

use super::*;
use crate::window::support::{CTRL, Window};

fn on(text: &str) -> Window {
    let folder = crate::disk::folder(&[(FILE, &text.replace('\n', "\r\n")), ("OTHER.MAP", "")]);
    let path = folder.path().join(FILE);
    Window::launch(folder, Some(&path))
}

fn drawn(window: &Window) -> String {
    rows(world(&window.editor().workspace))
}

fn middle(window: &Window, (x, y): (u8, u8)) -> Pos2 {
    let rect = window.node("The quest's grid").rect();
    let side = (rect.width() - rect.height()) / (80.0 - 24.0);
    rect.max - vec2(80.5 - f32::from(x), 24.5 - f32::from(y)) * side
}

fn drag(window: &mut Window, button: PointerButton, from: (u8, u8), to: (u8, u8)) {
    for (cell, pressed) in [(from, true), (to, false)] {
        let (pos, modifiers) = (middle(window, cell), Modifiers::NONE);
        window.harness.event(Event::PointerMoved(pos));
        window.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        window.settle();
    }
}

fn click(window: &mut Window, cell: (u8, u8)) {
    drag(window, PointerButton::Primary, cell, cell);
}

#[test]
fn an_empty_map_is_painted_with_the_mouse_saved_and_played() {
    let mut window = on(BLANK);
    assert_eq!(window.codes(), ["missing-start"]);
    window.click("Rectangle");
    drag(&mut window, PointerButton::Primary, (1, 1), (6, 3));
    for (brush, cell) in [("Start", (2, 2)), ("Monster", (5, 2)), ("Object", (3, 2))] {
        window.click(brush);
        click(&mut window, cell);
    }
    assert_eq!((drawn(&window), window.codes()), ("######/#*  A#/######".into(), vec![]));
    assert_eq!(window.editor().page, Page::Record("Objects", 0));

    drag(&mut window, PointerButton::Secondary, (3, 3), (4, 3));
    assert_eq!(window.codes(), ["open-wall"]);
    assert!(window.shows("Column 4, row 3: floor · the wall is open here"));
    window.press(CTRL, Key::Z);
    assert_eq!(window.codes(), [""; 0]);

    window.press(CTRL, Key::S);
    let saved = std::fs::read_to_string(window.folder.path().join(FILE)).unwrap();
    assert!(saved.contains(&BLANK[..BLANK.find("Monsters:").unwrap()].replace('\n', "\r\n")));
    window.key(Key::F5);
    window.key(Key::ArrowRight);
    assert!(window.shows("Take Object 1"));
}

#[test]
fn the_keyboard_alone_paints_a_room() {
    let mut window = on(BLANK);
    window.command("Grid");
    window.write("r");
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Escape, Space};
    window.key(Space);
    window.press(Modifiers::SHIFT, ArrowRight);
    for key in [ArrowDown, ArrowDown, Space, ArrowUp, ArrowLeft, Space, ArrowLeft, Escape] {
        window.key(key);
    }
    window.write("*");
    window.key(ArrowLeft);
    window.write("c");
    assert_eq!(drawn(&window), "######/# c* #/######");
    assert!(window.shows("switch c, opens door 2"));
    window.key(Key::Delete);
    assert_eq!(drawn(&window), "######/#  * #/######");
}

#[test]
fn a_thing_shows_its_form_and_is_dragged_to_new_coordinates() {
    let mut window = on(&furnished());
    click(&mut window, (6, 2));
    assert_eq!(window.editor().page, Page::Record("Monsters", 0));
    drag(&mut window, PointerButton::Primary, (4, 2), (3, 2));
    assert_eq!(window.text(FILE), furnished().replace("2  4", "2  3"));
    assert_eq!(window.editor().page, Page::Record("Rooms", 0));
    click(&mut window, (3, 2));
    assert_eq!(window.editor().page, Page::Record("Objects", 0));
}

#[test]
fn a_problem_lands_on_its_cell() {
    let mut window = on(&map("#####/#*/#####", [""; 3]));
    window.key(Key::F8);
    assert!(window.shows("Column 5, row 2: floor · the wall is open here"));
    window.write("#");
    assert_eq!(window.codes(), [""; 0]);
}

#[test]
fn a_stroke_within_one_frame_is_not_lost() {
    let mut window = on(BLANK);
    window.click("Line");
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let events = [((1, 1), true), ((4, 1), false)].map(|(cell, pressed)| {
        let pos = middle(&window, cell);
        [Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]
    });
    window.harness.input_mut().events.extend(events.concat());
    window.settle();
    assert_eq!(drawn(&window), "####");
}

#[test]
fn the_grid_shows_the_player_and_areas_have_plain_names() {
    let mut window = on(&furnished().replace("|09Hall", "|09Great Hall"));
    window.key(Key::F5);
    assert!(window.shows(&format!("The player, at {}", turnto::games::quest::Cell::new(2, 2))));
    window.key(Key::ArrowRight);
    assert!(window.shows(&format!("The player, at {}", turnto::games::quest::Cell::new(3, 2))));
    window.click("Map pane");
    assert!(window.shows("Great Hall on the map") && !window.shows("Great-Hall"));
}
