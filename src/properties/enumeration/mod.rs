//! Single moves, enumerated and not sampled. `spec/speed.md` has the argument that these stand for all.
//!
//! These are unit tests because they build positions and read tables that the crate does not export.

mod keys;
mod rolls;
mod steps;

use rayon::prelude::*;

/// The threads are new ones, since a failure's message goes to the test that started its thread.
fn sum_in_parallel<T: Send, State>(
    items: impl Iterator<Item = T> + Send,
    state: impl Fn() -> State + Send + Sync,
    count: impl Fn(&mut State, T) -> usize + Send + Sync,
) -> usize {
    let pool = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
    pool.install(|| items.par_bridge().map_init(state, count).sum())
}
