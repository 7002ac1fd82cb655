//! Checks that an input file is a legal contest input, byte for byte: it must have the exact layout and keep
//! every promise of the statement.
//!
//! The file goes through the same lenient reader as in `solve`, which is asked to record every departure from the
//! layout that it forgives. So a file that passes here is read the same way by every other command.

use super::reply::confirm;
use super::{Verifier, VerifyError};
use crate::base::{Departure, InputError, Layout, Leniency, Malformed, Scanner, counted};
use crate::model::{CaseReader, Puzzle, broken_move_promise, length};
use crate::solve::Search;
use crate::solve::replay::wins;
use std::fmt;
use std::io::Read;

/// What `validate` found.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// The cases that were read.
    pub cases: u64,
    /// Everything that makes the file illegal, by line.
    pub problems: Vec<Problem>,
    /// What is legal but worth a look, such as an unsettled board.
    pub warnings: Vec<Problem>,
}

impl Validation {
    /// Whether the file is a legal contest input.
    pub fn is_valid(&self) -> bool {
        self.problems.is_empty()
    }
}

/// A problem or a warning, with the case and line of the input file that it is about.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The case, from 1.
    pub case: u64,
    /// The line, from 1.
    pub line: u64,
    /// What is the matter.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case {}, line {}: {}", self.case, self.line, self.message)
    }
}

impl Problem {
    fn from_flaw(flaw: &Malformed) -> Problem {
        Problem {
            case: flaw.case,
            line: flaw.line,
            message: format!("{} (column {})", flaw.message, flaw.column),
        }
    }

    fn from_departure(Departure { what, case, line, times }: Departure) -> Problem {
        let more = if times > 1 {
            format!(" (and {} after it)", counted(times - 1, "more time"))
        } else {
            String::new()
        };
        Problem { case, line, message: what + &more }
    }
}

impl<P: Puzzle> Verifier<P> {
    /// Checks the layout of an input file and every promise of the statement.
    ///
    /// ```
    /// use gridjudge::{robot::Maze, verify::Verifier};
    ///
    /// let validation = Verifier::<Maze>::new().validate("1\n1 3\nS.T\r\n".as_bytes())?;
    /// assert!(validation.problems[0].to_string().starts_with("case 1, line 3: a carriage return"));
    /// # Ok::<(), gridjudge::verify::VerifyError>(())
    /// ```
    pub fn validate(&self, mut input: impl Read) -> Result<Validation, VerifyError> {
        let (mut found, mut opening) = (Validation::default(), Vec::new());
        input.by_ref().take(3).read_to_end(&mut opening).map_err(InputError::Io)?;
        if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(&opening) {
            found.problems.push(Problem {
                case: 1,
                line: 1,
                message: format!("a {} byte-order mark", encoding.name()),
            });
        }
        let mut cases = CaseReader::<P>::new(Scanner::with(opening.chain(input), Leniency::Saved));
        cases.scanner.layout = Some(Layout::default());
        let mut search = Search::new();
        loop {
            let next = cases.next_case();
            found.problems.extend(cases.scanner.flaws.drain(..).map(|flaw| Problem::from_flaw(&flaw)));
            match next {
                Ok(Some(case)) => {
                    found.cases += 1;
                    if let Some(board) = case.board {
                        search = self.check_promises(search, &board, case.line, &mut found)?;
                    }
                }
                Ok(None) => break,
                Err(InputError::Malformed(flaw)) => {
                    found.problems.push(Problem::from_flaw(&flaw));
                    break;
                }
                Err(error) => return Err(error.into()),
            }
        }
        if let Some((count, most)) = cases.announced.zip(P::FORMAT.most_cases)
            && !(1..=most as u64).contains(&count)
        {
            let message = format!("{count} cases; the statement promises from 1 to {most}");
            found.problems.push(Problem { case: count.min(most as u64) + 1, line: 1, message });
        }
        found.problems.extend(
            cases
                .scanner
                .layout
                .into_iter()
                .flat_map(|layout| layout.departures)
                .map(Problem::from_departure),
        );
        found.problems.sort_by_key(|problem| problem.line);
        Ok(found)
    }

    fn check_promises(
        &self,
        search: Search<P>,
        board: &P,
        line: u64,
        found: &mut Validation,
    ) -> Result<Search<P>, VerifyError> {
        let case = found.cases;
        let remark = |message: String| Problem { case, line, message };
        let broken = board.broken_promises();
        // A board that is too big is rejected anyway, and is not worth a long search.
        let budget = if broken.is_empty() { self.budget } else { self.budget.share(16) };
        let mut search = search.budget(budget);
        if board.is_unsettled() {
            let message =
                "the board is unsettled: right solvers may differ on it (see rule only-arrival-eats)";
            found.warnings.push(remark(message.into()));
        }
        if P::FORMAT.most_moves.is_some() {
            // The reference checks the fast engine either way. It replays the plan of a board that is accepted,
            // and repeats the search for a board that is rejected.
            let checked = search.plan(board).map_err(VerifyError::in_case(case)).and_then(|plan| {
                let answer = length(plan.as_deref());
                let broken = broken_move_promise::<P>(answer);
                if broken.is_some() || !plan.is_some_and(|plan| wins(board, &plan)) {
                    confirm(board, answer, case, budget)?;
                }
                Ok(broken)
            });
            match checked {
                Err(VerifyError::Budget { .. }) if !broken.is_empty() => {
                    found
                        .warnings
                        .push(remark("the search is too large to check the number of moves".into()));
                }
                checked => found.problems.extend(checked?.map(remark)),
            }
        }
        found.problems.extend(broken.into_iter().map(remark));
        Ok(search)
    }
}
