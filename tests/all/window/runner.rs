//! The play pane's tools, the reading mode, and a book's round trip to a playtester.

use std::path::Path;

use egui::{Key, Modifiers};
use tempfile::TempDir;

use super::support::{CTRL, Window};

fn book() -> Window {
    Window::on(&[
        ("items.dat", "Rope\n"),
        ("1.par", "A cliff."),
        ("1.lnk", "roll\n3 3 3 3 3 2\nJump\nitem Rope\n4\nClimb\n"),
        ("2.par", "A ledge."),
        ("2.evt", "find Rope\n"),
        ("2.lnk", "always\n4\nCrawl on\n"),
        ("3.par", "The rocks."),
        ("3.evt", "die\n"),
        ("4.par", "The beach."),
        ("4.evt", "win\n"),
    ])
}

fn on_the_ledge() -> Window {
    let mut window = book();
    window.key(Key::F5);
    force(&mut window, "6");
    window.key(Key::Num1);
    window
}

fn force(window: &mut Window, faces: &str) {
    window.click("Force dice");
    window.write(faces);
    window.key(Key::Enter);
}

fn give_path(window: &mut Window, label: &str, path: &Path) {
    window.fill(label, "");
    window.harness.event(egui::Event::Text(path.display().to_string()));
    window.settle();
    window.key(Key::Enter);
}

#[test]
fn the_history_is_walked_and_branched_with_forced_dice() {
    let mut window = on_the_ledge();
    window.key(Key::Num1);
    window.click("History: Step 3 of 3");
    window.click("Step 1: You roll your character.");
    assert_eq!(window.editor().trail, ["1"]);
    window.press(Modifiers::SHIFT, Key::F6);
    assert_eq!(window.editor().trail, ["1", "2"]);
    window.key(Key::F6);
    force(&mut window, "9");
    assert!(window.shows("never “9”"));
    window.fill("The next dice", "1");
    window.key(Key::Enter);
    window.key(Key::Num1);
    assert!(window.editor().trail == ["1", "3"] && window.shows("Step 2 of 2"));
}

#[test]
fn editing_the_sheet_opens_a_withheld_choice() {
    let mut window = book();
    window.key(Key::F5);
    assert!(window.shows("Not on offer: Climb (needs Rope)"));
    window.click("Edit sheet");
    window.click("Has Rope");
    window.fill("gold now", "42");
    window.click("Apply");
    assert!(window.shows("Gold: 10 → 42") && !window.shows("Not on offer"));
    window.click("Choose: Climb");
    assert!(window.shows("You have won."));
}

#[test]
fn an_edit_that_breaks_the_route_keeps_the_place() {
    let mut window = on_the_ledge();
    std::fs::write(window.root().join("1.lnk"), "always\n3\nFall\n").unwrap();
    window.wait_for(|window| window.shows("your sheet was carried over to scene 2"));
    assert!(window.shows("Choose: Crawl on") && window.shows("You gain: Rope."));
}

#[test]
fn a_playthrough_is_saved_rerun_loaded_and_shared() {
    let mut window = on_the_ledge();
    window.key(Key::Num1);
    window.click("Save game");
    window.key(Key::Enter);
    window.press(CTRL, Key::S);
    let text = window.on_disk("turnto/playthroughs/won-in-4.toml").unwrap();

    let mut window = window.restart();
    window.command("re-run playthroughs");
    assert!(window.shows("1 passed, 0 failed"));
    window.click("Share won-in-4");
    window.key(Key::Enter);
    let shared = window.folder.path().join("documents/won-in-4.toml");
    assert_eq!(std::fs::read_to_string(&shared).unwrap(), text);

    let mut other = book();
    other.drop_file(&shared);
    std::fs::write(other.root().join("2.lnk"), "always\n3\nCrawl on\n").unwrap();
    other.wait_for(|window| window.text("2.lnk").contains('3'));
    other.command("re-run playthroughs");
    assert!(other.shows("diverges at step 3: “Crawl on” in scene 2 led to 4"));
    other.click("Load won-in-4");
    assert_eq!(other.editor().trail, ["1", "2"]);
}

#[test]
fn the_reading_mode_hides_spoilers_and_keeps_its_game_and_notepad() {
    let mut window = book();
    window.key(Key::F11);
    window.press(CTRL, Key::K);
    assert!(window.shows("A cliff."));
    for spoiler in ["Climb", "Map pane", "Edit menu", "What to find", "The beach"] {
        assert!(!window.shows(spoiler), "{spoiler}");
    }
    window.key(Key::Num1);
    window.fill("Your notepad", "The door code is 12");
    let before = window.labels();
    assert!(!window.shows("A cliff."));

    let mut window = window.restart();
    window.key(Key::F11);
    assert_eq!(window.labels(), before);
    assert_eq!(window.node("Your notepad").value().unwrap(), "The door code is 12");
    window.click("Read what came before");
    assert!(window.shows("A cliff.") && !window.shows("Score"));
    window.click("How to play");
    assert!(window.shows("ever falls to zero"));
    window.key(Key::Escape);
    window.click("Back to the editor");
    assert!(window.shows("Edit menu"));
}

#[test]
fn a_packed_book_goes_to_a_tester_and_a_note_comes_back() {
    let mut author = book();
    let zip = author.folder.path().join("documents/book.zip");
    author.pick("File menu", "Pack for playtesters…");
    author.key(Key::Enter);

    let mut tester = Window::launch(TempDir::new().unwrap(), Some(&zip));
    tester.key(Key::F11);
    assert!(tester.app().is_reading() && tester.shows("A cliff."));
    tester.key(Key::Num1);
    let scene = if tester.shows("A ledge.") { "2" } else { "3" };
    tester.click("Leave a note");
    tester.write("Too 1 sided");
    tester.fill("Your name", "Ann");
    tester.click("Leave the note");

    // The note outlasts the window, and the book opens by a drop too.
    let Window { harness, folder } = tester;
    drop(harness);
    let mut tester = Window::launch(folder, None);
    tester.drop_file(&zip);
    tester.click("1 note");
    assert!(tester.shows("Too 1 sided"));
    tester.key(Key::Escape);
    let notes = tester.folder.path().join("notes.zip");
    tester.click("Send notes");
    give_path(&mut tester, "The file's path", &notes);

    author.drop_file(&notes);
    assert!(author.shows(&format!("{scene}.par: Ann says: Too 1 sided")));
    author.click("Load the playthrough");
    assert_eq!(author.editor().trail, ["1", scene]);
    author.pick("Other ways to mend it", "Close the note");
    author.command("Take in playtesters");
    give_path(&mut author, "The file's path", &notes);
    assert!(author.shows("all of these already") && author.codes().is_empty());
}

#[test]
fn a_long_page_is_read_with_the_keys() {
    let prose = "The road goes on.\n".repeat(60);
    let mut window = Window::on(&[("1.par", &prose), ("1.lnk", "always\n1\nOn\n")]);
    window.key(Key::F11);
    assert!(window.node("Choose: On").rect().top() > 720.0);
    (0..3).for_each(|_| window.key(Key::PageDown));
    assert!(window.node("Choose: On").rect().bottom() < 720.0);
}
