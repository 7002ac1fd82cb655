//! The command `gridjudge validate`, which checks that an input file has the exact layout and keeps all the limits that
//! the problem statement gives. With `--protocol`, it acts as another judging system's input validator.

use super::options::Memory;
use super::protocol::testlib::{self, Grade, Note, Ruling};
use super::protocol::{Extras, Protocol, icpc};
use super::terminal::{say, say_json, tell, warn};
use super::{Command, FINE, WRONG, files};
use crate::base::{counted, joined};
use crate::model::{Puzzle, parse};
use crate::store::Inputs;
use crate::verify::{Validation, Verifier};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Validate {
    /// The input file, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Act as the input validator of another judging system
    #[arg(long)]
    protocol: Option<Protocol>,
    /// Print the result as one JSON object
    #[arg(long, conflicts_with = "protocol")]
    json: bool,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    extras: Extras,
    #[command(flatten)]
    requests: testlib::Requests,
    #[arg(long = "constraints_file", hide = true, requires = "protocol")]
    constraints: Option<PathBuf>,
}

impl Command for Validate {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let validation = match self.check::<P>() {
            Err(error) if self.protocol == Some(Protocol::Testlib) => {
                return Ok(Ruling::failure(error).announce());
            }
            validation => validation?,
        };
        let (is_valid, problems) = (validation.is_valid(), joined(&validation.problems, "\n"));
        let status = match self.protocol {
            Some(Protocol::Testlib) if is_valid => FINE,
            Some(Protocol::Testlib) => Ruling(Grade::Fail, problems).announce(),
            Some(Protocol::Icpc) if is_valid => icpc::ACCEPT,
            Some(Protocol::Icpc) => {
                tell(problems);
                icpc::REJECT
            }
            None => {
                let text =
                    if is_valid { format!("ok: {}", counted(validation.cases, "case")) } else { problems };
                if self.json { say_json::<P>(&validation) } else { say(text + "\n") }?;
                if is_valid { FINE } else { WRONG }
            }
        };
        // Warnings come last, since a judging system reads the opening words of standard error.
        validation.warnings.iter().for_each(warn);
        Ok(status)
    }
}

impl Validate {
    /// Validates the input. If it is legal, this also writes any files that a judging system has asked for.
    fn check<P: Puzzle>(&self) -> anyhow::Result<Validation> {
        let mut outputs = Inputs::new().paths([&self.file]).outputs()?;
        let mut notes: Vec<Note<P>> = self.requests.claim(&mut outputs)?;
        if let Some(file) = outputs.optional("--constraints_file", self.constraints.as_deref())? {
            notes.push(Box::new(move |boards| file.write(icpc::constraints(boards))));
        }
        let verifier = Verifier::<P>::new().budget(self.memory.budget());
        let explain = |error| self.memory.explain(&self.file, error);
        if notes.is_empty() {
            return verifier.validate(files::open(&self.file)?).map_err(explain);
        }
        let bytes = files::contents(&self.file)?;
        let validation = verifier.validate(&bytes[..]).map_err(explain)?;
        if validation.is_valid() {
            let boards = parse(bytes)?;
            notes.into_iter().try_for_each(|write| write(&boards))?;
        }
        Ok(validation)
    }
}
