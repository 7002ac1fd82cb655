//! Builds the text scanner's error messages. Each error gets its line and column and an excerpt of the text
//! around it, so that the user can see what is wrong in the file.

use super::{CONTEXT, InputError, Malformed, Place, Scanner};
use crate::base::{NOT_UTF8, counted, is_undecoded, joined, printable};

impl Scanner<'_> {
    /// The error for a row of `width` cells, made of `letters`, that goes wrong in column `col`.
    #[cold]
    pub fn bad_cell(&mut self, col: usize, width: usize, letters: &str) -> InputError {
        let message = match self.peek(col) {
            Err(error) => return error.into(),
            Ok(None) if col == 0 => {
                return self.error_behind("the file ends before the last row".into()).into();
            }
            Ok(Some(letter)) if letters.contains(letter.to_ascii_uppercase()) => {
                format!("this row has more than {}", counted(width, "cell"))
            }
            Ok(Some(letter)) if !self.leniency.is_space(letter) => {
                let (letter, letters) = (printable(letter.to_string()), joined(letters.chars(), " "));
                format!(
                    "`{letter}` is not a cell: a row is made of {letters}, and there are no titles or comments"
                )
            }
            Ok(_) => format!("this row has {}, not {width}", counted(col, "cell")),
        };
        self.unexpected(col, message)
    }

    /// The error for an unexpected word that starts `ahead` bytes past the scanner. If the word is not UTF-8, the
    /// error says that in place of `message`.
    #[cold]
    pub fn unexpected(&mut self, ahead: usize, message: String) -> InputError {
        let mut error = self.error(ahead, message);
        let rest = &self.buffer[self.next + ahead..self.end];
        if rest.split(u8::is_ascii_whitespace).next().is_some_and(is_undecoded) {
            error.message = NOT_UTF8.into();
        }
        error.into()
    }

    /// Adds a fault `ahead` bytes past the scanner to `flaws`, unless the current case already has the same message.
    #[cold]
    pub fn flaw(&mut self, ahead: usize, message: String) {
        if !self.flaws.iter().any(|flaw| flaw.message == message) {
            let flaw = self.error(ahead, message);
            self.flaws.push(*flaw);
        }
    }

    pub fn error(&mut self, ahead: usize, message: String) -> Box<Malformed> {
        // This read only lengthens the excerpt, so its failure can be ignored.
        if !self.buffer[self.next + ahead..self.end].contains(&b'\n') {
            let _ = self.fill(ahead + CONTEXT);
        }
        self.error_at(self.place(ahead), message)
    }

    /// An error at the end of the last word, where something more should have followed.
    pub fn error_behind(&self, message: String) -> Box<Malformed> {
        self.error_at(self.behind, message)
    }

    fn error_at(&self, place: Place, message: String) -> Box<Malformed> {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let (mut before, mut after) = (&[][..], &[][..]);
        if let Some(index) = place.offset.checked_sub(self.dropped) {
            (before, after) = self.buffer[..self.end].split_at(index as usize);
        }
        let before =
            before[before.len().saturating_sub(CONTEXT)..].rsplit(is_break).next().unwrap_or_default();
        let after = after[..after.len().min(CONTEXT)].split(is_break).next().unwrap_or_default();
        let before = printable(before);
        Box::new(Malformed {
            message,
            case: self.case,
            line: place.line,
            column: place.offset - place.line_start + 1,
            excerpt_offset: before.len(),
            excerpt: before + &printable(after),
        })
    }
}
