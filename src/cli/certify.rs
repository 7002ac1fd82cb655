//! The command `gridjudge certify`, which prints a certificate for an input file: a proof that each answer is the
//! minimum. `gridjudge verify --certificate` checks such a proof.

use super::files::open;
use super::options::Memory;
use super::terminal::print_whole;
use super::{Command, FINE};
use crate::model::Puzzle;
use crate::store::Inputs;
use crate::verify::Verifier;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Certify {
    /// The input file, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    memory: Memory,
}

impl Command for Certify {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        Inputs::new().paths([&self.file]).outputs()?;
        let (verifier, input) = (Verifier::<P>::new().budget(self.memory.budget()), open(&self.file)?);
        print_whole(|out| {
            verifier.certify(input, out).map_err(|error| self.memory.explain(&self.file, error))
        })?;
        Ok(FINE)
    }
}
