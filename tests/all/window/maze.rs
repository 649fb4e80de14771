//! The Maze kind in the window: its preview, its dice fields and its hall of fame.

use egui::Key;
use turnto::workspace::Home;
use turnto::workspace::fame::Hall;

use super::support::Window;
use crate::maze::{SAMPLE, arena};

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
fn a_retired_player_enters_the_hall_of_fame() {
    let folder = tempfile::TempDir::new().unwrap();
    let root = folder.path().join("book");
    let rich = arena(&[("maze.toml", "things = 40\ngold = 7")]);
    turnto::disk::create(&root, rich.files()).unwrap();
    let mut window = Window::launch(folder, Some(&root));
    window.key(Key::F5);
    window.write("c1");
    for line in ["take", "1", "f", "f", "f", "f"] {
        window.write(line);
        window.key(Key::Enter);
    }
    let refusals = window.labels().into_iter().filter(|own| own.contains("nothing here to fight"));
    assert!((1..=2).contains(&refusals.count()));
    for choice in ["More", "Retire", "Yes, retire"] {
        window.click(&format!("Choose: {choice}"));
    }
    assert!(window.shows("You have retired.") && window.shows("7  Wanderer the Plain"));
    let hall = Hall::new(&Home::within(window.folder.path()).data, "Arena");
    assert_eq!(hall.scores().unwrap()[0].points, 7);
}

#[test]
fn typing_a_word_runs_that_command_and_no_other() {
    let mut window = Window::on_sample(SAMPLE);
    window.key(Key::F5);
    window.write("c1");
    window.click("Pause time");
    let steps =
        |window: &Window| window.labels().into_iter().find(|own| own.starts_with("History"));
    let before = steps(&window);
    window.write("help");
    assert_eq!(steps(&window), before);
    window.key(Key::Enter);
    assert!(window.shows("pick up something in the room"));
}
