//! `Progress` records how far a campaign has come and what it has counted so far. That is all that `judge --resume`
//! needs to continue the campaign later.

use super::caveats::Caveats;
use super::schedule::Stage;
use super::spread::Spread;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A point up to which all cases have been settled and none has failed. It is stored on disk, so fields may be added
/// but never removed or renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// How much of each stage is done: a number of cases for the generated stage, and of files for the others.
    pub done: BTreeMap<Stage, u64>,
    pub cases: u64,
    pub unchecked: u64,
    pub longest_answer: u32,
    pub largest_search: u64,
    /// The number of cases that exercised each rule.
    pub rules: BTreeMap<String, u64>,
    #[serde(default)]
    pub spread: Spread,
    #[serde(default)]
    pub warnings: Vec<String>,
    #[serde(default)]
    pub caveats: Caveats,
}
