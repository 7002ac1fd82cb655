//! The command `gridjudge verify`, which checks a solver's output, its plans or a certificate against an input file,
//! and shows the first wrong case. With `--protocol`, it acts as another judging system's output checker.

use super::files::{contents, open};
use super::options::Memory;
use super::protocol::testlib::{Grade, Ruling};
use super::protocol::{Extras, Protocol, icpc};
use super::terminal::{say, say_json, warn};
use super::{Command, FINE, WRONG};
use crate::base::shown;
use crate::model::Puzzle;
use crate::store::{Inputs, Outputs};
use crate::verify::{Leniency, Verification, Verifier, VerifyError};
use anyhow::{bail, ensure};
use std::io::{self, Read};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Verify {
    /// The input file that the solver was given
    input: PathBuf,
    /// The solver's output file, and optionally a file with the right answers: OUTPUT [ANSWER]. With the testlib
    /// protocol, give OUTPUT ANSWER [REPORT [-appes]]. With the icpc protocol, give ANSWER FEEDBACK_DIR, and send the
    /// solver's output to standard input
    #[arg(value_name = "OUTPUT", required_unless_present_any = ["certificate", "protocol"])]
    files: Vec<PathBuf>,
    /// Expect the moves after each answer in the output, and check them by playing them
    #[arg(long)]
    plan: bool,
    /// Check this proof from `certify` instead of a solver's output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "plan", "protocol"])]
    certificate: Option<PathBuf>,
    /// Act as the output checker of another judging system
    #[arg(long)]
    protocol: Option<Protocol>,
    /// Print the result as one JSON object
    #[arg(long, conflicts_with = "protocol")]
    json: bool,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    extras: Extras,
}

impl Command for Verify {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        match self.protocol {
            None => self.as_ourselves::<P>(),
            Some(Protocol::Testlib) => Ok(self.as_testlib::<P>().unwrap_or_else(Ruling::failure).announce()),
            Some(Protocol::Icpc) => self.as_icpc::<P>(),
        }
    }
}

impl Verify {
    fn as_ourselves<P: Puzzle>(&self) -> anyhow::Result<u8> {
        self.reading(self.files.iter().chain(&self.certificate))?;
        if let Some(certificate) = &self.certificate {
            let verifier = Verifier::<P>::new().budget(self.memory.budget());
            let checked = verifier.check_certificate(open(&self.input)?, open(certificate)?);
            let checked = checked.map_err(|error| self.blame(error, Some(certificate)))?;
            return self.conclude::<P>(&checked, checked.refutation.is_none());
        }
        ensure!(self.files.len() <= 2, "too many files: `verify` takes INPUT OUTPUT [ANSWER]");
        let checked = self.check::<P>(open(&self.files[0])?, self.files.get(1), Leniency::Saved)?;
        match checked.rejection.as_ref().map(|found| found.got.as_str()) {
            Some(word) if !self.plan && word.parse::<P::Move>().is_ok() => {
                warn("this looks like a file of plans, which needs --plan")
            }
            Some("gridjudge-certificate") => warn("this looks like a certificate, which needs --certificate"),
            _ => {}
        }
        self.conclude::<P>(&checked, checked.rejection.is_none())
    }

    fn as_testlib<P: Puzzle>(&self) -> anyhow::Result<Ruling> {
        let as_xml = matches!(&self.extras.further[..], [word] if word.eq_ignore_ascii_case("-appes"));
        ensure!(
            (1..=3).contains(&self.files.len()) && (as_xml || self.extras.further.is_empty()),
            "--protocol testlib takes INPUT OUTPUT ANSWER [REPORT [-appes]]"
        );
        let mut outputs = self.reading(self.files.iter().take(2))?;
        let report = outputs.optional("the report", self.files.get(2).map(PathBuf::as_path))?;
        let output = &self.files[0];
        let ruling = if output != "-" && matches!(output.try_exists(), Ok(false)) {
            let ruling =
                Ruling(Grade::PresentationError, format!("there is no output file {}", shown(output)));
            // The solver is blamed only if the judge's own files are sound.
            self.check::<P>(io::empty(), self.files.get(1), Leniency::Testlib).map(|_| ruling)
        } else {
            open(output)
                .and_then(|output| self.check::<P>(output, self.files.get(1), Leniency::Testlib))
                .map(Ruling::from)
        };
        let ruling = ruling.unwrap_or_else(Ruling::failure);
        match report {
            Some(report) => ruling.report(&report, as_xml),
            None => Ok(ruling),
        }
    }

    fn as_icpc<P: Puzzle>(&self) -> anyhow::Result<u8> {
        let [answers, feedback, ..] = &self.files[..] else {
            bail!("--protocol icpc takes INPUT ANSWER FEEDBACK_DIR")
        };
        let output = PathBuf::from("-");
        let message =
            self.reading([answers, &output])?.file("the feedback", &feedback.join("judgemessage.txt"))?;
        if self.plan || !self.extras.further.iter().any(|word| word == "space_change_sensitive") {
            return icpc::conclude(
                self.check::<P>(open(&output)?, Some(answers), Leniency::Icpc),
                false,
                &message,
            );
        }
        let printed = contents(&output)?;
        let checked = self.check::<P>(&printed[..], Some(answers), Leniency::Icpc);
        let is_misspaced = checked.is_ok() && printed != contents(answers)?;
        icpc::conclude(checked, is_misspaced, &message)
    }

    /// Declares the input and the `others` as files that are read, so that no output can overwrite one of them.
    fn reading<'a>(&'a self, others: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<Outputs> {
        let paths = Vec::from_iter(others.into_iter().chain([&self.input]));
        ensure!(
            paths.iter().filter(|&&path| path == "-").count() <= 1,
            "only one file can come from standard input"
        );
        Inputs::new().paths(paths).outputs()
    }

    fn check<P: Puzzle>(
        &self,
        output: impl Read,
        answers: Option<&PathBuf>,
        leniency: Leniency,
    ) -> anyhow::Result<Verification> {
        let verifier = Verifier::<P>::new().budget(self.memory.budget()).plans(self.plan).leniency(leniency);
        let checked = match answers {
            None => verifier.verify(open(&self.input)?, output),
            Some(answers) => verifier.verify_with_answers(open(&self.input)?, output, open(answers)?),
        };
        checked.map_err(|error| self.blame(error, answers))
    }

    /// Words an error so that it names the file at fault: the input, or `other` (the answer file or certificate).
    fn blame(&self, error: VerifyError, other: Option<&PathBuf>) -> anyhow::Error {
        let is_in_other =
            matches!(error, VerifyError::AnswerFile { .. } | VerifyError::UnknownVersion { .. });
        self.memory.explain(other.filter(|_| is_in_other).unwrap_or(&self.input), error)
    }

    fn conclude<P: Puzzle>(
        &self,
        result: &(impl std::fmt::Display + serde::Serialize),
        is_right: bool,
    ) -> anyhow::Result<u8> {
        #[derive(serde::Serialize)]
        struct WithVerdict<'a, T> {
            verdict: &'static str,
            #[serde(flatten)]
            result: &'a T,
        }
        let (verdict, status) = if is_right { ("AC", FINE) } else { ("WA", WRONG) };
        if self.json { say_json::<P>(&WithVerdict { verdict, result }) } else { say(result) }.map(|()| status)
    }
}
