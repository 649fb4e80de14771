//! Frames of the whole window, with its usual panes.

mod driver;
mod ladder;
mod waits;

pub use ladder::ladder;
pub use waits::waits;

use std::mem::take;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use turnto::gamebook::format::Role;
use turnto::gui::editor::{Landing, Request};

use turnto::text::Edit;

use crate::book;
use crate::timing::{Times, report};
use driver::Driver;

const FRAMES: u16 = 600;
/// The zoom at which the map shows a scene.
const READABLE: f32 = 0.8;
/// Cards with words, the most with words, the most with names, and then marks to the whole book.
const ZOOMS: [f32; 9] = [2.0, 0.8, 0.53, 0.21, 0.1, 0.03, 0.006, 0.001, 0.0003];

/// The window on a book, with a scene that has links selected. Gives that scene and its place.
fn opened(scenes: usize) -> (Driver, String, Pos2) {
    let mut window = Driver::start(&book::folder(scenes));
    window.wait_for_map();
    dress(&mut window);
    let book = window.editor().workspace.book().unwrap();
    let mut later = book.scenes()[scenes / 2..].iter();
    let scene = later.find(|scene| scene.good_links().count() > 2).unwrap().name.clone();
    window.editor().show_scene(&scene);
    window.settle();
    let card = window.find(&format!("Scene {scene} on the map")).unwrap();
    (window, scene, card.center())
}

/// Turns on Markdown and chapters. Spelling is on already, where the system has a dictionary.
fn dress(window: &mut Driver) {
    let (editor, settings) = (window.editor(), "format = 2\nmarkup = \"markdown\"\n");
    let chapters = editor.workspace.book().unwrap().proposed_chapters().all;
    let openings = chapters.iter().map(|own| editor.outline().name(own.opening));
    let jottings: String =
        openings.map(|scene| format!("[scene.{scene}]\nchapter = \"From {scene}\"\n")).collect();
    window.edit(vec![
        Edit::write("turnto.toml", settings),
        Edit::write("turnto/scenes.toml", jottings),
    ]);
    window.settle();
    window.wait_for_map();
}

/// Drags from a point in a figure of eight, and back to it.
fn drag(window: &mut Driver, from: Pos2, button: PointerButton) -> Times {
    window.frame([Event::PointerMoved(from)]);
    take(&mut window.frames);
    window.button(from, button, true);
    for frame in 1..=FRAMES {
        let angle = 3.0 * std::f32::consts::TAU * f32::from(frame) / f32::from(FRAMES);
        let away = Vec2::new(150.0 * (2.0 * angle).sin(), 280.0 * angle.sin());
        window.frame([Event::PointerMoved(from + away)]);
    }
    window.button(from, button, false);
    window.settle();
    take(&mut window.frames)
}

pub fn frames() {
    let (mut window, _, card) = opened(30_000);
    report("repaints in 2 s of rest", window.repaints(8));
    let revision = window.editor().workspace.revision();
    report("dragging a card", drag(&mut window, card, PointerButton::Primary));
    assert_ne!(window.editor().workspace.revision(), revision);
    let mut zoom = READABLE;
    for next in ZOOMS {
        window.frame([Event::Zoom(next / std::mem::replace(&mut zoom, next))]);
        report(
            format!("dragging the map at zoom {zoom}"),
            drag(&mut window, card, PointerButton::Middle),
        );
    }
    let step = (ZOOMS[0] / zoom).powf(2.0 / f32::from(FRAMES));
    for frame in 0..FRAMES {
        window.frame([Event::Zoom(if frame < FRAMES / 2 { step } else { step.recip() })]);
    }
    report("zooming all the way in and out", take(&mut window.frames));
}

fn press(modifiers: Modifiers, key: Key) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

fn backspace() -> Event {
    press(Modifiers::NONE, Key::Backspace)
}

/// Types a 1, and then sends each key once the problems have caught up with the last.
fn type_in(window: &mut Driver, what: &str, landing: Landing, keys: &[Event]) {
    window.editor().ask(Request::Land(landing));
    window.settle();
    window.frame([Event::Text("1".into())]);
    window.settle();
    take(&mut window.frames);
    let mut waits = Times::default();
    for key in keys.iter().cycle().take(300) {
        let revision = window.editor().workspace.revision();
        waits.measure(|| {
            window.frame([key.clone()]);
            window.frame([]);
            while !window.editor().workspace.is_checked() {
                window.wait();
                window.frame([]);
            }
        });
        assert_ne!(window.editor().workspace.revision(), revision);
    }
    report(format!("{what}: a frame"), take(&mut window.frames));
    report(format!("{what}: key to problems"), waits);
}

pub fn typing() {
    let keys = |text: &str| text.chars().map(|c| Event::Text(c.into())).collect::<Vec<_>>();
    for scenes in [3_000, 30_000] {
        let (mut window, scene, _) = opened(scenes);
        let prose = Landing { file: format!("{scene}.par"), span: None };
        type_in(
            &mut window,
            &format!("prose, {scenes} scenes"),
            prose,
            &keys(" the lamp goes out."),
        );
        let own = window.editor().workspace.book().unwrap().scene(&scene).unwrap();
        let (part, target) = own.mentions().filter(|(_, m)| m.role == Role::Scene).last().unwrap();
        let link = Landing { file: own.file(part), span: Some(target.span) };
        // Each key leads the link elsewhere, and the last few to missing scenes.
        let retyping = [keys("23456"), vec![backspace(); 5]].concat();
        type_in(&mut window, &format!("a link's target, {scenes} scenes"), link, &retyping);
    }
}

pub fn open() {
    for scenes in [290, 3_000, 30_000] {
        let (root, mut whole) = (book::folder(scenes), Times::default());
        let window = whole.measure(|| {
            let mut window = Driver::start(&root);
            window.wait_for_map();
            window
        });
        let (time, longest) = (whole.percentile(50), window.frames.percentile(100));
        report(
            format!("{scenes} scenes, once"),
            format!("{time:.2?} to the map, longest frame {longest:.0?}"),
        );
    }
}
