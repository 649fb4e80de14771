//! Between fights: the next room, traps, potions and rest.

use turnto::games::crawl::engine::Stage;

use super::{NO_DICE, Run};

#[test]
fn a_room_holds_a_monster_a_trap_or_a_merchant() {
    let mut thief = Run::new(&[], "", "Thief");
    thief.give("Thieves' Tools");
    thief.expect_share("Venture", 75.0, Run::is_fighting);
    thief.expect_share("Venture", 10.0, |run| matches!(run.state.stage, Stage::Trap(_)));
    thief.expect_share("Venture", 15.0, |run| matches!(run.state.stage, Stage::Shop(1..=5)));
}

#[test]
fn the_monster_comes_from_the_table_for_the_heros_level() {
    let meets = |name| move |run: &Run| run.story.contains(name);
    Run::new(&[], "", "Warrior").expect_share("Venture", 0.75 * 15.0, meets("Knocker"));
    Run::new(&[], "Level 10", "Warrior").expect_share("Venture", 0.75 * 20.0, meets("Engine Bull"));
}

#[test]
fn a_trap_is_dodged_only_above_its_difficulty_and_armour_is_no_help() {
    let sprung = |agility| {
        let mut run = Run::new(&[NO_DICE], "Sprung Drill", "Warrior");
        run.give("Plate Mail").hero().stats.agility = agility;
        (run.pick("Venture").hero().health, run.state.hero.experience)
    };
    assert_eq!([12, 13, 14].map(sprung), [(18, 0), (18, 0), (22, 14)]);
    let warrior = Run::new(&[], "Sprung Drill", "Warrior");
    assert_eq!(warrior.range("Venture", |run| run.told("(")), (1 + 7, 12 + 7));
}

#[test]
fn a_thief_may_spend_tools_to_disarm_a_trap() {
    let mut thief = Run::new(&[NO_DICE], "Gas Flare", "Thief");
    thief.give("Thieves' Tools").pick("Venture");
    assert_eq!(thief.labels(), "Disarm it, Try to dodge it");
    let after = |label| {
        let mut run = thief.clone();
        (run.pick(label).hero().health, run.state.hero.experience, run.count("Thieves' Tools"))
    };
    assert_eq!((after("Disarm"), after("Try")), ((14, 20, 0), (4, 0, 1)));
}

#[test]
fn poison_takes_hold_when_a_d19_reaches_the_heros_strength() {
    let is_poisoned = |run: &Run| run.state.hero.body.is_poisoned;
    let mut run = Run::new(&[NO_DICE], "Arsenic Dart", "Warrior");
    run.expect_share("Venture", 100.0 * 9.0 / 19.0, is_poisoned);
    let mut ever = |strength| {
        run.hero().stats.strength = strength;
        run.trials("Venture").iter().any(is_poisoned)
    };
    assert_eq!((ever(19), ever(20)), (true, false));
}

#[test]
fn the_potions_carried_are_on_offer_and_do_what_they_say() {
    let mut mage = Run::new(&[], "", "Mage");
    assert_eq!(mage.labels(), "Venture forward, Cast a spell, Look at your sheet");
    mage.give("Healing Potion")
        .give("Healing Potion")
        .give("Mana Potion")
        .give("Antidote")
        .give("Dagger");
    (mage.hero().health, mage.hero().mana, mage.hero().is_poisoned) = (1, 1, true);
    assert_eq!(mage.pick("Use").labels(), "Back, Healing Potion, Mana Potion, Antidote");
    assert_eq!(mage.pick("Healing").hero().health, 11);
    assert_eq!(mage.pick("Use").pick("Healing").hero().health, 14);
    assert_eq!(mage.pick("Use").pick("Mana").hero().mana, 11);
    assert!(!mage.pick("Use").pick("Antidote").hero().is_poisoned);
    assert!(!mage.labels().contains("Use"));
}

#[test]
fn a_rest_spends_supplies_for_three_and_up_to_half_but_never_in_a_fight() {
    let mut mage = Run::new(&[], "Knocker", "Mage");
    (mage.hero().health, mage.hero().mana) = (1, 0);
    mage.give("Camping Supplies");
    assert_eq!(mage.range("Rest", |run| Some(run.state.hero.body.health - 1)), (3, 3 + 7));
    assert_eq!(mage.range("Rest", |run| Some(run.state.hero.body.mana)), (3, 3 + 16));
    assert!(!mage.clone().pick("Rest").labels().contains("Rest"));
    let in_a_fight = "Attack the Knocker, Cast a spell, Use an item, Look at your sheet, Flee";
    mage.give("Antidote").hero().mana = 5;
    assert_eq!(mage.meet().labels(), in_a_fight);
}
