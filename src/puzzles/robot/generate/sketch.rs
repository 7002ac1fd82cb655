//! Defines `Sketch`, a grid of walls that has no start or target yet, and the patterns that the maze generators
//! build on: scattered walls, branching corridors, snakes and staircases.

use crate::base::{Cell, Dice, Direction, Size};
use crate::puzzles::robot::board::Maze;

#[derive(Clone)]
pub struct Sketch {
    pub size: Size,
    /// Whether each cell is open, in reading order.
    pub open: Vec<bool>,
}

impl Sketch {
    pub fn from_fn(size: Size, is_open: impl FnMut(Cell) -> bool) -> Sketch {
        Sketch { size, open: size.cells().map(is_open).collect() }
    }

    /// The maze with this start and target, whose cells are made open. `None` if they are the same cell.
    pub fn maze(&self, start: Cell, target: Cell) -> Option<Maze> {
        Maze::new(self.size, start, target, |cell| self.open[self.size.index(cell)])
    }

    pub fn scattered(size: Size, dice: &mut dyn Dice, wall_percent: usize) -> Sketch {
        Sketch::from_fn(size, |_| dice.below(100) >= wall_percent)
    }

    /// A perfect maze, which has no loops. Its corridors join the cells whose row and column are both even.
    pub fn perfect(size: Size, dice: &mut dyn Dice) -> Sketch {
        let mut sketch = Sketch::from_fn(size, |cell| cell == Cell::new(0, 0));
        let mut trail = vec![Cell::new(0, 0)];
        while let Some(&cell) = trail.last() {
            let first = *dice.pick(&Direction::ALL);
            let way_on = (0..4).map(|quarters| first.turned(quarters)).find_map(|direction| {
                let door = size.step(cell, direction)?;
                Some((door, size.step(door, direction).filter(|&next| !sketch.open[size.index(next)])?))
            });
            if let Some((door, next)) = way_on {
                (sketch.open[size.index(door)], sketch.open[size.index(next)]) = (true, true);
                trail.push(next);
            } else {
                trail.pop();
            }
        }
        sketch
    }

    /// One corridor that runs along every other row, or column.
    pub fn snake(size: Size, upright: bool) -> Sketch {
        Sketch::lanes(size, upright, 1)
    }

    /// Like [`Sketch::snake`], with a corridor that is `width` cells wide.
    pub fn lanes(size: Size, upright: bool, width: usize) -> Sketch {
        Sketch::from_fn(size, |cell| {
            let (line, along, length) = if upright {
                (cell.col(), cell.row(), size.rows)
            } else {
                (cell.row(), cell.col(), size.cols)
            };
            let (lane, is_wall) = (line / (width + 1), line % (width + 1) == width);
            !is_wall || along == if lane % 2 == 0 { length - 1 } else { 0 }
        })
    }

    /// Diagonal staircases, joined at alternate ends. Nearly every step needs a turn.
    pub fn stairs(size: Size, phase: usize) -> Sketch {
        Sketch::from_fn(size, |cell| {
            let diagonal = cell.row() + cell.col() + phase;
            let at_door = match diagonal / 3 % 2 {
                0 => cell.row() == 0 || cell.col() == size.cols - 1,
                _ => cell.col() == 0 || cell.row() == size.rows - 1,
            };
            diagonal % 3 != 2 || at_door
        })
    }

    /// Flips `count` random cells between wall and open. The same cell may be chosen more than once.
    pub fn flipped(mut self, dice: &mut dyn Dice, count: usize) -> Sketch {
        for _ in 0..count {
            let cell = Cell::new(dice.below(self.size.rows), dice.below(self.size.cols));
            self.open[self.size.index(cell)] ^= true;
        }
        self
    }

    /// Copies in a smaller sketch, with its top left cell at `corner`.
    pub fn paste(&mut self, part: &Sketch, corner: Cell) {
        for (row, cells) in part.open.chunks(part.size.cols).enumerate() {
            let first = self.size.index(Cell::new(corner.row() + row, corner.col()));
            self.open[first..][..cells.len()].copy_from_slice(cells);
        }
    }

    /// Opens a cell, and the walls in each of the `ways` from it, up to the first open cell.
    pub fn dig(&mut self, from: Cell, ways: [Direction; 2]) {
        for way in ways {
            let mut next = Some(from);
            while let Some(cell) = next {
                self.open[self.size.index(cell)] = true;
                next = self.size.step(cell, way).filter(|&ahead| !self.open[self.size.index(ahead)]);
            }
        }
    }

    /// The first and the last open cell in reading order.
    pub fn far_ends(&self) -> Option<(Cell, Cell)> {
        let mut open = self.size.cells().filter(|&cell| self.open[self.size.index(cell)]);
        open.next().zip(open.last())
    }
}
