//! The classic rules of play, with set dice, and above all those that are Turnto's choice.

use crate::support::{expect, module, narration, play, table_fight};

#[track_caller]
fn after_events(events: &str, facts: &str) {
    expect(&play(&module(&[("1.evt", events)]), "", ""), facts);
}

#[test]
fn a_character_is_rolled_in_order() {
    let book = module(&[("player.dat", "20 2\n3 1\n4 1\n7\nRope\n")]);
    let facts = "Vigour=23/23; Agility=6/6; Psi=8/8; gold=7; score=0; items=Rope";
    expect(&play(&book, "1,2,3,4", ""), facts);
}

#[test]
fn statistics_keep_to_their_limits() {
    after_events("Vigour-3\nVIGOUR + 9", "Vigour=10/10");
    after_events("Psi = 9\nPsi + 1", "Psi=9/5");
    after_events("Psi = 9\nrestore Psi", "Psi=5/5");
    after_events("Psi - 9\ngold - 99\nscore - 3", "Psi=0/5; gold=0; score=-3");
    after_events("base Psi + 2\nbase Agility = 4", "Psi=5/7; Agility=4/4");
}

#[test]
fn an_ending_stops_the_events() {
    after_events("Vigour - 10\nVigour + 5\nwin", "outcome=dead; Vigour=0/10");
    after_events("base Vigour = 0\nwin", "outcome=dead");
    after_events("die\ngold + 1", "outcome=dead; Vigour=0/10; gold=10");
    after_events("win\ndie", "outcome=won");
}

#[test]
fn the_inventory_is_a_set() {
    after_events("find Rope\nfind ROPE\nlose Lamp", "items=Rope");
    after_events("find Rope\nfind Rope\nlose rope", "items=");
}

#[test]
fn else_is_the_opposite_of_the_link_before_it() {
    let links = "else\n2\nA\nalways\n2\nB\nelse\n2\nC\nitem Rope\n2\nD\nelse\n2\nE\nelse\n2\nF\n";
    expect(&play(&module(&[("1.lnk", links)]), "", ""), "choices=B, E");
    expect(&play(&module(&[("1.lnk", links), ("1.evt", "find Rope")]), "", ""), "choices=B, D, F");
}

#[test]
fn a_tie_fails_a_test_and_a_die_picks_a_roll() {
    let book = module(&[("1.lnk", "test Agility 2\n2 3\nLeap\nroll\n2 2 2 2 4 3\nGuess\n")]);
    expect(&play(&book, "3,4", "1"), "path=1 2");
    expect(&play(&book, "3,3", "1"), "path=1 3");
    expect(&play(&book, "5", "2"), "path=1 4");
    assert!(play(&book, "", "").frame().choices[0].detail.ends_with("42%"));
}

#[test]
fn a_game_can_stick_or_meet_a_missing_scene() {
    let book = module(&[("1.lnk", "always\n2\nOn\nalways\n190\nOff\n")]);
    expect(&play(&book, "", "1"), "outcome=stuck");
    let mut session = play(&book, "", "2");
    expect(&session, "outcome=missing; path=1 190");
    assert_eq!(narration(&session), "Paragraph 190 was eaten by a Grue\n");
    session.step_back();
    expect(&session, "outcome=playing; path=1");
}

#[test]
fn the_best_weapon_counts_and_none_costs_two() {
    // The enemy loses as much as the roll.
    let rows: String = (2..=12).map(|roll| format!("0 {roll}\n")).collect();
    let fight = format!("Wolf\n20\n{rows}2 0 0 0\n");
    for (weapons, events, dice, left) in [
        ("Axe +1\n", "", "3,4", "foes=15"),
        ("! -3\n", "", "3,4", "foes=16"),
        ("Axe +1\n", "", "1,2", "foes=18"),
        ("Axe 1\nBow\n3\n", "find Axe\nfind Bow", "3,4", "foes=10"),
        ("Axe 1\nBow\n3\n", "find Bow", "6,5", "foes=8"),
        ("Twig -3\n! 0\n", "find Twig", "3,4", "foes=16"),
        ("Sword +1\n0\n", "find Sword +1", "3,4", "foes=13"),
    ] {
        let book = module(&[
            ("1.lnk", "fight"),
            ("1.fgt", &fight),
            ("weapons.dat", weapons),
            ("1.evt", events),
        ]);
        expect(&play(&book, dice, "1"), left);
    }
}

#[test]
fn the_best_armour_softens_hits_and_flight_but_not_events() {
    let fight = table_fight(9, "3 0", "2 3 0 1");
    for file in ["armour.dat", "armor.dat"] {
        let book = module(&[
            ("1.lnk", "fight"),
            ("1.fgt", &fight),
            (file, "Cap 1\nMail 2\n"),
            ("1.evt", "find Cap\nfind Mail\nVigour - 2"),
        ]);
        expect(&play(&book, "1,1,6,6", "1,2"), "Vigour=7/10; path=1 3");
    }
}

#[test]
fn falling_together_is_losing() {
    let after = |exits| {
        let fight = table_fight(4, "10 4", exits);
        play(&module(&[("1.lnk", "fight"), ("1.fgt", &fight)]), "1,1", "1")
    };
    expect(&after("2 0 0 0"), "outcome=dead; path=1");
    expect(&after("2 0 3 0"), "path=1 3; Vigour=1/10");
    assert!(!narration(&after("2 0 <die> 0")).contains("alive"));
}

#[test]
fn fleeing_hurts_on_a_total_above_agility() {
    let book = |exits| module(&[("1.lnk", "fight"), ("1.fgt", &table_fight(4, "1 1", exits))]);
    expect(&play(&book("2 0 0 3"), "", ""), "choices=Attack");
    expect(&play(&book("2 3 0 3"), "3,4", "2"), "path=1 3; Vigour=10/10");
    expect(&play(&book("2 3 0 3"), "4,4", "2"), "path=1 3; Vigour=7/10");
    expect(&play(&book("2 3 4 10"), "4,4", "2"), "path=1 4; Vigour=1/10");
    expect(&play(&book("2 3 0 10"), "4,4", "2"), "outcome=dead");
}

#[test]
fn a_fight_replaces_every_link() {
    let fight = table_fight(4, "1 1", "2 0 0 0");
    let book = module(&[("1.lnk", "always\n3\nSneak\nfight\nalways\n4\nRun\n"), ("1.fgt", &fight)]);
    expect(&play(&book, "", ""), "choices=Attack");
}

#[test]
fn names_ignore_letter_case_but_not_leading_zeros() {
    let book = module(&[
        ("turnto.toml", "start = \"GATE\""),
        ("Gate.PAR", ""),
        ("gate.Lnk", "ALWAYS\n007\nOn\n"),
        ("7.par", ""),
    ]);
    expect(&play(&book, "", "1"), "outcome=missing; path=Gate 007");
}

#[test]
fn play_goes_on_around_broken_lines() {
    let links = "alwyas\n2\nA\nitem Rope\n3\nB\nthen dance\nelse\n4\nC\ntest Wit 2\n2 3\nD\n";
    let book = module(&[("1.evt", "dance\nWit + 1\nfind Rope\n"), ("1.lnk", links)]);
    expect(&play(&book, "", ""), "choices=B");
}
