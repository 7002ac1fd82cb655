//! Generates large I, Robot mazes that are pieced together from several patterns, with walls and a few doors
//! between the pieces.
//!
//! One pattern alone gives either a large search, as open ground does, or a long answer, as corridors do.
//! A patchwork often has both, or a target that lies in a large region of its own.

use super::sketch::Sketch;
use crate::base::{Cell, Dice, Direction, Size};
use crate::puzzles::robot::parse::CONTEST_SIDE;

/// A side that is shorter than this is not divided.
const LEAST_SIDE: usize = 12;

/// A patchwork whose search will seldom have more than `positions` positions.
pub fn patchwork(dice: &mut dyn Dice, positions: usize) -> Sketch {
    let longest = (positions / 4).isqrt().clamp(4, CONTEST_SIDE);
    let shortest = if dice.one_in(4) { 4 } else { longest * 3 / 4 };
    let mut side = || dice.between(shortest, longest * 9 / 8).min(longest);
    let size = Size { rows: side(), cols: side() };
    let divisions = dice.below(4);
    divided(dice, size, divisions)
}

fn divided(dice: &mut dyn Dice, size: Size, divisions: usize) -> Sketch {
    let is_upright = dice.one_in(2);
    let (across, along) = if is_upright { (size.cols, size.rows) } else { (size.rows, size.cols) };
    if divisions == 0 || across < LEAST_SIDE {
        return patch(dice, size);
    }
    let wall = dice.between(3, across - 4);
    let [first, second] = [wall, across - wall - 1].map(|width| {
        let part = if is_upright { Size { cols: width, ..size } } else { Size { rows: width, ..size } };
        let fewer = dice.below(divisions);
        divided(dice, part, fewer)
    });
    let cell = |line, place| if is_upright { Cell::new(place, line) } else { Cell::new(line, place) };
    let mut sketch = Sketch::from_fn(size, |_| false);
    sketch.paste(&first, cell(0, 0));
    sketch.paste(&second, cell(wall + 1, 0));
    let ways =
        if is_upright { [Direction::Left, Direction::Right] } else { [Direction::Up, Direction::Down] };
    for _ in 0..*dice.pick(&[0, 1, 1, 1, 1, 2, 2, 5]) {
        sketch.dig(cell(wall, dice.below(along)), ways);
    }
    sketch
}

fn patch(dice: &mut dyn Dice, size: Size) -> Sketch {
    let sketch = match dice.below(8) {
        0..4 => {
            let walls = *dice.pick(&[1, 3, 10, 20, 30]);
            return Sketch::scattered(size, dice, walls);
        }
        4 | 5 => Sketch::lanes(size, dice.one_in(2), dice.between(1, 8)),
        6 => Sketch::stairs(size, dice.below(6)),
        _ => Sketch::perfect(size, dice),
    };
    let flaws = dice.between(1, 6);
    sketch.flipped(dice, flaws)
}
