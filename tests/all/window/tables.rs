//! The panes that every module of tables shares.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use turnto::gui::editor::Page;

use super::support::{CTRL, Window};

fn on_table(name: &str) -> Window {
    let mut window = Window::on_sample("the-tin-deeps");
    window.click(&format!("Table: {name}"));
    window
}

fn titles(window: &Window, table: &str) -> String {
    let records = window.editor().table(table).unwrap().records.iter();
    records.map(|record| &*record.title).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_name_typed_through_another_takes_none_of_its_references() {
    let mut window = on_table("Monsters");
    let uses = |window: &Window, name: &str| {
        window.text("encounters.toml").matches(&format!("\"{name}\"")).count()
    };
    let before = (uses(&window, "Verdigris"), uses(&window, "Knocker"));
    window.fill("Name", "Knocker King");
    assert_eq!((uses(&window, "Knocker King"), uses(&window, "Knocker")), before);
    assert_eq!(window.codes(), [""; 0]);
    window.press(CTRL, Key::Z);
    assert!(!window.editor().workspace.files().has_unsaved());
}

#[test]
fn records_are_added_moved_and_deleted_by_keyboard() {
    let mut window = on_table("Races");
    window.key(Key::ArrowDown);
    window.press(CTRL, Key::N);
    window.write("Gnome");
    assert_eq!(titles(&window, "Races"), "Human, Elf, Gnome, Dwarf, Halfling");
    window.press(Modifiers::ALT, Key::ArrowUp);
    assert_eq!(titles(&window, "Races"), "Human, Gnome, Elf, Dwarf, Halfling");
    window.press(CTRL, Key::Num6);
    window.key(Key::Delete);
    assert_eq!(titles(&window, "Races"), "Human, Elf, Dwarf, Halfling");
}

#[test]
fn a_record_is_dragged_to_its_place() {
    let mut window = on_table("Races");
    let from = window.harness.get_by_label("Record: Human").rect().center();
    let to = window.harness.get_by_label("Record: Dwarf").rect().center() + egui::vec2(0.0, 8.0);
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    for at in [from.lerp(to, 0.5), to] {
        window.harness.hover_at(at);
        window.settle();
    }
    window.harness.drop_at(to);
    window.settle();
    assert_eq!(titles(&window, "Races"), "Elf, Dwarf, Human, Halfling");
}

#[test]
fn a_problem_lands_on_its_record_and_a_warning_can_be_dismissed() {
    let mut window = on_table("Monsters");
    window.click("Add monster");
    let page = window.editor().page.clone();
    assert_eq!((page.clone(), window.codes().len()), (Page::Record("Monsters", 1), 1));
    window.click("Table: Races");
    window.key(Key::F8);
    assert_eq!(window.editor().page, page);
    window.click("Dismiss… (in the form)");
    window.write("For later");
    window.key(Key::Enter);
    assert_eq!(window.codes(), [""; 0]);
}

#[test]
fn the_palette_finds_records_and_leaves_out_a_gamebooks_commands() {
    let mut window = on_table("Races");
    window.command("Icicle");
    assert_eq!(window.editor().title_of(&window.editor().page), "Icicle");
    assert_eq!(window.focused(), "Name");
    window.press(CTRL, Key::K);
    assert!(window.shows("Pick: Add a record") && !window.shows("Pick: Renumber"));
}
