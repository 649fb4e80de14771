//! A book so large that its layout, checks, searches and plans are made on other threads.

use egui::{Key, Modifiers};
use egui_kittest::kittest::NodeT;

use super::support::{CTRL, Window};

const SCENES: usize = 1010;

/// Each scene leads to the next, and the last one wins.
fn corridor() -> Window {
    let scene = |number: usize| {
        let onward = match number {
            SCENES => (format!("{number}.evt"), "win\n".into()),
            _ => (format!("{number}.lnk"), format!("always\n{}\nOn\n", number + 1)),
        };
        let text = if number.is_multiple_of(500) { "An orc." } else { "A hall." };
        [(format!("{number}.par"), text.into()), onward]
    };
    let files: Vec<(String, String)> = (1..=SCENES).flat_map(scene).collect();
    let mut window = Window::on(&files.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>());
    assert!(window.editor().workspace.is_large());
    window.wait_for(|window| window.shows("Scene 2 on the map"));
    window
}

#[test]
fn the_problems_and_the_map_catch_up_with_typing() {
    let mut window = corridor();
    window.fill("Link 1 target", "2000");
    window.wait_for(|window| window.editor().workspace.is_checked());
    assert!(window.shows("There is no scene 2000"));
    window.wait_for(|window| window.shows("Missing scene 2000 on the map"));
    window.fill("Link 1 target", "2");
    window.wait_for(|window| window.shows("No problems"));
    window.wait_for(|window| window.shows("Link from 1 to 2 on the map") && !window.shows("2000"));

    window.fill("Scene text", "Turn to 7.");
    window.wait_for(|window| window.shows("Offer: ") && window.shows("1 phrase made no rule"));
    assert!(window.shows("1010 scenes · 2021 words") || window.shows("1,010 scenes · 2,021 words"));
}

#[test]
fn matches_are_found_and_replaced() {
    let mut window = corridor();
    window.press(CTRL, Key::F);
    window.write("orc");
    window.key(Key::Tab);
    window.write("elf");
    let is_ready = |window: &Window| !window.node("Replace all").accesskit_node().is_disabled();
    window.wait_for(is_ready);
    window.press(Modifiers::SHIFT, Key::Enter);
    assert_eq!([window.text("500.par"), window.text("1000.par")], ["An elf."; 2]);
    window.wait_for(|window| window.shows("Nothing matches."));
}

#[test]
fn a_rename_is_planned_for_the_last_name_typed() {
    let mut window = corridor();
    window.key(Key::F2);
    window.write("Gate");
    window.wait_for(|window| window.shows("1.par becomes Gate.par"));
    window.key(Key::Enter);
    window.wait_for(|window| window.text("Gate.par") == "A hall.");
    window.press(CTRL, Key::S);
    assert_eq!(window.on_disk("Gate.par").unwrap(), "A hall.");
    window.press(CTRL, Key::Z);
    assert_eq!((window.text("1.par"), window.text("Gate.par")), ("A hall.", ""));
}

#[test]
fn a_game_takes_in_an_edit() {
    let mut window = corridor();
    window.key(Key::F5);
    window.click("Choose: On");
    std::fs::write(window.root().join("2.lnk"), "always\n3\nOnwards\n").unwrap();
    window.wait_for(|window| window.shows("Choose: Onwards"));
    assert!(window.shows("Playing 2"));
}
