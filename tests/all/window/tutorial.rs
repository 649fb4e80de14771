//! The first tutorial, word for word.

use egui::{Key, Modifiers};

use super::support::{CTRL, Window};

#[test]
fn a_first_book_is_made_played_and_published() {
    let mut window = Window::welcome();
    window.click("New book");
    window.write("Well");
    window.click("Create");

    window.click("Add a link");
    window.write("Look down the well");
    window.click("Create scene 6 (in the form)");
    window.write("A rope hangs in the dark.");

    window.pick("Add an event", "Find");
    window.write("Rope");
    window.click("Declare “Rope” (in the form)");
    window.press(CTRL, Key::L);
    window.write("1");
    window.key(Key::Enter);
    window.write("Go back");

    window.click("Scene 1 on the map");
    window.click("Add a link");
    window.write("Throw the rope to the window");
    window.pick("Link 4 kind", "If carrying");
    window.write("Rope");
    window.fill("Link 4 target", "4");
    assert_eq!(window.codes(), [""; 0]);

    window.command("6");
    window.press(Modifiers::SHIFT, Key::F5);
    window.click("Choose: Go back");
    assert!(window.shows("Choose: Throw the rope to the window"));
    window.press(CTRL, Key::S);
    window.click("Work out the odds");
    window.wait_for(|window| window.shows("This book can be won"));

    window.click("Cover and pages");
    window.fill("Dedication's text", "For the dog");
    for (format, file) in [("PDF", "well.pdf"), ("Playable in a browser", "well-game.html")] {
        window.press(CTRL, Key::E);
        window.click(format);
        window.click("Export");
        window.wait_for(|window| window.folder.path().join("documents").join(file).exists());
        window.wait_for(|window| !window.shows("Exporting…"));
    }
}
