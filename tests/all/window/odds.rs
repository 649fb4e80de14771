//! The Odds pane, the solver's problems, and routes, in the window.

use egui::Key;

use super::forms::small_book;
use super::support::{CTRL, Window};

const GAMBLE: [(&str, &str); 5] = [
    ("1.lnk", "roll\n2 2 2 3 3 3\nJump\n"),
    ("3.par", "A ledge.\n"),
    ("3.lnk", "always\n4\nSlip\n"),
    ("4.par", "The rocks.\n"),
    ("4.evt", "die\n"),
];

fn solved() -> Window {
    let mut window = small_book(&GAMBLE);
    window.click("Work out the odds");
    window.wait_for(|window| window.shows("Best chance 50.0%"));
    window
}

#[test]
fn the_odds_follow_the_edits() {
    let mut window = solved();
    assert!(window.shows("This book can be won") && window.shows("50.0% 4 The rocks."));
    assert!(window.shows("A player who knows it wins 50 games in 100"));
    assert!(window.shows("A first-time reader wins about") && !window.shows("states solved"));
    window.click("Details");
    assert!(window.shows("Chance to win: 50.0%, exactly"));
    window.press(CTRL, Key::Num3);
    window.pick("Link 1 range 1 end", "5");
    window.wait_for(|window| window.shows("Best chance 83.3%"));
    window.click("Odds pane");
    assert!(window.shows("Your edit raised this by 33.3 points, from 50.0%."));
}

#[test]
fn a_book_that_cannot_be_won_says_why_and_shows_no_play() {
    let mut window = small_book(&[
        ("1.lnk", "always\n3\nOn\n"),
        ("3.par", "A door.\n"),
        ("3.lnk", "item Oil Lamp\n2\nEnter\nalways\n<die>\nGrope\n"),
    ]);
    window.click("Work out the odds");
    window.wait_for(|window| window.shows("Cannot be won"));
    assert!(window.shows("The way on from scene 3 needs “Oil Lamp”") && !window.shows("deadliest"));
    window.click("Show scene 3");
    assert_eq!(window.editor().title_of(&window.editor().page), "Scene 3");
}

#[test]
fn the_best_route_and_a_problem_load_into_the_play_pane() {
    let mut window = solved();
    window.click("Load it into the play pane");
    assert!(window.shows("You have won."));
    window.click("3.par: After scene 3, winning is impossible");
    window.click("Show me");
    window.wait_for(|window| window.editor().trail == ["1", "3"]);
}

#[test]
fn the_map_is_coloured_with_its_figures_written_on_it() {
    let mut window = solved();
    window.click("Colour by: Deaths");
    let node = window.editor().outline().find("4").unwrap();
    assert_eq!(
        (window.editor().shades.len(), &*window.editor().shades[&node].figure),
        (1, "50.0%")
    );
    window.command("Colour by what has been played");
    assert_eq!(window.editor().shades[&node].figure, "unplayed");
}

#[test]
fn random_players_show_a_failure() {
    let mut window = small_book(&GAMBLE);
    window.click("Odds pane");
    window.click("Play 1,000");
    window.wait_for(|window| window.shows("entered 4 of 4 scenes"));
    let row = window.labels().into_iter().find(|label| label.contains("click to watch")).unwrap();
    window.click(&row);
    assert_eq!(window.editor().trail, ["1", "3", "4"]);
}

#[test]
fn take_me_here_arrives_with_what_the_way_needs() {
    let files = [
        ("1.lnk", "item Brass Key\n2\nOpen\nalways\n3\nSearch\n"),
        ("3.evt", "find Brass Key\n"),
        ("3.lnk", "always\n1\nBack\n"),
    ];
    let mut window = small_book(&files);
    window.command("2");
    window.press(CTRL, Key::F5);
    window.wait_for(|window| window.editor().trail == ["1", "3", "1", "2"]);
    assert!(window.shows("Brass Key"));
}

#[test]
fn the_fight_form_shows_its_odds_as_one_edits() {
    let fight = format!("Hound\n6\n{}2\n0\n0\n0\n", "1 2\n".repeat(11));
    let mut window = small_book(&[("1.lnk", "fight\n"), ("1.fgt", &fight)]);
    window.wait_for(|window| window.shows("Won 100.0% of the time, for 3.0 of 27 Vigour"));
    window.fill("Enemy's life", "60");
    window.wait_for(|window| window.shows("Won 0.0% of the time"));
}
