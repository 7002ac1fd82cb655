//! A second simulator with a switch for each misreading. With none chosen it equals the reference.

use super::Kind::{self, *};
use crate::base::{Cell, Direction, Size};
use crate::model::Answer;
use crate::puzzles::cheapest::cheapest;
use crate::puzzles::robot::board::Maze;
use std::collections::VecDeque;

/// The cell, the heading, and for the misreading that cares, whether the last instruction was a turn.
type State = (Cell, Direction, bool);

/// Which of the top, right, bottom and left sides each flavour of a fault at the border affects.
const SIDES: [[usize; 4]; 7] =
    [[1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

pub struct Simulator {
    /// The maze as the wrong solver sees it.
    maze: Maze,
    kind: Option<Kind>,
    flavour: usize,
}

impl Simulator {
    pub fn new(maze: &Maze, wrong: Option<(Kind, usize)>) -> Simulator {
        let (kind, flavour, size) = (wrong.map(|wrong| wrong.0), wrong.map_or(0, |wrong| wrong.1), maze.size);
        let redrawn = |size, to: &dyn Fn(Cell) -> Cell, is_open: &dyn Fn(Cell) -> bool| {
            Maze::new(size, to(maze.start), to(maze.target), is_open).expect("the ends differ")
        };
        let maze = match kind {
            // Read letter by letter, the same cells fill the other shape.
            Some(ColumnsFirst) if flavour == 0 => {
                let other = Size { rows: size.cols, cols: size.rows };
                redrawn(other, &|cell| other.cell(size.index(cell)), &|cell| {
                    maze.is_open(size.cell(other.index(cell)))
                })
            }
            Some(WalksOutside) => {
                let [top, right, bottom, left] = SIDES[flavour];
                let wider = Size { rows: top + size.rows + bottom, cols: left + size.cols + right };
                let is_open = |cell| {
                    size.shifted(cell, (-(top as isize), -(left as isize)))
                        .is_none_or(|cell| maze.is_open(cell))
                };
                redrawn(wider, &|cell| Cell::new(cell.row() + top, cell.col() + left), &is_open)
            }
            _ => maze.clone(),
        };
        Simulator { maze, kind, flavour }
    }

    fn is(&self, kind: Kind) -> bool {
        self.kind == Some(kind)
    }

    fn ahead(&self, at: Cell, heading: Direction) -> Option<Cell> {
        let (size, (down, right)) = (self.maze.size, heading.offset());
        let wrapped =
            |index: usize, step: isize, length: usize| (index + length).wrapping_add_signed(step) % length;
        let next = match (self.kind, self.flavour) {
            (Some(WrapsRound), 0) => {
                Cell::new(wrapped(at.row(), down, size.rows), wrapped(at.col(), right, size.cols))
            }
            (Some(WrapsRound), _) => {
                let index = size.index(at).checked_add_signed(down * size.cols as isize + right);
                size.cell(index.filter(|&index| index < size.area())?)
            }
            _ => size.step(at, heading)?,
        };
        let is_barred = match self.kind {
            Some(ColumnsFirst) => self.flavour == 1 && (next.row() >= size.cols || next.col() >= size.rows),
            Some(RimIsWall) => Direction::ALL
                .iter()
                .any(|&side| SIDES[self.flavour][side as usize] == 1 && size.step(next, side).is_none()),
            _ => false,
        };
        (!is_barred && (self.maze.is_open(next) || self.is(WallsIgnored))).then_some(next)
    }

    pub fn answer(&self, most: usize) -> Option<Answer> {
        if self.is(SeenWithoutHeading) || self.is(FewestCellsFirst) {
            return Some(self.answer_cell_by_cell());
        }
        let heading = if let Some(Starts(heading)) = self.kind { heading } else { Direction::Up };
        cheapest((self.maze.start, heading, false), most, |&(at, heading, has_turned): &State, found| {
            let mut reach = |cost, at, heading, has_turned| {
                let wins = at == self.maze.target && (heading == Direction::Up || !self.is(MustFaceNorth));
                found.push((cost, (!wins).then_some((at, heading, has_turned))));
            };
            self.go(at, heading).into_iter().for_each(|next| reach(1, next, heading, false));
            if let Some(behind) = self.ahead(at, heading.turned(2)).filter(|_| self.is(GoesBackwards)) {
                reach(1, behind, heading, false);
            }
            for quarters in (1..4).filter(|&quarters| !has_turned && self.turns_by(quarters)) {
                let heading = heading.turned(quarters);
                let is_free = self.is(TurnsAreFree) || self.is(StartsAnyWay) && at == self.maze.start;
                let cost = if is_free { 0 } else { 1 + usize::from(self.is(TurnsCostTwo)) };
                let at = if self.is(TurnIncludesGo) { self.ahead(at, heading).unwrap_or(at) } else { at };
                reach(
                    cost + usize::from(self.is(TurnIncludesGo) && quarters == 2),
                    at,
                    heading,
                    self.is(NeverTurnsRound),
                );
            }
        })
    }

    fn turns_by(&self, quarters: usize) -> bool {
        match quarters {
            1 => !self.is(NoRightTurn),
            2 => self.is(TurningRoundCostsOne) || self.is(TurnIncludesGo) && self.flavour == 1,
            _ => !self.is(NoLeftTurn),
        }
    }

    /// The cells in which one GO may end.
    fn go(&self, at: Cell, heading: Direction) -> Vec<Cell> {
        let mut run = std::iter::successors(self.ahead(at, heading), |&at| self.ahead(at, heading));
        match self.kind {
            Some(GoAnyDistance) => run.collect(),
            Some(GoSlides) if self.flavour == 0 && run.clone().any(|cell| cell == self.maze.target) => {
                vec![self.maze.target]
            }
            Some(GoSlides) => Vec::from_iter(run.last()),
            _ => Vec::from_iter(run.next()),
        }
    }

    /// A plain queue of cells, which adds the turns to each step but never comes back to a cell.
    fn answer_cell_by_cell(&self) -> Answer {
        let size = self.maze.size;
        // For each cell, the steps to it and the least cost of each heading on arrival.
        let mut best: Vec<Option<(u32, [Option<u32>; 4])>> = vec![None; size.area()];
        best[size.index(self.maze.start)] = Some((0, [Some(0), None, None, None]));
        let mut queue = VecDeque::from([self.maze.start]);
        while let Some(at) = queue.pop_front() {
            let (steps, costs) = best[size.index(at)]?;
            for heading in Direction::ordering(self.flavour) {
                let Some(next) = self.ahead(at, heading) else { continue };
                let cost = (0..4)
                    .filter_map(|quarters| {
                        Some(costs[heading.turned(quarters) as usize]? + [1, 2, 3, 2][quarters])
                    })
                    .min();
                let is_new = best[size.index(next)].is_none();
                let (next_steps, next_costs) = best[size.index(next)].get_or_insert((steps + 1, [None; 4]));
                if is_new || self.is(FewestCellsFirst) && *next_steps == steps + 1 {
                    next_costs[heading as usize] = cost;
                }
                queue.extend(is_new.then_some(next));
            }
        }
        best[size.index(self.maze.target)]?.1.into_iter().flatten().min()
    }
}
