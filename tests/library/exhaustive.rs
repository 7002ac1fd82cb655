//! Compares the fast engines with the reference on every possible small board: all mazes up to 4 x 4, and all
//! forests that fit in a small rectangle. Unlike random tests, this cannot miss a rare arrangement.

use gridjudge::properties::inside::{explore, length, wins};
use gridjudge::properties::{FastPaths, scratch_of};
use gridjudge::{Budget, Search, nut::Forest, robot::Maze};
use rayon::prelude::*;

/// Compares the engines on every filling of `rows` x `cols` cells that has one of each letter in `unique`, and
/// letters of `others` elsewhere. `print` gives a filling's text, or `None` if it is not a valid board. Returns
/// the number of boards compared.
fn compare_all<P: FastPaths>(
    (rows, cols): (usize, usize),
    unique: [u8; 2],
    others: &[u8],
    print: impl Fn(&[u8]) -> Option<String> + Sync,
) -> usize {
    const CHUNK: usize = 4096;
    let area = rows * cols;
    let fillings = others.len().pow(area as u32 - 2);
    let chunks = (0..area * area)
        .filter(|ends| ends / area != ends % area)
        .flat_map(|ends| (0..fillings).step_by(CHUNK).map(move |first| (ends, first)));
    let compare = |search: &mut Search<P>, (ends, first): (usize, usize)| {
        let cases = (first..fillings.min(first + CHUNK)).filter_map(|mut code| {
            let letter = |cell| match [ends / area, ends % area].iter().position(|&end| end == cell) {
                Some(which) => unique[which],
                None => {
                    let letter = others[code % others.len()];
                    code /= others.len();
                    letter
                }
            };
            print(&(0..area).map(letter).collect::<Vec<u8>>())
        });
        let cases: Vec<String> = cases.collect();
        let header = P::FORMAT.most_cases.map(|_| format!("{}\n", cases.len())).unwrap_or_default();
        for board in gridjudge::read::<P>((header + &cases.concat()).as_bytes()).take(cases.len()) {
            let board = board.unwrap();
            let answer = length(explore(&board, Budget::default()).unwrap().plan.as_deref());
            let plan = search.plan(&board).unwrap();
            assert_eq!((search.answer(&board), length(plan.as_deref())), (Ok(answer), answer), "{board:?}");
            assert!(plan.is_none_or(|plan| wins(&board, &plan)), "{board:?}");
            board.check_each_path(scratch_of(search), answer);
        }
        cases.len()
    };
    chunks.par_bridge().map_init(Search::new, compare).sum()
}

fn mazes(rows: usize, cols: usize) -> usize {
    let print = |cells: &[u8]| {
        Some(format!(
            "{rows} {cols}\n{}\n",
            String::from_utf8_lossy(&cells.chunks(cols).collect::<Vec<_>>().join(&b'\n'))
        ))
    };
    compare_all::<Maze>((rows, cols), *b"ST", b".#", print)
}

fn forests((rows, cols): (usize, usize), (top, left): (usize, usize)) -> usize {
    compare_all::<Forest>((rows, cols), *b"SN", b".#MP", |cells| {
        let clash = |one: usize, other: usize| {
            matches!(
                &[cells[one].min(cells[other]), cells[one].max(cells[other])],
                b"NS" | b"MN" | b"NP" | b"PS"
            )
        };
        if (0..cells.len())
            .any(|cell| cell % cols > 0 && clash(cell, cell - 1) || cell >= cols && clash(cell, cell - cols))
        {
            return None;
        }
        let mut text = b"########\n".repeat(6);
        cells
            .chunks(cols)
            .zip(top..)
            .for_each(|(line, row)| text[9 * row + left..][..cols].copy_from_slice(line));
        String::from_utf8(text).ok()
    })
}

#[test]
#[ignore = "slow"]
fn every_maze_up_to_4_by_4() {
    let sizes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))).skip(1);
    let expected: usize =
        sizes.clone().map(|(rows, cols)| rows * cols).map(|area| (area * (area - 1)) << (area - 2)).sum();
    assert_eq!((sizes.map(|(rows, cols)| mazes(rows, cols)).sum::<usize>(), expected), (expected, 4_220_012));
}

#[test]
#[ignore = "slow"]
fn every_forest_in_a_small_window_at_each_corner_and_inside() {
    for ((rows, cols), count) in [((3, 3), 87_040), ((2, 4), 17_984), ((4, 2), 17_984)] {
        for corner in [(0, 0), (0, 8 - cols), (6 - rows, 0), (6 - rows, 8 - cols), (1, 2)] {
            assert_eq!(forests((rows, cols), corner), count);
        }
    }
}

/// The environment variable `WINDOWS` chooses other sizes, as in `WINDOWS="nut:2x5 robot:4x5"`. They may take
/// many minutes.
#[test]
fn every_board_in_the_chosen_windows() {
    for window in std::env::var("WINDOWS").unwrap_or("nut:2x3 robot:3x3".into()).split_whitespace() {
        let [puzzle, rows, cols] = window.split([':', 'x']).collect::<Vec<_>>()[..] else {
            panic!("{window} is not like nut:2x5")
        };
        let (rows, cols) = (rows.parse().unwrap(), cols.parse().unwrap());
        let count = if puzzle == "nut" { forests((rows, cols), (0, 0)) } else { mazes(rows, cols) };
        println!("{window}: {count} boards agree");
        assert!(count > 0);
    }
}
