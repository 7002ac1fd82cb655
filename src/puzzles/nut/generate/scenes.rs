//! Builds small forests that each test one roll, from which `export --format steps` picks its tests for other
//! people's simulators. Each forest is a straight lane through the trees. The rolling animal, the direction, the
//! lane's location and the tiles around its end are varied systematically.

use crate::base::{Cell, Direction};
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};
use std::iter::successors;

const TILES: [Tile; 6] = [Tree, Empty, Squirrel, Mouse, Pig, Nut];
/// A lane of this length lets a pig stand beside its first cell without touching anything that is beside its last cell.
const LONG: usize = 3;

pub fn scenes() -> impl Iterator<Item = (Forest, Tiles, Roll)> {
    // The lanes end in the corners, at the borders and in the middle.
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
    // First come the rolls that are blocked at once or that try to move something other than an animal, and then
    // rolls of every length.
    let mut lanes = each_tile(lane(0), ahead);
    if !roller.is_animal() {
        return lanes;
    }
    lanes.extend((1..SIZE.cols).flat_map(lane));
    // Add one more tile in any cell of the board.
    lanes.extend(SIZE.cells().flat_map(|cell| each_tile(lane(2), Some(cell))));
    // Add two tiles in a straight line from the lane's end.
    for side in [0, 1, 3].map(|quarters| direction.turned(quarters)) {
        let near = SIZE.step(end, side);
        lanes.extend(each_tile(each_tile(lane(2), near), near.and_then(|near| SIZE.step(near, side))));
    }
    // Try all the tiles around the lane's end. A rolling pig is also tried with another pig to pass on the way.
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

/// A copy of each lane for each tile that `cell` can hold. If `cell` is `None`, the lanes are returned unchanged.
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
    /// A lane of `length` steps that ends at `end`, or `None` if it does not fit in the forest.
    fn new(end: Cell, direction: Direction, length: usize, roller: Tile) -> Option<Lane> {
        let cells = successors(Some(end), |&cell| SIZE.step(cell, direction.turned(2)));
        let (mut tiles, from) = (Tiles([Tree; 48]), cells.clone().nth(length)?);
        cells.take(length).for_each(|cell| tiles[cell] = Empty);
        tiles[from] = roller;
        Some(Lane { tiles, roll: Roll { from, direction }, end })
    }

    /// A copy of the lane with `tile` in `cell`, or `None` if that cell is not a tree.
    fn with(&self, cell: Cell, tile: Tile) -> Option<Lane> {
        let mut lane = self.clone();
        lane.tiles[cell] = tile;
        (self.tiles[cell] == Tree).then_some(lane)
    }

    /// Makes the lane into a forest. If the squirrel or the nut is missing, it is added among the trees, far from
    /// the lane's end. `None` if the result is not a valid forest.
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
