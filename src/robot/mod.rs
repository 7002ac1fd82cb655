//! I, Robot: steer a robot through a maze with GO, TURN LEFT and TURN RIGHT.

mod board;
mod fast;
mod generate;
mod parse;
mod picture;
mod reference;
mod rules;
mod shrink;
mod sketch;
#[cfg(any(feature = "arbitrary", feature = "quickcheck"))]
pub(crate) mod twins;

pub use board::{Instruction, Maze};

use crate::puzzle::{Manual, Puzzle};

impl Puzzle for Maze {}

impl Manual for Maze {
    const TITLE: &'static str = "I, Robot";
    const RULES_PAGE: &'static str = include_str!("../../spec/robot.md");
    const CASE_FILES: &'static [(&'static str, &'static str)] =
        include!(concat!(env!("OUT_DIR"), "/robot.rs"));
    const SAMPLE: &'static str = include_str!("../../spec/samples/robot.in");
}
