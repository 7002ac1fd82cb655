//! The text scanner that reads input files, solvers' outputs and certificates. It reads whitespace-separated
//! words, numbers and board rows from a stream through a buffer of fixed size, the *window*, so a file may have
//! any length. It tracks the line and column for error messages.

mod error;
mod excerpt;
mod layout;
mod leniency;

pub use error::{InputError, Malformed};
pub use layout::{Departure, Layout};
pub use leniency::Leniency;

use crate::base::printable;
use fearless_simd::Level;
use std::io::{self, Read};

/// The size of the window in bytes. It must be larger than the widest row of a board.
const CAPACITY: usize = 64 << 10;
/// Bytes past the window that may be loaded, so that a row can be read in whole vectors.
const SLACK: usize = 64;
/// Bytes of a line that an error quotes on each side of the fault.
const CONTEXT: usize = 120;
/// The length of the longest word that is read in one piece. Every valid number or move is far shorter.
const LONGEST_WORD: usize = 64;

/// A run of bytes between whitespace.
pub struct Word<'a> {
    pub bytes: &'a [u8],
    pub line: u64,
    /// Whether this is a piece of a longer word, and not the last.
    pub goes_on: bool,
}

/// A location in the file. Offsets count bytes from the beginning of the file.
#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    line: u64,
    /// The offset that column 1 would have if every earlier character of the line took one byte.
    line_start: u64,
}

pub struct Scanner<'a> {
    source: Box<dyn Read + 'a>,
    pub leniency: Leniency,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[next..end]`; `buffer[0]` is at offset `dropped`.
    next: usize,
    end: usize,
    dropped: u64,
    exhausted: bool,
    line: u64,
    line_start: u64,
    /// Where the last run of whitespace began, which is the end of the word before it.
    behind: Place,
    /// The case being read, from 1.
    pub case: u64,
    /// The SIMD instruction set that is used for reading rows.
    pub level: Level,
    /// Faults that leave the rest of the file readable.
    pub flaws: Vec<Malformed>,
    pub layout: Option<Layout>,
}

impl<'a> Scanner<'a> {
    /// A scanner that does not decode its source, and skips only ASCII whitespace.
    pub fn new(source: impl Read + 'a) -> Self {
        Scanner::with(source, Leniency::Icpc)
    }

    pub fn with(source: impl Read + 'a, leniency: Leniency) -> Self {
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        Scanner {
            source: match leniency {
                Leniency::Saved => Box::new(decoder.utf8_passthru(true).strip_bom(true).build(source)),
                _ => Box::new(source),
            },
            leniency,
            buffer: vec![0; CAPACITY + SLACK],
            next: 0,
            end: 0,
            dropped: 0,
            exhausted: false,
            line: 1,
            line_start: 0,
            behind: Place { offset: 0, line: 1, line_start: 0 },
            case: 1,
            level: Level::new(),
            flaws: Vec::new(),
            layout: None,
        }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    fn place(&self, ahead: usize) -> Place {
        Place {
            offset: self.dropped + (self.next + ahead) as u64,
            line: self.line,
            line_start: self.line_start,
        }
    }

    /// Brings `count` unread bytes into the window. Returns false if the file has fewer left.
    #[inline(always)]
    fn fill(&mut self, count: usize) -> io::Result<bool> {
        if self.end - self.next >= count { Ok(true) } else { self.refill(count) }
    }

    #[cold]
    fn refill(&mut self, count: usize) -> io::Result<bool> {
        let gone = self.next.saturating_sub(2 * CONTEXT);
        self.buffer.copy_within(gone..self.end, 0);
        (self.next, self.end, self.dropped) = (self.next - gone, self.end - gone, self.dropped + gone as u64);
        while self.end - self.next < count && !self.exhausted {
            match self.source.read(&mut self.buffer[self.end..CAPACITY]) {
                Ok(read) => (self.end, self.exhausted) = (self.end + read, read == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.end - self.next >= count)
    }

    /// The character that starts `ahead` bytes past the scanner, or `None` at the end of the file.
    fn peek(&mut self, ahead: usize) -> io::Result<Option<char>> {
        if !self.fill(ahead + 1)? {
            return Ok(None);
        }
        let first = self.buffer[self.next + ahead];
        if first.is_ascii() {
            return Ok(Some(first.into()));
        }
        self.fill(ahead + 4)?;
        let bytes = &self.buffer[self.next + ahead..self.end];
        Ok(String::from_utf8_lossy(&bytes[..bytes.len().min(4)]).chars().next())
    }

    /// Skips whitespace, and returns whether more text follows. `expected` is the whitespace that the statement's
    /// layout has at this point.
    #[inline(always)]
    pub fn skip_gap(&mut self, expected: &str) -> io::Result<bool> {
        self.behind = self.place(0);
        if let [b'\n', b'!'..=b'~', ..] = self.buffer[self.next..self.end]
            && self.layout.is_none()
        {
            self.next += 1;
            (self.line, self.line_start) = (self.line + 1, self.behind.offset + 1);
            return Ok(true);
        }
        self.skip_any_gap(expected)
    }

    fn skip_any_gap(&mut self, expected: &str) -> io::Result<bool> {
        while let Some(space) = self.peek(0)?.filter(|&letter| self.leniency.is_space(letter)) {
            let ends_line = space == '\n' || space == '\r' && self.peek(1)? != Some('\n');
            if let Some(layout) = &mut self.layout {
                layout.space(space, ends_line, self.case, self.line);
            }
            self.next += space.len_utf8();
            self.line_start += space.len_utf8() as u64 - 1;
            if ends_line {
                (self.line, self.line_start) = (self.line + 1, self.place(0).offset);
            }
        }
        let more = self.fill(1)?;
        if let Some(layout) = &mut self.layout {
            layout.end_gap(expected, !more, self.case, self.line);
        }
        Ok(more)
    }

    /// The length of the word under the scanner, up to `most`.
    fn word_length(&mut self, most: usize) -> io::Result<usize> {
        let mut length = 0;
        while length < most && self.peek(length)?.is_some_and(|letter| !self.leniency.is_space(letter)) {
            length += 1;
        }
        Ok(length)
    }

    /// The next word. One that is longer than any number or move comes in pieces.
    pub fn word(&mut self) -> io::Result<Option<Word<'_>>> {
        if self.leniency == Leniency::Testlib
            && self.place(0).offset == 0
            && self.peek(0)? == Some('\u{feff}')
        {
            self.next += '\u{feff}'.len_utf8();
        }
        self.skip_gap("")?;
        let length = self.word_length(LONGEST_WORD)?;
        self.next += length;
        let goes_on = length == LONGEST_WORD && self.word_length(1)? > 0;
        let bytes = &self.buffer[self.next - length..self.next];
        Ok((length > 0).then_some(Word { bytes, line: self.line, goes_on }))
    }

    /// Reads the number under the scanner; `what` names it in an error.
    pub fn number(&mut self, what: &str) -> Result<u64, InputError> {
        self.number_in(what, 0..=u64::MAX)
    }

    pub fn number_in(&mut self, what: &str, range: std::ops::RangeInclusive<u64>) -> Result<u64, InputError> {
        let length = self.word_length(LONGEST_WORD)?;
        let word = &self.buffer[self.next..][..length];
        if word.is_empty() {
            return Err(self.error_behind(format!("the file ends before {what}")).into());
        }
        if !word.iter().all(u8::is_ascii_digit) {
            let message = format!("expected {what}, found `{}`", printable(word));
            return Err(self.unexpected(0, message));
        }
        let number = String::from_utf8_lossy(word).parse().ok();
        let Some(number) = number.filter(|number| range.contains(number) && length < LONGEST_WORD) else {
            return Err(self
                .error(0, format!("{what} must be from {} to {}", range.start(), range.end()))
                .into());
        };
        if let [b'0', _, ..] = word {
            self.note("a number with a leading zero");
        }
        self.next += length;
        Ok(number)
    }

    /// Brings the row under the scanner into the window. A row that is cut short is an error.
    #[inline(always)]
    pub fn open_row(&mut self, width: usize, letters: &str) -> Result<(), InputError> {
        if self.fill(width)? {
            return Ok(());
        }
        let rest = &self.buffer[self.next..self.end];
        let good =
            rest.iter().take_while(|byte| letters.as_bytes().contains(&byte.to_ascii_uppercase())).count();
        Err(self.bad_cell(good, width, letters))
    }

    /// The bytes from the start of the current row. At least 64 bytes of any value follow the row, so that it can
    /// be loaded in whole vectors.
    #[inline(always)]
    pub fn row(&self) -> &[u8] {
        &self.buffer[self.next..]
    }

    /// The current row's byte in column `col`, in upper case.
    #[inline(always)]
    pub fn letter(&mut self, col: usize) -> u8 {
        let byte = self.row()[col];
        if byte.is_ascii_lowercase() {
            self.note("a lower-case letter");
        }
        byte.to_ascii_uppercase()
    }

    /// Moves past the current row. A row that is longer than `width` is an error.
    #[inline(always)]
    pub fn close_row(&mut self, width: usize, letters: &str) -> Result<(), InputError> {
        let ends = self.buffer[..self.end].get(self.next + width) == Some(&b'\n');
        if !ends && self.peek(width)?.is_some_and(|letter| !self.leniency.is_space(letter)) {
            return Err(self.bad_cell(width, width, letters));
        }
        self.next += width;
        Ok(())
    }

    /// How many bytes of [`Scanner::row`] are from the file.
    #[inline(always)]
    pub fn unread(&self) -> usize {
        self.end - self.next
    }

    /// Moves to the end of the last of `rows` rows. The caller has checked that they are all in the window, and
    /// that a line feed follows each.
    #[inline(always)]
    pub fn pass_rows(&mut self, rows: usize, width: usize) {
        // The first row may start in the middle of a line, so `line_start` changes only if there is a second row.
        if rows > 1 {
            self.next += (rows - 1) * (width + 1);
            (self.line, self.line_start) = (self.line + rows as u64 - 1, self.place(0).offset);
        }
        self.next += width;
    }

    /// Records a departure from the statement's layout, if this scanner keeps a `layout` record.
    pub fn note(&mut self, what: &str) {
        if let Some(layout) = &mut self.layout {
            layout.note(what, self.case, self.line);
        }
    }
}
