//! The time and memory that solving may use.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use super::Options;

/// The budget ran out, or the work was cancelled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent;

pub(crate) struct Budget<'a> {
    started: Instant,
    pub time: Duration,
    pub memory: usize,
    used: AtomicUsize,
    peak: AtomicUsize,
    /// The user's wish to stop, and a sign that the work is no longer needed.
    stops: [&'a AtomicBool; 2],
}

impl<'a> Budget<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self {
            started: Instant::now(),
            time: options.time,
            // The rest is for the program itself, and for what the allocator holds back.
            memory: options.memory / 4 * 3,
            used: AtomicUsize::new(0),
            peak: AtomicUsize::new(0),
            stops: [&options.cancel; 2],
        }
    }

    /// A budget from now on, for no longer than this one lasts, with its own count of memory.
    pub(crate) fn part(&self, time: Duration, memory: usize) -> Self {
        let (used, peak) = Default::default();
        Self { started: Instant::now(), time: time.min(self.left()), memory, used, peak, ..*self }
    }

    /// A part that takes this share of the whole time.
    pub(crate) fn share(&self, share: f64) -> Self {
        self.part(self.time.mul_f64(share), self.memory)
    }

    pub(crate) fn unless(self, is_needless: &'a AtomicBool) -> Self {
        Self { stops: [self.stops[0], is_needless], ..self }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn left(&self) -> Duration {
        self.time.saturating_sub(self.elapsed())
    }

    /// The bytes that are claimed now, and the most that ever were.
    pub(crate) fn usage(&self) -> (usize, usize) {
        (self.used.load(Relaxed), self.peak.load(Relaxed))
    }

    pub(crate) fn check(&self) -> Result<(), Spent> {
        self.check_within(100)
    }

    /// Fails once this many hundredths of the time have gone.
    pub(crate) fn check_within(&self, percent: u32) -> Result<(), Spent> {
        let is_over = self.stops.iter().any(|stop| stop.load(Relaxed))
            || self.elapsed() >= self.time / 100 * percent;
        if is_over { Err(Spent) } else { Ok(()) }
    }

    /// Counts memory as used, if there is so much left.
    pub(crate) fn claim(&self, bytes: usize) -> Result<(), Spent> {
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.memory);
        let before = self.used.fetch_update(Relaxed, Relaxed, add).map_err(|_| Spent)?;
        self.peak.fetch_max(before + bytes, Relaxed);
        Ok(())
    }

    pub(crate) fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }

    /// A cleared array, to be given back to `free`.
    pub(crate) fn array<T: Clone + Default>(&self, len: usize) -> Result<Vec<T>, Spent> {
        self.claim(len.saturating_mul(size_of::<T>()))?;
        Ok(vec![T::default(); len])
    }

    pub(crate) fn free<T>(&self, array: &mut Vec<T>) {
        self.release(size_of_val(&*std::mem::take(array)));
    }
}
