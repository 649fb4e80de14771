//! The extensions to links, events and the character, with set dice.

use crate::support::{OWN_PLAYER, expect, module, narration, play};

#[test]
fn a_module_names_its_own_statistics() {
    let player = "Skill d6+6 attack\nHit Points 2d6 + 12 life\ngold 3\nRope\n";
    let book = module(&[
        ("player.dat", player),
        ("1.lnk", "always\n2\nOn\n"),
        ("2.evt", "hit points - 17"),
    ]);
    expect(&play(&book, "1,2,3", ""), "Skill=7/7; Hit Points=17/17; gold=3; items=Rope");
    expect(&play(&book, "1,2,3", "1"), "outcome=dead");
}

#[test]
fn a_tie_passes_a_printed_test_which_can_cost_a_point() {
    let book = module(&[("player.dat", OWN_PLAYER), ("1.lnk", "try Luck 2 costs 1\n2 3\nDare\n")]);
    expect(&play(&book, "3,4", "1"), "path=1 2; Luck=6/7");
    expect(&play(&book, "4,4", "1"), "path=1 3; Luck=6/7");
}

#[test]
fn conditions_join_and_compare() {
    let links = "not item Rope & gold >= 10\n2\nA\nPsi < 5\n2\nB\nelse\n2\nC\nAgility > Psi & marked Ember\n2\nD\n\
        not marked Ash & score = 0\n2\nE\nitem Bell & Book & items <= 1\n2\nF\n";
    let events = "mark Ember\nmark Ash\nunmark Ash\nfind Bell & Book";
    let book = module(&[("1.lnk", links), ("1.evt", events), ("items.dat", "Bell & Book\n")]);
    expect(&play(&book, "", ""), "choices=A, C, D, E, F; marks=Ember");
}

#[test]
fn a_puzzle_needs_its_answer_and_can_need_an_item() {
    let book = |events| {
        module(&[("1.lnk", "item Map & answer Salt & Iron\n2\nSpeak\n"), ("1.evt", events)])
    };
    expect(&play(&book(""), "", ""), "outcome=stuck");
    expect(&play(&book("find Map"), "", "1=salt,1"), "path=1; choices=Speak");
    expect(&play(&book("find Map"), "", "1=SALT  & iron"), "path=1 2");
}

#[test]
fn a_pickup_stays_put_without_running_the_events_again() {
    let links = "once\n<stay>\nTake\nthen find Rope\nalways\n2\nLeave\n";
    let book = module(&[("1.lnk", links), ("1.evt", "gold + 1")]);
    expect(&play(&book, "", "1"), "path=1; items=Rope; gold=11; choices=Leave");
}

#[test]
fn a_counter_lets_the_player_choose_two() {
    let link = |item| format!("once & Picks > 0\n<stay>\n{item}\nthen find {item}; Picks - 1\n");
    let links = ["Rope", "Lamp", "Axe"].map(link).concat() + "always\n2\nLeave\n";
    let book = module(&[("1.lnk", &links), ("turnto.rules", "counter Picks 2")]);
    expect(&play(&book, "", "1,2"), "items=Rope, Axe; choices=Leave; Picks=0");
}

#[test]
fn purchases_stop_at_the_purse_and_the_carrying_limit() {
    let links = "gold >= 4\n<stay>\nBuy\nthen gold - 4; Arrows + 2\nitems < 1\n<stay>\nTake\nthen find Axe\n";
    let book = module(&[("1.lnk", links), ("turnto.rules", "counter Arrows 0 max 3")]);
    expect(&play(&book, "", "1,1"), "gold=2; Arrows=3; choices=Take");
    expect(&play(&book, "", "2"), "choices=Buy");
}

#[test]
fn effects_belong_to_their_outcomes() {
    let links = "try Psi 1\n2 2\nA\non failure: Vigour - 1d6\non success: gold + 1\nthen score + 1\n\
        test Psi 1\n2 2\nB\non failure: Vigour - 1\n\
        roll 2\n<die> 2 2 2 2 2 2 2 2 2 <win>\nC\non 3-5: gold = 0\n";
    let book = module(&[("1.lnk", links)]);
    expect(&play(&book, "6,4", "1"), "Vigour=6/10; gold=10; score=1");
    expect(&play(&book, "5", "1"), "Vigour=10/10; gold=11; score=1");
    expect(&play(&book, "5", "2"), "Vigour=9/10");
    expect(&play(&book, "1,1", "3"), "outcome=dead");
    expect(&play(&book, "2,3", "3"), "gold=0; path=1 2");
    expect(&play(&book, "6,6", "3"), "outcome=won; gold=10");
}

#[test]
fn events_can_be_conditional_or_happen_once() {
    let events = "once: gold + 1\nif gold > 10: score + 1\nonce if score = 2: lose all; mark Robbed\nif score = 3: goto 2\nfind Rope";
    let book = module(&[("1.evt", events), ("1.lnk", "always\n1\nAgain\n")]);
    expect(&play(&book, "", "1"), "gold=11; score=2; marks=Robbed");
    expect(&play(&book, "", "1,1"), "path=1 1 1 2; score=3");
}

#[test]
fn lose_all_empties_the_pack_unless_an_item_is_called_all() {
    let events = ("1.evt", "find Rope\nmark Ember\nlose all");
    expect(&play(&module(&[events]), "", ""), "items=; marks=Ember; gold=10");
    expect(&play(&module(&[events, ("items.dat", "All\n")]), "", ""), "items=Rope");
}

#[test]
fn poison_drains_on_entering_each_later_scene() {
    let rules = "every scene: if marked Poison: Vigour - 4";
    let book = module(&[
        ("turnto.rules", rules),
        ("1.evt", "mark Poison\ngold + 1"),
        ("1.lnk", "always\n1\nOn\n"),
    ]);
    expect(&play(&book, "", "1"), "Vigour=6/10");
    expect(&play(&book, "", "1,1,1"), "outcome=dead; gold=13");
}

#[test]
fn events_that_jump_for_ever_leave_the_player_stuck() {
    expect(&play(&module(&[("turnto.rules", "every scene: goto 2")]), "", ""), "outcome=stuck");
}

#[test]
fn a_potion_is_offered_while_it_lasts() {
    let rules = "at will Drink: if item Potion: lose Potion; restore Vigour";
    let book = module(&[
        ("turnto.rules", rules),
        ("1.evt", "find Potion\nVigour - 6"),
        ("1.lnk", "always\n2\nOn\n"),
    ]);
    expect(&play(&book, "", ""), "choices=On, Drink");
    expect(&play(&book, "", "2"), "choices=On; Vigour=10/10; path=1");
}

#[test]
fn the_player_comes_back_to_noted_scenes_latest_first() {
    let book = module(&[
        ("1.evt", "gold + 1"),
        ("1.lnk", "always\n2\nRead\nthen note here\nalways\n<back>\nBack\n"),
        ("2.lnk", "always\n<back>\nBack\nalways\n3\nDeeper\nthen note here\n"),
        ("3.evt", "goto <back>"),
    ]);
    expect(&play(&book, "", "1,2,1"), "path=1 2 3 2 1; gold=11; choices=Read");
}

#[test]
fn a_reference_is_offered_once_it_is_learned() {
    let book = module(&[
        ("1.lnk", "always\n<Door>\nEnter\nelse\n2\nAsk\n"),
        ("2.evt", "learn door = 4"),
        ("2.lnk", "always\n1\nReturn\n"),
    ]);
    expect(&play(&book, "", ""), "choices=Ask");
    expect(&play(&book, "", "1,1,1"), "path=1 2 1 4");
}

#[test]
fn a_picture_is_shown_with_its_scene() {
    let book = module(&[("1.evt", "picture pictures/Old Gate.png")]);
    assert!(narration(&play(&book, "", "")).ends_with("One\npictures/Old Gate.png\n"));
    assert_eq!(book.book().unwrap().scene("1").unwrap().picture(), Some("pictures/Old Gate.png"));
}
