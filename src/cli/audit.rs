//! `audit`.

use super::data::data_files;
use super::files::{Name, open};
use super::options::Jobs;
use super::terminal::{say, say_json, warn};
use super::{Command, FINE, WRONG};
use crate::base::{Budget, InputError, counted, joined};
use crate::cases::Case;
use crate::cases::folder::DataFile;
use crate::export::audit::{Gap, MOST_PLAYED, gaps};
use crate::model::{Class, Puzzle};
use crate::solve::workers::Workers;
use crate::solve::{Engine, Search};
use crate::store::shown;
use crate::verify::{Verifier, VerifyError};
use std::fmt;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Audit {
    /// A folder with NAME.in, and NAME.ans or NAME.out, at any depth
    dir: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(serde::Serialize)]
struct Findings {
    files: usize,
    cases: usize,
    /// Illegal inputs and wrong answers.
    problems: Vec<FileProblem>,
    known_bugs: usize,
    let_through: Vec<Gap>,
}

#[derive(serde::Serialize)]
struct FileProblem {
    file: String,
    message: String,
}

impl Command for Audit {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let (files, mut problems) = (data_files(&self.dir)?, Vec::new());
        let tests =
            files.iter().map(|file| check::<P>(file, &mut problems)).collect::<anyhow::Result<Vec<_>>>()?;
        let unplayed = tests.iter().flatten().filter(|case| case.positions > MOST_PLAYED).count();
        let (let_through, known_bugs) =
            gaps(&tests, &Workers::new(self.jobs.count(), Engine::Fast, Budget::default())?);
        if unplayed > 0 && !let_through.is_empty() {
            warn(format!(
                "misreadings were not played on {} of more than {MOST_PLAYED} positions",
                counted(unplayed, "case")
            ));
        }
        let findings = Findings {
            files: files.len(),
            cases: tests.iter().map(Vec::len).sum(),
            problems,
            known_bugs,
            let_through,
        };
        if self.json { say_json::<P>(&findings) } else { say(&findings) }?;
        Ok(if findings.problems.is_empty() && findings.let_through.is_empty() { FINE } else { WRONG })
    }
}

/// Checks one test, and gives those of its cases that a solver may be failed on.
fn check<P: Puzzle>(file: &DataFile, problems: &mut Vec<FileProblem>) -> anyhow::Result<Vec<Case<P>>> {
    let (verifier, name) = (Verifier::<P>::new(), Name::of(&file.input));
    let validation = verifier.validate(open(&file.input)?).map_err(|error| name.verify_error(error))?;
    let problem = |path, message: String| FileProblem { file: shown(path), message };
    problems.extend(validation.problems.iter().map(|found| problem(&file.input, found.to_string())));
    validation.warnings.iter().for_each(|warning| warn(format!("{}: {warning}", shown(&file.input))));
    let cases = match file.cases::<P>(Class::Contest, &mut Search::new()) {
        Err(InputError::Malformed(_)) => return Ok(Vec::new()),
        cases => cases.map_err(|error| name.input_error(error))?,
    };
    match &file.answers {
        None => problems.push(problem(&file.input, "it has no answer file".into())),
        Some(answers) => {
            match verifier.verify_with_answers(open(&file.input)?, open(answers)?, open(answers)?) {
                Err(wrong @ VerifyError::AnswerFile { .. }) => {
                    problems.push(problem(answers, wrong.to_string()))
                }
                // It is also read as an output, since a judge would compare outputs with it word for word.
                checked => {
                    let rejection = checked.map_err(|error| name.verify_error(error))?.rejection;
                    problems.extend(
                        rejection
                            .map(|found| problem(answers, format!("case {}: {}", found.case, found.fault))),
                    );
                }
            }
        }
    }
    Ok(cases.into_iter().flatten().collect())
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problems
            .iter()
            .try_for_each(|FileProblem { file, message }| writeln!(f, "{file}: {message}"))?;
        for Gap { diagnosis, input, answers } in &self.let_through {
            writeln!(f, "{}: a solver passes that {}", diagnosis.name, diagnosis.text)?;
            writeln!(f, "  this input, with the output {}, catches it:", joined(answers.lines(), " "))?;
            input
                .trim_start()
                .lines()
                .try_for_each(|line| writeln!(f, "{}", format!("    {line}").trim_end()))?;
        }
        let (files, cases, problems) = (
            counted(self.files, "file"),
            counted(self.cases, "case"),
            counted(self.problems.len(), "problem"),
        );
        writeln!(
            f,
            "{files}, {cases}: {problems} in the data; {} of {} known bugs get through",
            self.let_through.len(),
            self.known_bugs
        )
    }
}
