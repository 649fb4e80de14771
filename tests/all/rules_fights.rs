//! The extensions to fights, with set dice.

use turnto::play::Session;
use turnto::workspace::Workspace;

use crate::support::{OWN_PLAYER, Texts, expect, module, play, table_fight};

/// The player's dice and then the foe's, for a round between equals.
const HIT: &str = "6,6,1,1";
const MISS: &str = "1,1,6,6";
const TIE: &str = "3,3,3,3";

/// A Wolf of life 4 and the player's own Skill. Winning leads to 2, and fleeing to 3.
fn wolf(rules: &str, more: Texts) -> Workspace {
    let fight = format!("Wolf\n4\n2 3 0 2\nskill 8\n{rules}\n");
    module(&[&[("player.dat", OWN_PLAYER), ("1.lnk", "fight"), ("1.fgt", &fight)], more].concat())
}

#[track_caller]
fn fight(rules: &str, dice: &[&str], choices: &str) -> Session {
    play(&wolf(rules, &[]), &dice.join(","), choices)
}

#[test]
fn the_loser_of_an_opposed_roll_takes_two() {
    expect(&fight("", &[HIT], "1"), "foes=2; Stamina=10/10");
    expect(&fight("", &[MISS], "1"), "foes=4; Stamina=8/10");
    expect(&fight("", &[TIE], "1"), "foes=4; Stamina=10/10; choices=Attack, Flee");
    expect(&fight("", &[HIT, HIT], "1,1"), "path=1 2; foes=");
}

#[test]
fn a_fight_can_be_fought_with_another_score() {
    // Luck is a point below Skill, which loses what would be a tie.
    expect(&fight("fight with Luck", &[TIE], "1"), "foes=4; Stamina=8/10; Skill=8/8");
}

#[test]
fn luck_changes_the_last_wound_once_and_costs_a_point() {
    expect(&fight("", &[HIT, "3,4"], "1,3"), "path=1 2; Luck=6/7");
    expect(&fight("", &[HIT, "4,4"], "1,3"), "foes=3; choices=Attack, Flee");
    expect(&fight("", &[MISS, "3,4"], "1,3"), "Stamina=9/10; choices=Attack, Flee");
    expect(&fight("", &[MISS, "4,4"], "1,3"), "Stamina=7/10");
    expect(&fight("no luck", &[HIT], "1"), "choices=Attack, Flee");
}

#[test]
fn luck_can_turn_a_wound_that_only_just_kills() {
    expect(&fight("take 10", &[MISS, "1,1"], "1,1"), "outcome=playing; Stamina=1/10");
    expect(&fight("take 10", &[MISS, "6,6"], "1,1"), "outcome=dead");
    expect(&fight("take 10", &[MISS], "1,2"), "outcome=dead; Luck=7/7");
    expect(&fight("take 11", &[MISS], "1"), "outcome=dead");
}

#[test]
fn foes_come_in_turn() {
    let rules = "foe Cub: skill 1, life 2";
    expect(&fight(rules, &[HIT, HIT], "1,1"), "foes=0, 2; choices=Attack Cub, Flee");
    expect(&fight(rules, &[HIT, HIT, TIE], "1,1,1"), "path=1 2");
}

#[test]
fn foes_together_all_strike_but_only_the_chosen_one_is_hurt() {
    let rules = "foe Cub: life 6\ntogether\nno luck";
    expect(&fight(rules, &[], ""), "choices=Attack Wolf, Flee, Attack Cub");
    expect(&fight(rules, &["3,3,1,1,6,6"], "3"), "foes=4, 4; Stamina=8/10");
    expect(&fight(rules, &[HIT, "1,1"], "1"), "foes=2, 6; Stamina=10/10");
}

#[test]
fn on_a_table_each_foe_takes_a_roll() {
    let text = table_fight(4, "1 3", "2 0 0 0\nfoe Cub: life 5\ntogether");
    let book = module(&[("1.lnk", "fight"), ("1.fgt", &text)]);
    expect(&play(&book, "1,1,2,2", "1"), "foes=1, 5; Vigour=8/10");
}

#[test]
fn fleeing_can_wait_for_a_round_and_need_no_roll() {
    expect(&fight("flee after 2", &[TIE], "1"), "choices=Attack");
    expect(&fight("flee after 2", &[TIE, TIE, TIE], "1,1,1,2"), "path=1 3; Stamina=8/10");
    let text = table_fight(4, "1 1", "2 3 0 3\nflee without a roll");
    let book = module(&[("1.lnk", "fight"), ("1.fgt", &text)]);
    expect(&play(&book, "", "2"), "path=1 3; Vigour=7/10");
}

#[test]
fn modifiers_add_up_and_the_last_damage_that_applies_counts() {
    expect(&fight("modifier -1", &[TIE], "1"), "Stamina=8/10");
    expect(&fight("modifier -1\nmodifier +2 if not item Lamp", &[TIE], "1"), "foes=2");
    expect(&fight("deal 3\ndeal 1\ndeal 4 if item Lamp", &[HIT], "1"), "foes=3");
    expect(&fight("take 3 if wielding !", &[MISS], "1"), "Stamina=7/10");
}

#[test]
fn only_a_needed_weapon_wounds_and_the_player_takes_it_in_hand() {
    let armed = |events| {
        let more = [("weapons.dat", "Axe +3\nSilver Knife\n"), ("1.evt", events)];
        play(&wolf("needs Silver Knife\ndeal 1 if wielding Silver Knife", &more), HIT, "1")
    };
    expect(&armed("find Axe"), "foes=4");
    expect(&armed("find Axe\nfind Silver Knife"), "foes=3");
}

#[test]
fn a_result_or_a_round_can_jump() {
    expect(&fight("on round 2: goto 4", &[TIE], "1"), "path=1");
    expect(&fight("on round 2: goto 4", &[TIE, TIE], "1,1"), "path=1 4");
    expect(&fight("on round 2: goto 4", &[HIT, HIT], "1,1"), "path=1 2");
    expect(&fight("on roll 2-3: goto 4", &[TIE, MISS], "1,1"), "path=1 4");
    expect(&fight("on enemy life 2: goto 4", &[HIT], "1"), "path=1 4");
}

#[test]
fn each_trigger_fires_at_its_moment() {
    let rules = "on every round: score + 1\non wound: score + 10\non hit: score + 100\n\
        on round 1: score + 1000\non win: gold + 1\non flee: gold - 1";
    expect(&fight(rules, &[MISS, HIT, TIE], "1,1,1,2"), "score=1113; gold=9");
    expect(&fight(rules, &[HIT, HIT], "1,1"), "score=1201; gold=11");
}

#[test]
fn wounds_carry_to_the_next_fight_with_the_same_foe() {
    let more = [("3.lnk", "always\n1\nReturn\n")];
    expect(&play(&wolf("", &more), HIT, "1,2,1"), "foes=4");
    expect(&play(&wolf("keeps wounds", &more), HIT, "1,2,1"), "foes=2");
    let again = [("2.lnk", "fight"), ("2.fgt", "WOLF\n4\n4 0 0 0\nskill 8\nkeeps wounds\n")];
    expect(&play(&wolf("keeps wounds", &again), &[HIT, HIT].join(","), "1,1"), "path=1 2 4");
}

#[test]
fn only_what_is_usable_at_any_time_is_offered_in_a_fight() {
    let rules = [("turnto.rules", "at will Eat: Stamina + 4\nany time Vanish: once: goto 4")];
    expect(&play(&wolf("", &rules), "", ""), "choices=Attack, Flee, Vanish");
    expect(&play(&wolf("", &rules), "", "3"), "path=1 4; foes=; choices=Eat");
}

#[test]
fn fighting_it_out_stops_at_the_next_scene() {
    let next = [("2.lnk", "fight"), ("2.fgt", "Bear\n9\n4 0 0 0\nskill 8\n")];
    let mut session = play(&wolf("modifier 20", &next), "", "");
    session.fight_to_the_end();
    expect(&session, "path=1 2; foes=9");
}
