//! Starting long work from the window.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::workspace::Job;

/// A job that wakes the window when it ends, ready for the slot that [`Job::finish`] empties.
pub fn job<T: Send + 'static>(
    ctx: &egui::Context,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
) -> Option<Job<T>> {
    let ctx = ctx.clone();
    Some(Job::start(move || ctx.request_repaint(), work))
}
