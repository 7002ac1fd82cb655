//! Solves I, Robot mazes that are mostly corridors, by Dijkstra's algorithm from junction to junction.
//!
//! The maze is kept as bits twice, by rows and by columns, so a straight run in any direction is one bit scan.
//! Short dead ends are walled up first. A bend leaves no choice and is taken at once, so only the remaining
//! junctions, the start and the target go through the priority queue.
//!
//! On a perfect maze about half of the time goes to following bends, where each step has to wait for the one before.
//! These ideas do not change that, and so do not pay. The figures are for 1,000 perfect mazes of 100 x 100.
//!
//! - Walling up dead ends until only a quarter as many are found takes half as long again. Each pass removes just one
//!   cell of each dead end, and costs more than walking it would. Stopping the passes sooner changes nothing.
//! - A*, with the distance to the target as its estimate, saves only about 5%.
//! - An unsorted list in place of the heap saves about 10%, but is quadratic on a large maze with many junctions.

use super::lines::{fill_dead_ends, map_words, transpose};
use super::route;
use crate::base::{Budget, BudgetExceeded, Cell, Direction};
use crate::model::Answer;
use crate::puzzles::robot::board::{Instruction, Maze, words_per_row};
use fearless_simd::{Level, Simd, dispatch};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

/// The robot's position, described by the row or column that it faces along and its offset in that line.
#[derive(Clone, Copy)]
struct Walker {
    /// 1 if the line is a column.
    upright: usize,
    line: usize,
    offset: usize,
    backwards: bool,
}

impl Walker {
    #[inline(always)]
    fn new(cell: Cell, heading: Direction) -> Walker {
        let upright = (heading as usize).is_multiple_of(2);
        let (line, offset) =
            select_unpredictable(upright, (cell.col(), cell.row()), (cell.row(), cell.col()));
        Walker {
            upright: upright.into(),
            line,
            offset,
            backwards: matches!(heading, Direction::Up | Direction::Left),
        }
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        select_unpredictable(
            self.upright == 1,
            Cell::new(self.offset, self.line),
            Cell::new(self.line, self.offset),
        )
    }

    #[inline(always)]
    fn heading(self) -> Direction {
        [[Direction::Right, Direction::Left], [Direction::Down, Direction::Up]][self.upright % 2]
            [usize::from(self.backwards)]
    }
}

pub struct Corridors {
    level: Level,
    /// A bit for each open cell, stored by rows and then again by columns. Each copy has an empty line and an
    /// empty word before and after it.
    open: Vec<u64>,
    /// The cells where a straight run must pause: walls, cells with an opening to the side, the start and the
    /// target. The layout is that of `open`.
    stops: Vec<u64>,
    /// The cells with exactly one opening along the line and one to the side. The layout is that of `open`.
    bends: Vec<u64>,
    spare: Vec<u64>,
    /// For the copy by rows and the copy by columns, the index of the first line's first word. `width` has the
    /// number of words in a line of each copy.
    first: [usize; 2],
    width: [usize; 2],
    /// For each cell that left the queue, the heading in which it was first reached.
    arrivals: Vec<Option<Direction>>,
    /// Time, row, column and heading, packed to compare as one number.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Corridors {
    pub fn new(level: Level) -> Corridors {
        let (open, stops, bends, spare, first, width, arrivals, queue) = Default::default();
        Corridors { level, open, stops, bends, spare, first, width, arrivals, queue }
    }

    pub fn answer(&mut self, maze: &Maze, budget: Budget) -> Result<Answer, BudgetExceeded> {
        // Each cell takes a byte in `arrivals` and two bits in each bit array. The rest is a margin for the queue.
        budget.admit(maze.size.area(), 4)?;
        Ok(dispatch!(self.level, simd => {
            self.lay_out(simd, maze);
            self.search(maze)
        }))
    }

    pub fn plan(&mut self, maze: &Maze, budget: Budget) -> Result<Option<Vec<Instruction>>, BudgetExceeded> {
        if self.answer(maze, budget)?.is_none() {
            return Ok(None);
        }
        // Only the cells that went through the queue have a recorded heading. Between two of them the corridor
        // has no junction, so the way back is the only other open neighbour.
        Ok(Some(route::back_from_target(maze, |at, onwards| {
            self.arrivals[maze.size.index(at)].unwrap_or_else(|| {
                let leads_here = |heading: &Direction| self.is_open_ahead(Walker::new(at, heading.turned(2)));
                [onwards, onwards.turned(1), onwards.turned(3)]
                    .into_iter()
                    .find(leads_here)
                    .expect("a way in")
            })
        })))
    }

    #[inline(always)]
    fn lay_out<S: Simd>(&mut self, simd: S, maze: &Maze) {
        let lines = [maze.size.rows, maze.size.cols];
        let width = [words_per_row(lines[1]), words_per_row(lines[0])];
        let first = [width[0] + 1, (lines[0] + 2) * width[0] + width[1] + 2];
        (self.first, self.width) = (first, width);
        let total = first[1] + (lines[1] + 1) * width[1] + 1;
        for (words, outside) in [(&mut self.open, 0), (&mut self.stops, u64::MAX), (&mut self.bends, 0)] {
            words.clear();
            words.resize(total, outside);
        }
        let (rows, columns) = self.open.split_at_mut(first[1]);
        rows[first[0]..][..maze.open.len()].copy_from_slice(&maze.open);
        fill_dead_ends(maze, rows, &mut self.spare);
        transpose(simd, &rows[first[0]..][..maze.open.len()], &mut columns[..lines[1] * width[1]], width);
        for upright in 0..2 {
            let (first, width) = (first[upright], width[upright]);
            let (framed, inside) = (&self.open[first - width - 1..], first..first + lines[upright] * width);
            map_words(framed, width, &mut self.stops[inside.clone()], |open| {
                !open.here | open.before | open.after
            });
            map_words(framed, width, &mut self.bends[inside], |open| {
                open.here & (open.before ^ open.after) & (open.behind ^ open.ahead)
            });
        }
        for end in [maze.start, maze.target] {
            for heading in [Direction::Right, Direction::Down] {
                let (index, bit) = self.locate(Walker::new(end, heading));
                self.stops[index] |= 1 << bit;
                self.bends[index] &= !(1 << bit);
            }
        }
    }

    /// The word that a walker is in, and its bit. The walker may be one step outside the maze.
    #[inline(always)]
    fn locate(&self, walker: Walker) -> (usize, usize) {
        let line_start = self.first[walker.upright % 2] + walker.line * self.width[walker.upright % 2];
        (line_start.wrapping_add_signed(walker.offset as isize >> 6), walker.offset % 64)
    }

    #[inline(always)]
    fn is_open_ahead(&self, walker: Walker) -> bool {
        let offset = walker.offset.wrapping_add_signed(1 - 2 * isize::from(walker.backwards));
        let (index, bit) = self.locate(Walker { offset, ..walker });
        self.open[index] >> bit & 1 == 1
    }

    /// Follows a corridor round its bends to the next junction, start or target, and adds the instructions to
    /// `time`. `None` at a dead end.
    #[inline(always)]
    fn follow(&self, mut walker: Walker, time: &mut u64) -> Option<Walker> {
        let (open, stops, bends) =
            (&self.open[..], &self.stops[..self.open.len()], &self.bends[..self.open.len()]);
        loop {
            let (mut index, bit) = self.locate(walker);
            let mut ahead = stops[index] & select_unpredictable(walker.backwards, (1 << bit) - 1, !1 << bit);
            let mut word_start = walker.offset - bit;
            while ahead == 0 {
                let step = 1 - 2 * isize::from(walker.backwards);
                (index, word_start) =
                    (index.wrapping_add_signed(step), word_start.wrapping_add_signed(64 * step));
                ahead = stops[index];
            }
            let bit = select_unpredictable(walker.backwards, ahead.ilog2(), ahead.trailing_zeros());
            let end = word_start + bit as usize;
            *time += (end as i64 - walker.offset as i64).unsigned_abs();
            if bends[index] >> bit & 1 == 0 {
                return (open[index] >> bit & 1 == 1).then_some(Walker { offset: end, ..walker });
            }
            *time += 1;
            let backwards = open[index - self.width[walker.upright % 2]] >> bit & 1 == 1;
            walker = Walker { upright: walker.upright ^ 1, line: end, offset: walker.line, backwards };
        }
    }

    #[inline(always)]
    fn search(&mut self, maze: &Maze) -> Answer {
        self.arrivals.clear();
        self.arrivals.resize(maze.size.area(), None);
        self.queue.clear();
        let packed = |time: u64, cell: Cell, heading: Direction| {
            Reverse((time << 32) + ((cell.row() << 16) + (cell.col() << 2) + heading as usize) as u64)
        };
        self.queue.push(packed(0, maze.start, Direction::Up));
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (time, heading) = (entry >> 32, Direction::ALL[entry as usize % 4]);
            let cell = Cell::new(usize::from((entry >> 16) as u16), usize::from(entry as u16 >> 2));
            let arrival = &mut self.arrivals[maze.size.index(cell)];
            if arrival.is_some() {
                continue;
            }
            *arrival = Some(heading);
            if cell == maze.target {
                return Some(time as u32);
            }
            let mut exits = 0;
            for quarters in 0..4 {
                exits +=
                    u64::from(self.is_open_ahead(Walker::new(cell, heading.turned(quarters)))) << quarters;
            }
            // Turning round can be part of a shortest plan only at the start.
            for quarters in crate::base::ones(if time == 0 { exits } else { exits & 0b1011 }) {
                let mut time = time + [0, 1, 2, 1][quarters % 4];
                if let Some(end) = self.follow(Walker::new(cell, heading.turned(quarters)), &mut time) {
                    self.queue.push(packed(time, end.cell(), end.heading()));
                }
            }
        }
        None
    }
}
