//! Builds the fixed hard mazes that I, Robot solvers are tested on. Each reaches an extreme that the statement
//! allows, such as the longest row, the longest known answer or the largest search.

use super::sketch::Sketch;
use crate::base::{Cell, Seeded, Size};
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::parse::CONTEST_SIDE as SIDE;

const FULL: Size = Size { rows: SIDE, cols: SIDE };
const LAST: usize = SIDE - 1;

/// The hard mazes with their names, in order of the size of their search.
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
        ("widest-frontier-up", widest_frontier(0)),
        ("widest-frontier-down", widest_frontier(LAST)),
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

/// A maze whose corridors fork ten times, so that a breadth-first search reaches 1,024 corridor ends at once.
/// That is over twice the frontier of an open maze. Only the end that is furthest from the target leads on to it,
/// by way of row `exit` and the last column.
fn widest_frontier(exit: usize) -> Option<Maze> {
    let (centre, mut sketch) = (Cell::new(SIDE / 2, SIDE / 2), Sketch::from_fn(FULL, |_| false));
    let mut ends = vec![centre];
    for (fork, arm) in [24, 24, 12, 12, 6, 6, 3, 3, 1, 1].into_iter().enumerate() {
        let along = |cell, steps| FULL.shifted(cell, if fork % 2 == 0 { (0, steps) } else { (steps, 0) });
        for cell in ends.iter().flat_map(|&end| (-arm..=arm).filter_map(move |steps| along(end, steps))) {
            sketch.open[FULL.index(cell)] = true;
        }
        ends = ends.iter().flat_map(|&end| [along(end, -arm), along(end, arm)]).flatten().collect();
    }
    let corner = ends.into_iter().min_by_key(|end| end.row().abs_diff(exit) + end.col())?;
    let leads_on = |cell: Cell| {
        let is_spur = cell.col() == corner.col() && cell.row().abs_diff(exit) < corner.row().abs_diff(exit);
        is_spur || cell.row() == exit || cell.col() == LAST
    };
    Sketch::from_fn(FULL, |cell| sketch.open[FULL.index(cell)] || leads_on(cell))
        .maze(centre, Cell::new(LAST - exit, LAST))
}
