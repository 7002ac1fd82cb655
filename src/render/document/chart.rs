//! The data for the charts on a report's web page: the sizes at which a solver fails, bars of right and wrong answers,
//! and a plot of time against the size of the search. `page/script/charts.js` draws them.

use super::tone::Tone;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Chart {
    /// The values of one kind of size, such as the number of rows, at which a solver was right and wrong.
    Scale { measure: &'static str, right_up_to: u64, wrong_from: u64, right_at: Vec<u64>, wrong_at: Vec<u64> },
    /// A bar for each labelled count, out of `total`.
    Shares { title: String, total: u64, parts: Vec<(&'static str, u64, Tone)> },
    /// Each solver's CPU time against the size of the search, with a line at the `allowed` time.
    #[cfg(feature = "cli")]
    Plot { series: Vec<Series>, allowed: f64 },
}

#[cfg(feature = "cli")]
#[derive(Serialize)]
pub struct Series {
    pub name: String,
    pub note: Option<String>,
    pub points: Vec<(u64, f64)>,
}
