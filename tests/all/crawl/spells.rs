//! The ten spells, and monsters that cast.

use super::{NO_DICE, Run, Swap};

/// A mage of level 6 in a fight.
fn mage(swaps: &[Swap], monster: &str) -> Run {
    let mut run = Run::new(swaps, monster, "Mage");
    (run.state.hero.level, run.hero().mana) = (6, 100);
    run.meet();
    run
}

#[test]
fn between_fights_only_healing_cures_and_barriers_are_cast() {
    let spells = "Back, Mend (6 mana), Purge (4 mana), Make Whole (12 mana), Granite Hide (9 mana)";
    for profession in ["Mage", "Paladin"] {
        assert_eq!(Run::new(&[], "Level 6", profession).pick("Cast").labels(), spells);
    }
    let mut bard = Run::new(&[], "Knocker", "Bard");
    assert!(!bard.labels().contains("Cast"));
    assert_eq!(bard.meet().pick("Cast").labels(), "Back, Ember Dart (5 mana)");
}

#[test]
fn a_spell_needs_its_mana() {
    let mut run = mage(&[], "Stone Steward");
    run.hero().mana = 4;
    assert_eq!(run.pick("Cast").labels(), "Back, Snuff Out (3 mana), Purge (4 mana)");
    assert_eq!(run.pick("Purge").hero().mana, 0);
    assert!(!run.labels().contains("Cast"));
}

#[test]
fn the_two_bolts_never_miss_and_ignore_armour() {
    let mut run = mage(&[], "Stone Steward");
    run.pick("Cast");
    let dealt = |run: &Run| Some(24 - run.state.foes[0].body.health);
    assert_eq!((run.range("Ember Dart", dealt), run.range("Icicle", dealt)), ((7, 7), (14, 14)));
}

#[test]
fn the_two_healings_and_the_cure() {
    let mut run = Run::new(&[], "Level 10", "Mage");
    (run.hero().health, run.hero().is_poisoned) = (1, true);
    assert_eq!(run.pick("Cast").pick("Mend").hero().health, 9);
    assert_eq!(run.pick("Cast").pick("Make Whole").hero().health, 25);
    assert_eq!(run.pick("Cast").pick("Make Whole").hero().health, 32);
    assert!(!run.pick("Cast").pick("Purge").hero().is_poisoned);
}

#[test]
fn haste_gives_a_d16_for_dodging_initiative_and_flight_until_the_fight_ends() {
    let mut run = mage(&[], "Knocker");
    run.pick("Cast").pick("Quickstep").state.foes[0].has_moved = false;
    assert_eq!(run.range("Flee", |run| run.told("(")), (1 + 7, 16 + 7));
    let dodge =
        |run: &Run| run.story.split_once("misses you")?.1.split([' ', ')']).nth(3)?.parse().ok();
    assert_eq!(run.range("Attack", dodge).1, 16 + 7);
    run.expect_share("Attack", 100.0 * 66.0 / 192.0, |run| run.story.contains("quicker"));
    run.pick("Cast").pick("Icicle");
    assert_eq!((run.is_fighting(), run.hero().haste), (false, None));
}

#[test]
fn haste_that_may_be_cast_between_fights_helps_against_traps() {
    let mut run =
        Run::new(&[("spells.toml", "die = 16", "die = 16\noutside = true")], "Gas Flare", "Mage");
    run.state.hero.level = 2;
    run.pick("Cast").pick("Quickstep");
    assert_eq!(run.range("Venture", |run| run.told("(")), (1 + 7, 16 + 7));
}

#[test]
fn vanishing_ends_the_fight_at_once_and_earns_nothing() {
    let mut run = mage(&[], "Knocker");
    for run in run.pick("Cast").trials("Snuff Out") {
        let hero = &run.state.hero;
        assert_eq!((run.is_fighting(), hero.body.health, hero.experience), (false, 1000, 0));
    }
}

#[test]
fn blindness_works_below_19_with_mind_and_leaves_a_d4() {
    let works = |mind| {
        let mut run = mage(&[NO_DICE], "Knocker");
        run.foe().stats.mind = mind;
        run.pick("Cast").pick("Blackdamp").foe().blindness.is_some()
    };
    assert_eq!([17, 18].map(works), [true, false]);
    let mut run = mage(&[], "Knocker");
    run.pick("Cast").pick("Blackdamp");
    assert_eq!(run.range("Attack", |run| run.told("misses you (")), (1 + 5, 4 + 5));
}

#[test]
fn the_death_spell_works_below_22_with_strength() {
    let gained = |strength| {
        let mut run = mage(&[NO_DICE], "Knocker");
        run.foe().stats.strength = strength;
        run.pick("Cast").pick("Last Bell").state.hero.experience
    };
    assert_eq!([20, 21].map(gained), [23, 0]);
    let mut run = mage(&[], "Spriggan");
    assert!(run.pick("Cast").choices().iter().any(|c| c.detail.ends_with("25% to work")));
    run.expect_share("Last Bell", 25.0, |run| !run.is_fighting());
}

#[test]
fn the_barrier_is_set_to_25_and_absorbs_that_much() {
    let mut run = Run::new(&[NO_DICE], "Gas Flare", "Mage");
    (run.state.hero.level, run.hero().barrier) = (6, 20);
    assert_eq!(run.pick("Cast").pick("Granite Hide").hero().barrier, 25);
    let after = |barrier| {
        let mut run = run.clone();
        run.hero().barrier = barrier;
        (run.pick("Venture").hero().barrier, run.hero().health)
    };
    assert_eq!([25, 4].map(after), [(15, 14), (0, 8)]);
}

#[test]
fn mind_resists_a_monsters_spell_which_ignores_armour_and_costs_it_mana() {
    let always = ("monsters.toml", "\"Ember Dart\", chance = 30", "\"Ember Dart\", chance = 100");
    let lost = |mind| {
        let mut run = Run::new(&[NO_DICE, always], "Firedamp", "Warrior");
        (run.hero().stats.mind, run.hero().stats.agility) = (mind, 99);
        run.give("Plate Mail").meet();
        [(); 3].map(|()| 1000 - run.pick("Attack").hero().health)
    };
    assert_eq!([9, 10].map(lost), [[7, 14, 14], [0, 0, 0]]);
}

#[test]
fn a_monster_casts_as_often_as_its_chance() {
    let mut run = Run::new(&[], "Firedamp", "Warrior");
    run.hero().stats.agility = 99;
    run.meet().expect_share("Attack", 30.0, |run| run.story.contains("casts Ember Dart"));
}

#[test]
fn a_monster_can_cast_every_effect() {
    let outcomes = [
        ("Mend", "The Firedamp regains"),
        ("Quickstep", "The Firedamp is harder to catch"),
        ("Snuff Out", "The Firedamp is gone"),
        ("Blackdamp", "You are blinded"),
        ("Last Bell", "You are struck dead"),
        ("Granite Hide", "The Firedamp is shielded"),
    ];
    for (spell, words) in outcomes {
        let casts = format!("mana = 99\nspells = [{{ spell = \"{spell}\", chance = 100");
        let swap = (
            "monsters.toml",
            "mana = 10\nspells = [{ spell = \"Ember Dart\", chance = 30",
            &*casts,
        );
        let mut run = Run::new(&[NO_DICE, swap], "Firedamp", "Warrior");
        run.hero().stats.agility = 99;
        assert!(run.meet().pick("Attack").story.contains(words), "{}", run.story);
        assert_eq!(run.is_fighting(), spell != "Snuff Out");
    }
}
