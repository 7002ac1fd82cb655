//! Single rolls for the conformance set: a lane through the trees, with everything in turn at its end.

use crate::base::{Cell, Direction};
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};
use std::iter::successors;

const TILES: [Tile; 6] = [Tree, Empty, Squirrel, Mouse, Pig, Nut];
/// Long enough for a pig beside the lane's first cell to touch nothing that is beside its last.
const LONG: usize = 3;

pub fn scenes() -> impl Iterator<Item = (Forest, Tiles, Roll)> {
    // The corners, the borders and the middle.
    let ends = [0, 2, 3, 5].into_iter().flat_map(|row| [0, 3, 4, 7].map(|col| Cell::new(row, col)));
    let ways = ends.flat_map(|end| Direction::ALL.map(|direction| (end, direction)));
    let lanes = ways.flat_map(|(end, direction)| {
        TILES.into_iter().flat_map(move |roller| ending_at(end, direction, roller))
    });
    lanes.filter_map(Lane::finished).map(|(forest, roll)| (forest.clone(), forest.tiles, roll))
}

fn ending_at(end: Cell, direction: Direction, roller: Tile) -> Vec<Lane> {
    let [ahead, right, left] = [0, 1, 3].map(|quarters| SIZE.step(end, direction.turned(quarters)));
    let lane = |length| Vec::from_iter(Lane::new(end, direction, length, roller));
    // A roll that is blocked at once, or that is no animal's, and then rolls of every length.
    let mut lanes = each_tile(lane(0), ahead);
    if !roller.is_animal() {
        return lanes;
    }
    lanes.extend((1..SIZE.cols).flat_map(lane));
    // One more thing, anywhere at all.
    lanes.extend(SIZE.cells().flat_map(|cell| each_tile(lane(2), Some(cell))));
    // Two things in a line from the end.
    for side in [0, 1, 3].map(|quarters| direction.turned(quarters)) {
        let near = SIZE.step(end, side);
        lanes.extend(each_tile(each_tile(lane(2), near), near.and_then(|near| SIZE.step(near, side))));
    }
    // Everything round the end, with and without something to pass on the way.
    let mut long = lane(LONG);
    for plain in lane(LONG).into_iter().filter(|_| roller == Pig) {
        let first = SIZE.step(plain.roll.from, direction).into_iter();
        long.extend(first.flat_map(|first| SIZE.beside(first)).filter_map(|cell| plain.with(cell, Pig)));
    }
    let blocked = each_tile(long, ahead);
    lanes.extend(SIZE.diagonal(end).flat_map(|corner| each_tile(blocked.clone(), Some(corner))));
    lanes.extend(each_tile(each_tile(blocked, left), right));
    lanes
}

/// Each lane with each tile in a cell, if there is such a cell.
fn each_tile(lanes: Vec<Lane>, cell: Option<Cell>) -> Vec<Lane> {
    let Some(cell) = cell else { return lanes };
    lanes.iter().flat_map(|lane| TILES.into_iter().filter_map(move |tile| lane.with(cell, tile))).collect()
}

#[derive(Clone)]
struct Lane {
    tiles: Tiles,
    roll: Roll,
    end: Cell,
}

impl Lane {
    /// `None` if the forest has no room for it.
    fn new(end: Cell, direction: Direction, length: usize, roller: Tile) -> Option<Lane> {
        let cells = successors(Some(end), |&cell| SIZE.step(cell, direction.turned(2)));
        let (mut tiles, from) = (Tiles([Tree; 48]), cells.clone().nth(length)?);
        cells.take(length).for_each(|cell| tiles[cell] = Empty);
        tiles[from] = roller;
        Some(Lane { tiles, roll: Roll { from, direction }, end })
    }

    /// `None` if the cell is in use.
    fn with(&self, cell: Cell, tile: Tile) -> Option<Lane> {
        let mut lane = self.clone();
        lane.tiles[cell] = tile;
        (self.tiles[cell] == Tree).then_some(lane)
    }

    /// A squirrel or nut that plays no part is walled in, far from the end. `None` if that makes no forest.
    fn finished(mut self) -> Option<(Forest, Roll)> {
        let distance =
            |cell: &Cell| cell.row().abs_diff(self.end.row()) + cell.col().abs_diff(self.end.col());
        for missing in [Squirrel, Nut] {
            if !self.tiles.0.contains(&missing) {
                let is_walled_in = |&cell: &Cell| SIZE.beside(cell).all(|other| self.tiles[other] == Tree);
                let cell = self.tiles.find(|tile| tile == Tree).filter(is_walled_in).max_by_key(distance)?;
                self.tiles[cell] = missing;
            }
        }
        Some((Forest::new(self.tiles)?, self.roll))
    }
}
