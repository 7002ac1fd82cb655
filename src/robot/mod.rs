//! I, Robot: steer a robot through a maze with GO, TURN LEFT and TURN RIGHT.

mod board;
mod extremes;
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
pub(crate) mod sketch;
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(crate) mod twins;
mod variant;

pub use board::{Instruction, Maze};

use crate::puzzle::{Manual, Package, Puzzle};

impl Puzzle for Maze {}

impl Manual for Maze {
    const TITLE: &'static str = "I, Robot";
    const RULES_PAGE: &'static str = include_str!("../../spec/robot.md");
    const CASE_FILES: &'static [(&'static str, &'static str)] =
        include!(concat!(env!("OUT_DIR"), "/robot.rs"));
    const SAMPLE: &'static str = include_str!("../../spec/samples/robot.in");
    const PACKAGE: Package = package::PACKAGE;
}
