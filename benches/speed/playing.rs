//! The solver and the random players, on the 290-scene book or the module in `TURNTO_MODULE`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;

use turnto::files::Files;
use turnto::gamebook::KIND;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::model::Book;
use turnto::gamebook::solve::{self, Options, Solution};
use turnto::play::playtest::{Control, Playtest};
use turnto::workspace::Workspace;

use crate::timing::{median, report};

const GAMES: u64 = 1_000_000;

#[derive(serde::Deserialize)]
struct Case {
    files: BTreeMap<String, String>,
}

fn module() -> Workspace {
    if let Some(root) = std::env::var_os("TURNTO_MODULE") {
        return Workspace::open(Path::new(&root), &KIND).unwrap();
    }
    let case: Case = serde_json::from_str(include_str!("../../tests/cases/book-290.json")).unwrap();
    let files = case.files.into_iter().map(|(name, text)| (name, text.into_bytes()));
    Workspace::from_files(Path::new("book-290"), &KIND, Files::from_bytes(files.collect()))
}

pub fn solve() {
    let module = module();
    let book = module.book().unwrap();
    let (time, found) = median(|| solve::solve(&Program::new(book), &Options::default()));
    let (states, lower, upper) = (found.states, found.lower, found.upper);
    report(module.title(), format!("{time:.2?}, {states} states, {lower:.11} to {upper:.11}"));
    let peak = crate::commands::peak_memory(std::process::id());
    peak.inspect(|mib| report("peak memory", format!("{mib} MiB")));
}

/// A book of 201 scenes and 41 things, which is too tangled to solve whole.
pub fn tangle() {
    let files =
        crate::tangle::tangle(20, 1).into_iter().map(|(name, text)| (name, text.into_bytes()));
    let program = Program::new(&Book::read(&Files::from_bytes(files.collect())));
    for (who, character) in [("all characters", None), ("9,19,9", Some(vec![9, 19, 9]))] {
        let (started, first) = (Instant::now(), [OnceLock::new(), OnceLock::new()]);
        let listener = |known: &Solution| {
            for (time, is_known) in
                first.iter().zip([known.winnable.is_some(), known.estimate.is_some()])
            {
                _ = is_known.then(|| time.set(started.elapsed()));
            }
        };
        let found =
            solve::solve_aloud(&program, &Options { character, ..Options::default() }, &listener);
        let [route, figure] = first.map(|own| own.into_inner().unwrap_or_default());
        report(
            format!("{who}, first answers"),
            format!("winnable in {route:.2?}, a figure in {figure:.2?}"),
        );
        let (chance, margin) = found.estimate.map_or((0.0, 1.0), |own| (own.chance, own.margin()));
        report(
            format!("{who}, after {:.1?}", started.elapsed()),
            format!("{chance:.4} ± {margin:.4}, proved {:.4} to {:.4}", found.lower, found.upper),
        );
    }
    let peak = crate::commands::peak_memory(std::process::id());
    peak.inspect(|mib| report("peak memory", format!("{mib} MiB")));
}

pub fn playtest() {
    let module = module();
    let rules = module.model().random_play();
    let play = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (time, test) =
            median(|| pool.install(|| Playtest::run(&*rules, GAMES, 1, &Control::default())));
        let speed = GAMES as f64 / time.as_secs_f64();
        report(
            format!("{}, threads: {threads}", module.title()),
            format!("{speed:.0} games a second"),
        );
        test
    };
    assert_eq!(play(1), play(rayon::current_num_threads()));
}
