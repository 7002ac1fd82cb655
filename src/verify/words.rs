//! Splits a solver's output or an answer file into words. It also works out why a word is not a valid answer, for
//! example because it is a prompt or holds a byte-order mark, so that the message can name the cause.

use super::Fault;
use crate::base::{Leniency, NOT_UTF8, Scanner, integer, is_undecoded, joined, printable};
use crate::model::Game;
use std::io::{self};

/// How `judge` reads a solver's output.
pub const JUDGED: Leniency = Leniency::Icpc;

/// The words of a file. One that is longer than any number or move is cut short, and ends in `...`.
pub struct Words<'a> {
    scanner: Scanner<'a>,
    /// Whether the last word was cut short. Its rest is skipped only when the next word is wanted, since it may
    /// never end.
    is_in_a_word: bool,
}

impl<'a> Words<'a> {
    pub fn new(scanner: Scanner<'a>) -> Self {
        Words { scanner, is_in_a_word: false }
    }

    pub fn next_word(&mut self) -> io::Result<Option<Vec<u8>>> {
        while let Some(piece) = self.scanner.word()? {
            if !std::mem::replace(&mut self.is_in_a_word, piece.goes_on) {
                return Ok(Some([piece.bytes, if piece.goes_on { b"..." } else { b"" }].concat()));
            }
        }
        Ok(None)
    }
}

fn judged(output: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut words = Words::new(Scanner::with(output, JUDGED));
    std::iter::from_fn(move || words.next_word().expect("bytes in memory can be read"))
}

/// The words of a solver's output, as `judge` reads them.
pub fn judged_words(output: &[u8]) -> impl Iterator<Item = String> {
    judged(output).map(|word| String::from_utf8_lossy(&word).into())
}

/// The message for the first fault in a solver's output, with the cause if a word shows it.
pub fn judged_reason<P: Game>(fault: &Fault, output: &[u8], plans: bool) -> String {
    let takes_moves = plans && *fault != Fault::NotANumber;
    let is_move = |word: &[u8]| takes_moves && String::from_utf8_lossy(word).parse::<P::Move>().is_ok();
    let stray = || judged(output).find(|word| integer(word).is_none() && !is_move(word));
    let word = fault.is_presentation().then(stray).flatten();
    with_cause(fault, word.and_then(|word| cause(fault, &word, JUDGED)).as_deref())
}

pub(super) fn with_cause(what: impl std::fmt::Display, cause: Option<&str>) -> String {
    cause.map_or_else(|| what.to_string(), |cause| format!("{what}: {cause}"))
}

/// The likely cause of `fault`, if the word at which it occurred shows one.
pub(super) fn cause(fault: &Fault, word: &[u8], leniency: Leniency) -> Option<String> {
    if leniency == Leniency::Saved && is_undecoded(word) {
        return Some(NOT_UTF8.into());
    }
    if let Some((bytes, name)) = unseen_bytes(word) {
        let hex = joined(bytes.iter().map(|byte| format!("{byte:02X}")), " ");
        let noun = if bytes.len() == 1 { "byte" } else { "bytes" };
        return Some(format!("it holds {name} ({noun} {hex}), which a judge does not skip"));
    }
    let spelling = matches!(fault, Fault::NotANumber | Fault::ExtraOutput).then(|| misspelling(word))??;
    Some(format!("`{}` {spelling}", printable(word)))
}

/// The first bytes of a word that a terminal would not show for what they are, and their name.
fn unseen_bytes(word: &[u8]) -> Option<(&[u8], &'static str)> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = word {
        return Some((&word[..2], "a UTF-16 byte-order mark"));
    }
    let chunk = word.utf8_chunks().next()?;
    let named = chunk.valid().char_indices().find_map(|(at, letter)| {
        let name = match letter {
            '\u{feff}' => "a byte-order mark",
            '\u{1a}' => "a Ctrl-Z",
            '\u{a0}' => "a no-break space",
            '\u{1b}' => "a terminal's escape code",
            '\0' => "a null character",
            '\u{2212}' | '\u{2013}' => "a typeset minus sign",
            _ if letter.is_whitespace() => "an unusual space",
            _ if printable(letter.to_string()) != letter.to_string() => "an invisible character",
            _ => return None,
        };
        Some((&word[at..][..letter.len_utf8()], name))
    });
    named.or((!chunk.invalid().is_empty()).then_some((chunk.invalid(), "text that is not UTF-8")))
}

fn misspelling(word: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(word).to_lowercase();
    let has_digit = text.contains(|letter: char| letter.is_ascii_digit());
    Some(if integer(word).is_some() || text.ends_with("...") && has_digit {
        return None;
    } else if text.parse::<i64>().is_ok() {
        "has a sign or a leading zero that the answer does not have"
    } else if has_digit && text.parse::<f64>().is_ok() {
        "is printed as a floating-point number"
    } else if text.starts_with("case") || has_digit && text.contains(['#', ':']) {
        "is a label; print each answer alone, without its case number"
    } else if text.contains(char::is_alphabetic) || !has_digit {
        "is text, such as a prompt or a debug line; print only the answers"
    } else {
        "has punctuation around or between its digits"
    })
}
