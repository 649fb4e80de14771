//! Work on many things at once where there are threads, and one by one in a browser.

#[cfg(not(target_family = "wasm"))]
use rayon::iter::{IntoParallelIterator, ParallelIterator};

/// The results keep the items' order.
pub(crate) fn filter_map<T: Send, R: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> Option<R> + Send + Sync,
) -> Vec<R> {
    #[cfg(not(target_family = "wasm"))]
    let items = items.into_par_iter();
    #[cfg(target_family = "wasm")]
    let items = items.into_iter();
    items.filter_map(work).collect()
}

/// Adds each number below `count` to a total. Each thread starts a total of its own.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn fold<T: Send>(
    count: u64,
    blank: impl Fn() -> T + Send + Sync,
    add: impl Fn(T, u64) -> T + Send + Sync,
    merge: impl Fn(T, T) -> T + Send + Sync,
) -> T {
    (0..count).into_par_iter().fold(&blank, add).reduce(&blank, merge)
}

#[cfg(target_family = "wasm")]
pub(crate) fn fold<T>(
    count: u64,
    blank: impl Fn() -> T,
    add: impl Fn(T, u64) -> T,
    _: impl Fn(T, T) -> T,
) -> T {
    (0..count).fold(blank(), add)
}
