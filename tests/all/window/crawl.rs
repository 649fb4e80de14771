//! A Crawl, edited and played in the window.

use egui::{Event, Key};

use super::support::Window;

fn type_keys(window: &mut Window, keys: &str) {
    for key in keys.chars() {
        window.harness.event(Event::Text(key.into()));
        window.settle();
    }
}

#[test]
fn a_monster_renamed_in_its_form_is_renamed_in_the_encounters() {
    let mut window = Window::on_sample("the-tin-deeps");
    window.click("Table: Monsters");
    window.fill("Name", "Green Crust");
    window.key(Key::Enter);
    assert_eq!(window.text("encounters.toml").matches("Green Crust").count(), 2);
    assert_eq!(window.codes(), [""; 0]);
}

#[test]
fn a_hero_is_made_and_equipped_by_keys_alone() {
    let mut window = Window::on_sample("the-tin-deeps");
    window.key(Key::F5);
    type_keys(&mut window, "Jo");
    window.key(Key::Enter);
    type_keys(&mut window, "hwacchx");
    assert!(window.shows("Jo, level 1 Human Warrior"));
    assert!(window.shows("Camping Supplies ×2, Healing Potion"));
    assert!(window.shows("Choose: Venture forward"));
}

#[test]
fn a_long_list_is_sorted_and_filters_as_one_types() {
    let mut window = Window::on_sample("the-tin-deeps");
    window.click("Table: Merchants");
    let button =
        window.labels().into_iter().find(|own| own.to_lowercase().ends_with("item 1")).unwrap();
    window.click(&button);
    let top = |window: &Window, name| window.node(name).rect().top();
    assert!(top(&window, "Antidote") < top(&window, "Battle Axe"));
    window.write("sab");
    window.key(Key::ArrowDown);
    assert!(window.labels().iter().all(|own| own != "Wrecker's Knife"));
    window.key(Key::Enter);
    assert_eq!(
        window.text("merchants.toml").split("stock = [").nth(1).unwrap().split('"').nth(1),
        Some("Captain's Sabre")
    );
}
