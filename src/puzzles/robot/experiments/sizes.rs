//! Mazes of a chosen size, each kind of size as far as possible without the others.

use crate::base::{Cell, Dice, Size};
use crate::model::{Dimension, Material};
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::generate::sketch::Sketch;
use crate::puzzles::robot::parse::CONTEST_SIDE;

/// Open and winding mazes take turns, since a solver's cost may grow with its frontier or with its depth.
pub fn ladder() -> Vec<Maze> {
    let square = |side| Size { rows: side, cols: side };
    let open = |side| Sketch::from_fn(square(side), |_| true);
    let winding = |side| Sketch::snake(square(side), false);
    let sketches =
        [open(2), open(10), open(20), winding(41), open(40), winding(69), open(70), open(CONTEST_SIDE)];
    let end_to_end = |sketch: &Sketch| sketch.far_ends().and_then(|(first, last)| sketch.maze(first, last));
    sketches.iter().filter_map(end_to_end).collect()
}

pub fn sized(dimension: Dimension, value: usize, dice: &mut dyn Dice) -> Option<Maze> {
    match dimension {
        Dimension::Rows | Dimension::Columns => strip(value, dimension == Dimension::Rows, dice),
        Dimension::OpenCells => {
            let size = with_area(value + dice.below(value / 4 + 1), dice);
            let (mut wanted, mut left) = (value, size.area() + 1);
            let sketch = Sketch::from_fn(size, |_| {
                left -= 1;
                let is_open = dice.below(left) < wanted;
                wanted -= usize::from(is_open);
                is_open
            });
            let open: Vec<Cell> = size.cells().filter(|&cell| sketch.open[size.index(cell)]).collect();
            let start = dice.below(open.len());
            sketch.maze(open[start], if dice.one_in(2) { *dice.pick(&open) } else { *open.get(start + 1)? })
        }
        _ => {
            // The first maze that is large enough for a search of this size.
            let least_area = if dimension == Dimension::Frontier { value * value / 100 } else { value / 4 };
            let drawn = (0..8)
                .find_map(|turn| aimed(&walls(dimension, (least_area + 2) << turn, dice)?, dimension, value));
            drawn.or_else(|| Maze::hard_cases().iter().find_map(|(_, maze)| aimed(maze, dimension, value)))
        }
    }
}

/// One of the ends is on the last line, which a short array loses.
fn strip(length: usize, is_upright: bool, dice: &mut dyn Dice) -> Option<Maze> {
    let (width, walls) = (*dice.pick(&[2, 2, 3, 4, 9]), *dice.pick(&[0, 0, 5]));
    let cell = |along, across| if is_upright { Cell::new(along, across) } else { Cell::new(across, along) };
    let corner = cell(length, width);
    let sketch = Sketch::scattered(Size { rows: corner.row(), cols: corner.col() }, dice, walls);
    let along = *dice.pick(&[0, length / 2, length.saturating_sub(3)]);
    let (last, other) = (cell(length - 1, dice.below(width)), cell(along, dice.below(width)));
    if dice.one_in(3) { sketch.maze(last, other) } else { sketch.maze(other, last) }
}

/// A size of any proportions with at least this area, or else the largest.
fn with_area(area: usize, dice: &mut dyn Dice) -> Size {
    let side = area.isqrt().clamp(1, CONTEST_SIDE);
    let rows = dice.between(
        side.div_ceil(2).max(area.div_ceil(CONTEST_SIDE)).min(CONTEST_SIDE),
        (2 * side).min(CONTEST_SIDE),
    );
    Size { rows, cols: area.div_ceil(rows).min(CONTEST_SIDE) }
}

/// Corridors for a long answer, room for a wide frontier, and either for many positions.
fn walls(dimension: Dimension, area: usize, dice: &mut dyn Dice) -> Option<Maze> {
    let size = with_area(area, dice);
    let winds = dimension == Dimension::Answer || dimension == Dimension::Positions && dice.one_in(3);
    let sketch = match (winds, dice.below(3)) {
        (true, 0) => Sketch::stairs(size, dice.below(6)),
        (true, 1) => Sketch::snake(size, dice.one_in(2)),
        (true, _) => Sketch::perfect(size, dice),
        (false, density) => Sketch::scattered(size, dice, 6 * density),
    };
    let (first, last) = sketch.far_ends()?;
    sketch.maze(if winds || dice.one_in(3) { first } else { size.cell(dice.below(size.area())) }, last)
}

/// Puts the target on the nearest cell at which a search has reached the value.
fn aimed(maze: &Maze, dimension: Dimension, value: usize) -> Option<Maze> {
    let (mut is_reached, mut positions, mut frontier) = (vec![false; maze.size.area()], 0, 0);
    for (depth, level) in maze.levels().enumerate() {
        let mut fresh = None;
        for robot in &level {
            if !std::mem::replace(&mut is_reached[maze.size.index(robot.at)], true) {
                fresh = Some(robot.at);
            }
        }
        let size = match dimension {
            Dimension::Answer => depth,
            Dimension::Positions => positions,
            _ => frontier,
        };
        if let Some(target) = fresh.filter(|_| size >= value) {
            return maze.aimed_at(target);
        }
        (positions, frontier) = (positions + level.len(), level.len().max(frontier));
    }
    None
}
