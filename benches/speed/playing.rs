//! The solver and the random players, on the 290-scene book or the module in `TURNTO_MODULE`.

use std::collections::BTreeMap;
use std::path::Path;

use turnto::files::Files;
use turnto::gamebook::KIND;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::solve::{self, Options};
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
