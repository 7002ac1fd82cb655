//! The puzzle Get the Nut (HDU 5010), in which the player rolls animals about a 6 x 8 forest until the squirrel
//! reaches the nut. This module gathers the puzzle's parser, rules, solvers and generators, and exports its
//! board, [`Forest`], and its move, [`Roll`].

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

pub use board::{Forest, Roll};

impl crate::model::Puzzle for Forest {}
