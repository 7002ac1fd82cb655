//! `verify` and `certify`.

use super::files::open;
use super::options::Memory;
use super::protocol::{ICPC_ACCEPT, ICPC_REJECT, Protocol, TestlibExtras};
use super::terminal::{say, say_json, tell, warn};
use super::{Command, FINE, WRONG};
use crate::model::Puzzle;
use crate::verify::{Verification, Verifier};
use anyhow::bail;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

const TESTLIB_PRESENTATION_ERROR: u8 = 2;

#[derive(clap::Args)]
pub struct Verify {
    /// The input file
    input: PathBuf,
    /// OUTPUT [ANSWER]. With testlib: OUTPUT ANSWER [REPORT]. With icpc: ANSWER FEEDBACK_DIR, and the output on standard input
    #[arg(value_name = "OUTPUT", required_unless_present = "certificate")]
    files: Vec<PathBuf>,
    /// The output has the moves after each answer; replay them
    #[arg(long)]
    plan: bool,
    /// Check a proof from `certify` in the place of an output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "plan", "protocol"])]
    certificate: Option<PathBuf>,
    /// Behave as another judge's checker
    #[arg(long)]
    protocol: Option<Protocol>,
    /// Print the result as one JSON object
    #[arg(long, conflicts_with = "protocol")]
    json: bool,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    extras: TestlibExtras,
}

impl Command for Verify {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let verifier = Verifier::<P>::new().budget(self.memory.budget()).plans(self.plan);
        let from_stdin =
            self.files.iter().chain([&self.input]).chain(&self.certificate).filter(|&path| path == "-");
        if from_stdin.count() + usize::from(self.protocol == Some(Protocol::Icpc)) > 1 {
            bail!("only one file can come from standard input");
        }
        if let Some(certificate) = &self.certificate {
            let checked = verifier.check_certificate(open(&self.input)?, open(certificate)?);
            let checked = checked.map_err(|error| self.memory.explain(&self.input, error))?;
            return self.conclude::<P>(&checked, checked.refutation.is_none());
        }
        let check = |output: &Path, answers: Option<&PathBuf>| {
            let (input, output) = (open(&self.input)?, open(output)?);
            match answers {
                None => verifier.verify(input, output),
                Some(answers) => verifier.verify_with_answers(input, output, open(answers)?),
            }
            .map_err(|error| self.memory.explain(&self.input, error))
        };
        match (self.protocol, &self.files[..]) {
            (None, [output, answers @ ..]) if answers.len() <= 1 => {
                let checked = check(output, answers.first())?;
                match checked.rejection.as_ref().map(|found| found.got.as_str()) {
                    Some(word) if !self.plan && word.parse::<P::Move>().is_ok() => {
                        warn("this looks like a file of plans, which needs --plan")
                    }
                    Some("gridjudge-certificate") => {
                        warn("this looks like a certificate, which needs --certificate")
                    }
                    _ => {}
                }
                self.conclude::<P>(&checked, checked.rejection.is_none())
            }
            (Some(Protocol::Testlib), [output, rest @ ..]) if rest.len() <= 2 => {
                as_testlib(check(output, rest.first()), rest.get(1))
            }
            (Some(Protocol::Icpc), [answers, feedback, ..]) => {
                let checked = check(Path::new("-"), Some(answers));
                let message = checked
                    .as_ref()
                    .map_or_else(|error| format!("judge error: {error:#}\n"), ToString::to_string);
                crate::store::write(&feedback.join("judgemessage.txt"), message)?;
                Ok(if checked?.rejection.is_none() { ICPC_ACCEPT } else { ICPC_REJECT })
            }
            (Some(Protocol::Icpc), _) => bail!("--protocol icpc takes INPUT ANSWER FEEDBACK_DIR"),
            _ => bail!("too many files: `verify` takes INPUT OUTPUT [ANSWER]"),
        }
    }
}

impl Verify {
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

fn as_testlib(checked: anyhow::Result<Verification>, report: Option<&PathBuf>) -> anyhow::Result<u8> {
    let (status, message) = match &checked {
        Err(error) => (super::protocol::TESTLIB_FAIL, format!("FAIL {error:#}\n")),
        Ok(checked) => match &checked.rejection {
            None => (FINE, checked.to_string()),
            Some(found) if found.fault.is_presentation() => {
                (TESTLIB_PRESENTATION_ERROR, format!("wrong output format {checked}"))
            }
            Some(_) => (WRONG, format!("wrong answer {checked}")),
        },
    };
    tell(message.trim_end());
    report.map_or(Ok(()), |report| crate::store::write(report, message)).map(|()| status)
}

#[derive(clap::Args)]
pub struct Certify {
    /// The input file
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    memory: Memory,
}

impl Command for Certify {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let written = Verifier::<P>::new()
            .budget(self.memory.budget())
            .certify(open(&self.file)?, BufWriter::new(io::stdout().lock()));
        written.map(|()| FINE).map_err(|error| self.memory.explain(&self.file, error))
    }
}
