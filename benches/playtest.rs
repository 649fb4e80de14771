//! Random games a second, on the module that `TURNTO_MODULE` names or else on a sample.

use std::path::PathBuf;
use std::time::Instant;

use turnto::kinds::gamebook::KIND;
use turnto::play::playtest::{Control, Playtest};
use turnto::workspace::{OpenError, Workspace};

const RUNS: u64 = 1_000_000;
const REPEATS: u64 = 5;

fn main() -> Result<(), OpenError> {
    let root = std::env::var_os("TURNTO_MODULE")
        .map_or_else(|| "sample-modules/the-drowned-bell".into(), PathBuf::from);
    let rules = Workspace::open(&root, &KIND)?.model().random_play();
    let time = |seed| {
        let start = Instant::now();
        Playtest::run(&*rules, RUNS, seed, &Control::default());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..REPEATS).map(time).collect();
    times.sort();
    let speed = RUNS as f64 / times[times.len() / 2].as_secs_f64();
    println!(
        "playtest {}: {speed:.0} games a second (median of {REPEATS})",
        root.display()
    );
    Ok(())
}
