//! Routes, the solver's problems, a fight's odds and random players.

use proptest::prelude::*;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::solve::{EFFORT, Goal, Options, Route, goal_of, route};
use turnto::play::playtest::{Control, Playtest};
use turnto::play::{Outcome, Session};
use turnto::text::Edit;
use turnto::workspace::{Analysis, SAMPLES, Workspace};

use crate::random;
use crate::support::{
    CLASSIC_PLAYER, OWN_PLAYER, Texts, edit, module, problems, seeded, table_fight, workspace,
};

fn program(workspace: &Workspace) -> Program {
    Program::new(workspace.book().unwrap())
}

fn solved(texts: Texts) -> Workspace {
    let common = [("player.dat", CLASSIC_PLAYER), ("items.dat", ""), ("weapons.dat", "")];
    let mut workspace = workspace(&[&common, texts].concat());
    let analysis =
        Analysis::new(workspace.book().unwrap(), workspace.rules_version(), &Options::default());
    workspace.set_analysis(Some(analysis.into()));
    workspace
}

/// The game that shows the first problem of this code.
fn witness(workspace: &Workspace, code: &str) -> Session {
    let problem = workspace.open_problems().find(|problem| problem.code.name == code).unwrap();
    let goal = goal_of(workspace.model().outline(), problem).unwrap();
    let Route::Found(script) = route(&program(workspace), goal, EFFORT) else { panic!("no route") };
    Session::follow(&workspace.model().rules(), &script)
}

const WIN: [(&str, &str); 2] = [("9.par", "Won"), ("9.evt", "win")];
const DOOR: [(&str, &str); 6] = [
    ("items.dat", "Key"),
    ("1.par", "Door"),
    ("1.lnk", "item Key\n2\nOpen\nalways\n9\nLeave"),
    ("2.par", "Inside"),
    ("2.evt", "find Key"),
    ("2.lnk", "always\n9\nOn"),
];

#[test]
fn a_key_behind_its_own_door_is_reported_with_its_reason() {
    let workspace = solved(&[&DOOR[..], &WIN].concat());
    assert_eq!(problems(&workspace), ["closed-route 1.lnk:1", "never-entered 2.par"]);
    assert!(workspace.problems()[1].hint.contains("needs Key, which is found only in 2"));
    assert_eq!(witness(&workspace, "never-entered").path(), ["1"]);
}

#[test]
fn a_choice_that_is_never_on_offer_is_found() {
    let workspace = solved(
        &[&[("1.par", "Shop"), ("1.lnk", "always\n9\nLeave\ngold > 10\n9\nBuy")], &WIN[..]]
            .concat(),
    );
    assert_eq!(problems(&workspace), ["never-offered 1.lnk:4"]);
}

#[test]
fn a_player_with_no_choice_is_shown() {
    let toll = [("1.par", "Toll"), ("1.evt", "gold - 2d6"), ("1.lnk", "gold > 0\n9\nPay")];
    let workspace = solved(&[&toll[..], &WIN].concat());
    assert_eq!(problems(&workspace), ["no-choice 1.lnk"]);
    assert_eq!(witness(&workspace, "no-choice").frame().outcome, Outcome::Stuck);
}

#[test]
fn only_the_first_scene_without_hope_is_reported() {
    let slope = [
        ("1.par", "Fork"),
        ("1.lnk", "always\n9\nUp\nalways\n2\nDown"),
        ("2.par", "Slope"),
        ("2.lnk", "always\n3\nSlide"),
        ("3.par", "Brink"),
        ("3.lnk", "always\n4\nFall"),
        ("4.par", "Dead"),
        ("4.evt", "die"),
    ];
    let workspace = solved(&[&slope[..], &WIN].concat());
    assert_eq!(problems(&workspace), ["cannot-win 2.par"]);
    assert_eq!(witness(&workspace, "cannot-win").path(), ["1", "2"]);
}

#[test]
fn results_outlast_prose_but_not_rules() {
    let mut workspace = solved(&[&DOOR[..], &WIN].concat());
    edit(&mut workspace, vec![Edit::write("1.par", "A heavy door")]);
    assert_eq!(problems(&workspace), ["closed-route 1.lnk:1", "never-entered 2.par"]);
    edit(&mut workspace, vec![Edit::write("1.evt", "find Key")]);
    assert!(workspace.analysis().is_none() && problems(&workspace).is_empty());
}

#[test]
fn a_route_is_found_to_every_scene_of_a_sample_or_proved_impossible() {
    let sample = SAMPLES.iter().find(|sample| sample.folder == "the-lantern-draft").unwrap();
    let workspace = Workspace::from_files("book".as_ref(), &turnto::gamebook::KIND, sample.files());
    for (node, name) in
        workspace.model().outline().names().iter().enumerate().filter(|(_, name)| *name != "109")
    {
        let Route::Found(script) = route(&program(&workspace), Goal::Enter(node), EFFORT) else {
            panic!("{name}")
        };
        assert_eq!(
            Session::follow(&workspace.model().rules(), &script).path().last(),
            Some(&&**name)
        );
    }
    let locked = program(&module(&[&DOOR[..], &WIN].concat()));
    assert_eq!(route(&locked, Goal::Enter(1), EFFORT), Route::Impossible);
    assert_eq!(route(&locked, Goal::Enter(1), 1), Route::GaveUp);
}

#[test]
fn a_fight_has_its_odds_and_its_expected_loss() {
    let odds = |more: Texts| {
        program(&module(&[&[("1.lnk", "fight")], more].concat())).fight_odds(0).unwrap()
    };
    let certain = odds(&[("1.fgt", &table_fight(6, "1 2", "9 0 0 0"))]);
    assert!((certain.win - 1.0).abs() < 1e-9 && (certain.loss - 3.0).abs() < 1e-9);
    // The first blow settles it, and the two are evenly matched.
    let even = odds(&[
        ("player.dat", OWN_PLAYER),
        ("weapons.dat", "! 0"),
        ("1.fgt", "Twin\n2\n9 0 9 0\nskill 8\ntake 10"),
    ]);
    assert!((even.win - 0.5).abs() < 1e-5 && (even.loss - 4.5).abs() < 1e-4, "{even:?}");
}

#[test]
fn random_players_approach_each_known_rate_on_any_number_of_threads() {
    const RUNS: u64 = 4000;
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/games")).unwrap()
    {
        let case: serde_json::Value =
            serde_json::from_slice(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        let files: Vec<_> = case["files"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, text)| (&**name, text.as_str().unwrap()))
            .collect();
        let rules = workspace(&files).model().random_play();
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Playtest::run(&*rules, RUNS, 7, &Control::default()))
        };
        let (test, rate) = (on(1), case["random_win_probability"].as_f64().unwrap());
        assert_eq!(test, on(3));
        let spread = (RUNS as f64 * rate * (1.0 - rate)).sqrt();
        assert!((test.count(Outcome::Won) as f64 - RUNS as f64 * rate).abs() <= 4.0 * spread + 1.0);
    }
}

#[test]
fn an_endless_game_is_unfinished_and_counts_each_scene_once() {
    let rules = module(&[("1.lnk", "always\n1\nAgain")]).model().random_play();
    let test = Playtest::run(&*rules, 3, 1, &Control::default());
    assert_eq!((test.count(Outcome::Playing), test.visits[0]), (3, 3));
    assert_eq!(test.example(&*rules, &test.endings[0]).choices.len(), 10_000);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_example_replays_to_its_failure(files in random::module()) {
        let workspace = workspace(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        let rules = workspace.model().random_play();
        let test = Playtest::run(&*rules, 6, 1, &Control::default());
        for ending in test.failures().filter(|ending| ending.outcome != Outcome::Playing) {
            let session = Session::follow(&workspace.model().rules(), &test.example(&*rules, ending));
            prop_assert_eq!((session.frame().outcome, &session.frame().place), (ending.outcome, &rules.places()[ending.place]));
        }
    }
}

#[test]
fn a_route_is_taken_by_an_ordinary_character() {
    let files = [("player.dat", "20 2\n3 1\n3 1\n10"), ("1.lnk", "always\n9\nOn")];
    let workspace = module(&[&files[..], &WIN].concat());
    let goal = Goal::Enter(workspace.model().outline().find("9").unwrap());
    let Route::Found(script) = route(&program(&workspace), goal, EFFORT) else {
        panic!("no route")
    };
    assert_eq!(script.dice, [3, 4, 3, 3]);
}
