//! What `judge --repair` adds to a report, as plain data: a change that made the solver pass, or lines to suspect.

use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Advice {
    pub repair: Option<Repair>,
    /// At most three, the likeliest first. It is empty when there is a repair.
    pub suspects: Vec<Suspect>,
    /// `None` unless a repair was looked for.
    pub repair_search: Option<RepairSearch>,
    /// Whether a repair could have been looked for, had the user asked.
    #[serde(skip)]
    pub is_on_offer: bool,
}

/// A change with which the solver passed a campaign.
#[derive(Clone, Debug, Serialize)]
pub struct Repair {
    /// A unified diff.
    pub patch: String,
    /// The changed lines, and for an insertion the lines on each side, numbered as in the user's file.
    pub lines: Vec<u64>,
    /// The path of the repaired copy, unless that could not be saved.
    pub source: Option<String>,
    /// How many cases the repaired copy passed.
    pub cases: u64,
    /// A sentence for each thing that its campaign left out.
    pub left_out: Vec<String>,
    /// The path of the saved patch.
    pub patch_file: Option<String>,
    /// The patch in UTF-8 and with plain line ends.
    #[serde(skip)]
    pub shown: String,
}

/// A line at which edits cured some of the failures.
#[derive(Clone, Debug, Serialize)]
pub struct Suspect {
    pub line: u64,
    /// Which edits there cured how many failures.
    pub text: String,
    /// The line itself, safe to print.
    pub code: String,
}

/// How the search for a repair went.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RepairSearch {
    /// The number of edits that were run.
    pub tried: u64,
    pub seconds: f64,
    /// Sentences on why the source was not edited, or why the search ended early.
    pub notes: Vec<String>,
}
