//! The fast engine for Get the Nut.
//!
//! There are two breadth-first searches. [`wide`] takes any board and gives the plans: a position is three
//! bit sets, a roll is one bit scan ([`bitboard`]), and positions are hashed. [`dense`] answers boards of
//! contest size several times faster: a position is a small key ([`atlas`]) with its own bit in a table, 32
//! positions roll at once ([`lanes`]), and a lower bound puts off the unpromising ones.

pub mod atlas;
pub mod bitboard;
pub mod dense;
pub mod lanes;
mod wide;

use super::board::{Forest, Roll};
use crate::answer::length;
use crate::budget::{Budget, BudgetExceeded};
use crate::puzzle::{Answer, Fast, Measure};
use atlas::Atlas;
use bitboard::{Herd, Terrain};
use dense::{Dense, Guide};
use fearless_simd::Level;

/// Pruning: only the squirrel's own region matters. Cells that share an edge are in one region, so an
/// animal outside it can neither block, eat nor be eaten by one inside, and a plan wins just as well
/// without its moves. If the region does not touch the nut, nothing wins.
pub fn squirrels_region(terrain: Terrain, herd: Herd) -> Option<(Terrain, Herd)> {
    let mut region = herd.squirrel;
    loop {
        let grown = region | bitboard::around(region) & terrain.open;
        if grown == region {
            break;
        }
        region = grown;
    }
    let terrain = Terrain { open: region, by_nut: terrain.by_nut & region };
    (terrain.by_nut != 0)
        .then_some((terrain, Herd { mice: herd.mice & region, pigs: herd.pigs & region, ..herd }))
}

impl Fast for Forest {
    type Scratch = Dense;

    fn scratch(level: Level) -> Dense {
        Dense::new(level)
    }

    fn fast_answer(&self, dense: &mut Dense, budget: Budget) -> Result<Answer, BudgetExceeded> {
        let (terrain, herd) = bitboard::split(self);
        // Most boards are this easy, and need no tables.
        if herd.winning_roll(terrain).is_some() {
            return Ok(Some(1));
        }
        let Some((terrain, herd)) = squirrels_region(terrain, herd) else { return Ok(None) };
        if Atlas::fits(terrain, herd) {
            let admit = |positions| budget.admit(positions, dense::BYTES_PER_POSITION);
            Ok(dense.search(terrain, herd, Guide::LowerBound, admit)?.answer)
        } else {
            Ok(length(self.fast_plan(dense, budget)?.as_deref()))
        }
    }

    fn fast_plan(&self, _: &mut Dense, budget: Budget) -> Result<Option<Vec<Roll>>, BudgetExceeded> {
        let (terrain, herd) = bitboard::split(self);
        let Some((terrain, herd)) = squirrels_region(terrain, herd) else { return Ok(None) };
        Ok(wide::search(terrain, herd, |positions| budget.admit(positions, wide::BYTES_PER_POSITION))?.plan)
    }

    fn measure(&self, dense: &mut Dense, most: usize) -> Option<Measure> {
        let (terrain, herd) = bitboard::split(self);
        let admit = |positions| if positions <= most { Ok(()) } else { Err(()) };
        if Atlas::fits(terrain, herd) {
            return dense.search(terrain, herd, Guide::None, admit).ok();
        }
        let found = wide::search(terrain, herd, admit).ok()?;
        Some(Measure { answer: length(found.plan.as_deref()), positions: found.positions })
    }
}
