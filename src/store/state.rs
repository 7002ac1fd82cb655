//! Saves and loads the file in which `judge --resume` keeps a campaign's progress, in the `--out` folder. If the solver
//! or the options have changed since it was saved, the campaign starts afresh.

use super::write;
use crate::base::shown;
use crate::judge::Progress;
use crate::judge::campaign_state::{Identity, State};
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub struct StateFile {
    path: PathBuf,
    identity: Identity,
}

/// A hash that is the same in every release and on every platform: 64-bit FNV-1a.
pub fn digest(text: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl StateFile {
    /// Each puzzle, solver and seed has a file of its own, so campaigns may share a folder.
    pub fn new(root: &Path, identity: Identity) -> StateFile {
        let Identity { puzzle, solver, seed, .. } = &identity;
        StateFile {
            path: root.join(format!("campaign-{puzzle}-seed-{seed}-{}.json", digest(solver))),
            identity,
        }
    }

    /// Returns the progress to continue from, and a note that tells the user whether the campaign resumes.
    pub fn load(&self) -> anyhow::Result<(Progress, Option<String>)> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Default::default()),
            read => read.with_context(|| format!("cannot read {}", shown(&self.path)))?,
        };
        let state = State::parse(&bytes).map_err(anyhow::Error::msg).with_context(|| {
            format!("cannot resume from {} (delete it to start afresh)", shown(&self.path))
        })?;
        let afresh =
            |what| Ok((Progress::default(), Some(format!("{what} changed, so the campaign starts afresh"))));
        if state.identity.fingerprint != self.identity.fingerprint {
            return afresh("the solver has");
        }
        if state.identity.settings != self.identity.settings {
            return afresh("the options or your cases have");
        }
        let note = format!("resumed after {}", crate::base::counted(state.progress.cases, "case"));
        Ok((state.progress, Some(note)))
    }

    pub fn save(&self, progress: &Progress) -> anyhow::Result<()> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        write(&self.path, State::new(self.identity.clone(), progress.clone()).text())
    }
}
