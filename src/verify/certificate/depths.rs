//! The table of positions that a certificate lists, each with its depth.
//!
//! One hash table would scatter neighbouring positions all over memory, so that on a large maze nearly every look-up
//! would miss the processor's cache. Here each small square of the board has a table of its own. A move mostly stays
//! in its square, and a certificate lists positions in the order of a search, so few tables are in use at one time.
//! The squares only decide where a position is kept. Whole positions are still compared, so they cannot spoil a proof.

use crate::model::Game;
use rustc_hash::FxHashMap;

/// The side of a square, in cells.
const SIDE: usize = 4;

pub struct Depths<'a, P: Game> {
    board: &'a P,
    /// The positions in the order of their first lines, so that the first fault in the file is the one reported.
    order: Vec<P::Position>,
    squares: FxHashMap<(usize, usize), FxHashMap<P::Position, u32>>,
}

impl<'a, P: Game> Depths<'a, P> {
    /// About how many bytes a position takes, with the spare room of its table.
    pub const BYTES_EACH: usize = size_of::<P::Position>() + 48;

    pub fn new(board: &'a P) -> Self {
        Depths { board, order: Vec::new(), squares: FxHashMap::default() }
    }

    /// A position that is listed twice keeps the smaller depth.
    pub fn insert(&mut self, position: P::Position, depth: u32) {
        let square = self.square_of(&position);
        let listed = self.squares.entry(square).or_default().entry(position).or_insert_with_key(|new| {
            self.order.push(new.clone());
            depth
        });
        *listed = depth.min(*listed);
    }

    pub fn get(&self, position: &P::Position) -> Option<u32> {
        self.squares.get(&self.square_of(position))?.get(position).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&P::Position, u32)> {
        self.order.iter().map(|position| (position, self.get(position).expect("it was inserted")))
    }

    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// The square in which the position's first piece stands.
    fn square_of(&self, position: &P::Position) -> (usize, usize) {
        self.board.pieces(position).first().map_or((0, 0), |it| (it.at.row() / SIDE, it.at.col() / SIDE))
    }
}
