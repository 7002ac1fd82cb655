//! Parses one Get the Nut board from an input file, and defines the file's format and the statement's limits. A board
//! in the exact layout takes a fast SIMD path. Any other text is read row by row, which gives precise errors.

use super::board::{Forest, SIZE, Tile, Tiles};
use crate::base::{Cell, InputError, Scanner};
use crate::model::Format;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, dispatch, u8x64};

pub const MOST_ANIMALS: usize = 5;
pub const MOST_OPEN_CELLS: usize = 32;

const LETTERS: &str = ".#SMPN";
/// The length of a forest's text: its rows, each with a line feed.
const TEXT_BYTES: usize = SIZE.rows * (SIZE.cols + 1);

pub const FORMAT: Format = Format {
    most_cases: None,
    gaps: ("\n", "\n\n"),
    has_size: false,
    headings: &[],
    most_moves: Some(30),
    java_time: 2,
};

pub fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Forest>, InputError> {
    if scanner.unread() >= TEXT_BYTES
        && let Some(text) = scanner.row().first_chunk()
        && let Some(forest) = dispatch!(scanner.level, simd => plain_forest(simd, text))
    {
        scanner.pass_rows(SIZE.rows, SIZE.cols);
        return Ok(Some(forest));
    }
    read_rows(scanner)
}

/// The forest that `text` begins with, if it is valid and is laid out exactly as the statement has it.
#[inline(always)]
fn plain_forest<S: Simd>(simd: S, text: &[u8; 64]) -> Option<Forest> {
    const LINE: usize = SIZE.cols + 1;
    const ALL: u64 = (1 << TEXT_BYTES) - 1;
    const LINE_ENDS: u64 = (ALL / ((1 << LINE) - 1)) << SIZE.cols;
    let bytes = u8x64::load_array_ref(simd, text);
    let places = |letter: u8| bytes.simd_eq(letter).to_bitmask() & ALL;
    let (squirrel, mice, pigs, nut) = (places(b'S'), places(b'M'), places(b'P'), places(b'N'));
    // The line ends keep one row's last cell from touching the next row's first.
    let around = |cells: u64| cells << 1 | cells >> 1 | cells << LINE | cells >> LINE;
    let is_plain = places(b'\n') == LINE_ENDS
        && places(b'.') | places(b'#') | squirrel | mice | pigs | nut == ALL ^ LINE_ENDS
        && squirrel.is_power_of_two()
        && nut.is_power_of_two()
        && around(nut) & (squirrel | mice | pigs) | around(squirrel) & pigs == 0;
    let mut tiles = [Tile::Tree; 48];
    for (row, line) in tiles.chunks_exact_mut(SIZE.cols).zip(text.chunks_exact(LINE)) {
        for (tile, &letter) in row.iter_mut().zip(line) {
            *tile = Tile::from_letter(letter).unwrap_or(Tile::Tree);
        }
    }
    is_plain.then_some(Forest { tiles: Tiles(tiles) })
}

/// Reads a forest however it is laid out, and says what is wrong with it.
fn read_rows(scanner: &mut Scanner<'_>) -> Result<Option<Forest>, InputError> {
    let mut tiles = Tiles([Tile::Tree; 48]);
    let mut missing = [Some(Tile::Squirrel), Some(Tile::Nut)];
    let first_line = scanner.line();
    for row in 0..SIZE.rows {
        if row > 0 {
            scanner.skip_gap("\n")?;
        }
        scanner.open_row(SIZE.cols, LETTERS)?;
        // Trees and empty cells need no check, and sorting them out without a branch halves the reading time.
        let mut others = 0u32;
        for (col, &byte) in scanner.row()[..SIZE.cols].iter().enumerate() {
            tiles[Cell::new(row, col)] = if byte == b'.' { Tile::Empty } else { Tile::Tree };
            others |= u32::from((byte != b'.') & (byte != b'#')) << col;
        }
        for col in crate::base::ones(others.into()) {
            let Some(tile) = Tile::from_letter(scanner.letter(col)) else {
                return Err(scanner.bad_cell(col, SIZE.cols, LETTERS));
            };
            let unique = [Tile::Squirrel, Tile::Nut].iter().position(|&unique| unique == tile);
            if unique.is_some_and(|index| missing[index].take().is_none()) {
                scanner.flaw(col, format!("a second {} ({})", tile.letter(), tile.name()));
            }
            let cell = Cell::new(row, col);
            for other in SIZE.beside(cell).map(|cell| tiles[cell]).filter(|other| other.clashes_with(tile)) {
                let (one, other) = (tile.name(), other.name());
                scanner.flaw(
                    col,
                    format!("the {one} starts beside the {other}, which would end the game at once"),
                );
            }
            tiles[cell] = tile;
        }
        scanner.close_row(SIZE.cols, LETTERS)?;
    }
    for tile in missing.into_iter().flatten() {
        let (letter, name) = (tile.letter(), tile.name());
        scanner.flaw(0, format!("no {letter} ({name}) in the case that starts on line {first_line}"));
    }
    Ok(scanner.flaws.is_empty().then_some(Forest { tiles }))
}
