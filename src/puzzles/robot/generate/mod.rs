//! Generates random mazes for testing I, Robot solvers, and makes small random changes to a maze. It defines the
//! named kinds of random maze, called profiles, and implements the trait `Material` for the puzzle.

mod extremes;
mod hunt;
mod images;
mod patchwork;
mod scenes;
mod shrink;
pub mod sketch;

use super::bugs::{self, simulator::Simulator};
use super::data;
use crate::base::{Cell, Dice, Seeded, Size};
use crate::model::{Answer, Class, Climbs, Effect, Hunt, Image, Material, Misreading, Profile, Texts};
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::parse::CONTEST_SIDE;
use crate::puzzles::robot::reference::Robot;
use sketch::Sketch;

/// Side lengths at which bugs are likely: on and next to the sizes of the fast engine's tiles and words, and the
/// statement's limit of 100.
const EDGES: [usize; 15] = [15, 16, 17, 31, 32, 33, 63, 64, 65, 99, 100, 101, 127, 128, 129];

impl Material for Maze {
    const TEXTS: Texts = data::TEXTS;
    const HUNT: Hunt<Maze> = hunt::HUNT;
    const IMAGES: &'static [Image<Maze>] = images::IMAGES;
    type Kind = bugs::Kind;
    const MISREADINGS: &'static [Misreading<bugs::Kind>] = bugs::MISREADINGS;
    const PROFILES: &'static [Profile<Maze>] = &[
        Profile::new("tiny", "at most 4 x 4", 120, |dice| littered(dice, 1, 4)).fading(),
        Profile::new("small", "up to 8 x 8, with a short climb towards a long answer", 100, |dice| {
            littered(dice, 2, 8)
        })
        .climbing(4),
        Profile::new("rivals", "few walls and far ends, so that routes compete on turns", 80, |dice| {
            let (size, walls) = (any_size(dice, 3, 10), dice.between(10, 30));
            with_ends(&Sketch::scattered(size, dice, walls), dice, true)
        })
        .climbing(2),
        Profile::new("strips", "one to three rows or columns, up to the full length", 20, |dice| {
            let (narrow, long) = (dice.between(1, 3), dice.between(1, 125).min(CONTEST_SIDE));
            let size = if dice.one_in(2) {
                Size { rows: narrow, cols: long }
            } else {
                Size { rows: long, cols: narrow }
            };
            let walls = dice.below(4 * narrow);
            with_ends(&Sketch::scattered(size, dice, walls), dice, true)
        }),
        Profile::new("unreachable", "a wall from border to border, with at most one gap", 20, cut_in_two),
        Profile::new("corridors", "winding corridors with a few loops, up to 24 x 24", 12, |dice| {
            let size = any_size(dice, 3, 24);
            winding(dice, size)
        }),
        Profile::new("uniform", "any size, with scattered walls", 2, |dice| littered(dice, 1, CONTEST_SIDE)),
        Profile::new("limits", "100 x 100, from no walls to many", 1, |dice| {
            littered(dice, CONTEST_SIDE, CONTEST_SIDE)
        }),
        Profile::new("deep", "large winding mazes, with answers in the thousands", 1, |dice| {
            let mut side = || dice.between(60, 130).min(CONTEST_SIDE);
            let size = Size { rows: side(), cols: side() };
            winding(dice, size)
        }),
        Profile::new("beyond", "101 to 160 rows or columns", 4, |dice| {
            let (long, other) = (dice.between(CONTEST_SIDE + 1, 160), dice.between(1, 160));
            let size = if dice.one_in(2) {
                Size { rows: long, cols: other }
            } else {
                Size { rows: other, cols: long }
            };
            winding(dice, size)
        })
        .extended(),
    ];
    const GENERATED_POSITIONS: usize = 4 * 160 * 160;
    const CLIMBS: Climbs<Maze> = Climbs {
        start: |dice, positions| with_ends(&patchwork::patchwork(dice, positions), dice, true),
        steps: 0,
        per_file: 4,
    };

    fn hard_cases() -> Vec<(String, Maze)> {
        extremes::hard_cases()
    }

    fn scenes() -> impl Iterator<Item = (Maze, Self::Position, Self::Move)> {
        scenes::scenes()
    }

    fn draw(dice: &mut dyn Dice, class: Class) -> Maze {
        let most = if class == Class::Contest { CONTEST_SIDE } else { usize::MAX };
        let mut side = || match dice.below(8) {
            7 => most.min(*dice.pick(&EDGES)),
            6 => dice.between(1, 40),
            _ => dice.between(1, 8),
        };
        let (rows, cols) = (side(), side());
        let size = Size { rows, cols: if rows == 1 { cols.max(2) } else { cols } };
        let start = dice.below(size.area());
        let ends = [start, (start + 1 + dice.below(size.area() - 1)) % size.area()];
        let (pattern, mut seeded) = (dice.below(8), Seeded::new(dice.below(256) as u64, 0));
        let sketch = match pattern {
            0..4 => Sketch::scattered(size, &mut seeded, 12 * pattern),
            4 => Sketch::perfect(size, &mut seeded),
            5 | 6 => Sketch::snake(size, pattern == 5),
            _ => Sketch::stairs(size, seeded.below(6)),
        };
        let flips = dice.below(24);
        let [start, target] = ends.map(|index| size.cell(index));
        sketch.flipped(dice, flips).maze(start, target).expect("the ends differ")
    }

    fn mutated(&self, dice: &mut dyn Dice) -> Maze {
        loop {
            let cell = any_cell(dice, self.size);
            let (start, target, flipped) = match dice.below(6) {
                0 => (cell, self.target, None),
                1 => (self.start, cell, None),
                2 if dice.one_in(4) => (self.target, self.start, None),
                _ => (self.start, self.target, Some(cell)),
            };
            let maze =
                Maze::new(self.size, start, target, |cell| self.is_open(cell) != (Some(cell) == flipped));
            if let Some(maze) = maze.filter(|maze| maze != self) {
                return maze;
            }
        }
    }

    fn weight(&self) -> usize {
        self.size.area() + self.open.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    }

    fn smaller(&self) -> impl Iterator<Item = Maze> {
        shrink::smaller(self)
    }

    fn misread(&self, wrong: impl IntoIterator<Item = (bugs::Kind, usize)>, most: usize) -> Option<Answer> {
        Simulator::new(self, Vec::from_iter(wrong)).answer(most)
    }

    fn misplay(
        &self,
        wrong: (bugs::Kind, usize),
        robot: &Robot,
        chosen: Instruction,
    ) -> Option<Vec<Effect<Robot>>> {
        wrong.0.changes_an_instruction().then(|| Simulator::new(self, vec![wrong]).play(*robot, chosen))
    }
}

fn any_size(dice: &mut dyn Dice, least: usize, most: usize) -> Size {
    Size { rows: dice.between(least, most), cols: dice.between(least, most) }
}

fn any_cell(dice: &mut dyn Dice, size: Size) -> Cell {
    Cell::new(dice.below(size.rows), dice.below(size.cols))
}

/// Places the start and the target at random. If `far` is set, they are mostly on the borders and in the corners.
fn with_ends(sketch: &Sketch, dice: &mut dyn Dice, far: bool) -> Option<Maze> {
    let mut place = |length: usize| {
        if far && !dice.one_in(3) { dice.below(2) * (length - 1) } else { dice.below(length) }
    };
    let mut end = || Cell::new(place(sketch.size.rows), place(sketch.size.cols));
    sketch.maze(end(), end())
}

fn littered(dice: &mut dyn Dice, least: usize, most: usize) -> Option<Maze> {
    let (size, walls, far) = (any_size(dice, least, most), *dice.pick(&[0, 10, 20, 30, 40]), dice.one_in(2));
    with_ends(&Sketch::scattered(size, dice, walls), dice, far)
}

fn cut_in_two(dice: &mut dyn Dice) -> Option<Maze> {
    let size = any_size(dice, 2, 9);
    let (through, slant, gaps) = (any_cell(dice, size), dice.below(3), dice.below(2));
    let line = |cell: Cell| [cell.row(), cell.col(), cell.row() + cell.col()][slant];
    let sketch =
        Sketch::from_fn(size, |cell| line(cell) != line(through) && !dice.one_in(10)).flipped(dice, gaps);
    let (first, last) = sketch.far_ends()?;
    if dice.one_in(2) { sketch.maze(first, last) } else { sketch.maze(last, first) }
}

fn winding(dice: &mut dyn Dice, size: Size) -> Option<Maze> {
    let sketch = match dice.below(4) {
        0 => Sketch::snake(size, dice.one_in(2)),
        1 => Sketch::stairs(size, dice.below(6)),
        _ => Sketch::perfect(size, dice),
    };
    let loops = *dice.pick(&[0, 0, 1, 3, size.area() / 20]);
    let sketch = sketch.flipped(dice, loops);
    match (dice.below(3), sketch.far_ends()?) {
        (0, (first, last)) | (1, (last, first)) => sketch.maze(first, last),
        _ => with_ends(&sketch, dice, false),
    }
}
