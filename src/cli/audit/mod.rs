//! The command `gridjudge audit`, which tells a problem setter how good a folder of tests is. It checks the inputs and
//! answer files, lists the known bugs and wrong solutions that would pass every test, and suggests cases that would
//! catch them.

mod checks;
mod findings;
mod offers;
mod solutions;

use super::options::Jobs;
use super::terminal::{say, say_json, warn};
use super::{Command, FINE, TROUBLE, WRONG, data};
use crate::audit::solution::Finding;
use crate::audit::{MOST_PLAYED, gaps};
use crate::base::{Budget, counted};
use crate::cases::TestFile;
use crate::cases::folder::OFFERS;
use crate::model::{Class, Puzzle};
use crate::solve::Engine;
use crate::solve::workers::Workers;
use crate::store::Inputs;
use findings::Findings;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Audit {
    /// The test data to check: a folder of tests, or an ICPC problem package
    dir: PathBuf,
    #[command(flatten)]
    solutions: solutions::Options,
    /// Save all suggested new tests in this folder
    /// [default: save only the tests that catch wrong solutions, in gridjudge-offers]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
}

impl Command for Audit {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let (folder, sources) = (data::list::<P>(&self.dir)?, self.solutions.sources(&self.dir)?);
        let out = self.out.as_deref().unwrap_or(Path::new(OFFERS));
        let mut outputs = Inputs::new().paths([&self.dir]).paths(&sources).outputs()?;
        if self.out.is_some() || !sources.is_empty() {
            outputs.folder("--out", out)?;
        }

        let (tests, problems) = checks::check::<P>(&folder)?;
        let cases = Vec::from_iter(tests.iter().flat_map(|test| &test.cases));
        let workers = Workers::new(self.jobs.count(), Engine::Fast, Budget::default())?;
        let (let_through, known_bugs) = gaps(&tests, &workers);
        let unplayed = cases.iter().filter(|case| case.positions > MOST_PLAYED).count();
        if unplayed > 0 && !let_through.is_empty() {
            let cases = counted(unplayed, "case");
            warn(format!("misreadings were not played on {cases} of more than {MOST_PLAYED} positions"));
        }
        let legal =
            tests.iter().flat_map(|test| TestFile::legal_files(&test.name, &test.cases, Class::Contest));
        let solutions =
            self.solutions.judge(&sources, &self.dir, &Vec::from_iter(legal), self.jobs.count())?;

        let mut findings =
            Findings { files: tests.len(), cases: cases.len(), problems, known_bugs, let_through, solutions };
        findings.problems.extend(findings.solutions.iter().filter_map(solutions::Solution::misfiled));
        let saved = offers::save(&mut findings, out, self.out.is_some());
        if self.json { say_json::<P>(&findings) } else { say(&findings) }?;
        saved?;
        let is_unjudged = |it: &solutions::Solution| matches!(it.finding, Finding::NotJudged { .. });
        Ok(if self.solutions.are_named() && findings.solutions.iter().any(is_unjudged) {
            TROUBLE
        } else if findings.is_clean() {
            FINE
        } else {
            WRONG
        })
    }
}
