//! The puzzle I, Robot, in which the player steers a robot through a maze with GO, TURN LEFT and TURN RIGHT. This
//! module gathers the puzzle's parser, rules, solvers and generators, and exports its board, [`Maze`], and its
//! move, [`Instruction`].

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
