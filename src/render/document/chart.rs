//! The charts that a page can draw.

use super::tone::Tone;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Chart {
    /// The values of one measure at which a solver was right and wrong.
    Scale { measure: &'static str, right_up_to: u64, wrong_from: u64, right_at: Vec<u64>, wrong_at: Vec<u64> },
    /// A bar for each labelled count, out of `total`.
    Shares { title: String, total: u64, parts: Vec<(&'static str, u64, Tone)> },
    /// Seconds against positions, with the seconds that are `allowed`.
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
