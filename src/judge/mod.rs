//! Testing a solver: find a case that it gets wrong, shrink the case, and say what the solver does wrong.
//!
//! This is `gridjudge judge` for a solver that is a Rust function. The function takes the text of an input
//! file, which may hold many cases, and returns the text of the output.
//!
//! ```
//! use gridjudge::judge::{Judge, Verdict};
//! use gridjudge::{Search, robot::Maze};
//!
//! // Right, but for printing 0 where it should print -1.
//! fn solver(input: &str) -> String {
//!     let mazes = gridjudge::parse::<Maze>(input).unwrap();
//!     mazes.iter().map(|maze| format!("{}\n", Search::new().answer(maze).unwrap().unwrap_or(0))).collect()
//! }
//!
//! let report = Judge::<Maze>::new().count(100).run(solver);
//! assert_eq!(report.verdict, Verdict::WrongAnswer);
//! assert_eq!(report.diagnosis[0].rule, Some("unreachable"));
//! assert_eq!(report.counterexample.unwrap().expected, "-1\n");
//! ```

pub(crate) mod advice;
mod ahead;
mod campaign;
#[cfg(feature = "__json")]
pub(crate) mod campaign_state;
mod caveats;
pub(crate) mod conditions;
pub(crate) mod earlier;
#[cfg(feature = "cli")]
pub(crate) mod examiner;
mod failure_folder;
mod failures;
mod progress;
mod report;
mod running_inputs;
pub(crate) mod saved;
pub(crate) mod schedule;
pub(crate) mod settle;
pub(crate) mod spread;
pub(crate) mod tally;
mod timetable;

pub use crate::explain::{Counterexample, Diagnosis, Evidence, EvidenceKind, Explanation, Needed};
pub use crate::grading::{RuleScore, Stop, Verdict};
pub(crate) use progress::Progress;
pub use report::{Coverage, Report, Split, TooSlow};

use crate::base::{joined, printable, shown};
use crate::cases::case_file::stored;
use crate::cases::generator::{MIXED, profiles};
use crate::cases::{Case, MOST_POSITIONS, TestFile};
use crate::explain::Failure;
use crate::grading::{Function, Runner, Solver, Terms};
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use conditions::{Make, Setting};
use earlier::Earlier;
use running_inputs::KeepsInputs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How many cases are generated.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Time(Duration),
    Count(u64),
    /// No cases are generated and no fixed cases are sent: only the user's own.
    Replay,
}

/// Receives news from a running campaign, for example to show progress or to save it.
pub(crate) trait Watcher: Sync {
    fn progress(&self, _stage: &str, _cases: u64) {}
    /// A failure has been confirmed, and is about to be shrunk.
    fn found(&self, _failure: &Counterexample) {}
    fn reached(&self, _progress: &Progress) {}
}

impl Watcher for () {}

/// The settings of a campaign. See the [module](self) for an example.
#[derive(Clone, Debug)]
pub struct Judge<P> {
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    /// The time for the whole campaign, from its start.
    pub(crate) deadline: Option<Duration>,
    /// Whether explaining a failure should leave most of the remaining time for `--repair`.
    pub(crate) leaves_time_for_repair: bool,
    pub(crate) jobs: usize,
    pub(crate) terms: Terms,
    pub(crate) keep_going: bool,
    pub(crate) profile: String,
    pub(crate) own: Vec<TestFile<P>>,
    /// The failures that earlier campaigns saved, which are retried first.
    pub(crate) earlier: Vec<Earlier<P>>,
    pub(crate) make: Make,
    pub(crate) is_resumable: bool,
    pub(crate) resumed: Progress,
    pub(crate) times_the_ladder: bool,
    pub(crate) counts_situations: bool,
    /// The time for shrinking. With `None`, it is chosen from the solver's speed.
    pub(crate) shrink_time: Option<Duration>,
    /// The name of the option or method that sets `shrink_time`, for a report that advises more time.
    pub(crate) time_setting: &'static str,
    /// Whether a failure is compared with the catalogue of known bugs. It is off only in tests that check whether the
    /// experiments find those bugs unaided.
    pub(crate) consults_catalogue: bool,
    /// The boards given to [`cases`](Self::cases), one list for each file. They become cases only when the campaign
    /// runs, since later settings decide which of them are sent.
    pub(crate) given: Vec<Vec<P>>,
    pub(crate) running_inputs: Option<PathBuf>,
    pub(crate) failure_folder: Option<PathBuf>,
}

impl<P: Puzzle> Judge<P> {
    /// Contest-class cases from seed 1, generated for ten seconds on one thread.
    pub fn new() -> Self {
        Judge {
            seed: 1,
            effort: Effort::Time(Duration::from_secs(10)),
            deadline: None,
            leaves_time_for_repair: false,
            jobs: 1,
            terms: Terms::default(),
            keep_going: false,
            profile: MIXED.into(),
            own: Vec::new(),
            earlier: Vec::new(),
            make: Make::default(),
            is_resumable: false,
            resumed: Progress::default(),
            times_the_ladder: false,
            counts_situations: false,
            shrink_time: None,
            time_setting: "--shrink-seconds",
            consults_catalogue: true,
            given: Vec::new(),
            running_inputs: None,
            failure_folder: None,
        }
    }

    /// Sets the seed of the generated cases.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Judge { seed, ..self }
    }

    /// Generates cases for this length of time. The fixed cases take extra time.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Judge { effort: Effort::Time(time), ..self }
    }

    /// Generates `count` cases, which are the same on every machine.
    #[must_use]
    pub fn count(self, count: u64) -> Self {
        Judge { effort: Effort::Count(count), ..self }
    }

    /// Ends the campaign after about `time`, including shrinking and explaining. The report says what was left out.
    ///
    /// A call of the solver cannot be stopped, so a large search is sent only if the solver's speed on smaller ones
    /// predicts that it will end in time. Without a deadline, the same prediction keeps the large searches to about
    /// five seconds.
    #[must_use]
    pub fn deadline(self, time: Duration) -> Self {
        Judge { deadline: Some(time), ..self }
    }

    /// Saves each failure in a new subfolder of `folder`, and first retries the failures that are already there.
    ///
    /// Give each solver a folder of its own. [`run_case_files`](Self::run_case_files) takes the saved `.case` files.
    #[must_use]
    pub fn keep_failures(self, folder: impl Into<PathBuf>) -> Self {
        Judge { failure_folder: Some(folder.into()), ..self }
    }

    /// Calls the solver from `jobs` threads at once.
    #[must_use]
    pub fn jobs(self, jobs: usize) -> Self {
        Judge { jobs: jobs.max(1), ..self }
    }

    /// Also sends cases beyond the statement's promises, such as forests with no solution.
    #[must_use]
    pub fn extended(self, extended: bool) -> Self {
        Judge {
            terms: Terms { class: if extended { Class::Extended } else { Class::Contest }, ..self.terms },
            ..self
        }
    }

    /// Expects the solver to print the moves after each answer.
    #[must_use]
    pub fn plans(self, plans: bool) -> Self {
        Judge { terms: Terms { plans, ..self.terms }, ..self }
    }

    /// Goes on after a failure, to count the cases passed and to explain each distinct failure.
    #[must_use]
    pub fn keep_going(self, keep_going: bool) -> Self {
        Judge { keep_going, ..self }
    }

    /// Generates only this kind of case. `gridjudge gen PUZZLE --profile help` lists the names.
    ///
    /// With a name that is not among them, the campaign ends at once with [`Stop::CannotRun`].
    #[must_use]
    pub fn profile(self, name: &str) -> Self {
        Judge { profile: name.into(), ..self }
    }

    /// Sets the time for shrinking a failure. The experiments that explain the failure then get the same time, but at
    /// least five seconds.
    ///
    /// The default is three seconds, and up to four times that for a solver that is slow on the smallest board.
    #[must_use]
    pub fn explain_time(self, time: Duration) -> Self {
        Judge { shrink_time: Some(time), ..self }
    }

    /// Also sends these boards, as one input file, after the fixed cases. A board that these settings do not allow,
    /// such as an extended one, is left out.
    #[must_use]
    pub fn cases(mut self, boards: &[P]) -> Self {
        self.given.push(boards.into());
        self
    }

    /// Keeps each input in this folder while the solver runs on it, as `running-1.in` and so on.
    ///
    /// If the solver hangs, aborts or overflows its stack, the file that is left holds the input.
    #[must_use]
    pub fn keep_running_inputs(self, folder: impl Into<PathBuf>) -> Self {
        Judge { running_inputs: Some(folder.into()), ..self }
    }

    /// Runs the campaign. Each call of the solver gets a thread of its own, with the 1 GiB stack that a program gets.
    ///
    /// A panic is a failure, which the report shows with its source line. For that, the first call wraps the panic
    /// hook, so that the solver's panics are not printed. No time or memory limit applies, since a function cannot be
    /// stopped: a solver that hangs makes this call hang. [`keep_running_inputs`](Self::keep_running_inputs) shows on
    /// which input.
    pub fn run(&self, solver: impl Fn(&str) -> String + Sync) -> Report {
        let (class, search, mut judge) = (self.terms.class, &mut Search::new(), self.clone());
        if !profiles::<P>(class).iter().any(|&(name, _)| name == self.profile) {
            let known = joined(profiles::<P>(class).iter().map(|&(name, _)| name), ", ");
            let why =
                format!("there is no profile `{}`; these settings have {known}", printable(&self.profile));
            return self.refusal(why);
        }
        for boards in std::mem::take(&mut judge.given) {
            let cases: Vec<_> = boards
                .into_iter()
                .filter_map(|board| Case::new(board, search, class, MOST_POSITIONS))
                .collect();
            judge.own.extend(TestFile::legal_files("the given boards", &cases, class));
        }
        judge.time_setting = "Judge::explain_time";
        match &self.failure_folder {
            Some(folder) => failure_folder::run(judge, &self.function(solver), folder),
            None => judge.run_watched(&self.function(solver), &()),
        }
    }

    /// Sends the board of each `NAME.case` in or below a folder, or of one such file, and nothing else.
    ///
    /// A file that cannot be read, or that states a wrong answer, ends the campaign at once with [`Stop::CannotRun`].
    /// A board that these settings would not send is left out with a warning.
    ///
    /// ```
    /// use gridjudge::{judge::Judge, robot::Maze};
    ///
    /// let report = Judge::<Maze>::new().run_case_files("spec/cases/robot", |_| "1".into());
    /// assert!(report.counterexample.unwrap().origin.ends_with(".case"));
    /// ```
    pub fn run_case_files(&self, folder: impl AsRef<Path>, solver: impl Fn(&str) -> String + Sync) -> Report {
        let (class, search) = (self.terms.class, &mut Search::new());
        let (mut own, mut warnings) = (Vec::new(), Vec::new());
        let paths = match stored::in_folder(folder.as_ref()) {
            Ok(paths) => paths,
            Err(why) => return self.refusal(why),
        };
        for path in paths {
            let name = shown(&path);
            match stored::test_in(&path, class, search) {
                Ok(Some(test)) => own.push(test),
                Ok(None) => warnings.push(format!("{name} was left out ({})", stored::why_left_out(class))),
                Err(error) => return self.refusal(format!("{name}: {error}")),
            }
        }
        let mut report = Judge { own, given: Vec::new(), effort: Effort::Replay, ..self.clone() }.run(solver);
        report.warnings.extend(warnings);
        report
    }

    fn refusal(&self, why: String) -> Report {
        let mut report = Report::empty(self);
        report.error = Some(Stop::CannotRun(why));
        report
    }

    fn function<F>(&self, solve: F) -> KeepsInputs<'_, Function<F>> {
        KeepsInputs { solver: Function(solve), folder: self.running_inputs.as_deref() }
    }

    /// Shrinks and diagnoses a failure that was found elsewhere, such as by a fuzzer.
    ///
    /// The boards are sent together, less any that these settings would not send.
    ///
    /// ```
    /// use gridjudge::{judge::Judge, robot::Maze};
    ///
    /// let found = gridjudge::parse::<Maze>("1  2 3  S.. ..T")?;
    /// let report = Judge::new().explain(&found, |_| panic!("not written yet"));
    /// assert!(report.counterexample.unwrap().reason.contains("not written yet"));
    /// # Ok::<(), gridjudge::InputError>(())
    /// ```
    pub fn explain(&self, boards: &[P], solver: impl Fn(&str) -> String + Sync) -> Report {
        Judge { given: vec![boards.into()], effort: Effort::Replay, ..self.clone() }.run(solver)
    }

    /// Checks the solver on one board, without shrinking. This is the call for a fuzz target.
    ///
    /// A board that these settings would not send passes.
    ///
    /// ```
    /// use gridjudge::{judge::Judge, robot::Maze};
    ///
    /// let maze = &gridjudge::parse::<Maze>("1  1 3  S.T")?[0];
    /// assert!(Judge::new().check(maze, |_| "3".into()).is_ok());
    /// assert_eq!(Judge::new().check(maze, |_| "2".into()).unwrap_err().input, "1\n1 3\nS.T\n");
    /// # Ok::<(), gridjudge::InputError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the reference contradicts the fast engine, which would be a bug in gridjudge.
    pub fn check(
        &self,
        board: &P,
        solver: impl Fn(&str) -> String + Sync,
    ) -> Result<(), Box<Counterexample>> {
        let Some(case) = Case::new(board.clone(), &mut Search::new(), self.terms.class, MOST_POSITIONS)
        else {
            return Ok(());
        };
        let (cases, runner) = ([case], Runner { solver: &self.function(solver), terms: &self.terms });
        let checked = runner.run(&cases, self.terms.limits).and_then(|outcome| match outcome.verdict {
            Verdict::Accepted => Ok(None),
            _ => Failure::new("the given board", &cases, outcome).counterexample(&self.terms).map(Some),
        });
        checked.unwrap_or_else(|stop| panic!("{stop}")).map_or(Ok(()), |failure| Err(Box::new(failure)))
    }

    /// The number of cases that every solver gets. It is `None` if the number depends on the solver's speed.
    #[cfg(feature = "cli")]
    pub(crate) fn total(&self) -> Option<u64> {
        schedule::Schedule::new(self).total()
    }

    pub(crate) fn setting(&self) -> Setting<'_> {
        Setting { terms: &self.terms, make: &self.make, jobs: self.jobs }
    }

    pub(crate) fn run_watched(&self, solver: &dyn Solver, watcher: &dyn Watcher) -> Report {
        campaign::run(self, solver, watcher)
    }
}

impl<P: Puzzle> Default for Judge<P> {
    fn default() -> Self {
        Judge::new()
    }
}
