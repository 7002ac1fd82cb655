//! `validate`.

use super::options::Memory;
use super::protocol::{ICPC_ACCEPT, ICPC_REJECT, Protocol, TESTLIB_FAIL, TestlibExtras};
use super::terminal::{say, say_json, tell, warn};
use super::{Command, FINE, WRONG, files};
use crate::base::{counted, joined};
use crate::model::Puzzle;
use crate::verify::Verifier;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Validate {
    /// The input file
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Behave as another judge's input validator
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

impl Command for Validate {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let validation = Verifier::<P>::new().budget(self.memory.budget()).validate(files::open(&self.file)?);
        let validation = validation.map_err(|error| self.memory.explain(&self.file, error))?;
        let is_valid = validation.is_valid();
        let text = if is_valid {
            format!("ok: {}", counted(validation.cases, "case"))
        } else {
            joined(&validation.problems, "\n")
        };
        validation.warnings.iter().for_each(warn);
        match self.protocol {
            None if self.json => say_json::<P>(&validation)?,
            None => say(text + "\n")?,
            Some(_) if is_valid => {}
            Some(_) => tell(text),
        }
        let (valid, invalid) = match self.protocol {
            None => (FINE, WRONG),
            Some(Protocol::Testlib) => (FINE, TESTLIB_FAIL),
            Some(Protocol::Icpc) => (ICPC_ACCEPT, ICPC_REJECT),
        };
        Ok(if is_valid { valid } else { invalid })
    }
}
