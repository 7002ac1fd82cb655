//! Reading a maze, and the statement's promises about one.

use super::board::{Maze, words_per_row};
use crate::base::{Cell, InputError, Scanner, Size, ones};
use crate::model::Format;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x64};

/// The statement's limit on rows and on columns.
pub const CONTEST_SIDE: usize = 100;
/// Our own.
const LONGEST_SIDE: u64 = 10_000;

const LETTERS: &str = ".#ST";
const MARKS: [(u8, &str); 2] = [(b'S', "S (start)"), (b'T', "T (target)")];

pub const FORMAT: Format =
    Format { most_cases: Some(15), gaps: ("\n", "\n"), most_moves: None, java_time: 1 };

pub fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Maze>, InputError> {
    let first_line = scanner.line();
    let rows = scanner.number_in("the number of rows", 1..=LONGEST_SIDE)? as usize;
    scanner.skip_gap(" ")?;
    let cols = scanner.number_in("the number of columns", 1..=LONGEST_SIDE)? as usize;
    let size = Size { rows, cols };
    let (open, marks) = dispatch!(scanner.level, simd => read_rows(simd, scanner, size))?;
    for (_, (_, name)) in marks.iter().zip(MARKS).filter(|(mark, _)| mark.is_none()) {
        scanner.flaw(0, format!("no {name} in the case that starts on line {first_line}"));
    }
    let ends = marks[0].zip(marks[1]).filter(|_| scanner.flaws.is_empty());
    Ok(ends.map(|(start, target)| Maze { size, open, start, target }))
}

/// Compares 64 cells at a time with `.` and `#`, and looks only at the rest one by one.
#[inline(always)]
fn read_rows<S: Simd>(
    simd: S,
    scanner: &mut Scanner<'_>,
    size: Size,
) -> Result<(Vec<u64>, [Option<Cell>; 2]), InputError> {
    // Room for a contest maze at most: beyond that, memory follows the rows that are really there.
    let mut open = Vec::with_capacity((size.rows * words_per_row(size.cols)).min(2 * CONTEST_SIDE));
    let mut marks = [None; 2];
    for row in 0..size.rows {
        scanner.skip_gap("\n")?;
        scanner.open_row(size.cols, LETTERS)?;
        for word in 0..words_per_row(size.cols) {
            let first = 64 * word;
            let inside = if size.cols - first < 64 { (1 << (size.cols - first)) - 1 } else { u64::MAX };
            let bytes = u8x64::from_slice(simd, &scanner.row()[first..first + 64]);
            let not_walls = !bytes.simd_eq(b'#').to_bitmask() & inside;
            for col in ones(not_walls & !bytes.simd_eq(b'.').to_bitmask()) {
                read_mark(scanner, Cell::new(row, first + col), size.cols, &mut marks)?;
            }
            open.push(not_walls);
        }
        scanner.close_row(size.cols, LETTERS)?;
    }
    Ok((open, marks))
}

#[cold]
fn read_mark(
    scanner: &mut Scanner<'_>,
    cell: Cell,
    width: usize,
    marks: &mut [Option<Cell>; 2],
) -> Result<(), InputError> {
    let letter = scanner.letter(cell.col());
    let Some(index) = MARKS.iter().position(|&(known, _)| known == letter) else {
        return Err(scanner.bad_cell(cell.col(), width, LETTERS));
    };
    if marks[index].replace(cell).is_some() {
        scanner.flaw(cell.col(), format!("a second {}", MARKS[index].1));
    }
    Ok(())
}
