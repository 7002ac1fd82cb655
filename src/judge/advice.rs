//! The data that `judge --repair` adds to a report: a change to the source that made the solver pass, and the source
//! lines that are otherwise most likely at fault. The search that fills it in is in `repair/`.

use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Advice {
    pub repair: Option<Repair>,
    /// At most three source lines, the likeliest first. Beside a repair, they are other lines at which an edit did as
    /// well on the quick tests, and there are at most two.
    pub suspects: Vec<Suspect>,
    /// `None` unless a repair was looked for.
    pub repair_search: Option<RepairSearch>,
    /// Whether `--repair` would work on this solver, so that the report can suggest it.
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
    /// A sentence for each kind of test that the repaired copy was not given.
    pub left_out: Vec<String>,
    /// The path of the saved patch.
    pub patch_file: Option<String>,
    /// The patch for display: in UTF-8, and with plain line ends.
    #[serde(skip)]
    pub shown: String,
}

/// A line at which edits cured some of the failures.
#[derive(Clone, Debug, Serialize)]
pub struct Suspect {
    pub line: u64,
    /// A sentence that says which edit of this line cured how many failures.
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
