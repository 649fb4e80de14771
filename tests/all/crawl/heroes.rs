//! Making a hero, shopping and growing.

use turnto::games::crawl::rules::Stat;
use turnto::play::{Engine, Outcome};

use super::{NO_DICE, Run, rules, sample};

/// The four statistics, health and mana.
fn figures(run: &Run) -> Vec<i64> {
    let body = &run.state.hero.body;
    let statistics = Stat::ALL.map(|stat| body.stats.get(stat));
    [&statistics[..], &[body.health, body.mana]].concat()
}

#[test]
fn each_profession_starts_and_grows_by_its_figures() {
    let rules = rules(&sample(&[]));
    let levels = [
        ("Warrior", [[11, 7, 7, 7, 22, 0], [13, 7, 7, 7, 27, 0], [15, 8, 8, 8, 32, 0]]),
        ("Thief", [[7, 11, 7, 7, 14, 0], [7, 13, 7, 7, 17, 0], [8, 15, 8, 8, 20, 0]]),
        ("Mage", [[7, 7, 11, 7, 14, 33], [7, 7, 13, 7, 16, 38], [8, 8, 15, 8, 18, 43]]),
        ("Paladin", [[9, 7, 8, 8, 18, 12], [10, 7, 9, 9, 22, 15], [11, 8, 10, 10, 26, 18]]),
        ("Bard", [[7, 8, 8, 9, 14, 12], [7, 9, 9, 10, 17, 15], [8, 10, 10, 11, 20, 18]]),
    ];
    for (profession, expected) in levels {
        let at =
            |level| figures(&Run::shopping(&rules, &format!("Level {level}"), "Human", profession));
        assert_eq!([1, 2, 3].map(at), expected, "{profession}");
    }
    let veteran = Run::shopping(&rules, "Level 10", "Human", "Warrior");
    assert_eq!(figures(&veteran), [29, 11, 11, 11, 67, 0]);
}

#[test]
fn a_race_shifts_the_statistics_and_so_health_and_mana() {
    let rules = rules(&sample(&[]));
    let paladin = |race| figures(&Run::shopping(&rules, "", race, "Paladin"));
    assert_eq!(paladin("Elf"), [8, 7, 9, 8, 16, 13]);
    assert_eq!(paladin("Dwarf"), [11, 6, 8, 7, 22, 12]);
    assert_eq!(paladin("Halfling"), [8, 8, 8, 8, 16, 12]);
}

#[test]
fn the_opening_shop_sells_what_the_hero_may_use_and_can_afford() {
    let rules = rules(&sample(&[]));
    let mut warrior = Run::shopping(&rules, "", "Human", "Warrior");
    assert_eq!(warrior.state.hero.purse.gold, 150);
    assert!(warrior.state.hero.pack.is_empty());
    assert_eq!(warrior.choices().len(), 1 + 6 + 3 + 4);
    warrior.pick("Buy Plate Mail (85 gold)").pick("Buy Battle Axe").pick("Buy Dagger");
    assert_eq!(warrior.state.hero.purse.gold, 10);
    assert_eq!(warrior.labels(), "Leave the shop, Buy Quarterstaff (0 gold)");
    assert_eq!(warrior.state.hero.weapon(&rules).to_string(), "4-8");

    let mage = Run::shopping(&rules, "", "Human", "Mage");
    assert_eq!(mage.choices().len(), 1 + 2 + 4);
    let withheld = rules.withheld(&mage.state);
    assert_eq!((&*withheld[0].label, &*withheld[0].reason), ("Mace", "no Mage may use it"));
    Run::shopping(&rules, "", "Human", "Thief").pick("Buy Thieves' Tools");
}

#[test]
fn each_point_of_charisma_moves_a_price_by_four_in_a_hundred() {
    let rules = rules(&sample(&[]));
    let mut bard = Run::shopping(&rules, "", "Human", "Bard");
    assert_eq!(bard.pick("Buy Chain Mail").state.hero.purse.gold, 150 - 46);
    let plate = bard.item("Plate Mail");
    assert_eq!([6, 7, 8, 32, 99].map(|cha| rules.price(plate, cha)), [88, 85, 82, 0, 0]);
}

/// A warrior with this experience kills a monster that is worth 10.
fn after_a_kill(level: i64, experience: i64, supplies: i64) -> Run {
    let mut run = Run::new(&[NO_DICE], "Verdigris", "Warrior");
    (run.state.hero.level, run.state.hero.experience) = (level, experience);
    let camp = run.item("Camping Supplies");
    run.state.hero.pack.add(camp, supplies);
    run.meet().foe().health = 1;
    run.pick("Attack");
    run
}

#[test]
fn an_award_brings_one_level_at_most_and_none_beyond_the_tenth() {
    let level = |from, experience| after_a_kill(from, experience, 0).state.hero.level;
    assert_eq!([level(1, 139), level(1, 140), level(1, 5000), level(10, 6000)], [1, 2, 2, 10]);
}

#[test]
fn a_level_raises_camping_supplies_to_three() {
    let supplies = |before| after_a_kill(1, 140, before).count("Camping Supplies");
    assert_eq!([0, 2, 5].map(supplies), [3, 3, 5]);
}

#[test]
fn enough_experience_wins() {
    let outcome = |run: Run| run.rules.outcome(&run.state);
    assert_eq!(outcome(after_a_kill(10, 6349, 0)), Outcome::Playing);
    assert_eq!(outcome(after_a_kill(10, 6350, 0)), Outcome::Won);
}

#[test]
fn the_sheet_shows_everything_and_takes_no_turn() {
    let mut mage = Run::new(&[], "Knocker", "Mage");
    mage.give("Dagger").give("Antidote").give("Antidote").pick("Look");
    let expected = "Stranger, level 1 Human Mage\nStrength 7, Agility 7, Mind 11, Charisma 7\n\
        Health 14 of 14, mana 33 of 33\nGold 150, experience 0 of 150\n\
        Weapon: 1 to 4 damage. Armour: absorbs 0%.\nSpells: Ember Dart, Mend\n\
        Pack: Dagger, Antidote ×2\n";
    assert_eq!(mage.story, expected);
    let before = mage.meet().state.clone();
    assert_eq!(mage.pick("Look").state, before);
}

#[test]
fn the_brawler_hits_harder_than_the_warrior_and_wears_no_armour() {
    let damage = |profession| {
        let mut run = Run::new(&[], "Drowned Miner", profession);
        run.give("Battle Axe").meet().range("Attack", |run| run.told("Miner for "))
    };
    assert_eq!((damage("Warrior"), damage("Brawler")), ((4, 8), (8, 12)));
    let wares = Run::shopping(&rules(&sample(&[])), "", "Human", "Brawler").labels();
    assert!(wares.contains("Battle Axe") && !wares.contains("Mail") && !wares.contains("Armour"));
}
