//! A second simulator with a switch for each misreading. With none chosen it equals the reference.

use super::Kind::{self, *};
use crate::base::{Cell, Direction, Size};
use crate::model::{Answer, Effect};
use crate::puzzles::cheapest::cheapest;
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::reference::Robot;
use std::collections::VecDeque;

/// The cell, the heading, and for the misreading that cares, whether the last instruction was a turn.
type State = (Cell, Direction, bool);

/// Which of the top, right, bottom and left sides each flavour of a fault at the border affects.
const SIDES: [[usize; 4]; 7] =
    [[1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];

pub struct Simulator {
    /// The maze as the wrong solver sees it.
    maze: Maze,
    /// The true size, and how far down and right the true maze lies in that one.
    inner: (Size, (isize, isize)),
    /// The switches that are on, each with its flavour.
    wrong: Vec<(Kind, usize)>,
}

impl Simulator {
    pub fn new(maze: &Maze, wrong: Vec<(Kind, usize)>) -> Simulator {
        let mut simulator = Simulator { maze: maze.clone(), inner: (maze.size, (0, 0)), wrong };
        // Read letter by letter, the same cells fill the other shape.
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

    /// Where a turn by so many quarters clockwise ends, if one instruction does that.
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

    /// A plain queue of cells, which adds the turns to each step but never comes back to a cell.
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

/// The maze in another size, with its ends sent where `to` says.
fn redrawn(maze: &Maze, size: Size, to: impl Fn(Cell) -> Cell, is_open: impl Fn(Cell) -> bool) -> Maze {
    Maze::new(size, to(maze.start), to(maze.target), is_open).expect("the ends differ")
}
