//! The keyboard of a Mac, and input methods.

use egui::os::OperatingSystem;
use egui::{Event, ImeEvent, Key, Modifiers};

use super::support::{CTRL, Window};

fn book() -> Window {
    Window::on(&[
        ("1.par", "One"),
        ("1.lnk", "always\n2\nOn\n"),
        ("2.par", "Two words"),
        ("2.evt", "win\n"),
    ])
}

/// Leaves the keyboard in the text of scene 2.
fn writing(window: &mut Window) {
    window.press(CTRL, Key::PageDown);
    window.fill("Scene text", "Two words");
}

#[test]
fn on_a_mac_option_belongs_to_the_text() {
    let mut window = book();
    window.harness.ctx.set_os(OperatingSystem::Mac);
    writing(&mut window);
    window.press(Modifiers::ALT, Key::ArrowLeft);
    window.write("more ");
    window.key(Key::Backspace);
    assert_eq!(window.text("2.par").trim(), "Two morewords");
    window.press(CTRL | Modifiers::ALT, Key::ArrowLeft);
    assert!(window.node("Scene text").value().unwrap() == "One");

    for command in turnto::gui::FRONTS.commands() {
        let keys = command.shortcuts_on(OperatingSystem::Mac);
        assert!(
            keys.iter().all(|own| own.modifiers.command || !own.modifiers.alt),
            "{}",
            command.label
        );
    }
}

#[test]
fn on_a_mac_backspace_deletes_a_card() {
    let mut window = book();
    window.harness.ctx.set_os(OperatingSystem::Mac);
    window.press(CTRL, Key::PageDown);
    window.press(CTRL, Key::Num2);
    window.key(Key::Backspace);
    assert!(window.shows("Delete scene 2"), "{:?}", window.labels());
}

#[test]
fn only_an_input_methods_finished_text_is_an_edit() {
    let mut window = book();
    writing(&mut window);
    let before = window.editor().workspace.revision();
    window
        .harness
        .event(Event::Ime(ImeEvent::Preedit { text: "´".into(), active_range_chars: None }));
    window.settle();
    assert_eq!(window.editor().workspace.revision(), before);
    window.harness.event(Event::Ime(ImeEvent::Commit("é".into())));
    window.settle();
    assert_eq!(window.text("2.par").trim(), "Two wordsé");
}
