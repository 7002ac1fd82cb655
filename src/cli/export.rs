//! `export`.

use super::files::{shown, write};
use super::options::own_cases;
use super::terminal::{say, warn};
use super::{Command, FINE};
use crate::Puzzle;
use crate::class::Class;
use crate::export::{self, File, Format};
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(clap::Args)]
pub struct Export {
    /// A new or empty folder
    dir: PathBuf,
    /// Whose layout to write
    #[arg(long)]
    format: Format,
    /// Add the files NAME.in from this folder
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
        let own = self.cases.as_ref().map(|folder| own_cases::<P>(folder, Class::Contest)).transpose()?;
        let files = export::files(self.format, own.unwrap_or_default());
        put_in_place(&files, dir, exists).with_context(cannot)?;
        let is_short_name = |name: &std::ffi::OsStr| {
            name.as_encoded_bytes().iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'))
        };
        if self.format == Format::Icpc && !dir.canonicalize()?.file_name().is_some_and(is_short_name) {
            warn("ICPC tools want a package's folder to be named with a-z and 0-9 only");
        }
        let tests = files.iter().filter(|(path, _)| path.ends_with(".in")).count();
        say(format!("wrote {tests} tests to {}\n", shown(dir))).map(|()| FINE)
    }
}

/// Writes the files in a scratch folder and then renames them, so that a failure leaves nothing half written.
fn put_in_place(files: &[File], dir: &Path, exists: bool) -> anyhow::Result<()> {
    let absolute = std::path::absolute(dir)?;
    let home = if exists { &absolute } else { absolute.parent().unwrap_or(&absolute) };
    fs::create_dir_all(home)?;
    let scratch = tempfile::tempdir_in(home)?;
    let staged = scratch.path().join("export");
    for (path, contents) in files {
        let path = staged.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        write(&path, contents)?;
    }
    if !exists {
        return Ok(fs::rename(staged, dir)?);
    }
    // A folder that is there already may be someone's working directory, so it is filled, not replaced.
    for entry in fs::read_dir(&staged)?.collect::<io::Result<Vec<_>>>()? {
        fs::rename(entry.path(), dir.join(entry.file_name()))?;
    }
    Ok(())
}
