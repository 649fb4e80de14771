//! The product's main job, from the welcome screen to a won game.

use egui::Key;

use super::support::{CTRL, Window};

#[test]
fn a_missing_paragraph_is_found_written_saved_and_played() {
    let mut window = Window::welcome();
    window.click("The Lantern Stair");
    let root = window.editor().workspace.root().to_owned();

    window.click("57.lnk:5: There is no scene 190");
    assert_eq!(window.focused(), "Link 2 target");
    window.click("Create scene 190");
    assert_eq!(window.focused(), "Scene text");
    assert!(!window.codes().contains(&"dead-link"));

    window.write("A door opens on the lamp room.");
    window.pick("Add an event", "Raise");
    window.pick("Event 1 statistic", "gold");
    window.fill("Event 1 amount", "5");
    window.click("Add a link");
    window.write("Step inside");
    window.fill("Link 1 target", "200");
    assert!(!window.codes().contains(&"dead-end"));
    assert!(window.shows("3 files unsaved") && !root.join("190.par").exists());

    window.press(CTRL, Key::S);
    let saved = ["190.par", "190.evt", "190.lnk"]
        .map(|file| std::fs::read_to_string(root.join(file)).unwrap());
    assert_eq!(
        saved,
        ["A door opens on the lamp room.", "gold + 5\n", "always\n200\nStep inside\n"]
    );

    window.key(Key::F5);
    window.key(Key::Num1);
    window.key(Key::Num2);
    assert!(window.shows("A door opens on the lamp room.") && window.shows("Gold: 3 → 8"));
    window.click("Choose: Step inside");
    assert!(window.shows("You have won."));
    assert_eq!(window.editor().trail, ["1", "57", "190", "200"]);
}
