//! Checks each file that a command will write, before the command does any work. Such a *claim* is refused if the file
//! cannot be written, or would overwrite one of the command's inputs or another of its outputs.

use super::inputs::Inputs;
use super::kinds::Kind;
use super::output::Output;
use super::sameness::{is_same_as, is_same_file};
use super::whole;
use crate::base::shown;
use anyhow::{anyhow, bail};
use same_file::Handle;
use std::io;
use std::path::{Path, PathBuf};

/// The outputs claimed so far. In each method, `role` is how the user named the output, such as `--html`.
pub struct Outputs {
    inputs: Inputs,
    claimed: Vec<(String, PathBuf)>,
}

impl Inputs {
    /// Ends the list of inputs, so that outputs can be claimed. Fails if standard output is redirected to an input.
    pub fn outputs(self) -> anyhow::Result<Outputs> {
        self.ensure_apart_from_standard_output()?;
        Ok(Outputs { inputs: self, claimed: Vec::new() })
    }
}

impl Outputs {
    /// Claims a result file, if the user asked for one. It may replace only a file of its own kind.
    pub fn result(&mut self, kind: &Kind, path: Option<&Path>) -> anyhow::Result<Option<Output>> {
        let (Some(path), Kind { option, name, .. }) = (path, kind) else { return Ok(None) };
        if path == "-" {
            bail!("{option} takes the name of a file, and not `-`; for standard output, give /dev/stdout");
        }
        let output = self.file(option, path)?;
        if output.overwrites().is_some_and(|file| !kind.may_replace(file)) {
            bail!(
                "{option} would write over {}, which is no {name}; remove the file, or choose another name",
                shown(path)
            );
        }
        Ok(Some(output))
    }

    /// Claims a file that is replaced whatever it holds, such as one that another tool's protocol names.
    pub fn file(&mut self, role: &str, path: &Path) -> anyhow::Result<Output> {
        if let Some(input) = self.inputs.find(path) {
            bail!("{role} would write over {input}");
        }
        let output = Output::at(path)?;
        if let Some(file) = output.overwrites() {
            if is_same_as(file, Handle::stdout()) {
                bail!("{role} and standard output would both write {}", shown(path));
            }
            self.claim(role, file.into(), path)?;
        }
        Ok(output)
    }

    pub fn optional(&mut self, role: &str, path: Option<&Path>) -> anyhow::Result<Option<Output>> {
        path.map(|path| self.file(role, path)).transpose()
    }

    /// Opens an input for rewriting, where the user has asked for that, as with `test --bless`.
    pub fn update(&self, path: &Path) -> anyhow::Result<Output> {
        Output::at(path)
    }

    /// Claims a folder for new files. It need not exist, and is not created here.
    pub fn folder(&mut self, role: &str, path: &Path) -> anyhow::Result<()> {
        let check = || -> io::Result<PathBuf> {
            let absolute = std::path::absolute(path)?;
            let existing = absolute.ancestors().find(|above| above.symlink_metadata().is_ok());
            let existing = existing.ok_or(io::ErrorKind::NotFound)?;
            whole::scratch_in(existing)?;
            Ok(existing.canonicalize()?.join(absolute.strip_prefix(existing).map_err(io::Error::other)?))
        };
        let real = check().map_err(|error| anyhow!("{role}: cannot write in {}: {error}", shown(path)))?;
        self.claim(role, real, path)
    }

    fn claim(&mut self, role: &str, real: PathBuf, as_typed: &Path) -> anyhow::Result<()> {
        let clashes = |other: &PathBuf| *other == real || is_same_file(other, &real);
        if let Some((earlier, _)) = self.claimed.iter().find(|(_, other)| clashes(other)) {
            bail!("{earlier} and {role} would both write {}", shown(as_typed));
        }
        self.claimed.push((role.into(), real));
        Ok(())
    }
}
