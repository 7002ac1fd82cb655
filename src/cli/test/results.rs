//! Collects and prints the results of `gridjudge test`: a line for each case file as it is run and then the totals, or
//! else one JSON object. It also writes the JUnit report and chooses the exit status.

use crate::base::{joined, shown};
use crate::cli::terminal::{complain, palette, say, say_json, warn};
use crate::cli::{FINE, TROUBLE, WRONG};
use crate::model::Puzzle;
use crate::render::junit::{Outcome, Suite};
use crate::render::style::painted;
use crate::store::Output;
use serde::Serialize;
use std::path::Path;

/// The result for one case file. Each text says what differs, what was rewritten, or why the case was not sent.
pub enum CaseResult {
    Passed,
    Failed(String),
    Blessed(String),
    Skipped(String),
    /// The file could not be read, checked or written.
    Unusable(anyhow::Error),
}

#[derive(Serialize)]
struct Note {
    file: String,
    message: String,
    rules: Vec<String>,
}

/// The totals so far. A case file that `--bless` rewrote counts as passed, and a skipped one is not in the total.
#[derive(Default, Serialize)]
pub struct Results {
    passed: usize,
    total: usize,
    failures: Vec<Note>,
    skipped: Vec<Note>,
    blessed: Vec<Note>,
    #[serde(skip)]
    has_unusable: bool,
    #[serde(skip)]
    as_json: bool,
    #[serde(skip)]
    junit: Option<(Output, Suite)>,
}

impl Results {
    pub fn new<P: Puzzle>(as_json: bool, junit: Option<Output>) -> Results {
        Results {
            as_json,
            junit: junit.map(|file| (file, Suite::new("test", P::NAME))),
            ..Results::default()
        }
    }

    pub fn add(&mut self, file: &Path, rules: &[String], outcome: CaseResult) -> anyhow::Result<()> {
        if !self.as_json {
            say(lines(&shown(file), rules, &outcome))?;
        }
        if let Some((_, suite)) = &mut self.junit {
            let (outcome, text) = match &outcome {
                CaseResult::Passed => (Outcome::Passed, ""),
                CaseResult::Blessed(text) => (Outcome::Passed, text.as_str()),
                CaseResult::Failed(text) => (Outcome::Failed, text.as_str()),
                CaseResult::Skipped(text) => (Outcome::Skipped, text.as_str()),
                CaseResult::Unusable(error) => (Outcome::Error, &*format!("{error:#}")),
            };
            suite.add(&shown(file), outcome, text);
        }
        self.passed += usize::from(matches!(outcome, CaseResult::Passed | CaseResult::Blessed(_)));
        self.total += usize::from(!matches!(outcome, CaseResult::Skipped(_)));
        let (list, message) = match outcome {
            CaseResult::Passed => return Ok(()),
            CaseResult::Failed(text) => (&mut self.failures, text),
            CaseResult::Blessed(text) => (&mut self.blessed, text),
            CaseResult::Skipped(text) => (&mut self.skipped, text),
            CaseResult::Unusable(error) => {
                complain(&error);
                self.has_unusable = true;
                (&mut self.failures, format!("{error:#}"))
            }
        };
        list.push(Note { file: shown(file), message: message.trim_end().into(), rules: rules.into() });
        Ok(())
    }

    /// Prints the totals and returns the exit status. `ran` has the error, if one kept some files from being tried.
    pub fn finish<P: Puzzle>(mut self, ran: anyhow::Result<()>) -> anyhow::Result<u8> {
        let status = ran.and_then(|()| self.conclude::<P>());
        let Some((file, mut suite)) = self.junit.take() else { return status };
        // A report with only the cases before the error would read as a pass.
        if let Err(error) = &status {
            suite.add("gridjudge test", Outcome::Error, &format!("{error:#}"));
        }
        match file.write(suite.xml()?) {
            // If a test failed, the exit status must say so, even if the report could not be written.
            Err(error) if !matches!(status, Ok(FINE)) => warn(format!("{error:#}")),
            written => written?,
        }
        status
    }

    fn conclude<P: Puzzle>(&self) -> anyhow::Result<u8> {
        if self.as_json {
            say_json::<P>(self)?;
        } else {
            let others = [(self.blessed.len(), "blessed"), (self.skipped.len(), "skipped")];
            let counts = [(self.passed - self.blessed.len(), "passed"), (self.failures.len(), "failed")];
            let counts = counts.into_iter().chain(others.into_iter().filter(|&(count, _)| count > 0));
            let style = if self.failures.is_empty() { palette().good } else { palette().bad };
            say(painted(style, joined(counts.map(|(count, what)| format!("{count} {what}")), ", ")) + "\n")?;
        }
        anyhow::ensure!(self.total > 0, "every case was skipped, so the solver was held to nothing");
        Ok(match self.failures[..] {
            [] => FINE,
            _ if self.has_unusable => TROUBLE,
            _ => WRONG,
        })
    }
}

fn lines(file: &str, rules: &[String], outcome: &CaseResult) -> String {
    let palette = palette();
    let title = |style, word: &str| format!("{} {file}", painted(style, format!("{word:7}")));
    let rules = String::from_iter(rules.iter().map(|rule| format!(" [{}]", painted(palette.rule, rule))));
    let indented = |text: &str| {
        String::from_iter(text.lines().map(|line| format!("    {line}").trim_end().to_string() + "\n"))
    };
    match outcome {
        CaseResult::Passed => title(palette.good, "ok") + "\n",
        CaseResult::Failed(text) => format!("{}{rules}\n{}", title(palette.bad, "FAILED"), indented(text)),
        CaseResult::Blessed(text) => format!("{}\n{}", title(palette.piece, "blessed"), indented(text)),
        CaseResult::Skipped(why) => format!("{}: {why}\n", title(palette.faint, "skipped")),
        CaseResult::Unusable(_) => title(palette.bad, "ERROR") + "\n",
    }
}
