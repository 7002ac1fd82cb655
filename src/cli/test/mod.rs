//! The command `gridjudge test`, which runs case files. A case file holds one board and what is expected of it, such as
//! its answer. Each is checked against gridjudge's two engines, and then against the user's solver if one is given.
//! With `--bless`, wrong expectations are rewritten to what the reference engine gives.

mod find;
mod results;
mod solver;

use super::Command;
use super::files::Name;
use super::options::{class, time_limit};
use super::terminal::{interrupt_flag, palette, warn};
use crate::cases::case_file::CaseFile;
use crate::cases::case_file::bless::blessed;
use crate::cases::case_file::check::Difference;
use crate::grading::{Runner, Terms};
use crate::model::Puzzle;
use crate::programs::{BuildError, BuildOptions, Program, is_source};
use crate::render::differences::differences;
use crate::render::style::Palette;
use crate::store::{Inputs, Outputs, kinds};
use anyhow::{Context, ensure};
use find::Found;
use results::{CaseResult, Results};
use solver::Candidate;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The first bytes of a script, and of a program for Linux, macOS or Windows.
const PROGRAM_MARKS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ"];

#[derive(clap::Args)]
pub struct Test {
    /// Case files (NAME.case) or folders of them. One path may be the source file of a solver to test
    /// [default: the cases from the manual]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A command that runs a solver. The solver must print the right answer for each case
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Rewrite the case files: replace each wrong expectation, and each `?`, with the right result
    #[arg(long)]
    bless: bool,
    /// Also test the solver on cases that break the limits in the problem statement
    #[arg(long)]
    extended: bool,
    /// The solver's CPU time limit for one case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the results to this file as JUnit XML, with one test for each case file
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Command for Test {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let (sources, paths): (Vec<_>, Vec<_>) =
            self.paths.iter().cloned().partition(|path| is_source(path) && !path.is_dir());
        let solvers = sources.len() + usize::from(!self.command.is_empty());
        ensure!(solvers <= 1, "`test` takes one solver: a source file, or a command after `--`");
        ensure!(solvers == 0 || !self.bless, "--bless asks the reference, so it takes no solver");
        ensure!(!paths.is_empty() || !self.bless, "--bless needs the case files to rewrite");
        let files = if paths.is_empty() { find::built_in::<P>() } else { find::case_files(&paths)? };
        let mut outputs = Inputs::new().paths(&self.paths).command(&self.command).outputs()?;
        let mut results = Results::new::<P>(self.json, outputs.result(&kinds::JUNIT, self.junit.as_deref())?);
        let ran = match solvers {
            0 => self.run_files::<P>(&files, &outputs, None, &mut results),
            _ => self.run_solver::<P>(sources.first(), &files, &outputs, &mut results),
        };
        results.finish::<P>(ran)
    }
}

impl Test {
    /// The solver is the `source` file if there is one, and otherwise the command.
    fn run_solver<P: Puzzle>(
        &self,
        source: Option<&PathBuf>,
        files: &[Found],
        outputs: &Outputs,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        let interrupted = interrupt_flag()?;
        let terms = Terms { class: class(self.extended), ..Terms::stated(self.time_limit, None, None) };
        let program = match source {
            Some(source) => Program::build(source, &BuildOptions::default(), terms.limits, &interrupted),
            None => Ok(Program::new(&self.command, &interrupted)),
        };
        match program {
            Ok(program) => {
                let mut candidate = Candidate::<P>::new(Runner { solver: &program, terms: &terms });
                self.run_files(files, outputs, Some(&mut candidate), results)?;
                candidate.examiner.remarks().chain(program.notes()).for_each(warn);
            }
            Err(BuildError::Compile(error)) => {
                let source = source.expect("only a source file is built");
                results.add(source, &[], CaseResult::Failed(format!("CE: {error}")))?
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Runs each case file. The solver gets only those that the engines pass, so it is never blamed for a file's
    /// mistake.
    fn run_files<P: Puzzle>(
        &self,
        files: &[Found],
        outputs: &Outputs,
        mut candidate: Option<&mut Candidate<'_, P>>,
        results: &mut Results,
    ) -> anyhow::Result<()> {
        for file in files {
            let (rules, outcome) = match (self.hold::<P>(file, outputs), &mut candidate) {
                (Ok((case, CaseResult::Passed)), Some(candidate)) => {
                    (case.rules, candidate.examine(crate::base::shown(&file.path), case.board)?)
                }
                (Ok((case, outcome)), _) => (case.rules, outcome),
                (Err(error), _) => (Vec::new(), CaseResult::Unusable(error)),
            };
            results.add(&file.path, &rules, outcome)?;
        }
        Ok(())
    }

    /// Checks a case file's expectations against both engines, and rewrites those that fail under `--bless`.
    fn hold<P: Puzzle>(&self, file: &Found, outputs: &Outputs) -> anyhow::Result<(CaseFile<P>, CaseResult)> {
        let (bytes, name) = (file.read()?, crate::base::shown(&file.path));
        let is_program = PROGRAM_MARKS.iter().any(|mark| bytes.starts_with(mark));
        ensure!(!is_program, "{name} is no case file; a program to test goes after `--`");
        let case = CaseFile::<P>::parse(&bytes).map_err(|error| Name::of(&file.path).input_error(error))?;
        let checked = case.check().with_context(|| format!("cannot check {name}"))?;
        let palette = if self.json { Palette::PLAIN } else { palette() };
        let can_be_blessed = !checked.differences.iter().any(|one| matches!(one, Difference::EndsEarly(_)));
        let outcome = if checked.differences.is_empty() {
            CaseResult::Passed
        } else if self.bless && can_be_blessed {
            ensure!(file.path.is_file(), "cannot bless {name}: it is not a file");
            let new = blessed(&bytes, &case, &checked.actual);
            let new = new.with_context(|| format!("cannot bless {name}: {}", crate::base::NOT_UTF8))?;
            outputs.update(&file.path)?.write(new)?;
            let rules = (case.rules != checked.actual.rules)
                .then(|| format!("rules: now {}\n", checked.actual.rules.join(" ")));
            CaseResult::Blessed(differences(&checked, ["was", "now"], palette) + &rules.unwrap_or_default())
        } else {
            let has_a_blank = can_be_blessed && checked.differences.iter().any(Difference::is_a_blank);
            let hint = if has_a_blank { "add --bless to fill in each `?`\n" } else { "" };
            CaseResult::Failed(differences(&checked, ["expected", "actual"], palette) + hint)
        };
        Ok((case, outcome))
    }
}
