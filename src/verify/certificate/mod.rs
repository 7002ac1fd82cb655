//! The public API for writing and checking certificates. A certificate is a text file that proves each answer for
//! an input file to be the minimum, so that the solver that found the answers need not be trusted.
//! `spec/certificates.md` gives the format, and says why the proof is sound.

mod check;
mod depths;
mod read;
mod write;

pub use check::Condition;

use super::{Verifier, VerifyError};
use crate::base::{Leniency, Scanner, counted};
use crate::model::{Puzzle, printed, read};
use read::{ProofReader, Unread};
use std::fmt;
use std::io::{Read, Write};

const MAGIC: &str = "gridjudge-certificate";
const VERSION: u64 = 1;

/// The result of checking a certificate.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Certification {
    /// The answers that are proved, as they are printed: all of them, or those before the refutation.
    pub answers: Vec<i64>,
    /// Why the certificate fails. `None` if it proves every answer.
    pub refutation: Option<Refutation>,
}

/// The first thing that is wrong with a certificate.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Refutation {
    /// The case, from 1.
    pub case: u64,
    /// The condition that does not hold.
    pub condition: Condition,
    /// Where it fails.
    pub detail: String,
}

impl fmt::Display for Certification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (case, answer) in (1..).zip(&self.answers) {
            writeln!(f, "case {case}: {answer} is proved")?;
        }
        match &self.refutation {
            None => writeln!(f, "ok: {}", counted(self.answers.len(), "case")),
            Some(Refutation { case, condition, detail }) => {
                writeln!(f, "case {case}: condition `{}` fails: {detail}", condition.name())
            }
        }
    }
}

impl<P: Puzzle> Verifier<P> {
    /// Writes a proof of each case's answer.
    ///
    /// ```
    /// use gridjudge::{robot::Maze, verify::Verifier};
    ///
    /// let (verifier, mut certificate) = (Verifier::<Maze>::new(), Vec::new());
    /// verifier.certify("1\n1 3\nS.T\n".as_bytes(), &mut certificate)?;
    /// assert!(certificate.starts_with(b"gridjudge-certificate 1 robot\nanswer 3\nplan R G G\n0 ^1,1\n"));
    /// # Ok::<(), gridjudge::verify::VerifyError>(())
    /// ```
    pub fn certify(&self, input: impl Read, mut certificate: impl Write) -> Result<(), VerifyError> {
        writeln!(certificate, "{MAGIC} {VERSION} {}", P::NAME)?;
        for (case, board) in (1..).zip(read::<P>(input)) {
            write::prove(&board?, case, self.budget, &mut certificate)?;
        }
        Ok(certificate.flush()?)
    }

    /// Checks a certificate against an input, with the reference simulator alone.
    ///
    /// ```
    /// use gridjudge::robot::Maze;
    /// use gridjudge::verify::{Condition, Verifier};
    ///
    /// let forged = "gridjudge-certificate 1 robot\nanswer -1\n0 ^1,1\nend\n";
    /// let checked = Verifier::<Maze>::new().check_certificate("1\n1 3\nS.T\n".as_bytes(), forged.as_bytes())?;
    /// assert_eq!(checked.refutation.unwrap().condition, Condition::Closed);
    /// # Ok::<(), gridjudge::verify::VerifyError>(())
    /// ```
    pub fn check_certificate(
        &self,
        input: impl Read,
        certificate: impl Read,
    ) -> Result<Certification, VerifyError> {
        let mut answers = Vec::new();
        let mut proofs = ProofReader::new(Scanner::with(certificate, Leniency::Saved), self.budget);
        let outcome = proofs.header(P::NAME).and_then(|()| {
            for (case, board) in (1..).zip(read::<P>(input)) {
                let board = board.map_err(VerifyError::from)?;
                let proof = proofs.proof(&board, case)?;
                check::check(&board, &proof)
                    .map_err(|(condition, detail)| Unread::Refuted(condition, detail))?;
                answers.push(printed(proof.answer));
            }
            proofs.end()
        });
        let refutation = match outcome {
            Ok(()) => None,
            Err(Unread::Refuted(condition, detail)) => {
                Some(Refutation { case: answers.len() as u64 + 1, condition, detail })
            }
            Err(Unread::Error(error)) => return Err(error),
        };
        Ok(Certification { answers, refutation })
    }
}
