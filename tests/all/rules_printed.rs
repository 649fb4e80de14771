//! The rules of the three great families of printed book, with set dice.

use turnto::gamebook::refactor::{Numbering, Sort, Thing, rename_thing, renumber};
use turnto::workspace::Workspace;

use crate::support::{Texts, edit, expect, fix, module, narration, play, problems};

const PLAYER: &str = "Skill 10 attack\nLife 20 life\nLuck 7 luck\ngold 5\n";
/// Against an equal, a 1 costs the foe 2 and the player 3, and a 2 costs the foe 4.
const TABLE: &str = "roll 1d2: -1 0 1\n1: 0/k 2/3 5/1\n2: 1/4 4/0 k/0\n";

/// A book with these rules, whose first scene has these events and leads on to 2.
fn book(rules: &str, events: &str, more: Texts) -> Workspace {
    let own = [
        ("player.dat", PLAYER),
        ("items.dat", "Rope\nLamp\nMeal\nHelmet"),
        ("turnto.rules", rules),
        ("1.evt", events),
        ("1.lnk", "always\n2\nOn"),
    ];
    module(&[&own, more].concat())
}

fn links(rules: &str, events: &str, links: &str) -> Workspace {
    book(rules, events, &[("1.lnk", links)])
}

/// A fight on the table against a Wolf of life 9 and the player's own Skill.
fn wolf(rules: &str, events: &str, own: &str) -> Workspace {
    let fight = format!("Wolf\n9\n2 3 0 0\nskill 10\n{own}");
    book(rules, events, &[("1.lnk", "fight"), ("1.fgt", &fight), ("turnto.table", TABLE)])
}

#[test]
fn dice_have_any_size_and_a_digit_can_be_zero() {
    expect(
        &play(&book("", "gold + 2d20+1\nLife - 1d0-9", &[]), "20,13,0", ""),
        "gold=39; Life=20/20",
    );
    let digits = book("", "", &[("player.dat", "Life 1d0-9+20 life\ngold 0")]);
    expect(&play(&digits, "9", ""), "Life=29/29");
    assert_eq!(
        problems(&book("", "gold + 1d1\ngold + 1d101", &[]))[..2],
        ["syntax 1.evt:1", "syntax 1.evt:2"]
    );
}

#[test]
fn a_roll_has_ranges_and_modifiers() {
    let roll = "roll 1d0-9: 0-3 4-9 10-11\n2 3 4\nJump\nmodifier 2 if item Rope\nmodifier -5 if item Lamp\non 3-4: gold + 1";
    for (events, die, facts) in [
        ("", "3", "path=1 2; gold=6"),
        ("", "9", "path=1 3; gold=5"),
        ("find Rope", "2", "path=1 3; gold=6"),
        ("find Rope", "8", "path=1 4; gold=5"),
        ("find Lamp", "0", "path=1 2; gold=5"),
    ] {
        expect(&play(&links("", events, roll), die, "1"), facts);
    }
    assert!(
        problems(&links("", "", "roll 1d0-9: 0-3 5-9\n2 3\nJump"))
            .contains(&"syntax 1.lnk:1".into())
    );
}

#[test]
fn a_test_takes_its_own_modifiers_and_the_books() {
    let rules = "every test Luck: modifier 1 if marked Cursed\nevery test Skill: modifier 9";
    let test = "try Luck 1d10\n2 3\nTry\nmodifier 2";
    expect(&play(&links(rules, "", test), "5", "1"), "path=1 2");
    let cursed = play(&links(rules, "mark Cursed", test), "5", "1");
    expect(&cursed, "path=1 3");
    assert!(narration(&cursed).starts_with("8 (with +3) against Luck 7: failure."));
}

#[test]
fn an_event_rolls_once_and_calculates() {
    let events =
        "roll = 1d6\nif roll <= 3: Life - 4\nif roll >= 4: Life - 6\nroll * 3\ngold + roll";
    expect(&play(&book("", events, &[]), "4", ""), "Life=14/20; gold=17");
    let half = "Life - 7\nroll = base Life\nroll - Life\nroll / 2\nLife + roll";
    expect(&play(&book("", half, &[]), "", ""), "Life=16/20");
}

#[test]
fn a_round_is_looked_up_by_the_ratio_and_one_roll() {
    let even = wolf("", "", "");
    expect(
        &play(&even, "1,2", "1,1"),
        "foes=3; Life=17/20; choices=Attack, Flee; prompt=Combat ratio +0: your 10 against 10",
    );
    expect(&play(&wolf("", "Skill - 5", ""), "1", "1"), "outcome=dead");
    let kill = play(&wolf("", "", "modifier 8"), "2", "1");
    assert!(narration(&kill).contains("You kill Wolf outright."));
    expect(&play(&wolf("", "", "flee takes a round"), "1", "2"), "path=1 3; Life=17/20");
}

#[test]
fn a_foe_can_be_immune_to_a_lasting_bonus() {
    let rules = "every fight: modifier 1 if marked Blast";
    expect(&play(&wolf(rules, "mark Blast", ""), "1", "1"), "foes=4");
    expect(&play(&wolf(rules, "mark Blast", "immune to marked blast"), "1", "1"), "foes=7");
}

#[test]
fn damage_is_replaced_then_added_to_then_multiplied() {
    let own = "deal times 2\ndeal extra 1\ntake times 0 if round <= 1\ntake extra -1";
    expect(&play(&wolf("", "", own), "1", "1"), "foes=3; Life=20/20");
    expect(&play(&wolf("", "", own), "1,1", "1,1"), "path=1 2; Life=18/20");
}

#[test]
fn a_fight_offers_a_choice_before_its_first_round() {
    let shoot = wolf("", "", "choice Shoot: once if round = 1: foe - 1d10\non win: gold + 1");
    expect(&play(&shoot, "4", "3"), "foes=5; choices=Attack, Flee");
    expect(&play(&shoot, "2", "1"), "choices=Attack, Flee");
    expect(&play(&shoot, "10", "3"), "path=1 2; gold=6");
}

#[test]
fn a_win_depends_on_the_rounds_and_the_wounds() {
    let quick = wolf("", "", "on win: if round <= 3: goto 4");
    expect(&play(&quick, "2,2,1", "1,1,1"), "path=1 4");
    expect(&play(&quick, "1,1,2,2", "1,1,1,1"), "path=1 2");
    let clean = wolf("", "", "on win: if wounds = 0: goto 4\non wound: if wounds >= 2: goto 3");
    expect(&play(&clean, "2,2,2", "1,1,1"), "path=1 4");
    expect(&play(&clean, "1,2,2", "1,1,1"), "path=1 2");
    expect(&play(&clean, "1,1", "1,1"), "path=1 3");
}

#[test]
fn a_blow_deepened_by_luck_belongs_to_its_round() {
    let fight = "Wolf\n4\n2 0 0 0\nskill 10\non win: if round = 1: goto 4";
    let opposed = book("", "", &[("1.lnk", "fight"), ("1.fgt", fight)]);
    expect(&play(&opposed, "6,6,1,1,1,1", "1,2"), "path=1 4");
}

#[test]
fn the_character_is_made_before_the_first_scene() {
    let rules = "choose 2 skills\noption A: mark A\noption B: mark B\noption C: mark C\n\
        at start: if marked C: gold + 1d6\nchoose 1\noption A rope: find Rope\noption A lamp: find Lamp";
    let made = book(rules, "if marked C & item Lamp: score + 1", &[]);
    expect(&play(&made, "", ""), "path=; prompt=Skills: choose 2; choices=A, B, C");
    expect(&play(&made, "", "3"), "prompt=Skills: choose 1; choices=A, B");
    expect(
        &play(&made, "4", "3,1,2"),
        "path=1; gold=9; marks=A, C; items=Lamp; score=1; choices=On",
    );
}

#[test]
fn there_can_be_several_of_an_item() {
    let events = "find Meal\nfind Meal\nMeal + 3\nlose Meal\nif Meal >= 4 & items = 4: gold + 1";
    expect(&play(&book("many Meal", events, &[]), "", ""), "items=Meal; counts=4 Meal; gold=6");
    expect(
        &play(&book("many Meal", "Meal + 2\nlose all\nif not item Meal: win", &[]), "", ""),
        "counts=; outcome=won",
    );
}

#[test]
fn a_full_sort_asks_what_to_leave() {
    let rules = "many Meal\nsort Pack max 2: Rope; Lamp; Meal";
    let full = book(rules, "find Rope; find Helmet; Meal + 3", &[]);
    expect(
        &play(&full, "", ""),
        "prompt=Pack: choose 2 to leave behind; choices=Leave Rope, Leave Meal",
    );
    expect(&play(&full, "", "1,1"), "items=Meal, Helmet; counts=2 Meal; choices=On");
    expect(&play(&book(rules, "find Rope; base Pack = 0", &[]), "", ""), "choices=Leave Rope");
}

#[test]
fn the_player_picks_what_is_lost_unless_it_all_goes() {
    let lose = |event: &str| {
        book("sort Pack: Rope; Lamp", &format!("find Rope; find Lamp; find Helmet\n{event}"), &[])
    };
    expect(&play(&lose("Pack - 1"), "", "2"), "items=Rope, Helmet; choices=On");
    expect(&play(&lose("Pack - 1; Pack - 1"), "", ""), "items=Helmet; choices=On");
    expect(&play(&lose("Pack = 0"), "", ""), "items=Helmet");
    expect(&play(&lose("items - 1"), "", "3"), "items=Rope, Lamp; choices=On");
}

#[test]
fn a_bonus_lasts_while_its_thing_is_held() {
    let helmet =
        |events| book("while item Helmet: Life + 2\nwhile marked Curse: Skill - 1", events, &[]);
    expect(
        &play(&helmet("Life - 5; find Helmet; find Helmet; mark Curse"), "", ""),
        "Life=17/22; Skill=9/9",
    );
    expect(
        &play(&helmet("find Helmet; Life - 20; lose all"), "", ""),
        "Life=1/20; outcome=playing",
    );
}

#[test]
fn a_shop_buys_and_sells_by_its_list() {
    let shop = links(
        "many Meal\ngold max 6",
        "find Lamp",
        "buy Rope for 4\nbuy Meal for 1\nsell Lamp for 9\nalways\n2\nLeave",
    );
    expect(
        &play(&shop, "", "1"),
        "gold=1; choices=Buy Meal for 1 gold, Sell Lamp for 9 gold, Leave",
    );
    expect(&play(&shop, "", "2,2,2"), "gold=6; counts=2 Meal; items=Meal");
}

#[test]
fn a_routine_runs_its_first_line_that_applies() {
    let rules = "routine Eat: if marked Hunting: nothing\nroutine Eat: if item Meal: lose Meal\nroutine Eat: Life - 3";
    expect(
        &play(&book(rules, "mark Hunting; find Meal; do eat", &[]), "", ""),
        "items=Meal; Life=20/20",
    );
    expect(&play(&book(rules, "find Meal; do Eat; do Eat", &[]), "", ""), "items=; Life=17/20");
    assert!(problems(&book(rules, "do Eta", &[])).contains(&"syntax 1.evt:1".into()));
}

#[test]
fn either_condition_will_do() {
    let either = "item Rope | item Lamp & gold > 4\n2\nOn";
    expect(&play(&links("", "find Lamp", either), "", ""), "choices=On");
    expect(&play(&links("", "find Rope; gold = 0", either), "", ""), "choices=");
}

#[test]
fn a_visit_to_the_same_scene_means_an_earlier_one() {
    let more =
        [("1.lnk", "not visited 2\n2\nOut\nvisited 1\n3\nAgain"), ("2.lnk", "visited 1\n1\nBack")];
    let round = book("", "if visited 1: gold + 1", &more);
    expect(&play(&round, "", ""), "gold=5; choices=Out");
    expect(&play(&round, "", "1,1"), "gold=6; choices=Again");
}

#[test]
fn an_offset_leads_on_from_wherever_it_is_followed() {
    let more = [
        ("2.par", "A cold draught."),
        ("2.lnk", "always\n3\nOn"),
        ("3.evt", "win"),
        ("4.evt", "win"),
    ];
    let mut secret = book("", "learn Door + 2 at a cold draught", &more);
    assert!(problems(&secret).contains(&"unused-offset 2.par".into()));
    fix(&mut secret, "Add the link");
    expect(&play(&secret, "", "1,2"), "path=1 2 4");
    assert!(!problems(&secret).iter().any(|own| own.starts_with("un")), "{:?}", problems(&secret));
    let shuffled = Numbering { shuffle: Some(1), keep: Vec::new() };
    let plan = renumber(secret.book().unwrap(), secret.files(), &shuffled).unwrap();
    assert_eq!(plan.cautions, ["Kept, as reached by a sum: 2 and 4."]);
    assert!(
        problems(&book("", "learn Door + 2 at nowhere", &[]))
            .contains(&"unused-offset 1.evt:1".into())
    );
}

#[test]
fn a_counter_can_hold_the_next_scenes_number() {
    let code = |events| links("counter Code 0", events, "always\n<#Code>\nTry it");
    expect(&play(&code("Code + 1; Code + 3"), "", "1"), "path=1 4");
    expect(&play(&code("Code + 9"), "", ""), "choices=");
    assert!(!problems(&code("Code + 1; Code + 3")).contains(&"unreachable 4.par".into()));
}

#[test]
fn a_scene_can_be_numbered_zero() {
    let more = [
        ("0.par", "Nought"),
        ("1.lnk", "fight"),
        ("1.fgt", "Wolf\n9\n0 <0> 0 0\nskill 10"),
        ("turnto.table", TABLE),
    ];
    expect(&play(&book("", "", &more), "", "2"), "path=1 0");
    expect(&play(&book("", "Skill - 5", &more), "1", "1"), "path=1; outcome=dead");
}

#[test]
fn a_name_of_the_books_own_comes_before_the_engines() {
    let own = book(
        "counter Round 5\ncounter Foe 2",
        "Foe - 1\nif Round = 5: mark A|B\nif marked A|B: win",
        &[],
    );
    expect(&play(&own, "", ""), "Foe=1; outcome=won");
    let described = links("", "", "always\n2\nBuy the lamp for 4\nalways\n3\nmodifier 2");
    expect(&play(&described, "", ""), "choices=Buy the lamp for 4, modifier 2");
}

#[test]
fn rules_that_do_not_fit_together_are_reported() {
    for (rules, events, place) in [
        ("option A: mark A", "", "turnto.rules:1"),
        ("choose 2\noption A: mark A", "", "turnto.rules:1"),
        ("sort Pack: Rope", "Pack + 1", "1.evt:1"),
        ("sort Pack: Rope", "base Pack = 1", "1.evt:1"),
        ("", "round + 1", "1.evt:1"),
        ("", "goto <#Life>", "1.evt:1"),
        ("routine Eat: goto 2", "", "turnto.rules:1"),
        ("every fight: skill 4", "", "turnto.rules:1"),
        ("while item Rope: gold + 1", "", "turnto.rules:1"),
    ] {
        let found = problems(&book(rules, events, &[]));
        assert!(found.contains(&format!("syntax {place}")), "{rules} {events}: {found:?}");
    }
    let short = book("", "", &[("turnto.table", "roll 1d2: 0 1\n1: 1/1 2/2\n2: 1/1")]);
    assert!(problems(&short).contains(&"syntax turnto.table:3".into()));
}

#[test]
fn renaming_follows_a_name_through_every_rule() {
    let rules = "many Meal\nsort Pack max 2: Rope; Meal\nwhile item Meal: Life + 1\nroutine Eat: if Meal >= 1 | visited 3: Meal - 1\n";
    let mut own = links(rules, "Meal + 2; do Eat; Pack - 1\n", "sell Meal for 1\nalways\n3\nOn\n");
    for (sort, old, new) in [
        (Sort::Item, "Meal", "Pie"),
        (Sort::Routine, "Eat", "Dine"),
        (Sort::Quantity, "Pack", "Bag"),
        (Sort::Scene, "3", "9"),
    ] {
        let plan =
            rename_thing(own.book().unwrap(), own.files(), &Thing::new(sort, old), new).unwrap();
        let edits = plan.edits(own.files(), |_| false);
        edit(&mut own, edits);
    }
    let texts = ["turnto.rules", "1.evt", "1.lnk"].map(|file| own.files().text(file)).concat();
    assert_eq!(
        texts,
        "many Pie\nsort Bag max 2: Rope; Pie\nwhile item Pie: Life + 1\nroutine Dine: if Pie >= 1 | visited 9: Pie - 1\n\
         Pie + 2; do Dine; Bag - 1\nsell Pie for 1\nalways\n9\nOn\n"
    );
}
