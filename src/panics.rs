//! Keeping a library's panic on a damaged file from ending the program.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the work panicked. Nothing is printed, since the caller has a better message.
pub(crate) fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |report| {
            if !IS_CONTAINED.get() {
                usual(report);
            }
        }));
    });
    let was_contained = IS_CONTAINED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(was_contained);
    result.ok()
}

/// From here on, a panic in the contained work is a fault of our own, and is printed as usual.
pub(crate) fn report_again() {
    IS_CONTAINED.set(false);
}

#[test]
fn a_panic_becomes_an_absent_result() {
    assert_eq!(contained(|| 7), Some(7));
    assert_eq!(contained(|| -> u8 { panic!("damaged") }), None);
    assert!(!IS_CONTAINED.get());
}
