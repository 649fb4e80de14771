//! Weight, potions, staffs and chests.

use turnto::play::Outcome;

use super::{Game, arena, has, imp};

/// Carrying an object called It, while an Imp comes.
fn carrying(object: &str, settings: &str) -> Game {
    let objects =
        format!("object = [{{ name = 'It', {object} }}, {{ name = 'Junk', kind = 'treasure' }}]");
    let monsters = imp("evil", "damage = 0");
    let files =
        [("objects.toml", &*objects), ("monsters.toml", &monsters), ("maze.toml", settings)];
    Game::new(&arena(&files), "It")
}

#[test]
fn the_inventory_gives_weights_and_each_level_carries_more() {
    let mut game = carrying("weight = 55", "");
    has(game.say("inv"), "weight 55\nWeight 55 of 50");
    has(game.say("drop it;take it"), "weighs 55, and you already carry 0 of 50");
    game.set("Experience", 60);
    has(game.say("take it;inv"), "Weight 55 of 60");
}

#[test]
fn a_potions_attack_advantage_is_its_effect() {
    for (changes, name, attack, after) in [
        ("dexterity", "Dexterity", -2, 8),
        ("dexterity", "Dexterity", 2, 12),
        ("strength", "Strength", -50, 1),
        ("intelligence", "Intelligence", 1, 11),
        ("hit points", "Hit points", -9, 11),
        ("hit points", "Hit points", 9, 20),
        ("mana", "Mana", -4, 6),
        ("experience", "Experience", 25, 25),
    ] {
        let mut game =
            carrying(&format!("kind = 'potion', changes = '{changes}', attack = {attack}"), "");
        game.say("dri;1");
        assert_eq!((game.get(name), game.items()), (after, String::new()), "{changes}");
    }
    let mut poisoned = carrying("kind = 'potion', attack = -20", "");
    has(poisoned.say("drink it"), "slain by the It");
}

#[test]
fn a_staff_of_fire_attacks_as_often_as_its_attack_advantage() {
    let mut game =
        carrying("kind = 'staff', attack = 4, damage = 5, crumbles = 100", "monsters = 1");
    has(game.say("use it"), "nothing here to aim it at");
    game.wait(10);
    has(game.say("use;1"), "strikes the Imp 4 times for 20.\nThe It crumbles");
    assert_eq!(game.items(), "");
}

#[test]
fn other_staffs_teleport_map_or_kill_their_user() {
    let large = "columns = 9\nrows = 9\nloops = 0";
    let map = |game: &Game| game.0.frame().grid.as_ref().unwrap().text();
    let mut game = carrying("kind = 'staff', power = 'teleport'", large);
    let before = map(&game).chars().position(|sign| sign == '@');
    game.say("use it");
    assert_ne!(map(&game).chars().position(|sign| sign == '@'), before);
    let mut game = carrying("kind = 'staff', power = 'mapping'", large);
    game.say("use it");
    assert_eq!(map(&game).matches('·').count(), 80);
    let mut game = carrying("kind = 'staff', power = 'teleport', backfires = 100, damage = 20", "");
    game.say("use it");
    assert_eq!(game.outcome(), Outcome::Dead);
}

#[test]
fn a_chest_must_be_carried_to_be_opened() {
    let mut game = carrying("kind = 'chest', gold = 900", "");
    has(game.say("drop it;open"), "You carry no chest");
    game.say("take all;ope;1");
    assert_eq!((game.get("Gold"), game.items()), (900, String::new()));
}

#[test]
fn a_boobytrap_explodes_unless_deft_hands_defuse_it() {
    let opened = |dexterity| {
        let chest = "kind = 'chest', trapped = 100, damage = 7, holds = ['Junk']";
        let mut game = carrying(chest, "combat.defusing_step = 100");
        game.set("Dexterity", dexterity);
        game.say("open it");
        (game.get("Hit points"), game.items())
    };
    assert_eq!([opened(5), opened(15)], [(13, "Junk".into()), (20, "Junk".into())]);
}
