//! What a screen reader finds in the window.

use egui::accesskit::Role;
use egui_kittest::kittest::NodeT;
use turnto::workspace::SAMPLES;

use super::support::Window;

const CONTROLS: [Role; 9] = [
    Role::Button,
    Role::CheckBox,
    Role::RadioButton,
    Role::ComboBox,
    Role::TextInput,
    Role::MultilineTextInput,
    Role::SpinButton,
    Role::Slider,
    Role::Link,
];

/// The controls whose names hold no letter or digit, such as an icon alone.
fn unnamed(window: &Window) -> Vec<String> {
    let nodes = window.harness.root().children_recursive().map(|node| node.accesskit_node());
    nodes
        .filter(|node| CONTROLS.contains(&node.role()))
        .filter(|node| !node.label().is_some_and(|name| name.contains(char::is_alphanumeric)))
        .map(|node| format!("{:?} at {:?}", node.role(), node.bounding_box()))
        .collect()
}

#[test]
fn every_control_of_every_pane_has_a_name() {
    assert_eq!(unnamed(&Window::welcome()), [""; 0]);
    for sample in SAMPLES.iter().filter(|sample| sample.folder != "the-drowned-bell") {
        let mut window = Window::on_sample(sample.folder);
        let is_way = |label: &String| label.ends_with(" pane") || label.starts_with("Table: ");
        let mut ways: Vec<_> = window.labels().into_iter().filter(is_way).collect();
        ways.push("Play from the start button".into());
        for way in ways {
            window.node(&way).click();
            window.settle();
            assert_eq!(unnamed(&window), [""; 0], "{} after {way}", sample.folder);
        }
    }
}

#[test]
fn every_control_of_every_dialog_and_form_has_a_name() {
    let mut window = Window::on_sample("the-salt-road");
    window.key(egui::Key::F5);
    let is_shown = |label: &str| {
        label.ends_with('…')
            || label.starts_with("The ")
            || label.starts_with("Items")
            || label.starts_with("Rules")
    };
    for entry in window.editor().commands.clone().into_iter().filter(|entry| is_shown(entry.label))
    {
        window.editor().run(entry);
        window.settle();
        assert_eq!(unnamed(&window), [""; 0], "{}", entry.label);
        window.key(egui::Key::Escape);
    }
}

#[test]
fn the_scene_list_says_what_the_map_shows() {
    let window = Window::on(&[
        ("1.par", "One."),
        ("1.lnk", "always\n190\nOn\n"),
        ("turnto.layout", "format 1\nscene 1 at 0 0 tagged crypt\n"),
    ]);
    let said = |row| window.node(row).accesskit_node().description().unwrap();
    assert_eq!(said("Scene 1: One."), "has an error; start; tagged crypt; leads to 190");
    assert_eq!(said("Scene 190: missing"), "comes from 1");
}
