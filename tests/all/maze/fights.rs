//! Blows and spells.

use turnto::play::{Fame, Ink, Note, Outcome};

use super::{Game, arena, has, imp};

const GEAR: &str = "object = [
    { name = 'Axe', damage = 6, attack = 2, defence = 1 },
    { name = 'Lid', kind = 'shield', defence = 2 },
    { name = 'Mail', kind = 'armour', defence = 3 },
    { name = 'Ward', kind = 'armour', defence = 1000 },
]";
const SPELLS: &str = "spell = [
    { name = 'Dart', mana = 2, amount = 4 },
    { name = 'Mend', mana = 3, power = 'healing', amount = 7 },
    { name = 'Hail', mana = 10, power = 'storm', amount = 4, strikes = 5 },
]";

fn facing(monster: &str, settings: &str) -> Game {
    let files = [("monsters.toml", monster), ("spells.toml", SPELLS), ("maze.toml", settings)];
    Game::new(&arena(&files), "Imp")
}

/// In town, having bought these.
fn equipped(monster: &str, commands: &str) -> Game {
    let town = "town.stock = ['Axe', 'Lid', 'Mail', 'Ward']";
    let files = [
        ("monsters.toml", monster),
        ("objects.toml", GEAR),
        ("town.toml", town),
        ("maze.toml", "monsters = 1"),
    ];
    let mut game = Game::new(&arena(&files), "town");
    game.set("Gold", 100);
    game.say(commands);
    game
}

#[test]
fn dexterity_gives_the_number_of_strikes_and_strength_their_damage() {
    let mut game = facing(&imp("evil", "damage = 0"), "");
    has(game.say("f"), "You hit the Imp for 2.");
    game.set("Dexterity", 30);
    has(game.say("f"), "You hit the Imp 3 times for 6.");
    game.set("Strength", 20);
    has(game.say("f"), "You hit the Imp 3 times for 12.");
}

#[test]
fn a_weapon_helps_only_when_wielded() {
    let mut game = equipped(&imp("evil", "damage = 0"), "buy axe;-");
    game.wait(10);
    has(game.say("f"), "for 2.");
    has(game.say("wie;f"), "for 6.");
    has(game.say("drop axe;f"), "for 2.");
}

#[test]
fn stats_show_the_gear_the_armour_class_and_the_weapons_advantages() {
    let stats = equipped("", "buy axe;buy lid;buy mail;wie;shi;wea").say("sta");
    for line in [
        "Weapon Axe",
        "Shield Lid",
        "Armour Mail",
        "Armour class 5",
        "Attack advantage +2",
        "Defence advantage +1",
        "Hit points 20 of 20",
    ] {
        has(&stats, line);
    }
}

#[test]
fn armour_turns_blows_only_when_worn() {
    let life_after = |commands| {
        let mut game = equipped(&imp("evil", "attack = 100"), commands);
        game.wait(12);
        game.get("Hit points")
    };
    assert!(life_after("buy ward;-") < 20);
    assert_eq!(life_after("buy ward;wear;-"), 20);
}

#[test]
fn a_kill_gives_experience_and_leaves_what_the_monster_carried() {
    let mut game = facing(&imp("evil", "hit_points = 2\nexperience = 9\ngold = 5"), "");
    has(game.say("f"), "dies. You gain 9 experience. It drops: 5 gold.");
    game.say("t;1");
    assert_eq!((game.get("Experience"), game.0.frame().sheet.score), (9, 14));
}

#[test]
fn several_monsters_are_chosen_among_and_the_fight_goes_on_with_one() {
    let mut game = facing(&imp("evil", "damage = 0"), "monsters = 1");
    game.wait(10);
    game.say("f");
    assert_eq!(game.menu(), ["Imp", "Imp", "Fight on"]);
    game.say("2");
    game.pick("Fight on");
    let lives: Vec<_> = game.0.frame().foes.iter().map(|foe| foe.current).collect();
    assert_eq!(lives, [100, 96]);
}

#[test]
fn a_friendly_monster_keeps_the_peace_until_struck_and_then_changes_colour() {
    let mut game = facing(&imp("still", ""), "");
    let ink = |game: &Game| {
        game.0.now().notes.iter().find_map(|note| match note {
            Note::Screen(line) => Some(line.rows[0][0].ink),
            _ => None,
        })
    };
    assert_eq!(ink(&game), Some(Ink::White));
    assert_eq!(game.wait(20), "");
    has(game.say("f"), "Imp (evil) turns on you!");
    assert_eq!(ink(&game), Some(Ink::LightRed));
    has(game.wait(2), "hits you for 3");
}

#[test]
fn an_evil_monster_attacks_unprovoked_and_death_earns_a_score() {
    let mut game = facing(&imp("evil", ""), "");
    game.wait(30);
    let Some(Fame::Earned(score)) = &game.0.frame().fame else { panic!() };
    assert_eq!((game.outcome(), &*score.fate), (Outcome::Dead, "slain by the Imp at 50 feet"));
}

#[test]
fn running_away_always_works() {
    let mut game = facing(&imp("evil", "pace = 4"), "");
    assert_eq!(game.0.frame().foes.len(), 1);
    game.step();
    assert_eq!((game.0.frame().foes.len(), game.get("Hit points")), (0, 20));
}

#[test]
fn spells_are_offered_by_mana_and_heal_or_harm_by_intelligence() {
    let mut game = facing(&imp("evil", "damage = 0"), "character.mana_slowness = 10000");
    game.say("m");
    assert_eq!(game.menu(), ["Dart", "Mend", "Hail"]);
    has(game.say("1"), "Your Dart strikes the Imp for 4.");
    game.set("Intelligence", 20);
    has(game.say("m dart"), "for 8.");
    game.set("Hit points", 10);
    game.say("m");
    assert_eq!(game.menu(), ["Dart", "Mend"]);
    game.say("mend");
    assert_eq!((game.get("Hit points"), game.get("Mana")), (17, 3));
    game.set("Mana", 1);
    has(game.say("m"), "too little mana");
}

#[test]
fn some_spells_do_multiple_damage() {
    let mut game = facing(&imp("evil", "damage = 0"), "monsters = 1");
    game.wait(10);
    assert_eq!(game.say("m hail").matches("5 times for 20").count(), 2);
}

#[test]
fn intelligence_decides_how_often_a_spell_works() {
    let successes = |intelligence| {
        let mut game = facing(&imp("still", ""), "combat.spell_step = 7");
        game.set("Intelligence", intelligence);
        game.set("Mana", 300);
        (0..100).filter(|_| game.say("m mend").contains("heals")).count()
    };
    let [dull, middling, bright] = [4, 13, 20].map(successes);
    assert!(dull < 10 && (35..65).contains(&middling) && bright > 90, "{dull} {middling} {bright}");
}
