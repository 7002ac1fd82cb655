//! Parses one I, Robot maze from an input file, and defines the file's format and the statement's limits. Rows
//! are read 64 cells at a time with SIMD instructions.

use super::board::{Maze, words_per_row};
use crate::base::{Cell, InputError, Scanner, Size, ones};
use crate::model::Format;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x64};

/// The statement's limit on rows and on columns.
pub const CONTEST_SIDE: usize = 100;
/// The most rows or columns that gridjudge itself reads.
const LONGEST_SIDE: u64 = 10_000;

/// The letters that show the robot facing north, east, south and west.
pub const ARROWS: [char; 4] = ['^', '>', 'v', '<'];
const LETTERS: &str = ".#ST";
const MARKS: [(u8, &str); 2] = [(b'S', "S (start)"), (b'T', "T (target)")];

pub const FORMAT: Format = Format {
    most_cases: Some(15),
    gaps: ("\n", "\n"),
    has_size: true,
    headings: &ARROWS,
    most_moves: None,
    java_time: 1,
};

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
    // Reserve no more than a contest maze needs, so that a huge size in the header cannot claim memory for rows
    // that the file does not have.
    let mut open = Vec::with_capacity((size.rows * words_per_row(size.cols)).min(2 * CONTEST_SIDE));
    let (mut marks, mut row) = ([None; 2], 0);
    while row < size.rows {
        scanner.skip_gap("\n")?;
        let plain = match words_per_row(size.cols) {
            1 => read_plain_rows::<S, 1>(simd, scanner, size.cols, size.rows - row, &mut open),
            2 => read_plain_rows::<S, 2>(simd, scanner, size.cols, size.rows - row, &mut open),
            _ => 0,
        };
        if plain > 0 {
            scanner.pass_rows(plain, size.cols);
            row += plain;
            continue;
        }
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
        row += 1;
    }
    Ok((open, marks))
}

/// The fast path. It adds up to `most` rows of `WORDS` words to `open`, for as long as they are in the scanner's
/// buffer, hold only `.` and `#`, and end in a line feed. Such rows need none of the scanner's bookkeeping.
/// Returns the number of rows that it added.
#[inline(always)]
fn read_plain_rows<S: Simd, const WORDS: usize>(
    simd: S,
    scanner: &Scanner<'_>,
    cols: usize,
    most: usize,
    open: &mut Vec<u64>,
) -> usize {
    let (mut text, inside_last) = (scanner.row(), (1 << (cols % 64)) - 1);
    let (most, mut count) = (most.min(scanner.unread() / (cols + 1)), 0);
    while count < most && text[cols] == b'\n' {
        let (mut words, mut others) = ([0; WORDS], 0);
        for (index, (word, bytes)) in words.iter_mut().zip(text[..64 * WORDS].as_chunks().0).enumerate() {
            let inside = if index + 1 == WORDS { inside_last } else { u64::MAX };
            let bytes = u8x64::load_array_ref(simd, bytes);
            *word = bytes.simd_eq(b'.').to_bitmask() & inside;
            others |= !bytes.simd_eq(b'#').to_bitmask() & inside ^ *word;
        }
        if others != 0 {
            break;
        }
        open.extend_from_slice(&words);
        (text, count) = (&text[cols + 1..], count + 1);
    }
    count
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
