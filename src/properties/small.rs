//! Turns a fuzzer's bytes directly into small forests and mazes, for the fuzz targets that must run quickly.
//!
//! A board takes a fixed number of bytes, and each bit or byte stands for one cell, piece or side. So a small
//! change of bytes is a small change of board, and any bytes give a board without a search.

use crate::base::{Budget, Cell, Dice, Size, ones};
use crate::model::Puzzle;
use crate::puzzles::nut::board::{Forest, SIZE, Tile, Tiles};
use crate::puzzles::robot::board::{Maze, words_per_row};

pub trait Small: Puzzle {
    /// The number of positions that the reference searches in about the time that a quick fuzz target has for one run.
    const QUICK_POSITIONS: u64;

    fn small(bytes: &mut dyn Dice) -> Self;

    fn quick_budget() -> Budget {
        Self::budget_for(Self::QUICK_POSITIONS)
    }

    /// A memory budget in which the reference can store about `positions` positions.
    fn budget_for(positions: u64) -> Budget {
        Budget::from_bytes(positions * (size_of::<Self::Position>() as u64 + 60))
    }
}

fn bits(bytes: &mut dyn Dice, count: usize) -> u64 {
    (0..count / 8).fold(0, |bits, byte| bits | (bytes.below(256) as u64) << (8 * byte))
}

impl Small for Forest {
    const QUICK_POSITIONS: u64 = 40;

    /// The bytes give the open cells, the nut, the squirrel, and up to seven more animals. An animal that does
    /// not fit is left out.
    fn small(bytes: &mut dyn Dice) -> Forest {
        let mut tiles = Tiles([Tile::Tree; 48]);
        ones(bits(bytes, 48)).for_each(|index| tiles.0[index] = Tile::Empty);
        let mut place = |piece: Tile, index: usize| {
            let fits = matches!(tiles.0.get(index), Some(Tile::Tree | Tile::Empty))
                && !SIZE.beside(SIZE.cell(index)).any(|other| tiles[other].clashes_with(piece));
            if fits {
                tiles.0[index] = piece;
            }
            fits
        };
        for piece in [Tile::Nut, Tile::Squirrel] {
            (bytes.below(48)..).find(|index| place(piece, index % 48));
        }
        for _ in 0..7 {
            match bytes.below(256) {
                byte @ 64..128 => _ = place(Tile::Mouse, byte % 64),
                byte @ 128..192 => _ = place(Tile::Pig, byte % 64),
                _ => {}
            }
        }
        Forest { tiles }
    }
}

/// Bounds the area of the whole maze, because the fast engine spends time on every cell, even on walls.
const MOST_AREA: usize = 1500;

impl Small for Maze {
    const QUICK_POSITIONS: u64 = 4 * 64 + 1;

    /// A patch of at most 64 cells with walls all round it. The walls above and to the left push it across the
    /// edges of the fast engine's tiles and words, while the reference still has little to search.
    fn small(bytes: &mut dyn Dice) -> Maze {
        let cols = bytes.between(1, 16);
        let window =
            Size { rows: bytes.between(1, 16).clamp(if cols == 1 { 2 } else { 1 }, 64 / cols), cols };
        let mut margin = |most: usize| bytes.below(256).saturating_sub(255 - most);
        let (left, right, top, bottom) = (margin(130), margin(3), margin(130), margin(3));
        let cols = left + window.cols + right;
        let top = top % ((MOST_AREA / cols).saturating_sub(window.rows) + 1);
        let size = Size { rows: top + window.rows + bottom, cols };

        let (start, target) = (bytes.below(64) % window.area(), bytes.below(64) % window.area());
        let target = if target == start { (start + 1) % window.area() } else { target };
        let open = !bits(bytes, 64) & u64::MAX >> (64 - window.area()) | 1 << start | 1 << target;
        let cell = |index| Cell::new(top + window.cell(index).row(), left + window.cell(index).col());
        let walls = vec![0; size.rows * words_per_row(cols)];
        let mut maze = Maze { size, open: walls, start: cell(start), target: cell(target) };
        ones(open).for_each(|index| maze.flip(cell(index)));
        maze
    }
}
