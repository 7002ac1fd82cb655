//! Bit-parallel passes over a whole I, Robot maze that prepare it for the search along corridors. They wall up
//! dead ends, and transpose the maze so that its columns can be scanned as quickly as its rows.

use crate::puzzles::robot::board::{Maze, words_per_row};
use fearless_simd::prelude::*;
use fearless_simd::{Simd, u64x4};

/// One word of open cells in a row or column, with a word for their neighbours in each of the four directions.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub here: u64,
    /// Along the line.
    pub behind: u64,
    pub ahead: u64,
    /// In the lines on either side.
    pub before: u64,
    pub after: u64,
}

/// Sets each word of `to` from the surroundings of a word of `framed`, whose lines are `width` words long
/// and which has `width + 1` empty words at each end.
#[inline(always)]
pub fn map_words(framed: &[u64], width: usize, to: &mut [u64], mut word: impl FnMut(Surroundings) -> u64) {
    let [before, left, here, right, after] =
        [1, width, width + 1, width + 2, 2 * width + 1].map(|first| &framed[first..first + to.len()]);
    for (index, to) in to.iter_mut().enumerate() {
        *to = word(Surroundings {
            here: here[index],
            behind: here[index] << 1 | left[index] >> 63,
            ahead: here[index] >> 1 | right[index] << 63,
            before: before[index],
            after: after[index],
        });
    }
}

/// Walls up dead ends. A shortest route enters no cell twice, so apart from the start and the target it avoids
/// every cell with fewer than two open neighbours. Walling those up makes new dead ends, so the pass repeats for
/// as long as it finds many.
///
/// `framed` holds the maze's rows as [`map_words`] takes them.
#[inline(always)]
pub fn fill_dead_ends(maze: &Maze, framed: &mut [u64], spare: &mut Vec<u64>) {
    let (width, words) = (words_per_row(maze.size.cols), maze.open.len());
    spare.clear();
    spare.extend_from_slice(framed);
    loop {
        let mut changed = fill_once(maze, framed, &mut spare[width + 1..][..words]);
        changed += fill_once(maze, spare, &mut framed[width + 1..][..words]);
        // The 4 allows for the start and the target. If they are dead ends, both passes count them but never wall
        // them up.
        if changed <= 4 + words / 5 {
            return;
        }
    }
}

/// Writes the maze to `to` with its current dead ends walled up. Returns the number of words that had one.
#[inline(always)]
fn fill_once(maze: &Maze, framed: &[u64], to: &mut [u64]) -> usize {
    let (width, mut changed) = (words_per_row(maze.size.cols), 0);
    map_words(framed, width, to, |Surroundings { here, behind, ahead, before, after }| {
        let kept = here & ((behind | ahead) & (before | after) | behind & ahead | before & after);
        changed += usize::from(kept != here);
        kept
    });
    for end in [maze.start, maze.target] {
        to[end.row() * width + end.col() / 64] |= 1 << (end.col() % 64);
    }
    changed
}

/// The number of blocks of 64 x 64 bits that are transposed at once, one in each SIMD lane. The largest contest
/// maze has four.
const BLOCKS: usize = 4;

/// Transposes the bits of `rows` into `columns`. `across` is the number of words in a row, and `down` in a column.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, rows: &[u64], columns: &mut [u64], [across, down]: [usize; 2]) {
    for first in (0..across * down).step_by(BLOCKS) {
        let places = || (first..across * down).map(|block| (block / across, block % across)).zip(0..BLOCKS);
        let mut blocks = [u64x4::splat(simd, 0); 64];
        for ((row, col), lane) in places() {
            for (words, line) in blocks.iter_mut().zip(rows[64 * row * across..].chunks_exact(across)) {
                words[lane] = line[col];
            }
        }
        swap_squares::<S, 32>(&mut blocks);
        swap_squares::<S, 16>(&mut blocks);
        swap_squares::<S, 8>(&mut blocks);
        swap_squares::<S, 4>(&mut blocks);
        swap_squares::<S, 2>(&mut blocks);
        swap_squares::<S, 1>(&mut blocks);
        for ((row, col), lane) in places() {
            for (words, line) in blocks.iter().zip(columns[64 * col * down..].chunks_exact_mut(down)) {
                line[row] = words[lane];
            }
        }
    }
}

/// One stage of the transposition. In each square of `2 * SIDE` bits a side, it swaps the two quarters that are
/// off the diagonal.
#[inline(always)]
fn swap_squares<S: Simd, const SIDE: usize>(blocks: &mut [u64x4<S>; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for rows in blocks.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = rows.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIDE as u32 ^ *lower) & low_halves;
            (*upper, *lower) = (*upper ^ difference << SIDE as u32, *lower ^ difference);
        }
    }
}
