//! Runs a solver once on one input file, checks its output, and gives a verdict such as AC, WA or TLE.
//!
//! `Terms` says what the solver is held to, `Runner` does the run, and `Outcome` is the result. `Runner` can also
//! repeat a run on the *checked build*: the same solver built with run-time checks, such as sanitizers.

mod cost;
mod deadline;
pub mod forgive;
mod function;
mod limits;
mod score;
mod solver;
mod timed;
mod verdict;

pub use cost::{MARGIN, allowed, used};
pub use deadline::Deadline;
pub use function::Function;
pub use limits::Limits;
pub use score::{RuleScore, Scores};
pub use solver::{EXITED, Ending, Run, Solver, Stop};
pub use timed::Timed;
pub use verdict::Verdict;

use crate::base::printable;
use crate::cases::{Case, input_of};
use crate::model::{Class, Puzzle};
use crate::verify::reply::Replies;
use crate::verify::{Fault, VerifyError};
use std::time::Duration;

/// A run of the checked build is stopped after this time plus `CHECKED_SLOWDOWN` times the plain build's CPU time.
const CHECKED_START: Duration = Duration::from_secs(5);
const CHECKED_SLOWDOWN: u32 = 50;

const UNSTABLE: &str = "the checked build gave a wrong answer where the plain one did not, so look for a variable that is never set";

const ONLY_THE_STATUS: &str = "Your solver's answers were right, but a judge also needs the exit status 0. A likely cause is a `main` that is declared `void` or does not return 0, or a call such as `exit(1)`.";

/// What a solver is held to: which class of input it must handle, what it must print, and what it may use.
#[derive(Clone, Debug)]
pub struct Terms {
    pub class: Class,
    /// Whether the solver must print the moves after each answer.
    pub plans: bool,
    pub limits: Limits,
    /// The limits that were left at their defaults, each named by its verdict. Exceeding one may be
    /// [forgiven](forgive).
    pub soft_limits: Vec<Verdict>,
    /// Whether the limits that the user stated apply to a whole input file, as on a real judge, and not to each case.
    pub limits_whole_files: bool,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms {
            class: Class::Contest,
            plans: false,
            limits: Limits::DEFAULT,
            soft_limits: Vec::new(),
            limits_whole_files: false,
        }
    }
}

impl Terms {
    /// Terms with the limits that the user stated. Any other limit keeps its default, and goes into `soft_limits`.
    #[cfg(feature = "cli")]
    pub fn stated(time: Option<Duration>, memory_mib: Option<u64>, output_mib: Option<u64>) -> Terms {
        let default = Limits::DEFAULT;
        let limits = Limits {
            memory: memory_mib.map_or(default.memory, |mib| mib << 20),
            output: output_mib.map_or(default.output, |mib| mib << 20),
            ..default.with_time(time.unwrap_or(default.cpu))
        };
        let soft_limits = [
            time.is_none().then_some(Verdict::TimeLimit),
            memory_mib.is_none().then_some(Verdict::MemoryLimit),
            output_mib.is_none().then_some(Verdict::OutputLimit),
        ];
        Terms { limits, soft_limits: soft_limits.into_iter().flatten().collect(), ..Terms::default() }
    }

    /// The same terms with a longer time limit, since run-time checks make a program several times slower.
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
    /// The index and fault of each wrong case. The list ends at the first fault in the output's form, since later
    /// answers can no longer be matched to their cases.
    pub faults: Vec<(usize, Fault)>,
    /// Whether this is a run of the checked build.
    pub is_checked: bool,
    pub checks: Checks,
    /// Whether the same file is already known to pass on other runs.
    pub is_flaky: bool,
}

/// How far the checked build got through the cases of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checks {
    NotRun,
    CutShort,
    Complete,
}

impl Outcome {
    /// Whether the run finished and its answers line up with the cases, so that each case can be told right or wrong.
    pub fn is_in_step(&self) -> bool {
        self.run.ending == Ending::Finished && !self.faults.iter().any(|(_, fault)| fault.is_presentation())
    }

    /// Whether this run has the same verdict as `other` and, if it crashed, crashed at the same source line.
    pub fn fails_like(&self, other: &Outcome) -> bool {
        self.verdict == other.verdict && self.run.place == other.run.place
    }

    /// Whether a case was seen to be right.
    pub fn passed(&self, index: usize) -> bool {
        self.is_in_step() && !self.faults.iter().any(|&(wrong, _)| wrong == index)
    }
}

/// Quotes the last line of standard error. A report shows a run's `cause` instead of its standard error, so a cause
/// that is only a guess should include this line.
fn last_words(run: &Run) -> Option<String> {
    let line =
        run.errors.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().filter(|it| !it.is_empty())?;
    Some(format!("Its standard error ends with: {}", printable(&line[line.len().saturating_sub(300)..])))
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
            (None, Ending::Crashed(how))
                if how.starts_with(EXITED)
                    && run.cause.is_empty()
                    && self.faults(cases, &run.output).is_ok_and(|faults| faults.is_empty()) =>
            {
                run.cause.extend([ONLY_THE_STATUS.into()].into_iter().chain(last_words(&run)));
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
        Ok(Outcome {
            verdict,
            run,
            limits,
            faults,
            is_checked: false,
            checks: Checks::NotRun,
            is_flaky: false,
        })
    }

    /// Runs the checked build, if there is one, on cases that the plain build has run. It catches faults that the plain
    /// build survives or cannot trace to a source line. So if it crashes, its outcome replaces `plain`. Otherwise it
    /// only adds warnings to `plain`, and notes how far the checks got.
    pub fn check<P: Puzzle>(&self, cases: &[Case<P>], plain: &mut Outcome) -> Result<(), Stop> {
        let Some(solver) = self.solver.checked().filter(|_| !plain.is_checked) else { return Ok(()) };
        let terms = self.terms.for_checked_build();
        let limits = match plain.verdict {
            Verdict::TimeLimit => self.terms.limits.screening(),
            _ => {
                terms.limits.with_time(terms.limits.cpu.min(CHECKED_START + CHECKED_SLOWDOWN * plain.run.cpu))
            }
        };
        let checked = match (Runner { solver, terms: &terms }).run(cases, limits) {
            // The deadline ended the checked run, but the plain build's result still counts.
            Err(Stop::OutOfTime(_)) => {
                plain.checks = Checks::CutShort;
                return Ok(());
            }
            checked => checked?,
        };
        if checked.verdict == Verdict::RuntimeError {
            *plain = Outcome { is_checked: true, limits: terms.limits, ..checked };
            return Ok(());
        }
        let is_cut_short = checked.verdict.is_limit() || checked.run.checks_ended_early;
        plain.checks = if is_cut_short { Checks::CutShort } else { Checks::Complete };
        let is_unstable = (checked.verdict, plain.verdict) == (Verdict::WrongAnswer, Verdict::Accepted);
        plain
            .run
            .warnings
            .extend(checked.run.warnings.into_iter().chain(is_unstable.then(|| UNSTABLE.into())));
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
