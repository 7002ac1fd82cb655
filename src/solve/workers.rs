//! A thread pool that maps a function over a list in parallel, and returns the results in the list's order. Each
//! thread keeps its own [`Search`], so that the search's memory is reused from one board to the next.

use crate::base::Budget;
use crate::model::Puzzle;
use crate::solve::{Engine, Search};
use rayon::prelude::*;
use std::io;
use std::sync::{Mutex, PoisonError};

/// The stack is large because a user's solver that is a Rust function runs on these threads, and may recurse
/// deeply. Unused stack costs no memory.
const STACK_BYTES: usize = 64 << 20;

pub struct Workers<P: Puzzle> {
    /// `None` for one job, which runs on the caller's thread.
    pool: Option<rayon::ThreadPool>,
    /// One search for each job. It is taken out of its slot while in use, because the work may itself call rayon,
    /// which can then start another item on the same thread.
    searches: Vec<Mutex<Option<Box<Search<P>>>>>,
    engine: Engine,
    budget: Budget,
}

impl<P: Puzzle> Workers<P> {
    /// The jobs share `budget` equally.
    pub fn new(jobs: usize, engine: Engine, budget: Budget) -> io::Result<Self> {
        let pool = (jobs > 1)
            .then(|| rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build());
        let searches = (0..jobs).map(|_| Mutex::new(None));
        Ok(Workers {
            pool: pool.transpose().map_err(io::Error::other)?,
            searches: searches.collect(),
            engine,
            budget,
        })
    }

    pub fn jobs(&self) -> usize {
        self.searches.len()
    }

    fn search(&self) -> Box<Search<P>> {
        Box::new(Search::new().engine(self.engine).budget(self.budget.share(self.jobs())))
    }

    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Search<P>, &T) -> U + Sync,
    ) -> Vec<U> {
        let on = |job: usize, item| {
            let slot = || self.searches[job].lock().unwrap_or_else(PoisonError::into_inner);
            let mut search = slot().take().unwrap_or_else(|| self.search());
            let result = work(&mut search, item);
            *slot() = Some(search);
            result
        };
        match &self.pool {
            None => items.iter().map(|item| on(0, item)).collect(),
            Some(pool) => pool.install(|| {
                let job = || pool.current_thread_index().unwrap_or_default();
                items.par_iter().with_max_len(1).map(|item| on(job(), item)).collect()
            }),
        }
    }
}
