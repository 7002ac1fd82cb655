//! Defines `Tone`, which marks a part of a report as good, bad or neutral, so that the terminal and the web page can
//! colour it.

use crate::grading::Verdict;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub fn of(verdict: Verdict) -> Tone {
        if verdict == Verdict::Accepted { Tone::Good } else { Tone::Bad }
    }
}
