//! The solver: against a naive search, under small budgets, and on games with known answers.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use proptest::test_runner::{Config, TestRunner};
use turnto::gamebook::engine::Offer;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::solve::{Options, Solution, solve, solve_aloud};
use turnto::play::{Outcome, Session};
use turnto::workspace::Workspace;

use crate::cli::run;
use crate::disk::folder;
use crate::naive::{Edge, Naive};
use crate::random;
use crate::support::{CLASSIC_PLAYER, Texts, module, seeded, workspace};

/// Only memory limits these options, so a slow machine gets the same answers.
pub fn within(memory: usize) -> Options {
    Options { time: Duration::from_secs(600), memory, margin: 0.12, ..Options::default() }
}

/// Treats any book as too large to solve whole.
pub fn sketchily() -> Options {
    Options { tries_whole: false, ..within(1 << 22) }
}

pub fn solved(program: &Program) -> Solution {
    solve(program, &within(1 << 28))
}

#[track_caller]
pub fn assert_wins(workspace: &Workspace, solution: &Solution) {
    let script = solution.walkthrough.as_ref().expect("a walkthrough");
    let session = Session::follow(&workspace.model().rules(), script);
    assert_eq!(session.frame().outcome, Outcome::Won);
    let rolled: Vec<u8> = session.steps().flat_map(|step| step.dice.clone()).collect();
    assert_eq!(rolled, script.dice);
}

/// Something that happens in a scene in some play.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Entered,
    CanWin,
    CanStick,
    Offered(usize),
}

type Facts = BTreeSet<(usize, Fact)>;

fn claimed_facts(solution: &Solution) -> Facts {
    let mut facts = Facts::new();
    for (node, odds) in solution.scenes.iter().enumerate() {
        let links = odds.offered.iter().enumerate();
        let own = links.map(|(link, &holds)| (holds, Fact::Offered(link)));
        let own = own.chain([
            (odds.entered, Fact::Entered),
            (odds.can_win, Fact::CanWin),
            (odds.can_stick, Fact::CanStick),
        ]);
        facts.extend(own.filter_map(|(holds, fact)| holds.then_some((node, fact))));
    }
    facts
}

/// What is proved never to happen.
fn denied_facts(solution: &Solution) -> Facts {
    let mut facts = Facts::new();
    for (node, odds) in solution.scenes.iter().enumerate() {
        let links =
            odds.may_offer.iter().enumerate().map(|(link, &may)| (may, Fact::Offered(link)));
        let own = links.chain([(odds.may_enter, Fact::Entered), (odds.may_win, Fact::CanWin)]);
        facts.extend(own.filter_map(|(may, fact)| (!may).then_some((node, fact))));
    }
    facts
}

fn true_facts(naive: &Naive, chances: &[f64]) -> Facts {
    let mut facts = Facts::new();
    for edge in naive.edges() {
        for &scene in &edge.entered {
            facts.insert((scene as usize, Fact::Entered));
            facts.extend((chances[edge.to] > 0.0).then_some((scene as usize, Fact::CanWin)));
        }
    }
    for (state, moves) in naive.states.iter().zip(&naive.moves) {
        let scene = state.scene as usize;
        if moves.is_empty() && matches!(state.outcome, Outcome::Playing | Outcome::Stuck) {
            facts.insert((scene, Fact::CanStick));
        }
        facts.extend(moves.iter().filter_map(|(offer, _)| match offer {
            Offer::Link(link) => Some((scene, Fact::Offered(*link as usize))),
            _ => None,
        }));
    }
    facts
}

struct Compared {
    chance: f64,
    /// Between the bounds that sketches give.
    gap: f64,
    is_whole: bool,
}

/// Checks all that the solver says of a module: whole, with too little memory, and by sketches.
/// Gives `None` if the module is too large for the naive search.
fn compare(workspace: &Workspace) -> Option<Compared> {
    let program = Program::new(workspace.book().unwrap());
    let naive = Naive::search(&program, 10_000)?;
    let (chances, truth) = naive.chances(|_| true);
    let facts = true_facts(&naive, &chances);
    let is_needed = |item: &str| {
        let gives = |edge: &Edge| {
            let mut gained = edge.gained.iter();
            gained.any(|&flag| program.item_name(flag) == Some(item))
        };
        naive.chances(|edge| !gives(edge)).1 == 0.0
    };
    let check = |solution: &Solution| {
        let (lower, upper) = (solution.lower, solution.upper);
        assert!(
            lower - 1e-9 <= truth && truth <= upper + 1e-9,
            "{truth} is not within {lower} to {upper}"
        );
        assert!(!solution.exact || upper - lower < 1e-9);
        let claimed = claimed_facts(solution);
        assert_eq!(claimed.difference(&facts).next(), None, "it is false");
        assert_eq!(denied_facts(solution).intersection(&facts).next(), None, "it does happen");
        assert!(solution.winnable.is_none_or(|is_so| is_so == (truth > 0.0)));
        assert_eq!(solution.winnable == Some(true), solution.walkthrough.is_some());
        if let Some(estimate) = solution.estimate {
            assert_eq!(estimate.games == 0, solution.exact);
            assert!(estimate.low <= estimate.chance && estimate.chance <= estimate.high);
            // An interval misses now and then by right, but not by as much again.
            let slack = 1.0 / (estimate.games as f64).sqrt();
            assert!(
                estimate.low - slack <= truth && estimate.high <= upper,
                "{estimate:?} beats {truth}"
            );
        }
        if solution.complete {
            assert_eq!(facts.difference(&claimed).next(), None, "it was missed");
        }
        for item in &solution.needed_items {
            assert!(is_needed(item), "{item} is not needed");
        }
        if solution.walkthrough.is_some() {
            assert_wins(workspace, solution);
        }
        let deaths: f64 = solution.scenes.iter().map(|odds| odds.deaths).sum();
        assert!(!solution.complete || deaths + lower <= 1.0 + 1e-6, "{deaths} die and {lower} win");
    };
    let whole = solve(&program, &within(1 << 25));

    assert_eq!(whole.walkthrough.is_some(), truth > 0.0);
    check(&whole);
    for memory in [4_000, 64_000] {
        check(&solve(&program, &within(memory)));
    }
    // Each sketch on the way must be sound too.
    let sketched = solve_aloud(&program, &sketchily(), &check);
    check(&sketched);
    assert_eq!(sketched.winnable, whole.winnable);
    Some(Compared {
        chance: truth,
        gap: sketched.upper - sketched.lower,
        is_whole: whole.exact && whole.complete,
    })
}

#[test]
fn the_solver_agrees_with_a_naive_search() {
    let (config, all) = (Config { max_shrink_iters: 400, ..seeded(200) }, RefCell::new(Vec::new()));
    let result = TestRunner::new(config).run(&random::game(), |files| {
        let texts: Vec<_> = files.iter().map(|(a, b)| (&**a, &**b)).collect();
        let compared = compare(&workspace(&texts));
        all.borrow_mut().extend(compared);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    let all = all.into_inner();
    let uncertain: Vec<_> =
        all.iter().filter(|own| 1e-6 < own.chance && own.chance < 1.0 - 1e-6).collect();
    assert!(uncertain.len() > all.len() / 16, "{} of {}", uncertain.len(), all.len());
    assert!(uncertain.iter().filter(|own| own.gap < 0.05).count() > uncertain.len() / 2);
    // Arrays hold some states that no game has, and now and then those go on for ever.
    assert!(all.iter().filter(|own| !own.is_whole).count() <= all.len() / 100);
}

pub fn solution(texts: Texts, options: &Options) -> Solution {
    let workspace = module(&[&[("4.evt", "win")], texts].concat());
    solve(&Program::new(workspace.book().unwrap()), options)
}

#[test]
fn a_loop_is_solved_to_its_limit() {
    // A gambler with 1 gold of the 4 needed wins a fair game a quarter of the time.
    let bet = "gold > 0 & roll\n<stay> <stay> <stay> <stay> <stay> <stay>\nBet\n\
        on 1-3: gold - 1\non 4-6: gold + 1; goto 2";
    let files = [
        ("player.dat", "10 0\n7 0\n5 0\n1"),
        ("1.lnk", bet),
        ("2.evt", "if gold = 4: goto 4\ngoto 1"),
    ];
    let found = solution(&files, &within(1 << 24));
    assert!(found.exact && (found.lower - 0.25).abs() < 1e-9);
    assert!(found.scenes[0].can_stick);
}

#[test]
fn a_counter_with_no_ceiling_gives_bounds_and_proves_nothing_absent() {
    let links = "always\n<stay>\nDig\nthen gold + 1\n\
        gold >= 1000000\n3\nRetire\nroll\n4 4 4 <die> <die> <die>\nLeap";
    let files = [("1.lnk", links), ("3.lnk", "always\n4\nRest")];
    let found = solution(&files, &within(1 << 20));
    assert!(!found.exact && !found.complete);
    assert!((found.lower - 0.5).abs() < 1e-9 && found.upper == 1.0, "{found:?}");
    assert!(found.walkthrough.is_some());
}

#[test]
fn with_no_time_or_when_stopped_nothing_is_claimed() {
    let (hurried, stopped) =
        (Options { time: Duration::ZERO, ..Options::default() }, Options::default());
    stopped.cancel.store(true, Ordering::Relaxed);
    for options in [hurried, stopped] {
        let found = solution(&[("1.lnk", "always\n4\nOn")], &options);
        assert_eq!((found.lower, found.upper), (0.0, 1.0));
        assert!(!found.exact && !found.complete && found.walkthrough.is_none());
    }
}

#[test]
fn only_items_that_every_win_gains_are_needed() {
    let hall = "once\n<stay>\nKey\nthen find Key\nonce\n<stay>\nRope\nthen find Rope\n\
        once\n<stay>\nPole\nthen find Pole\nitem Key & item Lamp\n2\nOpen";
    let files = [
        ("player.dat", "10 0\n7 0\n5 0\n10\nLamp"),
        ("items.dat", "Key\nRope\nPole\nLamp"),
        ("1.lnk", hall),
        ("2.lnk", "item Rope\n4\nSwing\nitem Pole\n4\nVault"),
    ];
    assert_eq!(solution(&files, &within(1 << 24)).needed_items, ["Key"]);
}

#[test]
fn the_command_gives_the_odds_for_all_characters_or_for_one() {
    let place = folder(&[
        ("player.dat", &CLASSIC_PLAYER.replace("7 0", "0 1")),
        ("items.dat", ""),
        ("weapons.dat", ""),
        ("1.par", "A gap."),
        ("1.lnk", "try Agility 1\n2 3\nJump"),
        ("2.par", "Over."),
        ("2.evt", "win"),
        ("3.par", "Down."),
        ("3.evt", "die"),
    ]);
    let near = |value: &serde_json::Value, to: f64| (value.as_f64().unwrap() - to).abs() < 1e-9;
    let all = run(&place, "solve . --format json").json();
    assert!(near(&all["win_probability"], 3.5 / 6.0) && all["exact"] == true);
    assert!(all["winnable"] == true && all["blocked_by"] == serde_json::json!([]));
    assert!(
        ["chance", "low", "high"].iter().all(|own| all["estimate"][own] == all["win_probability"])
    );
    assert!(near(&all["by_statistic"]["agility"]["2"], 2.0 / 6.0));
    assert!(near(&all["deadliest"][0]["deaths"], 2.5 / 6.0) && all["doomed"][0] == "3");
    let one = run(&place, "solve . --character 10,3,5");
    assert!(one.out.contains("Chance to win: 50.0000%"), "{}", one.out);
    let nobody = run(&place, "solve . --character 10,7,5");
    assert!(nobody.status == 2 && nobody.err.contains("Agility: 1 to 6"));
}
