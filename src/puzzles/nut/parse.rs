//! Reading a forest, and the statement's promises about one.

use super::board::{Forest, SIZE, Tile, Tiles};
use crate::base::{Cell, InputError, Scanner};
use crate::model::Format;

pub const MOST_ANIMALS: usize = 5;
pub const MOST_OPEN_CELLS: usize = 32;

const LETTERS: &str = ".#SMPN";

pub const FORMAT: Format =
    Format { most_cases: None, gaps: ("\n", "\n\n"), most_moves: Some(30), java_time: 2 };

pub fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Forest>, InputError> {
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
