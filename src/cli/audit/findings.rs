//! Holds the result of `gridjudge audit`, and prints it as text or JSON: the mistakes in the test data, and the known
//! bugs and wrong solutions that the tests would let through.

use super::checks::FileProblem;
use super::solutions::Solution;
use crate::audit::Gap;
use crate::audit::solution::Finding;
use crate::base::{counted, joined};
use std::fmt;

/// A suggested input with more lines than this is not printed, since it would bury the rest of the report.
const MOST_LINES: usize = 20;

#[derive(serde::Serialize)]
pub struct Findings {
    pub files: usize,
    pub cases: usize,
    /// Illegal inputs, wrong answer files, and submissions whose verdict does not match their folder.
    pub problems: Vec<FileProblem>,
    pub known_bugs: usize,
    pub let_through: Vec<Gap>,
    pub solutions: Vec<Solution>,
}

impl Findings {
    fn wrong_but_passing(&self) -> usize {
        self.solutions.iter().filter(|it| matches!(it.finding, Finding::LetThrough { .. })).count()
    }

    pub fn is_clean(&self) -> bool {
        self.problems.is_empty() && self.let_through.is_empty() && self.wrong_but_passing() == 0
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // With no usable case, every known bug gets through. They are not listed then, since the problems say why.
        for Gap { diagnosis, input, answers } in self.let_through.iter().filter(|_| self.cases > 0) {
            writeln!(f, "{}: a solver passes that {}", diagnosis.name, diagnosis.text)?;
            match input.lines().count() {
                _ if answers.is_empty() => writeln!(f, "  no small input is known that catches it")?,
                ..=MOST_LINES => offer(f, input, answers)?,
                lines => writeln!(f, "  an input of {lines} lines catches it, which --out DIR writes")?,
            }
        }
        self.solutions.iter().try_for_each(|solution| write!(f, "{solution}"))?;
        for FileProblem { file, message } in &self.problems {
            writeln!(f, "{file}: {message}")?;
        }
        let (files, cases) = (counted(self.files, "file"), counted(self.cases, "case"));
        let (problems, gaps) = (counted(self.problems.len(), "problem"), self.let_through.len());
        write!(
            f,
            "{files}, {cases}: {problems} in the data; {gaps} of {} known bugs get through",
            self.known_bugs
        )?;
        if !self.solutions.is_empty() {
            let solutions = counted(self.solutions.len(), "solution");
            write!(f, "; wrong but let through: {} of {solutions}", self.wrong_but_passing())?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file)?;
        match &self.finding {
            Finding::Stopped { verdict, test } => writeln!(f, "stopped by {test} with {verdict}"),
            Finding::NoFailure { unchecked: 0 } => writeln!(f, "passes, and no failure was found"),
            Finding::NoFailure { unchecked } => {
                writeln!(
                    f,
                    "no failure was found, but it was too slow to check on {}",
                    counted(unchecked, "case")
                )
            }
            Finding::NotJudged { reason } => writeln!(f, "not judged: {reason}"),
            Finding::LetThrough { verdict, reason, input, answers } => {
                writeln!(f, "gets through, but deserves {verdict}: {reason}")?;
                if self.saved.is_none() || input.lines().count() <= MOST_LINES {
                    offer(f, input, answers)?;
                }
                self.saved.iter().try_for_each(|path| writeln!(f, "  saved: {path}"))
            }
        }
    }
}

fn offer(f: &mut fmt::Formatter<'_>, input: &str, answers: &str) -> fmt::Result {
    writeln!(f, "  this input, with the output {}, catches it:", joined(answers.lines(), " "))?;
    input.trim_start().lines().try_for_each(|line| writeln!(f, "{}", format!("    {line}").trim_end()))
}
