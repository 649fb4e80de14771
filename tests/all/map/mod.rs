//! The map's gestures, in the whole window.

mod chapters;
mod editing;
mod placing;
mod viewing;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, vec2};

use crate::window::support::{CTRL, Window};

const LAYOUT: &str = "turnto.layout";

/// 1 leads to 2 and 3, and 3 to the missing 9.
fn fork() -> Window {
    Window::on(&[
        ("1.par", "A fork. Turn to 2, or turn to 3.\n"),
        ("1.lnk", "always\n2\nLeft\nalways\n3\nRight\n"),
        ("2.par", "A pit.\n"),
        ("2.evt", "die\n"),
        ("3.par", "A door.\n"),
        ("3.lnk", "always\n9\nEnter\n"),
    ])
}

/// Scenes 1 to `length`, each leading to the next.
fn corridor(length: usize) -> Window {
    let link = |n: usize| (format!("{n}.lnk"), format!("always\n{}\nOn\n", n % length + 1));
    let files: Vec<_> = (1..=length).map(link).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    Window::on(&files)
}

impl Window {
    fn map(&self) -> Rect {
        self.node("Map of the scenes").rect()
    }

    /// Where nothing of a small book is.
    fn empty_spot(&self) -> Pos2 {
        self.map().left_top() + vec2(90.0, 40.0)
    }

    fn sees(&self, scene: &str) -> bool {
        self.shows(&format!("Scene {scene} on the map"))
    }

    fn card(&self, scene: &str) -> Rect {
        let kind = if self.sees(scene) { "Scene" } else { "Missing scene" };
        self.node(&format!("{kind} {scene} on the map")).rect()
    }

    fn at(&self, scene: &str) -> Pos2 {
        self.card(scene).center()
    }

    /// From one card to another, which panning does not change.
    fn step(&self, from: &str, to: &str) -> Vec2 {
        (self.at(to) - self.at(from)).round()
    }

    fn middle_of(&self, label: &str) -> Pos2 {
        self.node(label).rect().center()
    }

    fn selection(&self) -> String {
        self.editor().selection.join(" ")
    }

    fn undo_label(&self) -> &str {
        self.editor().workspace.files().undo_label().unwrap_or_default()
    }

    fn undo(&mut self) {
        self.press(CTRL, Key::Z);
    }

    /// Lets the camera arrive, and the next click be no double one.
    fn pause(&mut self) {
        self.harness.run_steps(2);
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = Some(now + 1.0);
        self.harness.step();
        self.harness.input_mut().time = None;
        self.harness.run_steps(3);
    }

    fn mouse(&mut self, pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.harness.step();
    }

    fn tap_with(&mut self, at: Pos2, button: PointerButton, modifiers: Modifiers) {
        self.mouse(at, button, true, modifiers);
        self.mouse(at, button, false, modifiers);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    fn tap(&mut self, at: Pos2) {
        self.tap_with(at, PointerButton::Primary, Modifiers::NONE);
        self.pause();
    }

    fn double_tap(&mut self, at: Pos2) {
        self.tap_with(at, PointerButton::Primary, Modifiers::NONE);
        self.tap(at);
    }

    fn choose_from_menu(&mut self, at: Pos2, item: &str) {
        self.tap_with(at, PointerButton::Secondary, Modifiers::NONE);
        self.click(item);
        self.pause();
    }

    /// Presses a button and moves the mouse, without letting go.
    fn pull(&mut self, from: Pos2, to: Pos2, button: PointerButton, modifiers: Modifiers) {
        self.mouse(from, button, true, modifiers);
        for share in [0.3, 0.6, 1.0] {
            self.harness.event(Event::PointerMoved(from.lerp(to, share)));
        }
        self.harness.step();
    }

    fn drag_with(&mut self, from: Pos2, to: Pos2, button: PointerButton, modifiers: Modifiers) {
        self.pull(from, to, button, modifiers);
        self.mouse(to, button, false, modifiers);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.pause();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(from, to, PointerButton::Primary, Modifiers::NONE);
    }

    fn select(&mut self, scenes: &[&str]) {
        self.tap(self.at(scenes[0]));
        for scene in &scenes[1..] {
            self.tap_with(self.at(scene), PointerButton::Primary, CTRL);
        }
        self.pause();
    }

    fn run_on_map(&mut self, command: &str) {
        self.command(command);
        self.pause();
    }
}
