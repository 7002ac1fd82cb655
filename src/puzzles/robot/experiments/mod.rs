//! Mazes for experiments on a wrong solver.
//!
//! A maze cannot start the robot facing any way but north, and turning the maze would hide a bug that depends on
//! direction. So it is the target that moves, which reads out the solver's whole map of distances.

mod facts;
mod near_misses;
mod sizes;

use super::board::{Instruction, Maze};
use super::reference::{self, Robot};
use crate::base::{Budget, Cell, Dice, Direction, Size};
use crate::model::{Dimension, Experiments, Fast, Material, Measure, NearMiss, Segment};
use std::iter::successors;

type Scratch = <Maze as Fast>::Scratch;

impl Experiments for Maze {
    const MOVE: &'static str = "instruction";
    const WITHOUT_SEGMENT: &'static str = "with the target one cell back";
    const DIMENSIONS: &'static [Dimension] = {
        use Dimension::*;
        &[Answer, Rows, Columns, OpenCells, Positions, Frontier]
    };

    fn dimension(&self, dimension: Dimension, measure: Measure) -> usize {
        match dimension {
            Dimension::Answer => measure.answer.unwrap_or(0) as usize,
            Dimension::Rows => self.size.rows,
            Dimension::Columns => self.size.cols,
            Dimension::OpenCells => self.weight() - self.size.area(),
            Dimension::Positions => measure.positions,
            Dimension::Frontier => {
                let levels = self.levels().take(measure.answer.map_or(usize::MAX, |moves| moves as usize));
                levels.map(|level| level.len()).max().unwrap_or(0)
            }
            Dimension::Animals | Dimension::Mice | Dimension::Pigs => 0,
        }
    }

    fn sized(dimension: Dimension, value: usize, dice: &mut dyn Dice, _: &mut Scratch) -> Option<Maze> {
        sizes::sized(dimension, value, dice)
    }

    fn ladder() -> Vec<Maze> {
        sizes::ladder()
    }

    fn facts(&self) -> Vec<String> {
        facts::of_board(self)
    }

    fn images(&self) -> Vec<(&'static str, Maze)> {
        let names = [
            "with a wall added on the north",
            "with a wall added on the east",
            "with a wall added on the south",
            "with a wall added on the west",
        ];
        let mirrors = self.mirrors().into_iter().map(|mirror| ("mirrored left to right", mirror));
        mirrors.chain(names.into_iter().zip(Direction::ALL.map(|side| self.widened(side, false)))).collect()
    }

    fn segment(&self, scratch: &mut Scratch) -> Option<Segment<Maze>> {
        let mut lead = self.fast_plan(scratch, Budget::default()).ok()??;
        let turns = lead[..lead.len() - 1].iter().rev().take_while(|&&it| it != Instruction::Go).count();
        let moves = lead.split_off(lead.len() - 1 - turns);
        let robot = self.route(&lead).last()?;
        Some(Segment { facts: facts::of(self, robot, &moves), lead, moves, rest: self.aimed_at(robot.at) })
    }

    fn remainders(&self, scratch: &mut Scratch) -> Vec<Maze> {
        let plan = self.fast_plan(scratch, Budget::default()).unwrap_or_default().unwrap_or_default();
        let mut cells: Vec<Cell> = self.route(&plan).map(|robot| robot.at).collect();
        cells.dedup();
        cells.into_iter().rev().skip(1).filter_map(|cell| self.aimed_at(cell)).collect()
    }

    /// Says so only of a maze without loops, in which no search can take a wrong way.
    fn needs_segment(&self, _: &mut Scratch) -> bool {
        let cells: Vec<Cell> =
            self.levels().flatten().filter(|it| it.heading == Direction::Up).map(|it| it.at).collect();
        let doors = cells.iter().flat_map(|&cell| self.size.beside(cell)).filter(|&cell| self.is_open(cell));
        cells.contains(&self.target) && doors.count() == 2 * (cells.len() - 1)
    }

    fn nearer(&self) -> Vec<Maze> {
        let targets = self.size.cells().filter(|&cell| self.is_open(cell) && cell != self.target);
        targets.filter_map(|cell| self.aimed_at(cell)).collect()
    }

    fn near_misses(&self, scratch: &mut Scratch) -> Vec<NearMiss<Maze>> {
        near_misses::all(self, scratch)
    }
}

impl Maze {
    /// The same walls with the target on another open cell. `None` for the start.
    fn aimed_at(&self, target: Cell) -> Option<Maze> {
        (target != self.start).then(|| Maze { target, ..self.clone() })
    }

    /// The robot at the start, and after each instruction.
    fn route(&self, moves: &[Instruction]) -> impl Iterator<Item = Robot> {
        let mut moves = moves.iter();
        successors(Some(reference::start(self)), move |&robot| {
            Some(reference::play(self, robot, *moves.next()?).position)
        })
    }

    /// The robots that take 0, 1, 2 and more instructions to reach, wherever the target is.
    fn levels(&self) -> impl Iterator<Item = Vec<Robot>> {
        let mut seen = vec![[false; 4]; self.size.area()];
        let mut is_new = move |robot: &Robot| {
            !std::mem::replace(&mut seen[self.size.index(robot.at)][robot.heading as usize], true)
        };
        let start = Some(reference::start(self)).filter(&mut is_new);
        successors(Some(Vec::from_iter(start)), move |level| {
            let after = |&robot| Instruction::ALL.map(|chosen| reference::play(self, robot, chosen).position);
            let next: Vec<Robot> = level.iter().flat_map(after).filter(&mut is_new).collect();
            (!next.is_empty()).then_some(next)
        })
    }

    /// With one more row or column, open or walled, on one side.
    fn widened(&self, side: Direction, is_open: bool) -> Maze {
        let (down, right) = side.offset();
        let size =
            Size { rows: self.size.rows + down.unsigned_abs(), cols: self.size.cols + right.unsigned_abs() };
        let back = (down.min(0), right.min(0));
        let moved =
            |cell: Cell| Cell::new(cell.row() + back.0.unsigned_abs(), cell.col() + back.1.unsigned_abs());
        let is_open = |cell| self.size.shifted(cell, back).map_or(is_open, |cell| self.is_open(cell));
        Maze::new(size, moved(self.start), moved(self.target), is_open).expect("the ends differ")
    }
}
