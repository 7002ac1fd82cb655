//! Lists the ways to measure a maze's size, such as its rows or its answer, and makes mazes of a chosen size. The
//! explainer uses them to find a size threshold above which a solver fails. Each maze is kept as small as
//! possible by the other measures, so that a failure points to one measure.

use crate::base::{Cell, Dice, Size};
use crate::model::{Material, OPEN_CELLS, Scale};
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::fast;
use crate::puzzles::robot::generate::sketch::Sketch;
use crate::puzzles::robot::parse::CONTEST_SIDE;
use crate::puzzles::robot::reference::{self, Robot};
use std::iter::successors;

const MOST_CELLS: usize = CONTEST_SIDE * CONTEST_SIDE;

#[rustfmt::skip]
pub const SCALES: &[Scale<Maze>] = &[
    Scale::answer(["instruction", "instructions"], 12_947, |value, dice, _| searched(Grows::Answer, value, dice)),
    Scale::parts("rows", ["row", "rows"], [4, CONTEST_SIDE], |maze, _| maze.size.rows, |rows, dice, _| strip(rows, true, dice)),
    Scale::parts("columns", ["column", "columns"], [4, CONTEST_SIDE], |maze, _| maze.size.cols, |cols, dice, _| strip(cols, false, dice)),
    Scale::parts(OPEN_CELLS, ["open cell", "open cells"], [15, MOST_CELLS], |maze, _| maze.weight() - maze.size.area(), |cells, dice, _| with_open_cells(cells, dice)),
    Scale::positions(4 * MOST_CELLS, |value, dice, _| searched(Grows::Positions, value, dice)),
    Scale {
        name: "frontier",
        phrase: "where a breadth-first search finds {} at the same distance from S",
        least: 20,
        advice: "Your queue may be a ring, or an array for one level of the search, that is too small.",
        of: |maze, _| fast::frontier(maze),
        ..Scale::positions(4 * MOST_CELLS, |value, dice, _| searched(Grows::Frontier, value, dice))
    },
];

/// The sizes that grow as the target moves away from the start.
#[derive(Clone, Copy, PartialEq)]
enum Grows {
    Answer,
    Positions,
    Frontier,
}

/// Mazes with ever larger searches. Both open and winding mazes are included, since a solver's cost may grow with
/// the width of its search or with the depth.
pub fn ladder() -> Vec<Maze> {
    let square = |side| Size { rows: side, cols: side };
    let open = |side| Sketch::from_fn(square(side), |_| true);
    let winding = |side| Sketch::snake(square(side), false);
    let sketches =
        [open(2), open(10), open(20), winding(41), open(40), winding(69), open(70), open(CONTEST_SIDE)];
    let end_to_end = |sketch: &Sketch| sketch.far_ends().and_then(|(first, last)| sketch.maze(first, last));
    sketches.iter().filter_map(end_to_end).collect()
}

fn with_open_cells(count: usize, dice: &mut dyn Dice) -> Option<Maze> {
    let size = with_area(count + dice.below(count / 4 + 1), dice);
    let (mut wanted, mut left) = (count, size.area() + 1);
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

/// A maze in which the size `grows` reaches `value`. Ever larger mazes are generated until one has room for that.
fn searched(grows: Grows, value: usize, dice: &mut dyn Dice) -> Option<Maze> {
    let least_area = if grows == Grows::Frontier { value * value / 100 } else { value / 4 };
    let mut areas = (0..8).map(|turn| (least_area + 2) << turn).take_while(|&area| area < 2 * MOST_CELLS);
    let drawn = areas.find_map(|area| aimed(&walls(grows, area, dice)?, grows, value));
    drawn.or_else(|| Maze::hard_cases().iter().find_map(|(_, maze)| aimed(maze, grows, value)))
}

/// A narrow maze that is `length` cells long. The start or the target is in the last row or column, which a
/// solver loses if its array is too short.
fn strip(length: usize, is_upright: bool, dice: &mut dyn Dice) -> Option<Maze> {
    let (width, walls) = (*dice.pick(&[2, 2, 3, 4, 9]), *dice.pick(&[0, 0, 5]));
    let cell = |along, across| if is_upright { Cell::new(along, across) } else { Cell::new(across, along) };
    let corner = cell(length, width);
    let sketch = Sketch::scattered(Size { rows: corner.row(), cols: corner.col() }, dice, walls);
    let along = *dice.pick(&[0, length / 2, length.saturating_sub(3)]);
    let (last, other) = (cell(length - 1, dice.below(width)), cell(along, dice.below(width)));
    if dice.one_in(3) { sketch.maze(last, other) } else { sketch.maze(other, last) }
}

/// A size of random proportions with at least this area, as far as the statement's limits allow.
fn with_area(area: usize, dice: &mut dyn Dice) -> Size {
    let side = area.isqrt().clamp(1, CONTEST_SIDE);
    let rows = dice.between(
        side.div_ceil(2).max(area.div_ceil(CONTEST_SIDE)).min(CONTEST_SIDE),
        (2 * side).min(CONTEST_SIDE),
    );
    Size { rows, cols: area.div_ceil(rows).min(CONTEST_SIDE) }
}

/// A maze that suits the size to be grown: corridors for a long answer, open ground for a wide frontier, and
/// either for many positions.
fn walls(grows: Grows, area: usize, dice: &mut dyn Dice) -> Option<Maze> {
    let size = with_area(area, dice);
    let winds = grows == Grows::Answer || grows == Grows::Positions && dice.one_in(3);
    let sketch = match (winds, dice.below(3)) {
        (true, 0) => Sketch::stairs(size, dice.below(6)),
        (true, 1) => Sketch::snake(size, dice.one_in(2)),
        (true, _) => Sketch::perfect(size, dice),
        (false, density) => Sketch::scattered(size, dice, 6 * density),
    };
    let (first, last) = sketch.far_ends()?;
    sketch.maze(if winds || dice.one_in(3) { first } else { size.cell(dice.below(size.area())) }, last)
}

/// Moves the target to the nearest cell for which the size `grows` is at least `value`.
fn aimed(maze: &Maze, grows: Grows, value: usize) -> Option<Maze> {
    let (mut is_reached, mut positions, mut frontier) = (vec![false; maze.size.area()], 0, 0);
    for (depth, level) in levels(maze).enumerate() {
        let mut fresh = None;
        for robot in &level {
            if !std::mem::replace(&mut is_reached[maze.size.index(robot.at)], true) {
                fresh = Some(robot.at);
            }
        }
        let size = match grows {
            Grows::Answer => depth,
            Grows::Positions => positions,
            Grows::Frontier => frontier,
        };
        if let Some(target) = fresh.filter(|_| size >= value) {
            return maze.aimed_at(target);
        }
        (positions, frontier) = (positions + level.len(), level.len().max(frontier));
    }
    None
}

/// The levels of a breadth-first search: the positions that take 0, 1, 2 and more instructions to reach. The
/// search does not stop at the target.
fn levels(maze: &Maze) -> impl Iterator<Item = Vec<Robot>> {
    let mut seen = vec![[false; 4]; maze.size.area()];
    let mut is_new = move |robot: &Robot| {
        !std::mem::replace(&mut seen[maze.size.index(robot.at)][robot.heading as usize], true)
    };
    let start = Some(reference::start(maze)).filter(&mut is_new);
    successors(Some(Vec::from_iter(start)), move |level| {
        let after = |&robot| Instruction::ALL.map(|chosen| reference::play(maze, robot, chosen).position);
        let next: Vec<Robot> = level.iter().flat_map(after).filter(&mut is_new).collect();
        (!next.is_empty()).then_some(next)
    })
}
