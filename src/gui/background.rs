//! Starting long work from the window.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::workspace::{Job, Workspace};

/// A job that wakes the window when it ends, ready for the slot that [`Job::finish`] empties.
pub(crate) fn job<T: Send + 'static>(
    ctx: &egui::Context,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
) -> Option<Job<T>> {
    let ctx = ctx.clone();
    Some(Job::start(move || ctx.request_repaint(), work))
}

/// Like [`job`], for work on the whole module. On a small one it has already ended.
pub(crate) fn job_on<T: Send + 'static>(
    ctx: &egui::Context,
    workspace: &Workspace,
    work: impl FnOnce(&Workspace) -> T + Send + 'static,
) -> Option<Job<T>> {
    let ctx = ctx.clone();
    Some(workspace.job(move || ctx.request_repaint(), work))
}

/// Frees something that may be too large to free within a frame.
pub(crate) fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
