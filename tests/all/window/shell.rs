//! Opening, getting about by keyboard, the problems list, play and what is remembered.

use egui::{Key, Modifiers};
use turnto::catalogue::KINDS;
use turnto::gui::FRONTS;
use turnto::gui::commands::in_menu_order;
use turnto::workspace::Home;

use super::forms::small_book;
use super::support::{CTRL, Window};

fn page(window: &Window) -> String {
    window.editor().title_of(&window.editor().page)
}

#[test]
fn a_new_book_is_made_and_remembered() {
    let mut window = Window::welcome();
    window.click("New book");
    window.write("The Owl & I");
    window.key(Key::Enter);
    assert!(window.editor().workspace.root().ends_with("documents/the-owl-i"));
    assert_eq!((window.editor().workspace.title(), window.codes()), ("The Owl & I".into(), vec![]));
    window.press(CTRL, Key::W);
    window.click("the-owl-i");
    assert_eq!(page(&window), "Scene 1");
}

#[test]
fn a_typed_path_opens_a_library_or_names_the_cause() {
    let (mut window, other) = (Window::welcome(), small_book(&[]));
    let empty = tempfile::TempDir::new().unwrap();
    window.fill("Folder to open", empty.path().to_str().unwrap());
    window.key(Key::Enter);
    assert!(window.shows("is not a module"));
    window.click("OK");
    window.fill("Folder to open", other.folder.path().to_str().unwrap());
    window.key(Key::Enter);
    window.click("book");
    assert_eq!(window.text("2.par"), "Home.\n");
}

#[test]
fn a_dropped_file_opens_its_module_at_its_scene() {
    let (mut window, other) = (Window::welcome(), small_book(&[]));
    window.drop_file(&other.root().join("2.evt"));
    assert_eq!(page(&window), "Scene 2");
}

#[test]
fn the_keyboard_gets_about() {
    let mut window = Window::on_sample("the-lantern-draft");
    window.press(CTRL, Key::G);
    window.write("twelfth lantern");
    window.key(Key::Enter);
    assert_eq!((page(&window), window.focused()), ("Scene 126".into(), "Scene text".into()));
    window.press(CTRL, Key::J);
    window.key(Key::Enter);
    assert_eq!(page(&window), "Scene 143");
    window.press(Modifiers::ALT, Key::ArrowLeft);
    assert_eq!(page(&window), "Scene 126");
    window.press(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(page(&window), "Scene 143");
    window.key(Key::F7);
    assert_eq!(page(&window), "Scene 190");
    window.key(Key::Enter);
    assert_eq!(window.focused(), "Scene text");
    window.press(CTRL, Key::L);
    window.write("200");
    window.key(Key::Enter);
    window.write("Go in");
    assert_eq!(window.text("190.lnk"), "always\n200\nGo in\n");
}

#[test]
fn the_keyboard_clears_the_problems() {
    let mut window = Window::on_sample("the-lantern-draft");
    for remedy in ["link to 109", "use", "add a link"] {
        window.key(Key::F8);
        window.press(CTRL, Key::Period);
        window.write(remedy);
        window.key(Key::Enter);
    }
    assert_eq!(window.codes(), [""; 0]);
}

#[test]
fn the_scene_list_filters() {
    let mut window = Window::on_sample("the-lantern-draft");
    window.press(CTRL, Key::Num1);
    window.write("toll-woman");
    assert!(window.shows("Scene 109:") && !window.shows("Scene 12:"));
    window.key(Key::Enter);
    assert_eq!(page(&window), "Scene 109");
}

#[test]
fn problems_are_filtered_grouped_and_dismissed() {
    let mut window = Window::on_sample("the-lantern-draft");
    window.click("Group by kind");
    assert!(window.shows("Links to missing scenes (1)"));
    window.fill("Filter the problems", "unreachable");
    assert!(!window.shows("57.lnk:5"));
    window.click("Dismiss…");
    window.write("A secret");
    window.key(Key::Enter);
    window.press(CTRL, Key::S);
    let mut window = window.restart();
    assert!(!window.codes().contains(&"unreachable"));
    window.click("Show errors");
    window.click("Show dismissed warnings and unwritten scenes");
    window.click("Bring it back");
    assert!(window.codes().contains(&"unreachable"));
}

#[test]
fn an_unwritten_scene_does_not_drown_the_real_dead_links() {
    let mut window =
        small_book(&[("1.lnk", "always\n2\nOn\nalways\n30\nLater\nalways\n99\nSlip\n")]);
    window.command("30");
    window.click("Mark it as not written yet");
    assert!(window.shows("1.lnk:8: There is no scene 99") && !window.shows("1.lnk:5"));
}

#[test]
fn a_game_goes_on_into_a_scene_written_meanwhile() {
    let mut window = small_book(&[("1.lnk", "answer owl\n190\nSpeak\n")]);
    window.key(Key::F5);
    assert!(window.shows("A die showing"));
    window.fill("Answer for choice 1", "Owl");
    window.key(Key::Enter);
    assert!(window.shows("Paragraph 190 was eaten by a Grue"));
    window.click("Write it now");
    window.write("The door opens.");
    window.press(CTRL, Key::Num5);
    assert!(window.shows("The door opens.") && window.shows("You are stuck"));
    window.click("Step back");
    assert_eq!(window.editor().trail, ["1"]);
}

#[test]
fn play_warps_to_the_selected_scene() {
    let mut window = small_book(&[]);
    window.command("2");
    window.press(Modifiers::SHIFT, Key::F5);
    assert!(window.editor().trail == ["2"] && window.shows("You have won."));
}

#[test]
fn the_panes_and_the_theme_are_remembered() {
    let mut window = small_book(&[]);
    let (from, to) = (
        window.node("Play pane").rect().center(),
        window.node("Scenes pane").rect().right_center() + egui::vec2(60.0, 0.0),
    );
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    (1..=10).for_each(|step| window.harness.hover_at(from.lerp(to, step as f32 / 10.0)));
    window.harness.drop_at(to);
    window.settle();
    window.command("Dark theme");
    let window = window.restart();
    assert!(window.node("Play pane").rect().right() < 300.0);
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Dark);
}

#[test]
fn an_arrangement_from_another_version_still_has_every_pane() {
    let stored = r#"{"across": [0.5, [{"tabs": ["Map", "Someday"]}, {"tabs": ["Write"]}]]}"#;
    let window = Window::on(&[("1.par", "Here.")]);
    let config = Home::within(window.folder.path()).config;
    std::fs::write(config.join("settings.json"), format!(r#"{{"panes": {stored}}}"#)).unwrap();
    let window = window.restart();
    assert!(window.node("Scenes pane").rect().left() > 600.0);
    for pane in ["Map", "Write", "Play", "Problems", "Find"] {
        assert!(window.shows(&format!("{pane} pane")), "{pane}");
    }
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let mut window = Window::on_sample("the-lantern-draft");
    window.harness.run_steps(60);
    let delay = window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, std::time::Duration::MAX, "{:?}", window.harness.ctx.repaint_causes());
}

#[test]
fn no_two_commands_share_keys_and_the_manual_lists_them() {
    for kind in KINDS {
        let known = in_menu_order(FRONTS.of(kind).commands.iter().copied());
        let keys: Vec<_> = known.iter().flat_map(|command| command.shortcuts).collect();
        assert!(keys.iter().enumerate().all(|(index, own)| !keys[..index].contains(own)));
    }
    let (path, page) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md"),
        turnto::gui::shell::app::keys_page(&FRONTS.commands()),
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let manual = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(manual == page, "docs/keys.md is out of date: run this test with UPDATE_DOCS=1");
}

#[test]
fn keys_that_arrive_in_one_slow_frame_reach_the_right_fields() {
    let mut window = small_book(&[]);
    let key = |modifiers, key| egui::Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let text = |text: &str| egui::Event::Text(text.into());
    let burst = [key(CTRL, Key::G), text("2"), key(Modifiers::NONE, Key::Enter), text(" At last.")];
    window.harness.input_mut().events.extend(burst);
    window.harness.run_steps(12);
    assert_eq!((window.text("1.par"), window.text("2.par")), ("A gate.\n", "Home. At last.\n"));
}

#[test]
fn an_open_menu_follows_the_pointer() {
    let mut window = Window::on_sample("the-lantern-draft");
    window.node("Help menu").hover();
    window.settle();
    assert!(!window.shows("Keys and gestures"));
    window.click("File menu");
    window.node("Help menu").hover();
    window.settle();
    assert!(window.shows("Keys and gestures") && !window.shows("Save automatically"));
}

#[test]
fn the_manual_is_read_and_searched_in_the_window() {
    let mut window = Window::welcome();
    window.click("Learn Turnto");
    assert!(window.shows("Nothing in it needs the files' syntax"));
    window.fill("Search the manual", "pedlar");
    assert!(!window.shows("Page: Your first book"));
    window.click("Page: Quest maps");
    assert!(window.shows("mending price"));
}
