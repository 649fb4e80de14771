//! Making a character, the classes, experience and regeneration.

use turnto::play::{ChoiceRole, Direction};

use super::{Game, arena, has, imp, sample};

const CLASSES: [&str; 6] = ["Warrior", "Barbarian", "Ninja", "Thief", "Mage", "Sorcerer"];

#[test]
fn seven_free_points_are_shared_by_arrows_and_signs_and_never_below_the_roll() {
    let mut game = Game::at_gate(&arena(&[]), "", 1);
    let frame = game.0.frame().clone();
    let label = |role| &frame.choices[frame.choice_for(role).unwrap()].label;
    let keyed = |key| &frame.choices.iter().find(|own| own.key == Some(key)).unwrap().label;
    game.pick(label(ChoiceRole::Walk(Direction::South)));
    has(game.pick(keyed('-')), "cannot go below");
    (0..7).for_each(|_| _ = game.pick(keyed('+')));
    has(game.pick(keyed('+')), "no free points");
    assert_eq!(game.get("Strength"), 17);
    game.pick(keyed('-'));
    game.pick(label(ChoiceRole::Walk(Direction::North)));
    game.pick("Add all the rest");
    assert_eq!(["Dexterity", "Strength", "Intelligence"].map(|own| game.get(own)), [11, 16, 10]);
}

#[test]
fn the_six_classes_come_after_the_points_and_start_with_about_20_hit_points_and_nothing() {
    let mut game = Game::at_gate(&sample(), "", 1);
    game.pick("Choose a class");
    assert_eq!(game.labels()[..6], CLASSES);
    game.pick("Thief");
    assert!((18..=22).contains(&game.get("Hit points")));
    assert_eq!((game.get("Gold"), game.items(), game.place()), (0, String::new(), "50 feet"));
}

/// The classes of the sample, from the highest figure to the lowest.
fn ranked(figure: impl Fn(&mut Game) -> i32) -> Vec<&'static str> {
    let (sample, mut classes) = (sample(), CLASSES.to_vec());
    classes.sort_by_cached_key(|class| -figure(&mut Game::of_class(&sample, class, "town", 1)));
    classes
}

fn percent(game: &mut Game, heading: &str) -> i32 {
    let stats = game.say("stats");
    let line = stats.lines().find_map(|line| line.strip_prefix(heading));
    line.unwrap().trim().trim_end_matches('%').parse().unwrap()
}

#[test]
fn the_classes_have_the_manuals_pros_and_cons() {
    let strength = ranked(|game| game.get("Strength"));
    assert_eq!([strength[0], strength[1], strength[5]], ["Barbarian", "Warrior", "Sorcerer"]);
    assert_eq!(ranked(|game| game.get("Dexterity"))[..3], ["Ninja", "Thief", "Warrior"]);
    assert_eq!(
        ranked(|game| percent(game, "Spells work")),
        ["Sorcerer", "Mage", "Ninja", "Warrior", "Thief", "Barbarian"]
    );
    let defusing = ranked(|game| percent(game, "Traps defused"));
    assert_eq!([defusing[0], defusing[1], defusing[5]], ["Ninja", "Thief", "Barbarian"]);
    let mut barbarian = Game::of_class(&sample(), "Barbarian", "town", 1);
    assert!(percent(&mut barbarian, "Spells work") <= 5);
}

fn promoted(game: &mut Game, experience: i32) {
    game.set("Experience", experience);
    game.say("att");
}

#[test]
fn fighters_gain_more_hit_points_and_warriors_rise_sooner_than_mages() {
    let life = ranked(|game| {
        promoted(game, 20_000);
        game.get("Most hit points")
    });
    assert_eq!(life[..2], ["Barbarian", "Warrior"]);
    let needed = |class| Game::of_class(&sample(), class, "", 1).0.frame().sheet.statistics[2].base;
    assert!(needed("Warrior") < needed("Mage"));
}

#[test]
fn each_doubling_of_experience_brings_a_level_a_title_and_gains_or_losses() {
    let class = "class = [{ name = 'Plain', experience = 100, titles = ['Page', 'Squire', 'Knight'], \
        hit_point_gain = 5, mana_gain = 2, dexterity_gain = 1, strength_gain = 2, intelligence_gain = -1 }]";
    let mut game = Game::new(&arena(&[("classes.toml", class)]), "");
    for (experience, level, title) in
        [(99, 1, "Page"), (100, 2, "Squire"), (399, 3, "Knight"), (400, 4, "Knight")]
    {
        promoted(&mut game, experience);
        assert_eq!(game.get("Level"), level);
        has(&game.0.frame().sheet.who, title);
    }
    let five = ["Most hit points", "Most mana", "Dexterity", "Strength", "Intelligence"];
    assert_eq!(five.map(|own| game.get(own)), [35, 10, 13, 16, 7]);
}

#[test]
fn a_novice_has_one_or_two_spells_and_a_level_10_mage_ten_or_more() {
    for class in CLASSES {
        let mut game = Game::of_class(&sample(), class, "town", 1);
        game.say("magic");
        assert!((1..=2).contains(&game.menu().len()), "{class}");
    }
    let mut mage = Game::of_class(&sample(), "Mage", "town", 1);
    promoted(&mut mage, 20_000);
    mage.say("magic");
    assert_eq!(mage.get("Level"), 10);
    assert!(mage.menu().len() >= 10);
}

fn hurt(attribute: &str, value: i32, start: &str) -> Game {
    let monsters = imp("evil", "damage = 0");
    let mut game = Game::new(&arena(&[("monsters.toml", &monsters)]), start);
    game.set(attribute, value);
    game.set("Hit points", 5);
    game
}

/// The hit points after five steps, and after five idle ticks.
fn healing(attribute: &str, value: i32) -> (i32, i32) {
    let (mut walker, mut sitter) = (hurt(attribute, value, ""), hurt(attribute, value, ""));
    (0..5).for_each(|_| _ = walker.step());
    sitter.wait(5);
    (walker.get("Hit points"), sitter.get("Hit points"))
}

#[test]
fn dexterity_over_17_heals_by_walking_and_strength_over_17_by_resting() {
    assert_eq!([healing("Dexterity", 17), healing("Dexterity", 18)], [(5, 5), (9, 5)]);
    assert_eq!([healing("Strength", 17), healing("Strength", 18)], [(5, 5), (5, 9)]);
}

#[test]
fn nobody_rests_in_a_fight_and_rest_waits_until_all_is_back() {
    let mut beset = hurt("Strength", 18, "Imp");
    beset.wait(10);
    has(beset.say("rest"), "cannot rest");
    assert_eq!(beset.get("Hit points"), 5);
    let mut alone = hurt("Strength", 18, "");
    alone.say("rest");
    assert_eq!(alone.get("Hit points"), 20);
}

#[test]
fn mana_comes_back_in_proportion_to_intelligence() {
    let regained = |intelligence| {
        let mut game = hurt("Intelligence", intelligence, "");
        game.set("Mana", 0);
        game.wait(16);
        game.get("Mana")
    };
    assert_eq!([5, 10, 20].map(regained), [2, 4, 8]);
}
