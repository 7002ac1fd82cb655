//! Get the Nut (HDU 5010): roll animals about a 6 x 8 forest until the squirrel reaches the nut.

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
