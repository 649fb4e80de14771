//! Initiative, blows, armour, poison, flight and company.

use std::collections::BTreeSet;

use turnto::games::crawl::rules::through_armour;
use turnto::play::{Engine, Outcome};

use super::{NO_DICE, Run, Swap};

/// A Knocker has Strength 5, Agility 7, 10 health, 3 to 6 damage and 20% armour.
fn against_a_knocker(swaps: &[Swap], profession: &str) -> Run {
    Run::new(swaps, "Knocker", profession)
}

#[test]
fn the_hero_wins_a_tie_for_initiative() {
    let is_slower = |agility| {
        let mut run = against_a_knocker(&[NO_DICE], "Warrior");
        run.hero().stats.agility = agility;
        run.meet().story.contains("quicker")
    };
    assert_eq!([6, 7].map(is_slower), [true, false]);
}

#[test]
fn initiative_is_rolled_again_each_round() {
    let is_slower = |run: &Run| run.story.contains("quicker");
    let mut run = against_a_knocker(&[], "Warrior");
    run.expect_share("Venture", 100.0 * 66.0 / 144.0, is_slower);
    run.meet().expect_share("Attack", 100.0 * 66.0 / 144.0, is_slower);
}

#[test]
fn a_blow_lands_on_a_tie_of_strength_against_agility() {
    let mut run = against_a_knocker(&[NO_DICE], "Warrior");
    run.meet();
    let story = |strength, agility| {
        let mut run = run.clone();
        (run.hero().stats.strength, run.hero().stats.agility) = (strength, agility);
        run.pick("Attack").story.clone()
    };
    let (ties, misses) = (story(7, 5), story(6, 6));
    assert!(
        ties.starts_with("You hit the Knocker for 1 (8 against 8).\nThe Knocker hits you"),
        "{ties}"
    );
    assert!(
        misses.starts_with("You miss the Knocker (7 against 8).\nThe Knocker misses you"),
        "{misses}"
    );
}

#[test]
fn the_odds_shown_are_those_of_two_d12() {
    let mut run = against_a_knocker(&[], "Warrior");
    run.give("Battle Axe").meet();
    let details: Vec<_> = run.choices().into_iter().map(|choice| choice.detail).collect();
    assert_eq!(details, ["81% to hit, for 3 to 6", "", "46% to get away"]);
    run.expect_share("Attack", 100.0 * 116.0 / 144.0, |run| run.story.contains("You hit"));
    run.expect_share("Flee", 100.0 * 66.0 / 144.0, |run| !run.is_fighting());
}

#[test]
fn armour_takes_its_rounded_share_and_leaves_at_least_one() {
    let blows = [(10, 0), (10, 60), (7, 20), (8, 20), (5, 50), (1, 70), (0, 0), (9, 100)];
    assert_eq!(blows.map(|(raw, share)| through_armour(raw, share)), [10, 4, 6, 6, 2, 1, 1, 1]);
    let mut run = against_a_knocker(&[], "Warrior");
    assert_eq!(run.meet().range("Attack", |run| run.told("hits you for ")), (3, 6));
    run.give("Plate Mail").give("Leather Armour");
    assert_eq!(run.range("Attack", |run| run.told("hits you for ")), (1, 2));
}

#[test]
fn a_thief_doubles_only_a_first_strike() {
    let club = ("equipment.toml", "damage = \"1-2\"", "damage = \"4\"");
    let blows = |profession, agility| {
        let mut run = against_a_knocker(&[NO_DICE, club], profession);
        run.give("Quarterstaff").hero().stats.agility = agility;
        run.meet().foe().health = 99;
        [(); 2].map(|()| run.pick("Attack").told("Knocker for ").unwrap())
    };
    assert_eq!(blows("Thief", 11), [6, 3]);
    assert_eq!(blows("Thief", 6), [3, 3]);
    assert_eq!(blows("Warrior", 11), [3, 3]);
}

#[test]
fn flight_fails_on_a_tie_and_then_it_is_the_monsters_turn() {
    let fled = |agility| {
        let mut run = against_a_knocker(&[NO_DICE], "Warrior");
        run.meet().hero().stats.agility = agility;
        (
            run.pick("Flee").is_fighting(),
            run.story.contains("misses you"),
            run.state.hero.experience,
        )
    };
    assert_eq!([7, 8].map(fled), [(true, true, 0), (false, false, 0)]);
    let mut run = against_a_knocker(&[], "Warrior");
    run.meet().state.foes[0].has_moved = true;
    let is_answered = |run: &Run| run.story.contains("s you (") || run.story.contains("hits you");
    assert!(run.trials("Flee").iter().all(|run| run.is_fighting() == is_answered(run)));
}

#[test]
fn poison_costs_two_on_each_of_the_monsters_turns_and_outlasts_the_fight() {
    let mut run = against_a_knocker(&[NO_DICE], "Warrior");
    run.meet().hero().is_poisoned = true;
    assert_eq!(run.pick("Attack").pick("Attack").hero().health, 996);
    run.foe().health = 1;
    assert_eq!((run.pick("Attack").hero().health, run.hero().is_poisoned), (996, true));
}

#[test]
fn only_a_poisonous_monster_that_hits_can_poison() {
    let poisonings = |monster| {
        let trials = Run::new(&[], monster, "Thief").meet().trials("Attack");
        let poisoned = trials.iter().filter(|run| run.state.hero.body.is_poisoned);
        poisoned.map(|run| assert!(run.story.contains("hits you"))).count()
    };
    assert!(poisonings("Winze Spider") > 0 && poisonings("Knocker") == 0);
}

#[test]
fn a_kill_gives_its_experience_and_half_to_one_and_a_half_times_its_gold() {
    let mut run = against_a_knocker(&[NO_DICE], "Warrior");
    run.meet().foe().health = 1;
    assert_eq!(run.range("Attack", |run| Some(run.state.hero.purse.gold - 150)), (4, 12));
    assert_eq!((run.pick("Attack").is_fighting(), run.state.hero.experience), (false, 23));
}

#[test]
fn a_potion_takes_the_turn_and_the_hero_dies_at_no_health() {
    let mut run = against_a_knocker(&[NO_DICE], "Warrior");
    run.give("Mana Potion").meet();
    (run.hero().health, run.hero().stats.agility) = (3, 0);
    run.pick("Use").pick("Mana");
    assert_eq!(run.rules.outcome(&run.state), Outcome::Dead);
    assert_eq!(run.story.matches("hits you").count(), 1);
    assert!(run.story.ends_with("Stranger falls in room 1, at level 1.\n"));
}

#[test]
fn several_monsters_each_take_a_turn_and_are_fought_one_by_one() {
    let pack = "{ monster = \"Knocker\", chance = 100, with = \"Verdigris\", number = 2 }";
    let first = format!("level = 1\nmonsters = [{pack}]\n[[encounter]]\nlevel = 11");
    let only_fights = (
        "crawl.toml",
        "trap_chance = 10\nmerchant_chance = 15",
        "trap_chance = 0\nmerchant_chance = 0",
    );
    let mut mage =
        Run::new(&[NO_DICE, only_fights, ("encounters.toml", "level = 1", &first)], "", "Mage");
    mage.meet().hero().is_poisoned = true;
    assert!(
        mage.labels().starts_with("Attack the Knocker, Attack Verdigris 1, Attack Verdigris 2, ")
    );
    assert!(mage.clone().pick("Flee").story.starts_with("The Knocker cuts you off"));
    mage.pick("Cast").pick("Ember Dart").pick("At Verdigris 1");
    assert_eq!((mage.story.matches("misses you").count(), mage.hero().health), (2, 998));
    let foes = mage.rules.frame(&mage.state).foes;
    assert_eq!([&foes[0].name, &foes[1].name], ["Knocker", "Verdigris 2"]);
    assert_eq!((foes.len(), mage.state.hero.experience), (2, 10));
}

#[test]
fn a_difficulty_scales_blows_and_gives_breathers() {
    let kind = "[[difficulty]]\nname = 'Kind'\ndamage = 200\nbreather = 10\npoison_fades = true\n\
        level_restores = true\n[[difficulty]]";
    let mut run = against_a_knocker(&[("crawl.toml", "[[difficulty]]", kind)], "Mage");
    run.state.difficulty = 0;
    let blows = run.meet().trials("Attack");
    let blows: BTreeSet<_> = blows.iter().filter_map(|run| run.told("hits you for ")).collect();
    assert_eq!(Vec::from_iter(blows), [6, 8, 10, 12]);
    (run.hero().health, run.hero().mana, run.hero().is_poisoned) = (1, 5, true);
    run.foe().health = 1;
    let after = |experience| {
        let mut run = run.clone();
        run.state.hero.experience = experience;
        let hero = run.pick("Cast").pick("Ember Dart").hero();
        (hero.health, hero.mana, hero.is_poisoned)
    };
    assert_eq!([0, 149].map(after), [(101, 3, false), (1002, 38, false)]);
}
