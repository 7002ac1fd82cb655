//! Get the Nut (HDU 5010): roll animals about a 6 x 8 forest until the squirrel reaches the nut.

mod board;
mod fast;
mod generate;
mod hunt;
mod misreadings;
mod package;
mod parse;
mod picture;
mod reference;
mod rules;
mod shrink;
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(crate) mod twins;
mod variant;

pub use board::{Forest, Roll};

use crate::puzzle::{Manual, Package, Puzzle};

impl Puzzle for Forest {}

impl Manual for Forest {
    const TITLE: &'static str = "Get the Nut";
    const RULES_PAGE: &'static str = include_str!("../../spec/nut.md");
    const CASE_FILES: &'static [(&'static str, &'static str)] = include!(concat!(env!("OUT_DIR"), "/nut.rs"));
    const SAMPLE: &'static str = include_str!("../../spec/samples/nut.in");
    const PACKAGE: Package = package::PACKAGE;
}
