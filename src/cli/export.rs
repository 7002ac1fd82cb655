//! The command `gridjudge export`, which writes gridjudge's tests into a folder for use with other tools: as plain
//! input and output files, as an ICPC problem package, or as single moves for testing a simulator.

use super::data::own_cases;
use super::terminal::{say, warn};
use super::{Command, FINE};
use crate::base::shown;
use crate::export::{self, Format};
use crate::model::{Class, Puzzle};
use crate::store::{Inputs, put_in_place};
use anyhow::Context;
use std::path::PathBuf;
use std::{fs, io};

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// One folder of NAME.in and NAME.out files, for `oj test`
    Oj,
    /// A problem package in the legacy ICPC format
    Icpc,
    /// A problem package in the ICPC format of 2025-09
    #[value(name = "icpc-2025")]
    Icpc2025,
    /// One file, steps.jsonl, of single moves and their results, for testing your own simulator
    Steps,
}

#[derive(clap::Args)]
pub struct Export {
    /// The folder to write into. It must be new or empty
    dir: PathBuf,
    /// The layout of the files to write
    #[arg(long)]
    format: FormatName,
    /// Also export your own tests from this folder
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

impl Command for Export {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let (dir, cannot) = (&self.dir, || format!("cannot export to {}", shown(&self.dir)));
        let exists = match fs::read_dir(dir) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            listed => listed
                .with_context(cannot)?
                .next()
                .map_or(Ok(true), |_| Err(anyhow::anyhow!("{}: it is not empty", cannot())))?,
        };
        Inputs::new().paths(&self.cases).outputs()?.folder("export", dir)?;
        let format = match self.format {
            FormatName::Oj => Format::Oj,
            FormatName::Icpc => Format::Icpc,
            FormatName::Icpc2025 => Format::Icpc2025,
            FormatName::Steps => {
                anyhow::ensure!(
                    self.cases.is_none(),
                    "--cases adds tests, which --format steps does not write"
                );
                let file = export::steps::file::<P>();
                let steps = file.1.lines().count();
                put_in_place(&[file], dir, exists).with_context(cannot)?;
                return say(format!("wrote {steps} steps to {}\n", shown(dir))).map(|()| FINE);
            }
        };
        let own = self.cases.as_ref().map(|folder| own_cases::<P>(folder, Class::Contest)).transpose()?;
        let files = export::files(format, own.unwrap_or_default());
        put_in_place(&files, dir, exists).with_context(cannot)?;
        let is_short_name = |name: &std::ffi::OsStr| {
            name.as_encoded_bytes().iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        };
        if format != Format::Oj && !dir.canonicalize()?.file_name().is_some_and(is_short_name) {
            warn("ICPC tools want a package's folder to be named with a-z and 0-9 only");
        }
        let tests = files.iter().filter(|(path, _)| path.ends_with(".ans") || path.ends_with(".out")).count();
        say(format!("wrote {tests} tests to {}\n", shown(dir))).map(|()| FINE)
    }
}
