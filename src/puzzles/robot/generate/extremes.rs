//! The hardest legal mazes, and those that reach each limit.

use super::sketch::Sketch;
use crate::base::{Cell, Seeded, Size};
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::parse::CONTEST_SIDE as SIDE;

const FULL: Size = Size { rows: SIDE, cols: SIDE };
const LAST: usize = SIDE - 1;

/// In order of the size of their search.
pub fn hard_cases() -> Vec<(String, Maze)> {
    let corners = [(0, 0), (0, LAST), (LAST, 0), (LAST, LAST)].map(|(row, col)| Cell::new(row, col));
    let [top_left, top_right, bottom_left, bottom_right] = corners;
    let (empty, dice) = (|size| Sketch::from_fn(size, |_| true), &mut Seeded::new(0, 0));
    let (row, column) = (empty(Size { rows: 1, ..FULL }), empty(Size { cols: 1, ..FULL }));
    let end_to_end = |sketch: Sketch| sketch.far_ends().and_then(|(first, last)| sketch.maze(first, last));
    let walled_corner = Sketch::from_fn(FULL, |cell| cell.row() + cell.col() != 2 * LAST - 1);
    let pillars = Sketch::from_fn(FULL, |cell| cell.row() % 2 == 0 || cell.col() % 2 == 0);
    let record = crate::model::parse(include_str!("../../../../spec/records/robot-moves.in"))
        .ok()
        .and_then(|mut mazes| mazes.pop());
    let mazes = [
        ("all-walls", Sketch::from_fn(FULL, |_| false).maze(bottom_right, top_left)),
        ("longest-row", row.maze(top_left, top_right)),
        ("longest-column-down", column.maze(top_left, bottom_left)),
        ("longest-column-up", column.maze(bottom_left, top_left)),
        ("moves-on-stairs", end_to_end(Sketch::stairs(Size { rows: 40, cols: 40 }, 0))),
        ("perfect", end_to_end(Sketch::perfect(FULL, dice))),
        ("snake-across", end_to_end(Sketch::snake(FULL, false))),
        ("snake-down", end_to_end(Sketch::snake(FULL, true))),
        ("longest-answer", record),
        ("pillars", pillars.maze(bottom_right, top_left)),
        ("open-upwards", empty(FULL).maze(bottom_left, top_right)),
        ("open-downwards", empty(FULL).maze(top_left, bottom_right)),
        ("open-unreachable", walled_corner.maze(Cell::new(SIDE / 2, SIDE / 2), bottom_right)),
    ];
    mazes.into_iter().map(|(name, maze)| (name.into(), maze.expect("the ends differ"))).collect()
}
