//! How far a campaign has come, which is all that it needs to go on later.

use super::caveats::Caveats;
use super::schedule::Stage;
use super::spread::Spread;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Everything up to here has been settled, and no failure was found. This is stored, so fields are only ever added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The files of each stage, but for generated cases the cases.
    pub done: BTreeMap<Stage, u64>,
    pub cases: u64,
    pub unchecked: u64,
    pub longest_answer: u32,
    pub largest_search: u64,
    /// The cases that exercised each rule.
    pub rules: BTreeMap<String, u64>,
    #[serde(default)]
    pub spread: Spread,
    #[serde(default)]
    pub warnings: Vec<String>,
    #[serde(default)]
    pub caveats: Caveats,
}
