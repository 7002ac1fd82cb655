//! Checks a solver's whole output against an input file, and reports the first wrong case with the right answer
//! and a shortest plan. If an answer file is given, that is checked too.

use super::answers::AnswerFile;
use super::reply::{Replies, Wrong, confirm};
use super::words::with_cause;
use super::{Fault, Verifier, VerifyError};
use crate::base::counted;
use crate::model::{Puzzle, plan_line, printed, read};
use crate::solve::Search;
use std::fmt;
use std::io::Read;

/// The result of checking an output.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The cases in the input.
    pub cases: u64,
    /// The first thing that is wrong. `None` if the output is right.
    pub rejection: Option<Rejection>,
}

/// The first wrong case of an output. The reference has confirmed it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Rejection {
    /// The case, from 1. For [`Fault::ExtraOutput`] it is one past the last, and the optional fields are `None`.
    pub case: u64,
    /// What is wrong.
    pub fault: Fault,
    /// The likely cause, if the wrong word shows one: a prompt, a label, or invisible bytes.
    pub cause: Option<String>,
    /// The board, as in an input file.
    pub board: Option<String>,
    /// The right answer, as it is printed.
    pub expected: Option<i64>,
    /// What the output has instead, with control characters escaped and a long plan cut short.
    pub got: String,
    /// A right line: the answer, then the moves of one shortest plan.
    pub optimal_plan: Option<String>,
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Rejection { case, fault, cause, board, expected, got, optimal_plan }) = &self.rejection
        else {
            return writeln!(f, "ok: {}", counted(self.cases, "case"));
        };
        let (Some(board), Some(expected), Some(optimal_plan)) = (board, expected, optimal_plan) else {
            let what = format!("{fault}: `{got}` follows the answers to {}", counted(self.cases, "case"));
            return writeln!(f, "{}", with_cause(what, cause.as_deref()));
        };
        let fault = with_cause(fault, cause.as_deref());
        let got = if got.is_empty() { "nothing" } else { got };
        writeln!(
            f,
            "case {case}: {fault}\n{board}expected: {expected}\ngot: {got}\nan optimal plan: {optimal_plan}"
        )
    }
}

impl<P: Puzzle> Verifier<P> {
    /// Checks an output against its input. Tokens are compared, so spacing and line ends do not matter.
    ///
    /// ```
    /// use gridjudge::robot::Maze;
    /// use gridjudge::verify::{Fault, Verifier};
    ///
    /// let input = "1\n1 3\nS.T\n".as_bytes();
    /// let checked = Verifier::<Maze>::new().plans(true).verify(input, "2 R G".as_bytes())?;
    /// let rejection = checked.rejection.unwrap();
    /// assert_eq!((rejection.fault, rejection.optimal_plan), (Fault::StopsShort, Some("3 R G G".into())));
    /// # Ok::<(), gridjudge::verify::VerifyError>(())
    /// ```
    pub fn verify(&self, input: impl Read, output: impl Read) -> Result<Verification, VerifyError> {
        self.verify_files(input, Replies::with(output, self.leniency), None)
    }

    /// Like [`verify`](Self::verify), and checks a file of answers or plans too. If that file is wrong
    /// anywhere, the result is an error and the output is not blamed.
    ///
    /// ```
    /// use gridjudge::robot::Maze;
    /// use gridjudge::verify::{Verifier, VerifyError};
    ///
    /// let [input, output, answers] = ["1\n1 3\nS.T\n", "3", "2"].map(str::as_bytes);
    /// let result = Verifier::<Maze>::new().verify_with_answers(input, output, answers);
    /// assert!(matches!(result, Err(VerifyError::AnswerFile { case: 1, .. })));
    /// ```
    pub fn verify_with_answers(
        &self,
        input: impl Read,
        output: impl Read,
        answers: impl Read,
    ) -> Result<Verification, VerifyError> {
        let answers = AnswerFile::new(answers, self.budget);
        self.verify_files(input, Replies::with(output, self.leniency), Some(answers))
    }

    fn verify_files(
        &self,
        input: impl Read,
        mut output: Replies<'_>,
        mut answers: Option<AnswerFile<'_, P>>,
    ) -> Result<Verification, VerifyError> {
        let mut search = Search::new().budget(self.budget);
        let (mut case, mut rejection) = (0, None);
        // An error in the input file or the answer file takes precedence over a wrong output, so both files are
        // read to the end.
        for board in read::<P>(input) {
            let board = board?;
            case += 1;
            if rejection.is_some() && answers.is_none() {
                continue;
            }
            let optimum = search.answer(&board).map_err(VerifyError::in_case(case))?;
            if let Some(answers) = &mut answers {
                answers.expect(&board, Some(optimum))?;
            }
            if rejection.is_none()
                && let Some(Wrong { fault, got, cause }) = output.check(&board, case, optimum, self.plans)?
            {
                let optimal_plan = Some(plan_line(confirm(&board, optimum, case, self.budget)?.as_deref()));
                let (board, expected) = (Some(board.to_string()), Some(printed(optimum)));
                rejection = Some(Rejection { case, fault, cause, board, expected, got, optimal_plan });
            }
        }
        answers.map_or(Ok(()), AnswerFile::expect_end)?;
        if rejection.is_none()
            && let Some(Wrong { fault, got, cause }) = output.check_end()?
        {
            let (board, expected, optimal_plan) = Default::default();
            rejection = Some(Rejection { case: case + 1, fault, cause, board, expected, got, optimal_plan });
        }
        Ok(Verification { cases: case, rejection })
    }
}
