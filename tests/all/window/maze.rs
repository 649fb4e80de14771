//! The Maze kind in the window: its preview, its dice fields and its hall of fame.

use egui::Key;

use super::support::Window;
use crate::maze::SAMPLE;

#[test]
fn the_preview_follows_its_depth_and_leads_to_forms_and_to_play() {
    let mut window = Window::on_sample(SAMPLE);
    assert!(window.shows("50 feet down, open from the start"));
    window.click("Edit Cistern Rat");
    window.fill("Damage", "2d");
    assert!(!window.text("monsters.toml").contains("\"2d\""));
    window.write("9");
    assert!(window.text("monsters.toml").contains("damage = \"2d9\""));
    window.click("Next level");
    window.click("Next seed");
    assert!(window.shows("100 feet down, open from 60 experience"));
    window.click("Play this level");
    window.click("Choose: Choose a class");
    window.click("Choose: Ninja");
    assert!(window.shows("on level 2 of maze 2"));
}

#[test]
fn retiring_shows_the_hall_of_fame() {
    let mut window = Window::on_sample(SAMPLE);
    window.key(Key::F5);
    window.write("ac1+");
    for choice in ["More", "Retire", "Yes, retire"] {
        window.click(&format!("Choose: {choice}"));
    }
    assert!(window.shows("You have retired.") && window.shows("HALL OF FAME"));
}
