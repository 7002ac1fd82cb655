//! A campaign's place, kept in `--out` so that it can go on.

use super::{shown, write};
use crate::judge::Progress;
use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io};

const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub puzzle: String,
    pub solver: String,
    pub seed: u64,
    /// A hash of the solver's files.
    pub fingerprint: String,
    /// Whatever else decides which cases are sent and how they are judged.
    pub settings: String,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    #[serde(flatten)]
    identity: Identity,
    progress: Progress,
}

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

    /// Where to go on from, and a note for the user on that.
    pub fn load(&self) -> anyhow::Result<(Progress, Option<String>)> {
        let bytes = match fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Default::default()),
            read => read.with_context(|| format!("cannot read {}", shown(&self.path)))?,
        };
        let state = parse(&bytes).with_context(|| {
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
        let state = State { version: VERSION, identity: self.identity.clone(), progress: progress.clone() };
        self.path.parent().map(fs::create_dir_all).transpose()?;
        write(&self.path, serde_json::to_string_pretty(&state)? + "\n")
    }
}

fn parse(bytes: &[u8]) -> anyhow::Result<State> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let (text, _, is_undecoded) = encoding_rs::UTF_8.decode(bytes);
    if is_undecoded {
        bail!(crate::base::NOT_UTF8);
    }
    // A message may quote the file.
    let quoted = |error: serde_json::Error| anyhow::anyhow!(crate::base::printable(error.to_string()));
    let Versioned { version } = serde_json::from_str(&text).map_err(quoted)?;
    anyhow::ensure!(
        version == VERSION,
        "it is of version {version}, and this release reads version {VERSION}"
    );
    let state: State = serde_json::from_str(&text).map_err(quoted)?;
    let Progress { done, cases, unchecked, rules, .. } = &state.progress;
    let counts = done.values().chain(rules.values()).chain([cases, unchecked]);
    anyhow::ensure!(counts.max() < Some(&(1 << 50)), "its counts are larger than any campaign's");
    Ok(state)
}
