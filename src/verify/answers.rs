//! Reads an answer file, the expected output that comes with a test, and checks it against gridjudge's own
//! answers. A wrong answer file is an error in the test data, and is never blamed on a solver.

use super::reply::confirm;
use super::words::{Words, cause};
use super::{Fault, VerifyError};
use crate::base::{Budget, Leniency, Scanner, printable};
use crate::model::{Answer, Game, parse_answer, printed};
use std::io::Read;
use std::marker::PhantomData;

/// The answers of a file, one case at a time. The moves of plans are passed over.
pub struct AnswerFile<'a, P> {
    words: Words<'a>,
    budget: Budget,
    done: u64,
    puzzle: PhantomData<P>,
}

impl<'a, P: Game> AnswerFile<'a, P> {
    pub fn new(file: impl Read + 'a, budget: Budget) -> Self {
        AnswerFile {
            words: Words::new(Scanner::with(file, Leniency::Saved)),
            budget,
            done: 0,
            puzzle: PhantomData,
        }
    }

    /// Checks the file's next answer against `optimum`, the fast engine's answer. If `optimum` is `None`, any
    /// well-formed answer is accepted.
    pub fn expect(&mut self, board: &P, optimum: Option<Answer>) -> Result<(), VerifyError> {
        let word = self.next_word()?;
        match (word.as_deref().and_then(parse_answer), optimum) {
            (Some(answer), _) if optimum.is_none_or(|optimum| optimum == answer) => Ok(()),
            (_, None) => Err(self.wrong("an answer".into(), word)),
            (_, Some(optimum)) => {
                confirm(board, optimum, self.done, self.budget)?;
                Err(self.wrong(printed(optimum).to_string(), word))
            }
        }
    }

    pub fn expect_end(mut self) -> Result<(), VerifyError> {
        self.next_word()?.map_or(Ok(()), |word| Err(self.wrong("the end of the file".into(), Some(word))))
    }

    fn next_word(&mut self) -> Result<Option<Vec<u8>>, VerifyError> {
        self.done += 1;
        loop {
            match self.words.next_word()? {
                Some(word) if String::from_utf8_lossy(&word).parse::<P::Move>().is_ok() => {}
                word => return Ok(word),
            }
        }
    }

    fn wrong(&self, expected: String, word: Option<Vec<u8>>) -> VerifyError {
        let cause = word.as_ref().and_then(|word| cause(&Fault::NotANumber, word, Leniency::Saved));
        let found = word.map_or("nothing".into(), |word| format!("`{}`", printable(word)));
        VerifyError::AnswerFile { case: self.done, expected, found, cause }
    }
}
