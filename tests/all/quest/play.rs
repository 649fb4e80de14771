//! The rules of play, the preset and the sample.

use turnto::games::quest::engine::Careful;
use turnto::play::playtest::Control;
use turnto::play::{Dice, Luck, Outcome, Session};
use turnto::workspace::SAMPLES;

use super::*;
use crate::support::{edit, expect, narration};

/// Every blow lands, and the player's do 1.
const SURE: &str = "Turnto rule: strength = 1\nTurnto rule: torso chance = 100\n\
    Turnto rule: limb chance = 100\nTurnto rule: head chance = 100\n\
    Turnto rule: monster chance = 100\nMode:";

fn begin(text: &str) -> Session {
    let workspace = open(&text.replace("Mode:", SURE));
    Session::new(&workspace.model().rules(), None, Dice::seeded(3))
}

fn offered(game: &Session, label: &str) -> Option<usize> {
    game.frame()
        .choices
        .iter()
        .position(|choice| choice.label.to_lowercase().contains(&label.to_lowercase()))
}

/// Makes the choices with these words in their labels, and gives all that was told.
#[track_caller]
fn act(game: &mut Session, labels: &str) -> String {
    let mut told = String::new();
    for label in labels.split(' ') {
        let choice = offered(game, &label.replace('_', " "));
        game.choose(
            choice.unwrap_or_else(|| panic!("no {label} in {:?}", game.frame().choices)).into(),
        )
        .unwrap();
        told += &narration(game);
    }
    told
}

fn object(numbers: &str) -> String {
    format!("1ITEM\n2\n2\nThing\n{}\n0\nkind\n", numbers.replace(' ', "\n"))
}

fn wounds(game: &Session) -> i32 {
    game.frame().sheet.statistics.iter().map(|part| part.base - part.current).sum()
}

#[test]
fn a_walk_reads_rooms_throws_switches_and_takes_the_target() {
    let gem = GEM.replace("1ITEM\n3", "1ITEM\n6");
    let text = aimed(&map("#######/#a* 0 #/#######", ["", &gem, HALL]), "gem");
    let mut game = begin(&text.replace("Outcome:\n", "Outcome:\n|10Well done.\n"));
    assert_eq!(act(&mut game, "east"), "Hall\nLong.\nCold.\nWays out: west.\n");
    assert_eq!(offered(&game, "east"), None);
    assert_eq!(game.withheld()[0].reason, "switch a opens door 0");
    assert!(act(&mut game, "west west Throw east east east east Take").ends_with("Well done.\n"));
    expect(&game, "outcome=won; score=50; items=Gem; path=1-Hall 2-Area");
}

#[test]
fn the_head_or_the_torso_kills_and_the_last_kill_wins() {
    for (part, blows) in [("head", 5), ("torso", 10)] {
        let mut game = begin(&map("####/#*A#/####", [RAT, "", ""]));
        let told = act(&mut game, &vec![part; blows].join(" "));
        assert!(told.contains("Rat: Hello") && told.contains("Rat: Bye"), "{told}");
        // It spends a turn on noticing the player, and has none after the last blow.
        assert_eq!(told.matches("hits your").count(), (blows - 2) / 2);
        expect(&game, "outcome=won; gold=3; score=7");
    }
}

#[test]
fn a_monster_gives_chase_until_it_has_lost_both_legs() {
    let mut game = begin(&map("######/#  *A#/######", [RAT, "", ""]));
    act(&mut game, "right_leg right_leg west");
    assert!(!game.frame().foes.is_empty());
    act(&mut game, "left_leg left_leg west Wait Wait");
    assert!(game.frame().foes.is_empty());
}

#[test]
fn lost_arms_weaken_a_monster() {
    let text = map("####/#*A#/####", [&RAT.replace("5\n2\n4\n", "5\n5\n20\n"), "", ""]);
    let [mut armed, mut armless] = [begin(&text), begin(&text)];
    act(&mut armed, "torso Wait Wait Wait Wait Wait");
    act(&mut armless, "right_arm right_arm left_arm left_arm Wait Wait");
    assert!(wounds(&armed) >= 10 && (3..=6).contains(&wounds(&armless)));
}

#[test]
fn weapons_wear_out_and_charges_run_out() {
    let with = |numbers| begin(&map("####/#*A#/####", [RAT, &object(numbers), ""]));
    let mut sword = with("2 0 0 2 2 0 0");
    act(&mut sword, "Take torso");
    expect(&sword, "Strength=3; items=Thing (1)");
    assert!(act(&mut sword, "torso").contains("Thing breaks."));
    expect(&sword, "Strength=1; items=");

    let mut wand = with("4 0 0 0 0 2 2");
    act(&mut wand, "Take Attack_with Attack_with");
    expect(&wand, "Strength=1; foes=2, 5; items=");

    let mut armour = with("0 9 0 0 0 0 0");
    act(&mut armour, "Take Wait Wait Wait Wait");
    assert_eq!(wounds(&armour), 2);

    let mut potion = with("0 0 9 0 0 0 0");
    act(&mut potion, "Take Wait Wait Use");
    assert_eq!((wounds(&potion), offered(&potion, "Use")), (0, None));
}

#[test]
fn a_game_can_be_lost_or_have_nowhere_to_start() {
    let mut game = begin(&map("####/#*A#/####", [&RAT.replace("2\n4\n7", "1\n999\n7"), "", ""]));
    act(&mut game, "torso");
    while game.frame().outcome == Outcome::Playing {
        act(&mut game, "Wait");
    }
    expect(&game, "outcome=dead");
    expect(&begin(BLANK), "outcome=stuck");
}

#[test]
fn a_game_from_a_later_area_has_the_doors_to_it_open() {
    let workspace = open(&map("########/#*a0 1b#/########", [""; 3]));
    let game = Session::new(&workspace.model().rules(), Some("2-area"), Dice::seeded(1));
    expect(&game, "path=2-Area; choices=Go west, Finish the quest");
}

fn wins(workspace: &Workspace, games: u64) -> usize {
    let player = Careful(workspace.model_as::<Quest>().unwrap().dungeon());
    let outcomes = (0..games).map(|seed| player.play(Luck::seeded(seed), |_, _| ()));
    outcomes.filter(|&outcome| outcome == Outcome::Won).count()
}

#[test]
fn the_sample_is_sound_and_a_careful_player_mostly_wins_it() {
    let sample = SAMPLES.iter().find(|sample| sample.folder == "five-to-midnight").unwrap();
    let workspace = Workspace::from_files(Path::new("sample"), &KIND, sample.files());
    assert_eq!((workspace.title(), codes(&workspace)), (sample.title.into(), vec![]));
    assert_eq!(workspace.model().outline().existing(), 6);
    let wins = wins(&workspace, 30);
    assert!((18..=30).contains(&wins), "{wins}");
}

#[test]
fn the_preset_is_sound_and_can_be_won() {
    let mut workspace = Workspace::from_files(Path::new("new"), &KIND, Files::default());
    edit(&mut workspace, (KIND.presets[0].files)("Café Ω Ж"));
    assert_eq!((workspace.title(), codes(&workspace)), ("Café Ω ?".into(), vec![]));
    assert_eq!(wins(&workspace, 5), 5);
}

#[test]
fn the_chart_names_the_area_that_kills() {
    let ogre = RAT.replace("10\n", "900\n").replace("5\n2\n4\n", "900\n1\n90\n");
    let workspace = open(&map("##########/#*a0    A#/##########", [&ogre, "", ""]));
    let chart = workspace.model().balance().unwrap().measure(&Control::default());
    assert_eq!(chart.findings, ["100 of the 100 players who enter Area 2 die there."]);
}

#[test]
fn gold_buys_healing_and_mending_at_the_start() {
    let mut game =
        begin(&map("##########/#*      A#/##########", [RAT, &object("1 0 0 4 9 0 0"), ""]));
    let set = |number: &str, is| turnto::play::Fact::Number { number: number.into(), is };
    game.amend(vec![set("Head", 20), set("Torso", 39)]);
    act(&mut game, "take");
    assert!(offered(&game, "pedlar").is_none());
    game.amend(vec![set("Gold", 11)]);
    act(&mut game, "heal mend");
    assert_eq!(wounds(&game), 0);
    expect(&game, "gold=0; items=Thing (7)");
    game.amend(vec![set("Gold", 11)]);
    act(&mut game, "east");
    assert!(offered(&game, "pedlar").is_none());
}
