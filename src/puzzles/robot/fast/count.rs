//! A search with no pruning, which counts the positions that a contestant's search would store.

use crate::base::Cell;
use crate::model::Measure;
use crate::puzzles::robot::board::Maze;

/// `None` if there are more than `most` positions to count.
pub fn positions(maze: &Maze, most: usize) -> Option<Measure> {
    let width = maze.size.cols + 1;
    let index = |cell: Cell| (cell.row() + 1) * width + cell.col();
    // A bit for each heading that is still unseen; walls and the frame around the maze have none.
    let mut unseen = vec![0u8; (maze.size.rows + 2) * width];
    for cell in maze.size.cells() {
        unseen[index(cell)] = 0b1111 * u8::from(maze.is_open(cell));
    }
    let steps = [width.wrapping_neg(), 1, width, usize::MAX];
    let (mut level, mut next) = (vec![(index(maze.start), 0)], Vec::new());
    unseen[index(maze.start)] = 0b1110;
    let (mut positions, mut depth) = (0, 0);
    while !level.is_empty() {
        (positions, depth) = (positions + level.len(), depth + 1);
        if positions > most {
            return None;
        }
        for (cell, heading) in level.drain(..) {
            let ahead = cell.wrapping_add(steps[heading]);
            if ahead == index(maze.target) {
                return Some(Measure { answer: Some(depth), positions });
            }
            for (cell, heading) in [(ahead, heading), (cell, heading ^ 1), (cell, heading ^ 3)] {
                if unseen[cell] >> heading & 1 == 1 {
                    unseen[cell] ^= 1 << heading;
                    next.push((cell, heading));
                }
            }
        }
        (level, next) = (next, level);
    }
    Some(Measure { answer: None, positions })
}
