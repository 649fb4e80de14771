//! A ladder whose three lists are full, with 25 levels of ten monsters.

use std::fs;
use std::mem::take;
use std::path::Path;

use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use turnto::gui::editor::Landing;

use super::{Driver, FRAMES, backspace, type_in};
use crate::timing::report;

const ITEMS: usize = 32_000;

fn write_ladder(root: &Path) {
    for file in ["WEAPONS", "SHIELDS", "ARMORS"] {
        let names: String = (0..ITEMS).map(|n| format!("{file} {n}\r\n")).collect();
        fs::write(root.join(format!("{file}.RES")), names).unwrap();
    }
    let mut monsters = String::new();
    for monster in 0..250 {
        if monster % 10 == 0 {
            monsters += &format!("@LEVEL{}\r\n", monster / 10 + 1);
        }
        let n = monster * 125;
        monsters += &format!("Beast {monster};{n} {} {} {n} {n}\r\n", n + 1, n + 2);
    }
    monsters += "DEATH MASTER KHALAL;31999 0 0 0 0\r\n";
    fs::write(root.join("MONSTERS.RES"), monsters).unwrap();
}

pub fn ladder() {
    let folder = tempfile::tempdir().unwrap();
    write_ladder(folder.path());
    let mut window = Driver::start(folder.path());
    let weapons = window.editor().table("Weapons").unwrap();
    let landing =
        Landing { file: weapons.file.clone(), span: Some(weapons.records[ITEMS / 2].span) };
    let letter = Event::Text("a".into());
    let retyping = [letter.clone(), letter, backspace()];
    type_in(&mut window, "a weapon's name", landing, &retyping);

    let list = window.find(&format!("List of {ITEMS} weapons")).unwrap();
    window.frame([Event::PointerMoved(list.center())]);
    take(&mut window.frames);
    for _ in 0..FRAMES {
        window.frame([Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, -300.0),
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        }]);
    }
    report("scrolling the weapons", take(&mut window.frames));
}
