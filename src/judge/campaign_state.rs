//! Converts a campaign's progress to and from the JSON that `judge --resume` keeps on disk. The format has a version
//! number, because later releases must read what earlier ones wrote.

use super::Progress;
use crate::base::{NOT_UTF8, printable};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub puzzle: String,
    pub solver: String,
    pub seed: u64,
    /// A hash of the solver's files.
    pub fingerprint: String,
    /// Whatever else decides which cases are sent and how they are judged.
    pub settings: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    version: u32,
    #[serde(flatten)]
    pub identity: Identity,
    pub progress: Progress,
}

impl State {
    pub fn new(identity: Identity, progress: Progress) -> State {
        State { version: VERSION, identity, progress }
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a word") + "\n"
    }

    /// Reads a state file. The error says what is wrong with the file.
    pub fn parse(bytes: &[u8]) -> Result<State, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let (text, _, is_undecoded) = encoding_rs::UTF_8.decode(bytes);
        if is_undecoded {
            return Err(NOT_UTF8.into());
        }
        // serde's message may quote the file, so it is made safe to print.
        let quoted = |error: serde_json::Error| printable(error.to_string());
        let Versioned { version } = serde_json::from_str(&text).map_err(quoted)?;
        if version != VERSION {
            return Err(format!("it is of version {version}, and this release reads version {VERSION}"));
        }
        let state: State = serde_json::from_str(&text).map_err(quoted)?;
        let Progress { done, cases, unchecked, rules, spread, caveats, .. } = &state.progress;
        if done
            .values()
            .chain(rules.values())
            .chain(spread.counts())
            .chain(caveats.counts())
            .chain([cases, unchecked])
            .any(|&count| count >= 1 << 50)
        {
            return Err("its counts are larger than any campaign's".into());
        }
        Ok(state)
    }
}
