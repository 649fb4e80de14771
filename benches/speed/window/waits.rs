//! Long work that the window hands to other threads, and its frames meanwhile.

use std::mem::take;

use egui::{Event, Key, Modifiers, PointerButton};
use turnto::text::Edit;

use super::{Driver, press};
use crate::book;
use crate::timing::{Times, report};

fn measure(
    window: &mut Driver,
    what: &str,
    key: Option<Event>,
    is_done: impl Fn(&mut Driver) -> bool,
) {
    take(&mut window.frames);
    let mut whole = Times::default();
    whole.measure(|| {
        window.frame(key);
        window.run_until(is_done);
    });
    window.settle();
    let (time, longest) = (whole.percentile(50), window.frames.percentile(100));
    report(format!("{what}, once"), format!("{time:.2?}, longest frame {longest:.0?}"));
}

fn click(window: &mut Driver, label: &str) {
    let at = window.find(label).unwrap().center();
    window.frame([Event::PointerMoved(at)]);
    [true, false]
        .into_iter()
        .for_each(|pressed| window.button(at, PointerButton::Primary, pressed));
}

pub fn waits() {
    for scenes in [3_000, 30_000] {
        let folder = tempfile::tempdir().unwrap();
        for file in std::fs::read_dir(book::folder(scenes)).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let window = &mut Driver::start(folder.path());
        window.wait_for_map();
        let (save, enter) = (press(Modifiers::COMMAND, Key::S), press(Modifiers::NONE, Key::Enter));
        let is_saved = |window: &mut Driver| !window.editor().workspace.files().has_unsaved();

        window.frame([press(Modifiers::NONE, Key::F5)]);
        window.settle();
        window.edit(vec![Edit::write(
            "1.lnk",
            "always\n2\nAfresh\n".to_owned() + window.editor().workspace.files().text("1.lnk"),
        )]);
        measure(window, &format!("an edit reaching the game, {scenes} scenes"), None, |own| {
            own.find("Choose: Afresh").is_some()
        });
        measure(window, &format!("saving it, {scenes} scenes"), Some(save.clone()), is_saved);

        for event in [
            press(Modifiers::COMMAND, Key::K),
            Event::Text("Renumber or shuffle".into()),
            enter.clone(),
        ] {
            window.frame([event]);
            window.settle();
        }
        click(window, "Shuffle");
        window.settle();
        window.run_until(|own| own.find("Working out the changes…").is_none());
        window.settle();
        measure(window, &format!("carrying out a shuffle, {scenes} scenes"), Some(enter), |own| {
            !is_saved(own)
        });
        measure(window, &format!("saving that, {scenes} scenes"), Some(save), is_saved);
    }
}
