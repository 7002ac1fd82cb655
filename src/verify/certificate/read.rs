//! Parses a certificate, the text file that proves answers to be minimal. It reads one case's proof at a time and
//! stays within a memory budget, since the file may be huge and is not trusted.

use super::check::{Condition, Proof};
use super::depths::Depths;
use super::{MAGIC, VERSION};
use crate::base::{Budget, NOT_UTF8, Scanner, integer, is_undecoded, printable};
use crate::model::{Game, Piece, parse_answer};
use crate::verify::VerifyError;
use std::io;

/// Why the checking of a certificate ended early.
pub enum Unread {
    Refuted(Condition, String),
    Error(VerifyError),
}

impl From<VerifyError> for Unread {
    fn from(error: VerifyError) -> Unread {
        Unread::Error(error)
    }
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Unread {
        Unread::Error(error.into())
    }
}

pub struct ProofReader<'a> {
    scanner: Scanner<'a>,
    budget: Budget,
    /// The current word, in lower case, and its line. Empty at the end of the file.
    word: String,
    line: u64,
}

impl<'a> ProofReader<'a> {
    pub fn new(scanner: Scanner<'a>, budget: Budget) -> Self {
        ProofReader { scanner, budget, word: String::new(), line: 1 }
    }

    fn advance(&mut self) -> io::Result<()> {
        self.word.clear();
        if let Some(word) = self.scanner.word()? {
            self.word += &String::from_utf8_lossy(word.bytes);
            self.word.make_ascii_lowercase();
            self.line = word.line;
        }
        Ok(())
    }

    /// Parses the current word with `parse`, and moves past the word if that succeeds.
    fn take<T>(&mut self, parse: impl Fn(&str) -> Option<T>) -> io::Result<Option<T>> {
        let value = parse(&self.word);
        if value.is_some() {
            self.advance()?;
        }
        Ok(value)
    }

    fn expect<T>(&mut self, what: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Unread> {
        self.take(parse)?.ok_or_else(|| {
            if is_undecoded(self.word.as_bytes()) {
                return malformed(self.line, NOT_UTF8);
            }
            let found =
                if self.word.is_empty() { "the end".into() } else { format!("`{}`", printable(&self.word)) };
            malformed(self.line, &format!("expected {what}, found {found}"))
        })
    }

    fn keyword(&mut self, keyword: &str) -> Result<(), Unread> {
        self.expect(&format!("`{keyword}`"), |word| (word == keyword).then_some(()))
    }

    pub fn header(&mut self, puzzle: &str) -> Result<(), Unread> {
        self.advance()?;
        self.keyword(MAGIC)?;
        match self.expect("a version", |word| u64::try_from(integer(word.as_bytes())?).ok())? {
            VERSION => self.keyword(puzzle),
            version => Err(VerifyError::UnknownVersion { version }.into()),
        }
    }

    pub fn proof<'b, P: Game>(&mut self, board: &'b P, case: u64) -> Result<Proof<'b, P>, Unread> {
        let number = |word: &str| u32::try_from(integer(word.as_bytes())?).ok();
        let admit =
            |budget: Budget, count, size| budget.admit(count, size).map_err(VerifyError::in_case(case));
        self.keyword("answer")?;
        let answer = self.expect("an answer", |word| parse_answer(word.as_bytes()))?;
        let mut proof = Proof { answer, plan: Vec::new(), depths: Depths::new(board) };
        if answer.is_some() {
            self.keyword("plan")?;
            while let Some(chosen) = self.take(|word| word.parse().ok())? {
                proof.plan.push(chosen);
                admit(self.budget, proof.plan.len(), 32)?;
            }
        }
        let mut pieces = Vec::<Piece>::new();
        loop {
            let line = self.line;
            let Some(depth) = self.take(number)? else { break };
            pieces.clear();
            while let Some(piece) = self.take(|word| word.parse().ok())? {
                pieces.push(piece);
                admit(self.budget, pieces.len(), 32)?;
            }
            let position = board
                .position(&pieces)
                .ok_or_else(|| malformed(line, "this is not a position of the board"))?;
            proof.depths.insert(position, depth);
            admit(self.budget, proof.depths.count(), Depths::<P>::BYTES_EACH)?;
        }
        self.keyword("end").map(|()| proof)
    }

    pub fn end(&mut self) -> Result<(), Unread> {
        self.expect("the end, since the input has no more cases", |word| word.is_empty().then_some(()))
    }
}

fn malformed(line: u64, why: &str) -> Unread {
    Unread::Refuted(Condition::WellFormed, format!("line {line}: {why}"))
}
