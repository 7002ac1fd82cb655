//! Exhaustive tests of the fast I, Robot searches where their bit tricks are most likely to go wrong. Every tiny
//! maze is placed across the boundaries of the searches' words, tiles and vectors, and each search must agree
//! with the reference.

use super::sum_in_parallel;
use crate::base::{Budget, Cell, Direction, Size};
use crate::model::{Answer, length};
use crate::properties::engines::levels;
use crate::properties::robot::by_reference;
use crate::puzzles::robot::board::{Maze, words_per_row};
use crate::puzzles::robot::fast::{Scratch, direct, lattice};
use crate::solve::replay::wins;

/// A maze that is all walls but for `open`, which begins with the start and the target.
fn carved(size: Size, open: &[Cell]) -> Maze {
    let words = vec![0; size.rows * words_per_row(size.cols)];
    let mut maze = Maze { size, open: words, start: open[0], target: open[1] };
    open.iter().for_each(|&cell| maze.flip(cell));
    maze
}

fn check(maze: &Maze, answer: Answer, scratches: &mut [Scratch]) {
    assert!(direct(maze).is_none_or(|direct| Some(direct) == answer), "the direct route differs{maze:?}");
    let budget = Budget::default();
    for Scratch { level, wave, corridors } in scratches {
        if lattice::fits(maze) {
            let found = lattice::answer(*level, maze, budget);
            assert_eq!(found, Ok(answer), "the lattice differs with {level:?}{maze:?}");
        }
        assert_eq!(wave.answer(maze, budget), Ok(answer), "the wave differs with {level:?}{maze:?}");
        let plan = corridors.plan(maze, budget).expect("the default budget is ample");
        assert_eq!(length(plan.as_deref()), answer, "the corridors differ with {level:?}{maze:?}");
        assert!(plan.as_ref().is_none_or(|plan| wins(maze, plan)), "the plan does not win{maze:?}");
        assert_eq!(wave.plan(maze, budget), Ok(plan), "the wave's plan differs with {level:?}{maze:?}");
    }
}

/// Checks every `share`th maze, and returns the number that it checked.
fn check_all(share: usize, mazes: impl Iterator<Item = (Size, Vec<Cell>)> + Send) -> usize {
    let scratches = || Vec::from_iter(levels().map(Scratch::from));
    sum_in_parallel(mazes.step_by(share), scratches, |scratches, (size, open)| {
        let maze = carved(size, &open);
        check(&maze, by_reference(&maze), scratches);
        1
    })
}

/// The open cells of each maze in a square window whose top left cell is `corner`.
fn fillings(side: usize, corner: Cell) -> impl Iterator<Item = Vec<Cell>> {
    let area = side * side;
    let cell = move |index: usize| Cell::new(corner.row() + index / side, corner.col() + index % side);
    let ends = (0..area).flat_map(move |start| (0..area).map(move |target| [start, target]));
    ends.filter(|[start, target]| start != target).flat_map(move |ends| {
        (0..1 << (area - 2)).map(move |open: usize| {
            let others = (0..area).filter(|index| !ends.contains(index)).enumerate();
            let others = others.filter(|(bit, _)| open >> bit & 1 == 1).map(|(_, index)| index);
            ends.into_iter().chain(others).map(cell).collect()
        })
    })
}

/// Checks each 3 x 3 maze at the border, and at both offsets that straddle the edge of a tile or of a word, on
/// each axis.
fn windows_across_edges(share: usize) -> usize {
    const FIRSTS: [usize; 5] = [0, 14, 15, 62, 63];
    let corners = FIRSTS.into_iter().flat_map(|row| FIRSTS.map(|col| Cell::new(row, col)));
    let mazes = corners.flat_map(|corner| {
        fillings(3, corner).map(move |open| (Size { rows: corner.row() + 3, cols: corner.col() + 3 }, open))
    });
    check_all(share, mazes)
}

/// Checks each 2 x 2 maze at each offset down the diagonal of a large maze. The sizes cover each number of groups
/// in the lattice search, and go just past the largest maze that it takes.
fn windows_down_the_diagonal(share: usize) -> usize {
    let sizes = (16..=128).step_by(16).chain([130]).map(|side| Size { rows: side, cols: side });
    let mazes = sizes.chain([Size { rows: 128, cols: 127 }]).flat_map(|size| {
        let corners = (0..size.rows - 1).map(move |row| Cell::new(row, row.min(size.cols - 2)));
        corners.flat_map(|corner| fillings(2, corner)).map(move |open| (size, open))
    });
    check_all(share, mazes)
}

/// Checks each corridor that has one bend and legs of up to 17 cells, one more than a tile, starting from each row and
/// column of a tile. The tiny mazes are too small to show whether the wave search makes a tile live in time.
fn elbows(share: usize) -> usize {
    const SIZE: Size = Size { rows: 90, cols: 90 };
    let elbow = |first: usize, legs: [(Direction, usize); 2]| {
        let mut open = vec![Cell::new(first, first)];
        for direction in legs.into_iter().flat_map(|(direction, cells)| std::iter::repeat_n(direction, cells))
        {
            open.push(SIZE.step(open[open.len() - 1], direction).expect("the maze has room"));
        }
        let last = open.len() - 1;
        open.swap(1, last);
        (SIZE, open)
    };
    let turns = Direction::ALL.into_iter().flat_map(|out| [1, 3].map(|quarters| (out, out.turned(quarters))));
    let shapes =
        turns.flat_map(|(out, on)| (1..=17).flat_map(move |a| (0..=17).map(move |b| [(out, a), (on, b)])));
    check_all(share, shapes.flat_map(|legs| (56..72).map(move |first| elbow(first, legs))))
}

fn every_step(share: usize) -> [usize; 3] {
    [windows_across_edges(share), windows_down_the_diagonal(share), elbows(share)]
}

#[test]
fn a_share_of_the_steps_across_edges() {
    assert_eq!(every_step(53), [4348, 747, 740]);
}

#[test]
#[ignore = "slow"]
fn every_step_across_an_edge() {
    assert_eq!(every_step(1), [25 * 9216, 824 * 48, 8 * 17 * 18 * 16]);
}
