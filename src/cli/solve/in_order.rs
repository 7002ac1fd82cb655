//! Solves a stream of boards on several threads for `gridjudge solve`. Results and errors come in the order of the
//! boards, so the output is the same as with a single thread.

use crate::base::{Budget, BudgetExceeded};
use crate::model::Puzzle;
use crate::solve::workers::Workers;
use crate::solve::{Engine, Search};
use anyhow::Context;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Boards are read ahead up to about this many bytes for each job, so memory is bounded however long the file is.
const BYTES_AHEAD: usize = 1 << 20;

pub struct Crew {
    pub jobs: usize,
    pub engine: Engine,
    pub budget: Budget,
}

impl Crew {
    pub fn solve<P: Puzzle, T: Send>(
        &self,
        mut boards: impl Iterator<Item = anyhow::Result<P>>,
        work: impl Fn(&mut Search<P>, &P) -> Result<T, BudgetExceeded> + Sync,
        mut finish: impl FnMut(&P, Result<T, BudgetExceeded>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let alone = || Search::new().engine(self.engine).budget(self.budget);
        // A single job gains nothing from reading ahead, which would only push the boards out of the CPU's cache.
        if self.jobs == 1 {
            let mut search = alone();
            return boards
                .try_for_each(|board| board.and_then(|board| finish(&board, work(&mut search, &board))));
        }
        let workers = Workers::new(self.jobs, self.engine, self.budget)
            .with_context(|| format!("cannot start {} threads; --jobs sets their number", self.jobs))?;
        loop {
            let (round, fault) = self.read_ahead(&mut boards);
            let mut rest = &round[..];
            while !rest.is_empty() {
                let results = until_one_fails(&workers, rest, &work);
                let (done, later) = rest.split_at(results.len());
                for (board, result) in done.iter().zip(results) {
                    // A board that outgrew one job's share of the memory budget is solved again with all of it.
                    finish(board, result.or_else(|_| work(&mut alone(), board)))?;
                }
                rest = later;
            }
            if fault.is_err() || round.is_empty() {
                return fault;
            }
        }
    }

    /// Reads the next batch of boards. If a fault in the file ends the batch, its error is returned with them.
    fn read_ahead<P: Puzzle>(
        &self,
        boards: &mut impl Iterator<Item = anyhow::Result<P>>,
    ) -> (Vec<P>, anyhow::Result<()>) {
        let (mut round, mut ahead) = (Vec::new(), 0);
        while round.len() < self.jobs || ahead < BYTES_AHEAD * self.jobs {
            match boards.next() {
                None => break,
                Some(Err(fault)) => return (round, Err(fault)),
                Some(Ok(board)) => {
                    // An estimate of the bytes for the board itself, and for a plan that visits every cell.
                    ahead += 100 + 2 * board.size().area();
                    round.push(board);
                }
            }
        }
        (round, Ok(()))
    }
}

/// Solves the boards in order, beginning none after one has failed. Returns the results of those that were begun.
fn until_one_fails<P: Puzzle, T: Send, E: Send>(
    workers: &Workers<P>,
    boards: &[P],
    work: &(impl Fn(&mut Search<P>, &P) -> Result<T, E> + Sync),
) -> Vec<Result<T, E>> {
    let next = AtomicUsize::new(0);
    let shares = workers.map(&vec![(); workers.jobs()], |search, ()| {
        let take = || {
            let index = next.fetch_add(1, Relaxed);
            let result = work(search, boards.get(index)?);
            Some((index, result.inspect_err(|_| next.store(boards.len(), Relaxed))))
        };
        Vec::from_iter(std::iter::from_fn(take))
    });
    let mut results = Vec::from_iter(shares.into_iter().flatten());
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[test]
fn no_board_is_begun_after_one_has_failed() {
    use crate::puzzles::robot::Maze;
    let boards = crate::model::parse::<Maze>("3 1 2 ST 1 2 TS 1 3 S.T").unwrap();
    let workers = Workers::new(1, Engine::Fast, Budget::default()).unwrap();
    let work = |_: &mut Search<Maze>, board: &Maze| if *board == boards[1] { Err(()) } else { Ok(()) };
    assert_eq!(until_one_fails(&workers, &boards, &work), [Ok(()), Err(())]);
}
