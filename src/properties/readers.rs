//! Property checks for the parser of input files. On any bytes it must agree with a naive reading and with the strict
//! `validate`. Printed boards must read back the same, whatever is done to their spacing, letter case and encoding.

use super::Trial;
use crate::base::{Budget, Dice, InputError, Leniency, Scanner};
use crate::model::{CaseReader, Puzzle, broken_move_promise, input_file, parse, read};
use crate::solve::Search;
use crate::verify::Verifier;
use std::io::{self, Read};

/// Hands over a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(1 + self.0.len() % 5);
        self.0.read(&mut buffer[..count])
    }
}

/// Checks four things on any bytes. Reading them in pieces gives the same result as reading them whole. The
/// boards match the words of the file. An error points inside the file. `validate` accepts exactly the printed
/// form of contest-class boards.
pub fn readers_agree<P: Puzzle>(bytes: &[u8], budget: Budget) {
    let whole = parse::<P>(bytes);
    let in_pieces: Result<Vec<P>, _> = read(Trickle(bytes)).collect();
    assert_eq!(in_pieces.as_ref().ok(), whole.as_ref().ok(), "reading in pieces differs");
    let mut is_legal = false;
    match &whole {
        Ok(boards) => {
            let printed = input_file(boards);
            assert_eq!(parse::<P>(&printed).ok().as_ref(), Some(boards), "print then parse differs");
            let (text, ..) = encoding_rs::UTF_8.decode(bytes);
            let words = |text: &str| -> Vec<String> {
                let words =
                    text.split(|letter: char| !letter.is_ascii_graphic()).filter(|word| !word.is_empty());
                words.map(|word| word.trim_start_matches('0').to_uppercase()).collect()
            };
            assert_eq!(words(&text), words(&printed), "the boards are not what the file says");
            let mut search = Search::new().budget(budget);
            let Ok(answers) = boards.iter().map(|board| search.answer(board)).collect::<Result<Vec<_>, _>>()
            else {
                return;
            };
            let keeps_promises = |(board, answer): (&P, _)| {
                board.broken_promises().is_empty() && broken_move_promise::<P>(answer).is_none()
            };
            is_legal = printed.as_bytes() == bytes
                && (1..=P::FORMAT.most_cases.unwrap_or(usize::MAX)).contains(&boards.len())
                && boards.iter().zip(answers).all(keeps_promises);
        }
        Err(InputError::Malformed(error)) => {
            assert!(error.line + error.column <= bytes.len() as u64 + 2, "{error} lies outside the file");
            assert!(error.excerpt.is_char_boundary(error.excerpt_offset), "{error:?}");
            assert!(!(error.message.clone() + &error.excerpt).contains(char::is_control), "{error:?}");
            assert_eq!(in_pieces.map_err(|error| error.to_string()), Err(error.to_string()));
        }
        Err(error) => panic!("bytes in memory cannot fail to be read: {error}"),
    }
    if let Ok(validation) = Verifier::<P>::new().budget(budget).validate(bytes) {
        assert_eq!(validation.is_valid(), is_legal, "{validation:?}");
    }
}

/// Printed boards read back the same, on every instruction set, and however people then mangle the layout.
pub fn print_then_parse_is_the_identity<P: Puzzle>(trial: &Trial<P>) {
    let (printed, dice): (_, &mut dyn Dice) = (input_file(&trial.boards), &mut &trial.choices[..]);
    for level in super::engines::levels() {
        let mut cases = CaseReader::<P>::new(Scanner::with(printed.as_bytes(), Leniency::Saved));
        cases.scanner.level = level;
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| cases.next_board().ok()?)), trial.boards);
    }
    let gaps = ["\n", "\r\n", "\r", " ", "\t", " \n", "\n\n  ", "\u{a0}\n", "\u{3000}", "\n\u{feff}"];
    let mut mangled = String::new();
    for word in printed.split_whitespace() {
        mangled += &if dice.one_in(4) { word.to_lowercase() } else { word.into() };
        mangled += *dice.pick(&gaps);
    }
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        [0xfeff].into_iter().chain(mangled.encode_utf16()).flat_map(bytes).collect()
    };
    let files =
        [printed.clone().into(), mangled.trim_end().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for file in files.iter().map(Vec::as_slice) {
        assert_eq!(parse::<P>(file).ok().as_ref(), Some(&trial.boards), "{}", file.escape_ascii());
    }
}
