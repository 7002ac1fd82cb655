//! Checks a solver's reply to one case, which is its answer and, if plans were asked for, its moves. The moves
//! are replayed on the reference simulator. This file also has `confirm`, which has the reference engine repeat a
//! search before a solver is blamed.

use super::error::VerifyError;
use super::fault::Fault;
use super::words::{JUDGED, Words, cause};
use crate::base::{Budget, Leniency, Scanner, integer, printable};
use crate::model::{Answer, Game, Status, length, printed};
use crate::solve::plain::explore;
use crate::solve::replay::Step;
use std::io::{self, Read};

/// A message quotes about this many bytes of a wrong plan.
const QUOTED_BYTES: usize = 2000;

/// A wrong reply: the fault, and what the solver printed.
#[derive(Debug)]
pub struct Wrong {
    pub fault: Fault,
    pub got: String,
    /// The likely cause, if the wrong word shows one.
    pub cause: Option<String>,
}

/// Reads the words of a solver's output, with one word of look-ahead.
pub struct Replies<'a> {
    words: Words<'a>,
    leniency: Leniency,
    held: Option<Vec<u8>>,
}

impl<'a> Replies<'a> {
    pub fn new(scanner: Scanner<'a>) -> Self {
        Replies { leniency: scanner.leniency, words: Words::new(scanner), held: None }
    }

    pub fn with(file: impl Read + 'a, leniency: Leniency) -> Self {
        Replies::new(Scanner::with(file, leniency))
    }

    /// Reads a solver's output as `judge` does.
    pub fn judged(output: &'a [u8]) -> Self {
        Replies::with(output, JUDGED)
    }

    fn wrong(&self, fault: Fault, word: &[u8]) -> Wrong {
        Wrong { cause: cause(&fault, word, self.leniency), fault, got: printable(word) }
    }

    pub fn token(&mut self) -> io::Result<Option<Vec<u8>>> {
        match self.held.take() {
            Some(token) => Ok(Some(token)),
            None => self.words.next_word(),
        }
    }

    /// The next token of a plan. No move is an integer, so an integer begins the next case.
    pub fn move_token(&mut self) -> io::Result<Option<Vec<u8>>> {
        self.held = self.token()?;
        Ok(self.held.take_if(|token| integer(token).is_none()))
    }

    /// Judges the reply to one case. A plan is read to its end even if it is wrong.
    pub fn check<P: Game>(
        &mut self,
        board: &P,
        case: u64,
        optimum: Answer,
        plans: bool,
    ) -> Result<Option<Wrong>, VerifyError> {
        let Some(token) = self.token()? else {
            return Ok(Some(self.wrong(Fault::Missing, b"")));
        };
        Ok(match integer(&token) {
            None => Some(self.wrong(Fault::NotANumber, &token)),
            Some(claim) if plans => self.check_plan(board, case, optimum, claim, printable(&token))?,
            Some(claim) => (claim != printed(optimum)).then(|| self.wrong(Fault::WrongAnswer, &token)),
        })
    }

    /// Judges what follows the last case.
    pub fn check_end(&mut self) -> io::Result<Option<Wrong>> {
        Ok(self.token()?.map(|token| self.wrong(Fault::ExtraOutput, &token)))
    }

    fn check_plan<P: Game>(
        &mut self,
        board: &P,
        case: u64,
        optimum: Answer,
        claim: i64,
        mut got: String,
    ) -> Result<Option<Wrong>, VerifyError> {
        let (mut step, mut listed, mut wrong) = (Step::start(board), 0, None);
        while let Some(token) = self.move_token()? {
            listed += 1;
            if got.len() < QUOTED_BYTES {
                got += &format!(" {}", printable(&token));
            } else if !got.ends_with(" ...") {
                got += " ...";
            }
            if wrong.is_none() {
                wrong = advance(board, &mut step, &token).err().map(|fault| self.wrong(fault, &token));
            }
        }
        let (won, length) = (step.status == Status::Won, step.number as i64);
        if won && optimum.is_none_or(|optimum| length < optimum.into()) {
            return Err(VerifyError::Disagreement { case, ours: printed(optimum), shown: length });
        }
        if let Some(wrong) = wrong {
            return Ok(Some(Wrong { got, ..wrong }));
        }
        let fault = if claim == -1 && listed == 0 {
            optimum.map(|_| Fault::WrongAnswer)
        } else if claim != listed as i64 {
            Some(Fault::CountMismatch { listed })
        } else if !won {
            Some(Fault::StopsShort)
        } else {
            (claim != printed(optimum)).then_some(Fault::NotShortest)
        };
        Ok(fault.map(|fault| Wrong { fault, got, cause: None }))
    }
}

/// Makes the move that `token` spells.
fn advance<P: Game>(board: &P, step: &mut Step<P>, token: &[u8]) -> Result<(), Fault> {
    let number = step.number + 1;
    let chosen = String::from_utf8_lossy(token).parse::<P::Move>();
    let chosen = chosen.map_err(|error| Fault::UnreadableMove { number, why: error.to_string() })?;
    if step.status == Status::Won {
        return Err(Fault::MovesAfterWin { number: step.number });
    }
    *step = step.then(board, chosen);
    match (step.status, step.events.last()) {
        (Status::Illegal, Some(why)) => {
            Err(Fault::IllegalMove { number, rule: why.rule.name, why: why.sentence() })
        }
        (Status::Lost, Some(why)) => Err(Fault::Lost { number, rule: why.rule.name, why: why.sentence() }),
        _ => Ok(()),
    }
}

/// Solves the board again with the reference engine, so that no one is blamed on the fast engine's word alone.
/// Returns the reference's shortest plan, or an error if its answer differs from `fast`.
pub fn confirm<P: Game>(
    board: &P,
    fast: Answer,
    case: u64,
    budget: Budget,
) -> Result<Option<Vec<P::Move>>, VerifyError> {
    let plan = explore(board, budget).map_err(VerifyError::in_case(case))?.plan;
    let reference = length(plan.as_deref());
    if reference != fast {
        return Err(VerifyError::Disagreement { case, ours: printed(fast), shown: printed(reference) });
    }
    Ok(plan)
}
