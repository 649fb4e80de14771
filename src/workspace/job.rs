//! Long work on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use thread_priority::ThreadPriority;

/// The work panicked. Whatever it was given is untouched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Turnto failed part-way through, and changed nothing")]
pub(crate) struct JobFailed;

/// Dropping a job tells its work to stop, and does not wait.
pub(crate) struct Job<T> {
    /// Never locked. It lets whatever holds a job be shared between threads.
    result: Mutex<Receiver<T>>,
    cancel: Arc<AtomicBool>,
}

/// Lets the window's thread go first when the cores are all busy. Where that is refused, no harm is done.
fn give_way() {
    const BELOW_NORMAL: u8 = 25;
    if let Ok(priority) = BELOW_NORMAL.try_into() {
        _ = ThreadPriority::Crossplatform(priority).set_for_current();
    }
}

impl<T: Send + 'static> Job<T> {
    /// `work` is given the flag that tells it to stop. `wake` is called when it has ended.
    pub(crate) fn start(
        wake: impl FnOnce() + Send + 'static,
        work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static,
    ) -> Self {
        let ((sender, result), cancel) = (channel(), Arc::new(AtomicBool::new(false)));
        let flag = cancel.clone();
        std::thread::spawn(move || {
            give_way();
            // In a pool of its own, the work never holds up parallel code that the user waits for.
            let run = || match rayon::ThreadPoolBuilder::new().start_handler(|_| give_way()).build()
            {
                Ok(pool) => pool.install(|| work(flag)),
                Err(_) => work(flag),
            };
            _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run))
                .map(move |value| sender.send(value));
            wake();
        });
        Self { result: result.into(), cancel }
    }

    /// Stands for work that was quick enough to do at once.
    pub(crate) fn ended(value: T) -> Self {
        let (sender, result) = channel();
        _ = sender.send(value);
        Self { result: result.into(), cancel: Arc::default() }
    }

    /// Empties `slot` and gives the result, once the job in it has ended.
    pub(crate) fn finish(slot: &mut Option<Self>) -> Option<Result<T, JobFailed>> {
        let result = match slot.as_mut()?.result.get_mut().ok()?.try_recv() {
            Err(TryRecvError::Empty) => return None,
            ended => ended.map_err(|_| JobFailed),
        };
        *slot = None;
        Some(result)
    }

    /// Asks the work to stop and give what it has.
    pub(crate) fn hurry(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
