//! The export dialog, and Twine in the import dialog.

use egui::Key;

use super::support::{CTRL, Window};

fn export(window: &mut Window, verb: &str) {
    window.click(verb);
    window.wait_for(|window| !window.shows("Exporting…"));
}

fn written(window: &Window, name: &str) -> Option<String> {
    std::fs::read_to_string(window.folder.path().join(name)).ok()
}

fn name_file(window: &mut Window, name: &str) {
    let file = window.folder.path().join(name);
    window.fill("The file's path", file.to_str().unwrap());
}

#[test]
fn errors_are_listed_before_a_book_is_exported() {
    let mut window = Window::on(&[("1.par", "A gate."), ("1.lnk", "always\n190\nGo in\n")]);
    window.pick("File menu", "Export…");
    assert!(window.shows("This module has 1 error") && window.shows("1.lnk:2: "));
    name_file(&mut window, "out.pdf");
    window.click("Plain text");
    assert_eq!(written(&window, "out.txt"), None);
    export(&mut window, "Export anyway");
    let book = written(&window, "out.txt").unwrap();
    assert!(book.ends_with("A gate.\n\nTo go in, turn to 190.\n"));
    assert!(window.shows("Exported 1 section to"));

    window.command("export");
    name_file(&mut window, "out.html");
    window.click("Editor’s report");
    assert!(!window.shows("This module has"));
    window.key(Key::Enter);
    window.wait_for(|window| window.shows("Exported the report"));
    assert!(written(&window, "out-report.html").unwrap().contains("dead-link"));
}

#[test]
fn a_failure_or_a_notice_stays_in_the_dialog() {
    let settings = ("turnto.toml", "language = \"nl\"\n");
    let mut window = Window::on(&[("1.par", "Ende."), ("1.evt", "win\n"), settings]);
    window.press(CTRL, Key::E);
    window.fill("The page's size", "huge");
    assert!(window.shows("For the page, give one of A5"));
    name_file(&mut window, "book/1.par/out.txt");
    window.key(Key::Enter);
    window.wait_for(|window| window.shows("1.par") && !window.shows("Exporting…"));
    assert!(window.shows("The file's path") && !window.shows("Exported"));
    name_file(&mut window, "out.txt");
    window.key(Key::Enter);
    window.wait_for(|window| window.shows("the rules are in English"));
    assert!(written(&window, "out.txt").unwrap().contains("Ende."));
}

#[test]
fn a_twine_story_comes_in_through_the_import_dialog() {
    let mut window = Window::welcome();
    let (file, root) = (window.folder.path().join("tale.twee"), window.root());
    let twee = ":: StoryTitle\nA Tale\n:: Start\nHello. [[Go on->The end]]\n:: The end\nDone.\n";
    std::fs::write(&file, twee).unwrap();
    window.drop_file(&file);
    window.wait_for(|window| window.shows("2 sections  ·  1 link"));
    window.fill("The new book's folder", root.to_str().unwrap());
    window.key(Key::Enter);
    assert_eq!(window.text("The-end.par"), "Done.\n");
}

#[test]
fn a_disagreement_is_listed_before_a_book_is_exported() {
    let mut window = Window::on(&[("1.par", "Lose 2 VIGOUR."), ("1.evt", "Vigour - 4\nwin\n")]);
    window.press(CTRL, Key::E);
    assert!(window.shows("1 thing to know first") && window.shows("Export anyway"));
    window.click("Graphviz");
    assert!(!window.shows("Export anyway"));
}

#[cfg(unix)]
#[test]
fn the_window_asks_before_a_symbolic_link_is_followed() {
    let mut window = Window::on(&[("1.evt", "win\n")]);
    let shared = window.folder.path().join("shared.txt");
    std::fs::write(&shared, "Shared.").unwrap();
    std::os::unix::fs::symlink(shared, window.root().join("1.par")).unwrap();
    window.wait_for(|window| window.text("1.par") == "Shared.");
    for (command, button) in [("export", "Export anyway"), ("pack", "Write it anyway")] {
        window.command(command);
        assert!(window.shows("1.par is a link to") && window.shows(button));
        window.key(Key::Escape);
    }
}

#[test]
fn the_import_preview_offers_other_encodings() {
    let mut window = Window::welcome();
    let file = window.folder.path().join("tale.txt");
    std::fs::write(&file, b"1\nThe caf\x82 is shut. Turn to 2.\n\n2\nThe end.\n").unwrap();
    window.drop_file(&file);
    window.wait_for(|window| window.shows("The text is not Unicode"));
    window.pick("The text's encoding", "American, DOS (cp437)");
    window.wait_for(|window| window.shows("The café is shut"));
}
