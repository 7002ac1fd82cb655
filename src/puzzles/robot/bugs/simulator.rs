//! A deliberately wrong solver for I, Robot, with a switch for each known mistake in the catalogue. It predicts
//! what a solver with those mistakes would answer. With every switch off it agrees with the reference simulator,
//! and it is separate so that the reference needs no switches.

use super::Kind::{self, *};
use crate::base::{Cell, Direction, Size};
use crate::model::{Answer, Effect};
use crate::puzzles::cheapest::cheapest;
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::reference::Robot;
use std::collections::VecDeque;

/// The robot's cell and heading, and whether the last instruction was a turn. The flag is set only under
/// `NeverTurnsRound`.
type State = (Cell, Direction, bool);

/// Which of the top, right, bottom and left sides each flavour of a fault at the border affects.
const SIDES: [[usize; 4]; 7] =
    [[1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

pub struct Simulator {
    /// The maze as the wrong solver sees it.
    maze: Maze,
    /// The size of the true maze, and its offset in rows and columns within `maze`.
    inner: (Size, (isize, isize)),
    /// The switches that are on, each with its flavour.
    wrong: Vec<(Kind, usize)>,
}

impl Simulator {
    pub fn new(maze: &Maze, wrong: Vec<(Kind, usize)>) -> Simulator {
        let mut simulator = Simulator { maze: maze.clone(), inner: (maze.size, (0, 0)), wrong };
        // A solver that swaps the two sizes and reads letter by letter fills a grid of the swapped shape with the
        // same cells.
        if simulator.flavour(ColumnsFirst) == Some(0) {
            let (size, other) = (maze.size, Size { rows: maze.size.cols, cols: maze.size.rows });
            let is_open = |cell| maze.is_open(size.cell(other.index(cell)));
            simulator.maze = redrawn(maze, other, |cell| other.cell(size.index(cell)), is_open);
        }
        if let Some(flavour) = simulator.flavour(WalksOutside) {
            let (maze, [top, right, bottom, left]) = (&simulator.maze, SIDES[flavour]);
            let wider = Size { rows: top + maze.size.rows + bottom, cols: left + maze.size.cols + right };
            let (down, along) = (top as isize, left as isize);
            let is_open =
                |cell| maze.size.shifted(cell, (-down, -along)).is_none_or(|cell| maze.is_open(cell));
            simulator.inner.1 = (down, along);
            simulator.maze =
                redrawn(maze, wider, |cell| Cell::new(cell.row() + top, cell.col() + left), is_open);
        }
        simulator
    }

    fn flavour(&self, kind: Kind) -> Option<usize> {
        self.wrong.iter().find(|wrong| wrong.0 == kind).map(|wrong| wrong.1)
    }

    fn is(&self, kind: Kind) -> bool {
        self.flavour(kind).is_some()
    }

    fn ahead(&self, at: Cell, heading: Direction) -> Option<Cell> {
        let (size, (down, right)) = (self.maze.size, heading.offset());
        let wrapped =
            |index: usize, step: isize, length: usize| (index + length).wrapping_add_signed(step) % length;
        let next = match self.flavour(WrapsRound) {
            Some(0) => Cell::new(wrapped(at.row(), down, size.rows), wrapped(at.col(), right, size.cols)),
            Some(_) => {
                let index = size.index(at).checked_add_signed(down * size.cols as isize + right);
                size.cell(index.filter(|&index| index < size.area())?)
            }
            None => size.step(at, heading)?,
        };
        let is_barred = self.wrong.iter().any(|&wrong| match wrong {
            (ColumnsFirst, 1) => next.row() >= size.cols || next.col() >= size.rows,
            (RimIsWall, flavour) => Direction::ALL
                .iter()
                .any(|&side| SIDES[flavour][side as usize] == 1 && size.step(next, side).is_none()),
            _ => false,
        });
        (!is_barred && (self.maze.is_open(next) || self.is(WallsIgnored))).then_some(next)
    }

    fn first_heading(&self) -> Direction {
        Direction::ALL.into_iter().find(|&heading| self.is(Starts(heading))).unwrap_or(Direction::Up)
    }

    fn wins(&self, at: Cell, heading: Direction) -> bool {
        at == self.maze.target && (heading == Direction::Up || !self.is(MustFaceNorth))
    }

    pub fn play(&self, robot: Robot, chosen: Instruction) -> Vec<Effect<Robot>> {
        let (size, (down, right)) = self.inner;
        let at = self.maze.size.shifted(robot.at, (down, right)).expect("the true maze lies in this one");
        let ends = match chosen {
            Instruction::Go => self.go(at, robot.heading).into_iter().map(|at| (at, robot.heading)).collect(),
            Instruction::Right => Vec::from_iter(self.turn(at, robot.heading, 1)),
            Instruction::Left => Vec::from_iter(self.turn(at, robot.heading, 3)),
        };
        let effects = ends.into_iter().map(|(at, heading)| match size.shifted(at, (-down, -right)) {
            _ if self.wins(at, heading) => Effect::Wins,
            Some(at) => Effect::Reaches(Robot { at, heading }),
            None => Effect::LeavesTheBoard,
        });
        effects.filter(|effect| *effect != Effect::Reaches(robot)).collect()
    }

    pub fn answer(&self, most: usize) -> Option<Answer> {
        if let Some(order) = self.flavour(SeenWithoutHeading).or(self.flavour(FewestCellsFirst)) {
            return Some(self.answer_cell_by_cell(order));
        }
        let start = (self.maze.start, self.first_heading(), false);
        cheapest(start, most, |&(at, heading, has_turned): &State, found| {
            let mut reach = |cost, at, heading, has_turned| {
                found.push((cost, (!self.wins(at, heading)).then_some((at, heading, has_turned))));
            };
            self.go(at, heading).into_iter().for_each(|next| reach(1, next, heading, false));
            if let Some(behind) = self.ahead(at, heading.turned(2)).filter(|_| self.is(GoesBackwards)) {
                reach(1, behind, heading, false);
            }
            let is_free = self.is(TurnsAreFree) || self.is(StartsAnyWay) && at == self.maze.start;
            let cost = if is_free { 0 } else { 1 + usize::from(self.is(TurnsCostTwo)) };
            for quarters in (1..4).filter(|_| !has_turned) {
                if let Some((at, heading)) = self.turn(at, heading, quarters) {
                    let step = usize::from(self.is(TurnIncludesGo) && quarters == 2);
                    reach(cost + step, at, heading, self.is(NeverTurnsRound));
                }
            }
        })
    }

    /// The cell and heading after a turn by `quarters` quarters clockwise, or `None` if no single instruction
    /// makes that turn.
    fn turn(&self, at: Cell, heading: Direction, quarters: usize) -> Option<(Cell, Direction)> {
        let is_known = match quarters {
            1 => !self.is(NoRightTurn),
            2 => self.is(TurningRoundCostsOne) || self.flavour(TurnIncludesGo) == Some(1),
            _ => !self.is(NoLeftTurn),
        };
        let heading = heading.turned(quarters);
        let at = if self.is(TurnIncludesGo) { self.ahead(at, heading).unwrap_or(at) } else { at };
        is_known.then_some((at, heading))
    }

    /// The cells in which one GO may end.
    fn go(&self, at: Cell, heading: Direction) -> Vec<Cell> {
        // A run that wraps round may never meet a wall.
        let run = std::iter::successors(self.ahead(at, heading), |&at| self.ahead(at, heading));
        let mut run = run.take(self.maze.size.area());
        match self.flavour(GoSlides) {
            Some(0) if run.clone().any(|cell| cell == self.maze.target) => vec![self.maze.target],
            Some(_) => Vec::from_iter(run.last()),
            None if self.is(GoAnyDistance) => run.collect(),
            None => Vec::from_iter(run.next()),
        }
    }

    /// The answer of a solver that searches over cells and not positions. It adds the turns to the cost of each
    /// step, but never queues a cell twice. `order` picks the order in which it tries the directions.
    fn answer_cell_by_cell(&self, order: usize) -> Answer {
        let size = self.maze.size;
        // For each cell, the steps to it and the least cost of each heading on arrival.
        let mut best: Vec<Option<(u32, [Option<u32>; 4])>> = vec![None; size.area()];
        best[size.index(self.maze.start)] =
            Some((0, Direction::ALL.map(|heading| (heading == self.first_heading()).then_some(0))));
        let mut queue = VecDeque::from([self.maze.start]);
        while let Some(at) = queue.pop_front() {
            let (steps, costs) = best[size.index(at)]?;
            for heading in Direction::ordering(order) {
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

/// A maze of another size, with the start and the target moved to the cells that `to` gives.
fn redrawn(maze: &Maze, size: Size, to: impl Fn(Cell) -> Cell, is_open: impl Fn(Cell) -> bool) -> Maze {
    Maze::new(size, to(maze.start), to(maze.target), is_open).expect("the ends differ")
}
