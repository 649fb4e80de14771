//! The rules of printed books, entered through the forms alone.

use egui::Key;

use super::forms::small_book;
use super::support::Window;

const SKILLED: (&str, &str) =
    ("player.dat", "Skill 1d6+6 attack\nStamina 2d6+12 life\nLuck 1d6+6 luck\ngold 0\n");

#[test]
fn an_optional_pickup_stays_in_its_scene() {
    let mut window = small_book(&[]);
    window.fill("Link 1 target", "<st");
    window.click("Complete as <stay>");
    window.pick("Link 1 menu", "Only once");
    window.pick("Link 1 menu", "Add an effect");
    window.pick("Link 1 effect 1 kind", "Find");
    window.write("Oil Lamp");
    assert_eq!(window.text("1.lnk"), "once\n<stay>\nGo on\nthen find Oil Lamp\n");
}

#[test]
fn a_test_of_luck_costs_a_point_and_hurts_on_one_branch() {
    let mut window = small_book(&[SKILLED]);
    window.pick("Link 1 kind", "Test (a tie passes)");
    window.pick("Link 1 menu", "Add an effect");
    window.pick("Link 1 effect 1 outcome", "On failure");
    window.fill("Link 1 effect 1 amount", "1d6");
    assert_eq!(window.text("1.lnk"), "try Luck 2 costs 1\n2 2\nGo on\non failure: Stamina - 1d6\n");
}

#[test]
fn a_puzzle_needs_an_item() {
    let mut window = small_book(&[]);
    window.pick("Link 1 kind", "Puzzle");
    window.fill("Link 1 answer", "salt & ash");
    window.pick("Link 1 menu", "Add a condition");
    assert_eq!(window.text("1.lnk"), "item Brass Key & answer salt & ash\n2\nGo on\n");
}

#[test]
fn counters_standing_events_and_meals() {
    let mut window = small_book(&[SKILLED]);
    window.click("Rules and counters");
    window.pick("Add a rule", "A counter");
    window.write("Meals");
    window.fill("Rule 1 limit", "4");
    window.pick("Add a rule", "An event in every scene");
    window.pick("Add a rule", "Something used at will");
    window.write("Eat");
    window.pick("Rule 3 condition 1 kind", "If a number");
    window.pick("Rule 3 condition 1 number", "Meals");
    window.pick("Rule 3 kind", "Lower");
    window.pick("Rule 3 statistic", "Meals");
    window.pick("Rule 3 menu", "And also…");
    window.pick("Rule 3 and 1 kind", "Raise");
    window.fill("Rule 3 and 1 amount", "4");
    let rules = "counter Meals 0 max 4\nevery scene: if marked Poisoned: Stamina - 1\n\
        at will Eat: if Meals >= 1: Meals - 1; Stamina + 4\n";
    assert_eq!(window.text("turnto.rules"), rules);
}

#[test]
fn an_opposed_fight_with_further_rules() {
    let mut window = small_book(&[SKILLED, ("1.lnk", "")]);
    window.click("Make this a fight");
    window.write("Rats");
    window.fill("Enemy's skill", "5");
    window.fill("Enemy's life", "4");
    window.fill("Scene for winning", "2");
    window.pick("Add a foe or a special rule", "When something happens…");
    window.pick("Fight rule 2 kind", "Mark codeword");
    window.write("Nipped");
    window.pick("Add a foe or a special rule", "Another foe…");
    window.write("King Rat");
    window.pick("Add a foe or a special rule", "The foes attack together");
    let fight = "Rats\n4\n2\n0\n0\n0\nskill 5\non wound: mark Nipped\nfoe King Rat: skill 5, life 4\ntogether\n";
    assert_eq!(window.text("1.fgt"), fight);

    window.key(Key::F5);
    assert!(window.shows("King Rat: 4 of 4"));
    window.click("Fight it out");
    assert!(window.shows("You have won.") || window.shows("Your adventure ends here."));
}

#[test]
fn a_character_gets_statistics_of_its_own() {
    let mut window = small_book(&[]);
    window.click("Character");
    window.click("Use statistics of your own");
    window.fill("Statistic 3 name", "Nerve");
    window.pick("Statistic 3 purpose", "Life: at 0 the player dies");
    assert_eq!(
        window.text("player.dat"),
        "Vigour 2d6+20\nAgility 1d6+3 flight\nNerve 1d6+3 life\ngold 10\n"
    );
}

#[test]
fn a_picture_is_copied_in_and_shown_in_the_form_and_in_play() {
    let mut window = small_book(&[]);
    window.command("Add a picture");
    window.fill("The picture's file", concat!(env!("CARGO_MANIFEST_DIR"), "/icons/turnto.png"));
    window.key(Key::Enter);
    assert_eq!(window.text("1.evt"), "picture pictures/turnto.png\n");
    assert!(window.shows("Picture pictures/turnto.png"));
    window.key(Key::F5);
    assert!(window.shows("Playing 1") && window.shows("Picture pictures/turnto.png"));
}

#[test]
fn a_roll_from_0_to_9_has_ranges_and_a_modifier() {
    let mut window = small_book(&[]);
    window.pick("Link 1 kind", "Roll other dice");
    window.pick("Link 1 menu", "Add to the roll");
    window.pick("Link 1 modifier 1 menu", "Add a condition");
    window.click("Link 1 modifier 1 condition 1 add an alternative");
    window.pick("Link 1 modifier 1 condition 1 or 1 kind", "If been to scene");
    window.fill("Link 1 range 2 target", "3");
    window.pick("Link 1 range 1 end", "6");
    assert_eq!(
        window.text("1.lnk"),
        "roll 1d0-9: 0-6 7-10\n2 3\nGo on\nmodifier 1 if item Brass Key | visited 1\n"
    );
}

#[test]
fn a_price_list_has_a_row_for_each_price() {
    let mut window = small_book(&[]);
    window.click("Add a price");
    window.fill("Link 1 price", "4");
    window.click("Add a price");
    window.pick("Link 2 kind", "Sell");
    assert!(window.text("1.lnk").starts_with("buy Brass Key for 4\n"));
    assert!(window.text("1.lnk").contains("sell Brass Key for 1\n"));
}

#[test]
fn every_rule_that_the_menus_offer_can_be_added_and_read_back() {
    let mut window = small_book(&[SKILLED]);
    window.click("Rules and counters");
    for rule in [
        "A rule for every fight",
        "A modifier on every test",
        "What happens at a meal",
        "A choice at the start",
        "Another option in the last choice",
        "Something rolled or given at the start",
        "Several of one item",
        "A bonus while held",
        "A limit on gold",
        "A sort of items, with a limit",
    ] {
        window.pick("Add a rule", rule);
    }
    window.click("Rule 14 holds Oil Lamp");
    window.fill("Rule 7 label", "Stealth");
    window.click("Fight by combat ratio, on a table");
    window.fill("Result for 9 in column 2", "k/0");
    let rules = window.text("turnto.rules");
    assert!(
        rules.contains("option Stealth: mark Stealth\n")
            && rules.ends_with("sort Pack max 8: Oil Lamp\n"),
        "{rules}"
    );
    assert!(window.text("turnto.table").contains("9: 6/2 k/0 "));
    assert!(!window.codes().contains(&"syntax"));
}

#[test]
fn the_play_pane_makes_the_character_and_shows_the_pack_and_the_shop() {
    let mut window = Window::on_sample("the-winter-post");
    window.key(Key::F5);
    assert!(window.shows("Making the character") && window.shows("Skills: choose 2"));
    for choice in [
        "Climbing",
        "War Cry",
        "A fur hood",
        "Step out into the square",
        "Call at the chandler’s",
        "Buy Meal for 1 gold",
    ] {
        window.click(&format!("Choose: {choice}"));
    }
    assert!(
        window.shows("Skills: Climbing, War Cry")
            && window.shows("Pack 3/5: Meal ×2")
            && window.shows("For sale")
    );
}

#[test]
fn typing_after_a_pick_goes_to_the_field_that_the_pick_made() {
    let mut window = Window::on(&[
        ("1.evt", "if gold >= 1: die\n"),
        ("1.lnk", "always\n2\nOn\n"),
        ("2.par", ""),
    ]);
    window.pick("Event 1 kind", "Jump to");
    window.write("2");
    window.pick("Link 1 kind", "If been to scene");
    window.write("2");
    assert_eq!(
        [window.text("1.evt"), window.text("1.lnk")],
        ["if gold >= 1: goto 2\n", "visited 2\n2\nOn\n"]
    );
}

#[test]
fn the_cost_of_testing_luck_goes_with_it_and_a_rolls_ranges_stay_apart() {
    let links = "try Luck 2 costs 1\n1 1\nLeap\nroll 1d0-9: 0-4 5-9\n1 1\nPick\n";
    let mut window = Window::on(&[("player.dat", crate::support::OWN_PLAYER), ("1.lnk", links)]);
    window.pick("Link 1 statistic", "Skill");
    assert!(
        window.text("1.lnk").starts_with("try Skill 2\n") && window.shows("Link 2 range 2 target")
    );
}
