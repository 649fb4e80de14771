//! The translator's desk and the gate, in the window.

use egui::Key;
use tempfile::TempDir;

use super::BASE;
use crate::window::support::{CTRL, Window};

const ENGLISH: &str = "Hello %s\n!\nOne\\rTwo\n";
const FIELD: &str = "Translated message";

fn desk(messages: &str) -> Window {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("book");
    std::fs::create_dir(&root).unwrap();
    for (name, text) in BASE.iter().chain(&[("MESSAGES.RES", messages)]) {
        std::fs::write(root.join(name), text).unwrap();
    }
    let mut window = Window::launch(folder, Some(&root));
    window.click("Translation pane");
    window
}

fn codes(window: &Window) -> Vec<&'static str> {
    window.codes().into_iter().filter(|own| *own != "unfit-for-original").collect()
}

#[test]
fn a_translation_is_made_line_by_line_with_its_codes_guarded() {
    let mut window = desk(ENGLISH);
    window.click("Start a translation");
    assert!(window.shows("0 of 2 translated"));

    window.fill(FIELD, "Hola");
    assert!(window.shows("must keep its codes in order (%s)"));
    assert_eq!(window.text("MESSAGES.RES"), ENGLISH);
    window.click("Message 3, to do");
    window.click("Message 1, to do");
    window.key(Key::End);
    window.write(" señor %s");
    assert!(window.shows("1 of 2 translated"));

    window.key(Key::Enter);
    assert_eq!(window.focused(), FIELD);
    window.fill(FIELD, "Uno");
    assert_eq!(codes(&window), ["changed-codes"]);
    window.write("\\r");
    window.click("Turn to yellow (~e)");
    window.write("Dos");
    assert_eq!(window.text("MESSAGES.RES"), "Hola señor %s\n!\nUno\\r~eDos\n");
    assert!(codes(&window).is_empty() && window.shows("Uno\nDos"));

    window.press(CTRL, Key::Z);
    assert_eq!(window.text("MESSAGES.RES"), "Hola señor %s\n!\nOne\\rTwo\n");
    assert_eq!(window.text("MESSAGES.ORG"), ENGLISH);
}

#[test]
fn another_file_can_be_the_original() {
    let mut window = desk("Hola\n!\nUno\\rDos\n");
    let path = window.folder.path().join("MESSAGES.RES");
    window.click("Original…");
    window.fill("The original's path", path.to_str().unwrap());
    window.click("Use as the original");
    assert!(window.shows("cannot be opened"));

    std::fs::write(path, ENGLISH).unwrap();
    window.click("Use as the original");
    assert!(window.shows("Message 1, codes changed") && window.shows("Hello %s"));
    window.fill(FIELD, "Hola %s");
    assert!(codes(&window).is_empty() && window.shows("2 of 2 translated"));
}

#[test]
fn a_name_is_typed_at_the_gate_with_no_click() {
    let mut window = Window::on_sample("going-down");
    window.key(Key::F5);
    window.write("Ann");
    window.key(Key::Enter);
    assert!(window.shows("Welcome to Khalal's, Ann."));
}
