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
    time: Duration,
    memory: usize,
    used: AtomicUsize,
    cancel: &'a AtomicBool,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self {
            started: Instant::now(),
            time: options.time,
            // The rest is for the program itself, and for what the allocator holds back.
            memory: options.memory / 8 * 7,
            used: AtomicUsize::new(0),
            cancel: &options.cancel,
        }
    }

    /// A budget of this many hundredths of the time that is left, and all the memory.
    pub(crate) fn share(&self, percent: u32) -> Self {
        Self {
            started: Instant::now(),
            time: self.time.saturating_sub(self.started.elapsed()) / 100 * percent,
            used: AtomicUsize::new(0),
            ..*self
        }
    }

    pub(crate) fn check(&self) -> Result<(), Spent> {
        self.check_within(100)
    }

    /// Fails once this many hundredths of the time have gone.
    pub(crate) fn check_within(&self, percent: u32) -> Result<(), Spent> {
        let is_over =
            self.cancel.load(Relaxed) || self.started.elapsed() >= self.time / 100 * percent;
        if is_over { Err(Spent) } else { Ok(()) }
    }

    /// Counts memory as used, if there is so much left.
    pub(crate) fn claim(&self, bytes: usize) -> Result<(), Spent> {
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.memory);
        self.used.fetch_update(Relaxed, Relaxed, add).map(drop).map_err(|_| Spent)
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
