//! The fast engine for Get the Nut: the optimised solver, which chooses the cheapest of three methods for a board.
//!
//! - [`alone`] looks only at the squirrel's own rolls. That settles the answer for most boards without a search.
//! - [`wide`] is a breadth-first search that takes any board and gives the plans. A position is three bit masks,
//!   a roll is one bit scan ([`bitboard`]), and visited positions are hashed.
//! - [`dense`] finds the answer for a board of contest size several times faster. A position is a small key
//!   ([`numbering`]) with its own bit in [`seen`], 32 positions roll at once ([`lanes`]), and a lower bound
//!   postpones the unpromising ones.

pub mod alone;
pub mod bitboard;
pub mod dense;
pub mod lanes;
pub mod numbering;
pub mod seen;
mod wide;

use super::board::{Forest, Roll};
use crate::base::{Budget, BudgetExceeded};
use crate::model::{Answer, Fast, Measure, length};
use bitboard::{Animals, Terrain};
use dense::{Dense, Guide};
use numbering::Numbering;

/// Cuts the board down to the squirrel's region, the open cells that are connected to its cell. An animal outside
/// the region can neither block, eat nor be eaten by one inside, so a plan wins just as well without its moves.
/// Gives `None` if the region does not touch the nut, since then nothing wins.
pub fn squirrels_region(terrain: Terrain, animals: Animals) -> Option<(Terrain, Animals)> {
    let mut region = animals.squirrel;
    loop {
        let grown = region | bitboard::around(region) & terrain.open;
        if grown == region {
            break;
        }
        region = grown;
    }
    let terrain = Terrain { open: region, by_nut: terrain.by_nut & region };
    (terrain.by_nut != 0)
        .then_some((terrain, Animals { mice: animals.mice & region, pigs: animals.pigs & region, ..animals }))
}

/// The dense search is not used in a build without full optimisation. There each vector instruction becomes
/// several function calls, and the wide search is far quicker.
fn suits_dense_search(terrain: Terrain, animals: Animals) -> bool {
    !cfg!(unoptimised) && Numbering::fits(terrain, animals)
}

impl Fast for Forest {
    type Scratch = Dense;

    fn fast_answer(&self, dense: &mut Dense, budget: Budget) -> Result<Answer, BudgetExceeded> {
        let (terrain, animals) = bitboard::split(self);
        // Most boards are settled by these two checks, which need no tables.
        if animals.winning_roll(terrain).is_some() {
            return Ok(Some(1));
        }
        if let Some(answer) = alone::answer(terrain, animals) {
            return Ok(answer);
        }
        let Some((terrain, animals)) = squirrels_region(terrain, animals) else { return Ok(None) };
        if suits_dense_search(terrain, animals) {
            let admit = |positions| budget.admit(positions, dense::BYTES_PER_POSITION);
            Ok(dense.search(terrain, animals, Guide::LowerBound, admit)?.answer)
        } else {
            Ok(length(self.fast_plan(dense, budget)?.as_deref()))
        }
    }

    fn fast_plan(&self, _: &mut Dense, budget: Budget) -> Result<Option<Vec<Roll>>, BudgetExceeded> {
        let (terrain, animals) = bitboard::split(self);
        let Some((terrain, animals)) = squirrels_region(terrain, animals) else { return Ok(None) };
        Ok(wide::search(terrain, animals, |positions| budget.admit(positions, wide::BYTES_PER_POSITION))?
            .plan)
    }

    fn measure(&self, dense: &mut Dense, most: usize) -> Option<Measure> {
        let (terrain, animals) = bitboard::split(self);
        let admit = |positions| if positions <= most { Ok(()) } else { Err(()) };
        if suits_dense_search(terrain, animals) {
            return dense.search(terrain, animals, Guide::None, admit).ok();
        }
        let found = wide::search(terrain, animals, admit).ok()?;
        Some(Measure { answer: length(found.plan.as_deref()), positions: found.positions })
    }
}
