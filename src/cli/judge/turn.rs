//! Does all the work of `gridjudge judge` for one solver: builds it, loads its earlier failures and saved progress,
//! tests it, and saves any new failures with their reports.

use super::Arguments;
use super::shares::Shares;
use super::solvers::Entrant;
use crate::base::shown;
use crate::cases::input_of;
use crate::cli::terminal::warn;
use crate::grading::{Limits, Solver};
use crate::judge::campaign_state::Identity;
use crate::judge::conditions::{Conditions, Make};
use crate::judge::earlier::Earlier;
use crate::judge::saved::{self, CONDITIONS};
use crate::judge::{Counterexample, Judge, Progress, Report, Stop, Verdict, Watcher};
use crate::model::{Class, Puzzle};
use crate::programs::{BuildError, BuildOptions, Program, quoted_for_storing};
use crate::store;
use crate::store::failures::{self, FOUND, REPORT, SHRUNK, SavedFailure};
use crate::store::state::{StateFile, digest};
use indicatif::ProgressBar;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::time::Duration;

/// A campaign's own deadline comes this much sooner than the alarm. The alarm sets the same flag as Ctrl-C, so the
/// campaign could not otherwise tell the two apart.
const BEFORE_THE_ALARM: Duration = Duration::from_millis(50);

pub struct Turn<'a> {
    pub arguments: &'a Arguments,
    pub options: &'a BuildOptions,
    pub entrant: &'a Entrant,
    /// Is set on Ctrl-C, and when this solver's time is up.
    pub interrupted: &'a AtomicBool,
    pub shares: &'a Shares<'a>,
    pub line: &'a ProgressBar,
    /// The number of cases that each solver is scored out of. It is slow to count, so a table counts it once.
    pub total: &'a OnceLock<Option<u64>>,
    /// What the progress line starts with.
    pub label: String,
}

struct Console<'a> {
    turn: &'a Turn<'a>,
    saved: SavedFailure,
    state: Option<StateFile>,
    complaint: Once,
}

impl Watcher for Console<'_> {
    fn progress(&self, stage: &str, cases: u64) {
        self.turn.line.set_message(format!("{}{stage}: {cases} cases run", self.turn.label));
    }

    fn found(&self, failure: &Counterexample) {
        self.turn.warn_of(self.saved.save(FOUND, failure));
    }

    fn reached(&self, progress: &Progress) {
        if let Some(Err(error)) = self.state.as_ref().map(|state| state.save(progress)) {
            self.complaint.call_once(|| self.turn.warn_of(Err(error)));
        }
    }
}

impl Turn<'_> {
    pub fn report<P: Puzzle>(&self, settings: &Judge<P>) -> anyhow::Result<Report> {
        self.line.set_message(format!("{}building", self.label));
        let had_time = !self.shares.alarm.left().is_zero();
        let mut report = match self.shares.build(|| self.program(settings)) {
            Ok(program) => self.shares.judge(|| self.campaign(settings, &program))?,
            Err(error) => {
                let mut report = Report::empty(settings);
                // In a table, a solver that does not build is scored out of as many cases as the others.
                report.total =
                    *self.total.get_or_init(|| settings.keep_going.then(|| settings.total()).flatten());
                match error {
                    BuildError::Compile(text) => {
                        (report.verdict, report.compile_error) = (Verdict::CompileError, Some(text))
                    }
                    BuildError::Interrupted if self.shares.alarm.is_interrupted() => {
                        report.error = Some(Stop::Interrupted)
                    }
                    BuildError::Interrupted => {
                        let when = if had_time { "while it was being built" } else { "before its turn" };
                        report.error = Some(Stop::OutOfTime(format!("the deadline came {when}")));
                    }
                    other => report.error = Some(Stop::CannotRun(other.to_string())),
                }
                report
            }
        };
        report.solver = Some(self.entrant.name());
        Ok(report)
    }

    /// The time left until this solver's share of the deadline ends. It is endless if there is no deadline.
    pub(super) fn time_left(&self) -> Duration {
        self.shares.alarm.left().saturating_sub(BEFORE_THE_ALARM)
    }

    fn program<P>(&self, settings: &Judge<P>) -> Result<Program<'_>, BuildError> {
        match self.entrant {
            _ if self.interrupted.load(Relaxed) => Err(BuildError::Interrupted),
            Entrant::Source(path) => {
                Program::build(path, self.options, settings.terms.limits, self.interrupted)
            }
            Entrant::Command(words) => Ok(Program::new(words, self.interrupted)),
        }
    }

    fn campaign<P: Puzzle>(&self, settings: &Judge<P>, program: &Program<'_>) -> anyhow::Result<Report> {
        let (arguments, mut judge) = (self.arguments, settings.clone());
        let time_factor =
            if program.language().is_some_and(|it| it.has_javas_time) { P::FORMAT.java_time } else { 1 };
        judge.terms = arguments.terms(time_factor);
        judge.make =
            Make { fingerprint: Some(program.fingerprint()), build_flags: self.options.flags.clone() };
        if !arguments.only_cases {
            judge.earlier = self.earlier_failures(judge.terms.class);
        }
        let state = arguments.resume.then(|| StateFile::new(&arguments.out, self.identity(&judge, program)));
        let (resumed, note) = state.as_ref().map(StateFile::load).transpose()?.unwrap_or_default();
        // Warn at once that the campaign starts afresh, since the report may be hours away.
        if let Some(note) = note.as_ref().filter(|_| resumed == Progress::default()) {
            self.line.suspend(|| warn(note));
        }
        judge.resumed = resumed;
        let console = Console {
            turn: self,
            saved: SavedFailure::new(&arguments.out, P::NAME),
            state,
            complaint: Once::new(),
        };
        if arguments.deadline.is_some() {
            // Make the checked build first, in at most half of the time. Made on demand, it could take all of it.
            let alarm = self.shares.alarm;
            alarm.within(alarm.left() / 2, || program.checked());
            judge.deadline = Some(self.time_left());
        }
        let mut report = judge.run_watched(program, &console);
        if program.has_lost_its_checks() && !self.shares.alarm.is_interrupted() {
            report.left_out.insert(0, "the checked build".into());
        }
        report.solver = Some(self.entrant.name());
        report.contest_limits = program.enforced(Limits::contest(time_factor));
        report.notes.extend(note.into_iter().chain(program.notes()));
        #[cfg(feature = "repair")]
        let folder = console.saved.folder().map(std::path::PathBuf::from);
        self.save(&judge, &mut report, console.saved)?;
        #[cfg(feature = "repair")]
        self.advise(program, &judge, &mut report, folder.as_deref());
        Ok(report)
    }

    fn identity<P: Puzzle>(&self, judge: &Judge<P>, program: &Program<'_>) -> Identity {
        let own: String = judge.own.iter().map(|file| input_of(&file.cases)).collect();
        let mut settings = self.arguments.deciding_options(quoted_for_storing);
        settings.push(format!("--profile {}", judge.profile));
        settings.extend((!own.is_empty()).then(|| format!("--cases {}", digest(&own))));
        let solver = self.entrant.stored_name();
        Identity {
            puzzle: P::NAME.into(),
            solver: solver.strip_prefix("./").unwrap_or(&solver).into(),
            seed: judge.seed,
            fingerprint: program.fingerprint(),
            settings: settings.join(" "),
        }
    }

    /// The failures that this solver saved in earlier runs, without duplicates.
    fn earlier_failures<P: Puzzle>(&self, class: Class) -> Vec<Earlier<P>> {
        let is_own = |name: &str| self.entrant.is_named(name);
        saved::earlier(&self.arguments.out, class, |folder| failures::conditions(folder, is_own))
    }

    /// Saves each distinct failure in its own folder. The first already got its folder, `first`, when it was found.
    fn save<P: Puzzle>(
        &self,
        judge: &Judge<P>,
        report: &mut Report,
        first: SavedFailure,
    ) -> anyhow::Result<()> {
        let further = std::iter::repeat_with(|| SavedFailure::new(&self.arguments.out, P::NAME));
        let mut folders = Vec::new();
        for (failure, saved) in report.failures.iter_mut().zip([first].into_iter().chain(further)) {
            self.warn_of(saved.save(SHRUNK, &failure.counterexample));
            failure.saved = saved.folder().map(shown);
            failure.replay = saved.folder().map(|folder| self.arguments.replay::<P>(folder, self.entrant));
            if let Some(folder) = saved.folder() {
                let conditions = Conditions::of(failure, judge.setting());
                self.warn_of(store::write(&folder.join(CONDITIONS), conditions.text()));
                folders.push(folder.join(REPORT));
            }
        }
        if let Some(first) = report.failures.first() {
            (report.saved, report.replay) = (first.saved.clone(), first.replay.clone());
        }
        let json = serde_json::to_string(report)? + "\n";
        folders.iter().for_each(|path| self.warn_of(store::write(path, &json)));
        Ok(())
    }

    /// Only warns if a file could not be written, since the verdict matters more.
    pub(super) fn warn_of(&self, written: anyhow::Result<()>) {
        if let Err(error) = written {
            self.line.suspend(|| warn(format!("{error:#}")));
        }
    }
}
