//! One run of the solver on one file, and the verdict on it.

mod cost;
mod deadline;
pub mod forgive;
mod function;
mod limits;
mod score;
mod solver;
mod verdict;

pub use deadline::Deadline;
pub use function::Function;
pub use limits::Limits;
pub use score::{RuleScore, Scores};
pub use solver::{EXITED, Ending, Run, Solver, Stop};
pub use verdict::Verdict;

use crate::cases::{Case, input_of};
use crate::model::{Class, Puzzle};
use crate::verify::reply::Replies;
use crate::verify::{Fault, VerifyError};

const UNSTABLE: &str = "the checked build gave a wrong answer where the plain one did not, so look for a variable that is never set";

const ONLY_THE_STATUS: &str = "Your solver's answers were right, but a judge also needs the exit status 0. A likely cause is a `main` that is declared `void` or does not return 0, or a call such as `exit(1)`.";

/// What a solver is held to.
#[derive(Clone, Debug)]
pub struct Terms {
    pub class: Class,
    /// Whether it prints the moves after each answer.
    pub plans: bool,
    pub limits: Limits,
    /// The limits that were left at their defaults, and so may be [forgiven](forgive).
    pub soft_limits: Vec<Verdict>,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { class: Class::Contest, plans: false, limits: Limits::DEFAULT, soft_limits: Vec::new() }
    }
}

impl Terms {
    /// Checks make a program several times slower.
    pub fn for_checked_build(&self) -> Terms {
        Terms { limits: self.limits.with_time(5 * self.limits.cpu), ..self.clone() }
    }
}

#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub solver: &'a dyn Solver,
    pub terms: &'a Terms,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    pub limits: Limits,
    /// The wrong cases by index, up to the first fault after which answers and cases are out of step.
    pub faults: Vec<(usize, Fault)>,
    /// Whether it is the checked build that ran.
    pub is_checked: bool,
}

impl Outcome {
    /// Whether each case can be told right or wrong.
    pub fn is_in_step(&self) -> bool {
        self.run.ending == Ending::Finished && !self.faults.iter().any(|(_, fault)| fault.is_presentation())
    }

    /// Whether it has the verdict of another run, and crashed in the same place if at all.
    pub fn fails_like(&self, other: &Outcome) -> bool {
        self.verdict == other.verdict && self.run.place == other.run.place
    }

    /// Whether a case was seen to be right.
    pub fn passed(&self, index: usize) -> bool {
        self.is_in_step() && !self.faults.iter().any(|&(wrong, _)| wrong == index)
    }
}

fn thread_warning(run: &Run) -> String {
    let place = run.place.as_ref().map_or(String::new(), |place| format!("{place}: "));
    let error = run.cause.first().map_or("", String::as_str);
    format!("{place}a thread died, though the answers were right: {error}")
}

impl Runner<'_> {
    pub fn run<P: Puzzle>(&self, cases: &[Case<P>], limits: Limits) -> Result<Outcome, Stop> {
        let mut run = self.solver.run(&input_of(cases), limits)?;
        let mut faults =
            if run.ending == Ending::Finished { self.faults(cases, &run.output)? } else { Vec::new() };
        match (run.thread_ending.take(), &run.ending) {
            (Some(ending), _) if !faults.is_empty() => (run.ending, faults) = (ending, Vec::new()),
            (Some(_), _) => run.warnings.push(thread_warning(&run)),
            (None, Ending::Crashed(how)) if how.starts_with(EXITED) && run.cause.is_empty() => {
                let is_right = self.faults(cases, &run.output).is_ok_and(|faults| faults.is_empty());
                run.cause.extend(is_right.then(|| ONLY_THE_STATUS.into()));
            }
            _ => {}
        }
        let verdict = match run.ending {
            Ending::Finished if faults.is_empty() => Verdict::Accepted,
            Ending::Finished => Verdict::WrongAnswer,
            Ending::Crashed(_) => Verdict::RuntimeError,
            Ending::OutOfCpuTime | Ending::OutOfWallTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
        };
        Ok(Outcome { verdict, run, limits, faults, is_checked: false })
    }

    /// Runs the checked build, if there is one, on cases that the plain build has run. It sees faults that the
    /// plain build survives or cannot place, so a crash takes the plain outcome's place. Otherwise it only adds warnings.
    pub fn check<P: Puzzle>(&self, cases: &[Case<P>], plain: &mut Outcome) -> Result<(), Stop> {
        let Some(solver) = self.solver.checked().filter(|_| !plain.is_checked) else { return Ok(()) };
        let terms = self.terms.for_checked_build();
        let limits =
            if plain.verdict == Verdict::TimeLimit { self.terms.limits.screening() } else { terms.limits };
        let checked = Runner { solver, terms: &terms }.run(cases, limits)?;
        match (checked.verdict, plain.verdict) {
            (Verdict::RuntimeError, _) => {
                *plain = Outcome { is_checked: true, limits: terms.limits, ..checked }
            }
            (Verdict::WrongAnswer, Verdict::Accepted) => plain.run.warnings.push(UNSTABLE.into()),
            _ => plain.run.warnings.extend(checked.run.warnings),
        }
        Ok(())
    }

    fn faults<P: Puzzle>(
        &self,
        cases: &[Case<P>],
        output: &[u8],
    ) -> Result<Vec<(usize, Fault)>, VerifyError> {
        let (mut replies, mut faults) = (Replies::judged(output), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            if let Some(wrong) =
                replies.check(&case.board, index as u64 + 1, case.answer, self.terms.plans)?
            {
                let is_out_of_step = wrong.fault.is_presentation();
                faults.push((index, wrong.fault));
                if is_out_of_step {
                    return Ok(faults);
                }
            }
        }
        faults.extend(replies.check_end()?.map(|wrong| (cases.len() - 1, wrong.fault)));
        Ok(faults)
    }
}
