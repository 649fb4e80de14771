//! Whether the forms keep their controls in view.

use egui::Key;
use egui_kittest::kittest::NodeT;

use super::forms::small_book;
use super::support::{CTRL, Window};

/// The forms' controls that reach past the window's right edge.
fn cut_off(window: &Window) -> Vec<String> {
    let edge = window.harness.ctx.content_rect().right();
    let rows = ["Link ", "Event ", "range ", "Fight rule ", "Scene for ", "Rule ", "Statistic "];
    let nodes = window.harness.root().children_recursive();
    let named = nodes.filter_map(|node| Some((node.accesskit_node().label()?, node)));
    named
        .filter(|(name, node)| {
            rows.iter().any(|row| name.starts_with(row)) && node.rect().right() > edge
        })
        .map(|(name, _)| format!("{}: {name}", window.editor().title_of(&window.editor().page)))
        .collect()
}

#[test]
fn the_samples_forms_fit_the_smallest_window() {
    let mut cut = Vec::new();
    for sample in turnto::workspace::SAMPLES {
        let mut window = Window::on_sample(sample.folder);
        window.harness.set_size(egui::vec2(800.0, 500.0));
        window.settle();
        for _ in 0..window.editor().outline().names().len().min(45) {
            cut.extend(cut_off(&window));
            window.harness.key_press_modifiers(CTRL, Key::PageDown);
            window.harness.run_steps(2);
        }
        for page in ["The character", "Rules and counters"] {
            window.command(page);
            cut.extend(cut_off(&window));
        }
    }
    assert!(cut.is_empty(), "{cut:#?}");
}

#[test]
fn a_new_link_comes_into_view_with_its_target() {
    let mut window = small_book(&[("1.lnk", &"always\n2\nGo on\n".repeat(8))]);
    window.click("Add a link");
    window.settle();
    assert!(window.node("Link 9 target").rect().bottom() < 600.0);
}
