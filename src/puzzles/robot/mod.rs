//! I, Robot: steer a robot through a maze with GO, TURN LEFT and TURN RIGHT.

pub(crate) mod board;
mod bugs;
mod data;
mod events;
mod experiments;
pub(crate) mod fast;
mod game;
pub(crate) mod generate;
mod parse;
pub(crate) mod reference;
mod rules;

pub use board::{Instruction, Maze};

impl crate::model::Puzzle for Maze {}
