//! The transcriber's desk: importing, reviewing, offers and progress.

use egui::{Event, Key, Modifiers};

use super::forms::small_book;
use super::support::{CTRL, Window};

const TEXT: &str = "1\nThe ferry is out. To wade, turn to 2. To wait, turn to 3.\n\n\
    2\nThe water is cold, and you turn back. Turn to 1.\n\n3\nThe ferryman comes. Turn to 9.\n";
const NOTES: &str = "[[note]]\nscene = \"1\"\nmessage = \"A riddle\"\nquote = \"a gate\"\n\
    source = \"It is a\\n gate.\"\nasks_for_scene = true\n\n[[note]]\nscene = \"2\"\nmessage = \"Is it a win?\"\n";

fn preview(window: &mut Window) {
    window.click("Preview");
    window.wait_for(|window| !window.shows("Reading the book"));
}

#[test]
fn a_file_is_previewed_and_only_then_written() {
    let mut window = Window::welcome();
    let (file, root) = (window.folder.path().join("ferry.txt"), window.root());
    std::fs::write(&file, TEXT).unwrap();
    window.click("Import a printed book");
    window.fill("The book's file", file.to_str().unwrap());
    preview(&mut window);
    assert!(window.shows("3 sections  ·  4 links"));
    window.fill("The new book's folder", root.to_str().unwrap());
    assert!(!root.exists());
    window.key(Key::Enter);
    assert!(
        window.text("3.par").starts_with("The ferryman") && window.codes().contains(&"dead-link")
    );
}

#[test]
fn pasted_text_adds_to_the_open_book_and_leaves_its_scenes_alone() {
    let mut window = small_book(&[]);
    window.press(CTRL | egui::Modifiers::SHIFT, Key::I);
    window.node("Pasted text").focus();
    window.harness.event(Event::Paste(TEXT.into()));
    window.settle();
    preview(&mut window);
    window.click("Import");
    assert!(
        window.text("1.par") == "A gate.\n" && window.text("3.par").starts_with("The ferryman")
    );
    window.press(CTRL, Key::Z);
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn the_preview_takes_a_wording_file() {
    let mut window = Window::welcome();
    let file = window.folder.path().join("words.toml");
    std::fs::write(&file, "links = [\"hop to\"]").unwrap();
    window.press(CTRL | egui::Modifiers::SHIFT, Key::I);
    window.node("Pasted text").focus();
    window.harness.event(Event::Paste(TEXT.replace("turn to", "hop to")));
    window.settle();
    preview(&mut window);
    assert!(window.shows("3 sections  ·  2 links"));
    window.click("Other wording…");
    window.fill("The wording file", file.to_str().unwrap());
    assert!(window.shows("3 sections  ·  4 links"));
}

#[test]
fn a_text_with_no_sections_is_refused() {
    let mut window = Window::welcome();
    window.press(CTRL | egui::Modifiers::SHIFT, Key::I);
    window.fill("Pasted text", "Just words.");
    preview(&mut window);
    assert!(window.shows("Nothing was imported: no numbered sections"));
}

#[test]
fn the_review_queue_is_worked_through_by_keyboard() {
    let hidden = [("7.par", "A vault.\n"), ("7.evt", "win\n"), ("turnto/review.toml", NOTES)];
    let mut window = small_book(&hidden);
    window.press(CTRL, Key::Num6);
    assert!(
        window.shows("1 of 2")
            && window.shows("It is a\n gate.")
            && window.shows("The answer is 7")
    );
    window.key(Key::F9);
    window.key(Key::Enter);
    assert!(
        window.text("1.lnk").contains("answer 7\n7\n") && !window.codes().contains(&"unreachable")
    );
    assert!(
        window.editor().title_of(&window.editor().page) == "Scene 2"
            && window.shows("Is it a win?")
    );
    window.key(Key::F9);
    assert!(window.shows("Nothing to review") && !window.codes().contains(&"review-note"));
    window.press(CTRL, Key::Num7);
    for cell in ["Section 2: reviewed", "Section 3: not begun", "Section 7: written"] {
        assert!(window.shows(cell), "{cell}");
    }
}

#[test]
fn typed_prose_offers_its_link_at_one_keystroke() {
    let mut window = small_book(&[("1.lnk", "")]);
    window.fill("Scene text", "To open it, turn to 84.");
    assert!(window.shows("Offer: Link to 84"));
    window.press(Modifiers::ALT, Key::Enter);
    assert!(window.text("1.lnk").starts_with("always\n84\n") && !window.shows("Offer:"));
    assert_eq!(window.text("1.par"), "To open it, turn to 84.");
    window.press(CTRL, Key::Num7);
    assert!(window.shows("Section 84: referred to"));
}

fn noted(scene: &str, quote: &str) -> String {
    format!("[[note]]\nscene = \"{scene}\"\nmessage = \"Unread\"\nquote = \"{quote}\"\n\n")
}

#[test]
fn a_mend_serves_like_sentences_after_a_preview_and_teaches_the_wording() {
    let (first, second) = ("The frost nips 2 VIGOUR.", "The wind nips 3 VIGOUR.");
    let notes = noted("1", first) + &noted("2", second);
    let mut window =
        small_book(&[("1.par", first), ("2.par", second), ("turnto/review.toml", &notes)]);
    window.press(CTRL, Key::Num6);
    assert!(window.shows("Mend: Lose 2 Vigour"), "{:?}", window.labels());
    window.key(Key::Num1);
    assert!(window.shows("2:  The wind nips 3 VIGOUR.") && window.text("1.evt").is_empty());
    window.click("Mend");
    assert!(window.text("1.evt").contains("Vigour - 2"));
    assert!(window.text("2.evt").starts_with("Vigour - 3"));
    assert!(window.text("turnto/wording.toml").contains("nips"));
    assert!(!window.codes().contains(&"review-note"));
    window.press(CTRL, Key::Z);
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn coverage_follows_the_prose_and_the_rules() {
    let mut window = small_book(&[]);
    window.fill("Scene text", "You trip. Lose 2 VIGOUR.");
    assert!(window.shows("1 phrase made no rule"));
    window.press(Modifiers::ALT, Key::Enter);
    assert!(window.shows("1 phrase made a rule") && !window.shows("made no rule"));
}

#[test]
fn the_ledger_gives_a_thing_and_guards_every_use() {
    let asks = "If you have a harp, turn to 2. If not, turn to 3.";
    let mut window = small_book(&[
        ("1.par", "A harp leans on the gate."),
        ("1.lnk", "always\n4\nOn\n"),
        ("3.par", "Silence."),
        ("3.evt", "die\n"),
        ("4.par", asks),
        ("4.lnk", "always\n2\nPlay\nalways\n3\nIf not\n"),
        ("turnto/review.toml", &noted("4", "If you have a harp, turn to 2.")),
    ]);
    window.press(CTRL, Key::Num9);
    assert!(window.shows("never given"));
    window.click("Harp: Give it in 1, and guard every use");
    assert_eq!(window.text("1.evt"), "find Harp\n");
    assert_eq!(window.text("4.lnk"), "item Harp\n2\nPlay\nelse\n3\nIf not\n");
    assert!(!window.codes().contains(&"review-note"));
    assert!(!window.shows("Give it in"));
}

#[test]
fn the_queue_starts_with_the_note_on_which_most_hangs_and_groups_one_cause() {
    let notes = noted("3", "End") + &noted("4", "Hall") + &noted("2", "End");
    let mut window = small_book(&[
        ("1.lnk", "always\n4\nOn\n"),
        ("4.par", "Hall"),
        ("4.lnk", "always\n2\nLeft\nalways\n3\nRight\nalways\n5\nDown\n"),
        ("3.par", "End"),
        ("3.evt", "die\n"),
        ("5.par", "Pit"),
        ("5.lnk", "always\n6\nOn\n"),
        ("6.par", "Deeper"),
        ("6.evt", "die\n"),
        ("turnto/review.toml", &notes),
    ]);
    window.press(CTRL, Key::Num6);
    assert!(window.shows("1 of 2"));
    assert_eq!(window.editor().title_of(&window.editor().page), "Scene 4");
}

#[test]
fn a_new_version_updates_what_changed_after_a_preview() {
    let mut window = small_book(&[(
        "turnto/source.toml",
        "[[passage]]\nscene = \"1\"\ntext = \"1\\nA gate.\"\n",
    )]);
    window.press(CTRL | egui::Modifiers::SHIFT, Key::I);
    window.node("Pasted text").focus();
    window.harness.event(Event::Paste(TEXT.into()));
    window.settle();
    preview(&mut window);
    window.click("Update it from this version");
    assert!(
        window.shows("Changed, and to be read afresh: 1.") && window.text("1.par") == "A gate.\n"
    );
    window.click("Import");
    assert!(window.text("1.par").starts_with("The ferry is out"));
}

#[test]
fn the_desk_shows_a_scenes_page_and_cuts_a_picture_from_it() {
    let lines = r#"{"pages": [[], [{"text": "It is a", "area": [0, 0, 9000, 900]}, {"text": "gate.", "area": [0, 1000, 9000, 1900]}]]}"#;
    let window = small_book(&[("turnto/review.toml", NOTES), ("turnto/pages/lines.json", lines)]);
    image::GrayImage::new(300, 200).save(window.root().join("turnto/pages/0002.jpg")).unwrap();
    let mut window = window.restart();
    window.press(CTRL, Key::Num6);
    assert!(window.shows("Page 2 of 2"));
    let page = window.node("Scanned page 2").rect();
    window.harness.hover_at(page.min + egui::vec2(5.0, 5.0));
    window.harness.drag_at(page.min + egui::vec2(5.0, 5.0));
    window.settle();
    window.harness.hover_at(page.min + egui::vec2(90.0, 40.0));
    window.settle();
    window.harness.drop_at(page.min + egui::vec2(90.0, 40.0));
    window.settle();
    window.click("Cut into scene 1");
    assert!(window.text("1.evt").contains("pictures/1.png"));
}
