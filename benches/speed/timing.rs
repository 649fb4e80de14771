//! Measuring, and printing what was measured.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

const REPEATS: usize = 5;

pub fn report(what: impl Display, figure: impl Display) {
    println!("  {:<52} {figure}", what.to_string());
}

#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        self.0.push(start.elapsed());
        result
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        let mut sorted = self.0.clone();
        sorted.sort();
        sorted[(sorted.len() * percent).div_ceil(100) - 1]
    }
}

impl Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [median, high, worst] = [50, 99, 100].map(|percent| self.percentile(percent));
        let count = self.0.len();
        write!(f, "median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?} of {count}")
    }
}

/// The median time of a few runs, and what the last one gave.
pub fn median<T>(mut work: impl FnMut() -> T) -> (Duration, T) {
    let mut times = Times::default();
    (1..REPEATS).for_each(|_| drop(times.measure(&mut work)));
    let last = times.measure(work);
    (times.percentile(50), last)
}
