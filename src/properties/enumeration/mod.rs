//! Exhaustive tests that compare the fast engines with the reference on single moves. They try every local
//! arrangement of pieces, where the property tests take random samples. `spec/speed.md` explains why these
//! arrangements cover all moves.
//!
//! These are unit tests because they build positions and read tables that the crate does not export.

mod keys;
mod rolls;
mod steps;

use rayon::prelude::*;

/// Sums `count` over the items in parallel. It starts a new thread pool, because the test harness shows a
/// thread's panic message under the test that started the thread.
fn sum_in_parallel<T: Send, State>(
    items: impl Iterator<Item = T> + Send,
    state: impl Fn() -> State + Send + Sync,
    count: impl Fn(&mut State, T) -> usize + Send + Sync,
) -> usize {
    let pool = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
    pool.install(|| items.par_bridge().map_init(state, count).sum())
}
