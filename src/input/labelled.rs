//! Lists of named boards that are built into the program.

use super::parse;
use crate::puzzle::Puzzle;

/// Reads sections that are a line `== LABEL` and then an input file of one case.
pub fn labelled<P: Puzzle>(text: &'static str) -> impl Iterator<Item = (&'static str, P)> {
    text.split("== ").skip(1).map(|section| {
        let (label, input) = section.split_once('\n').unwrap_or_default();
        (label, parse(input).expect("shipped boards are well formed").remove(0))
    })
}
