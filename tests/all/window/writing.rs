//! Writing a book: styles, typed links, titles, the focus mode, the manuscript, spelling and pages.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use turnto::workspace::Home;

use super::support::{CTRL, Window};

const MARKDOWN: (&str, &str) = ("turnto.toml", "markup = \"markdown\"\n");
const SCENES: &str = "turnto/scenes.toml";
const PUBLISHING: &str = "turnto/publishing.toml";

fn two_scenes(settings: (&str, &str)) -> Window {
    Window::on(&[
        settings,
        ("1.par", "the gaet"),
        ("1.lnk", "always\n2\nthe gaet\n"),
        ("2.par", "the gaet ulm"),
        ("2.evt", "win\n"),
    ])
}

#[test]
fn ctrl_i_and_ctrl_b_style_what_is_typed_or_selected() {
    let mut window = Window::on(&[MARKDOWN, ("1.par", "")]);
    window.fill("Scene text", "The ");
    window.press(CTRL, Key::I);
    window.write("Heron ");
    window.press(CTRL, Key::I);
    window.write("sails");
    (0..5).for_each(|_| window.press(Modifiers::SHIFT, Key::ArrowLeft));
    window.press(CTRL, Key::B);
    assert_eq!(window.text("1.par"), "The *Heron* **sails**");
    window.click("Small capitals");
    assert_eq!(window.text("1.par"), "The *Heron* [**sails**]{.smallcaps}");
    assert!(window.shows("3 words") && window.focused() == "Scene text");
    window.key(Key::F5);
    assert!(window.labels().contains(&"The Heron SAILS".into()));
}

#[test]
fn a_plain_book_is_converted_only_when_asked() {
    let mut window = Window::on(&[("1.par", "")]);
    window.fill("Scene text", "*x*");
    window.press(CTRL, Key::I);
    assert!(window.shows("This book is plain text") && window.text("1.par") == "*x*");
    window.click("Use italics and bold");
    assert!(window.text("1.par") == "\\*x\\*" && window.text("turnto.toml").contains(MARKDOWN.1));
}

#[test]
fn double_brackets_make_a_link_and_a_scene_if_it_is_new() {
    let mut window = Window::on(&[
        MARKDOWN,
        ("1.par", ""),
        ("2.par", "Cellar."),
        (SCENES, "[scene.2]\ntitle = \"The cellar\"\n"),
    ]);
    window.fill("Scene text", "Try [[the great hall]] or [[go down->the cellar]]!");
    assert_eq!(window.text("1.par"), "Try the great hall or go down!");
    assert_eq!(
        window.text("1.lnk"),
        "always\nthe-great-hall\nThe great hall\nalways\n2\nGo down\n"
    );
    assert!(
        window.shows("Scene the-great-hall: the great hall")
            && window.editor().outline().existing() == 3
    );
}

#[test]
fn a_title_and_notes_are_stored_beside_the_authors_comments() {
    let mut window = Window::on(&[("1.par", "A gate."), (SCENES, "# Mine\nformat = 1\n")]);
    window.fill("Scene's title", "The gate");
    window.fill("Scene's notes", "Too short");
    assert_eq!(
        window.text(SCENES),
        "# Mine\nformat = 1\n\n[scene.1]\ntitle = \"The gate\"\nnotes = \"Too short\"\n"
    );
    assert!(window.shows("Scene 1: The gate"));

    let mut window = Window::on(&[("1.par", "A gate."), (SCENES, "[scene.1]\nnotes = 5\n")]);
    window.fill("Scene's title", "A");
    assert!(
        window.text(SCENES) == "[scene.1]\nnotes = 5\n"
            && window.codes().contains(&"syntax")
            && window.shows("was left alone")
    );
}

#[test]
fn the_focus_mode_shows_only_the_prose_and_the_manuscript_all_of_it() {
    let mut window = two_scenes(MARKDOWN);
    window.click("Focus mode");
    assert!(!window.shows("Map pane") && window.node("Scene text").rect().width() > 600.0);
    window.write("!");
    window.key(Key::Escape);
    assert!(
        window.shows("Map pane")
            && window.text("1.par") == "the gaet!"
            && window.node("Scene text").rect().width() >= 440.0
    );
    window.click("Manuscript pane");
    window.fill("Manuscript of 2", "Mended.");
    assert!(
        window.text("2.par") == "Mended."
            && window.editor().selection == ["2"]
            && window.shows("Manuscript of 1")
    );
}

fn with_dictionary() -> Window {
    let window = two_scenes(("turnto.toml", "language = \"xx\"\n"));
    let folder = Home::within(window.folder.path()).data.join("dictionaries");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("xx.aff"), "TRY eagt\n").unwrap();
    std::fs::write(folder.join("xx.dic"), "2\nthe\ngate\n").unwrap();
    let mut window = window.restart();
    window.wait_for(|window| window.shows("Spelling of gaet"));
    window
}

#[test]
fn a_right_click_corrects_a_word() {
    let mut window = with_dictionary();
    let pos = window.node("Scene text").rect().min + vec2(50.0, 20.0);
    window.harness.event(Event::PointerMoved(pos));
    for pressed in [true, false] {
        window.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    window.settle();
    assert!(window.shows("Add to this book's words"));
    window.click("gate");
    assert_eq!([window.text("1.par"), window.text("2.par")], ["the gate", "the gaet ulm"]);
}

#[test]
fn a_pass_settles_each_unknown_word_of_the_book() {
    let mut window = with_dictionary();
    window.press(Modifiers::SHIFT, Key::F7);
    window.wait_for(|window| window.shows("3 times, first in Scene 1"));
    window.click("gate");
    window.click("Add to this book's words");
    assert_eq!(
        [window.text("2.par"), window.text("1.lnk")],
        ["the gate ulm", "always\n2\nthe gate\n"]
    );
    assert!(
        window.text("turnto/words.txt").contains("ulm")
            && window.shows("No unknown words are left")
    );
}

#[test]
fn the_pages_are_written_in_a_form_and_seen_in_the_export_dialog_which_remembers() {
    let mut window = two_scenes(MARKDOWN);
    window.click("Cover and pages");
    window.fill("Dedication's text", "For you");
    window.click("Edit the rules that Turnto has written");
    window.click("Print an adventure sheet");
    assert!(
        window.text("turnto/dedication.md") == "For you"
            && window.text("turnto/rules.md").starts_with("# How to Play\n")
    );
    window.press(CTRL, Key::E);
    window.click("Trade");
    window.click("A print shop");
    window.wait_for(|window| window.shows("Preview: Page 1 of 8"));
    window.click("Later pages");
    window.wait_for(|window| window.shows("Preview: Pages 2–3 of 8"));
    let file = window.folder.path().join("out.pdf");
    window.fill("The file's path", file.to_str().unwrap());
    window.key(Key::Enter);
    window.wait_for(|window| window.shows("Exported 2 sections on 8 pages"));
    assert_eq!(
        window.text(PUBLISHING),
        "format = 1\nwithout_sheet = true\n\n[export]\npage = \"Trade\"\nbleed = \"outer\"\n"
    );
    window.press(CTRL, Key::E);
    assert_eq!(window.node("The page's size").value().unwrap(), "Trade");
}
