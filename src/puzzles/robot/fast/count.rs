//! Counts the positions that a plain breadth-first search of an I, Robot maze would store, which measures how much work
//! the maze is for a solver. A position is a cell and a heading, but this count visits each cell only once.
//!
//! Only the first arrival in a cell matters, as the [parent module](super) explains. The robot then faces along one
//! axis, and both ways if it arrives from both sides at once. One instruction later it can face both ways along the
//! other axis, and after two it can face any way. So the first arrivals give the size of every level of the search.

use crate::base::Cell;
use crate::model::Measure;
use crate::puzzles::robot::board::Maze;

/// An open cell that has not been reached has both of these bits. `UNCLAIMED` is cleared as soon as the cell is
/// queued. `ENTERABLE` is cleared only at the end of that level, so an entry from the opposite side still counts.
const ENTERABLE: u8 = 1;
const UNCLAIMED: u8 = 2;

/// The maze's answer and the size of its plain search. `None` if there are more than `most` positions to count.
pub fn positions(maze: &Maze, most: usize) -> Option<Measure> {
    search(maze, most, |_| {})
}

/// The most positions that lie at one distance from the start, before the target is reached.
pub fn frontier(maze: &Maze) -> usize {
    let mut widest = 0;
    search(maze, usize::MAX, |level| widest = widest.max(level));
    widest
}

/// The cells that were first reached at one time and along one axis, as a part of the queue.
#[derive(Clone, Copy, Default)]
struct Arrivals {
    first: usize,
    cells: usize,
    /// One for each cell, and one more if it was entered from both sides.
    entries: usize,
}

struct Ground {
    /// The maze, with a frame of walls round it.
    bits: Vec<u8>,
    queue: Vec<u32>,
    queued: usize,
}

impl Ground {
    /// Queues `cell` if it is open and new. There is no branch here, since a processor cannot predict the walls.
    fn enter(&mut self, cell: usize, arrivals: &mut Arrivals) {
        let bits = self.bits[cell];
        self.queue[self.queued] = cell as u32;
        self.queued += usize::from(bits & UNCLAIMED != 0);
        self.bits[cell] = bits & ENTERABLE;
        arrivals.cells = self.queued - arrivals.first;
        arrivals.entries += usize::from(bits & ENTERABLE);
    }

    /// Enters the cells that lie one `step` before or after any of those in `sources`.
    #[inline(always)]
    fn spread(&mut self, sources: [Arrivals; 2], step: usize) -> Arrivals {
        let mut arrivals = Arrivals { first: self.queued, cells: 0, entries: 0 };
        for source in sources {
            for place in source.first..source.first + source.cells {
                let cell = self.queue[place] as usize;
                self.enter(cell - step, &mut arrivals);
                self.enter(cell + step, &mut arrivals);
            }
        }
        arrivals
    }
}

/// Tells `on_level` how many positions each level has.
fn search(maze: &Maze, most: usize, mut on_level: impl FnMut(usize)) -> Option<Measure> {
    let width = maze.size.cols + 1;
    let index = |cell: Cell| (cell.row() + 1) * width + cell.col();
    let mut bits = vec![0; (maze.size.rows + 2) * width];
    for (row, cells) in bits.chunks_mut(width).skip(1).take(maze.size.rows).enumerate() {
        for (col, cell) in cells[..width - 1].iter_mut().enumerate() {
            *cell = (ENTERABLE | UNCLAIMED) * u8::from(maze.is_open(Cell::new(row, col)));
        }
    }
    let (start, none) = (index(maze.start), Arrivals::default());
    let mut ground = Ground { bits, queue: vec![0; maze.size.area() + 1], queued: 0 };
    // The arrivals along a row and along a column, at the last three times.
    let [mut latest, mut earlier, mut oldest] = [[none; 2]; 3];
    ground.enter(start, &mut latest[1]);
    ground.bits[start] = 0;
    let (mut positions, mut time) = (0, 0);
    loop {
        let along = |axis: usize| {
            latest[axis].entries + 2 * earlier[axis].cells + (2 * oldest[axis].cells - oldest[axis].entries)
        };
        let level = along(0) + along(1);
        if level == 0 {
            return Some(Measure { answer: None, positions });
        }
        (positions, time) = (positions + level, time + 1);
        on_level(level);
        if positions > most {
            return None;
        }
        let along_a_row = ground.spread([latest[0], earlier[1]], 1);
        // The robot starts facing north, and it takes two turns before it can go south.
        let mut along_a_column =
            ground.spread(if time == 1 { [none; 2] } else { [latest[1], earlier[0]] }, width);
        match time {
            1 => ground.enter(start - width, &mut along_a_column),
            3 => ground.enter(start + width, &mut along_a_column),
            _ => {}
        }
        for &cell in &ground.queue[along_a_row.first..ground.queued] {
            ground.bits[cell as usize] = 0;
        }
        if ground.bits[index(maze.target)] == 0 {
            return Some(Measure { answer: Some(time), positions });
        }
        (oldest, earlier, latest) = (earlier, latest, [along_a_row, along_a_column]);
    }
}
