//! The body of each fuzz target. `cargo test` replays the corpus and the kept failures through them.

use super::*;
use crate::puzzles::nut::Forest;
use crate::puzzles::robot::Maze;

/// Calls a generic property on a trial of either puzzle.
macro_rules! either {
    ($trial:expr, $($property:ident),*) => {
        match $trial {
            EitherTrial::Nut(trial) => { $($property(trial);)* }
            EitherTrial::Robot(trial) => { $($property(trial);)* }
        }
    };
}

pub fn nut_answers(trial: &Trial<Forest>) {
    fast_matches_reference(trial);
    mirrors_keep_the_answer(trial);
}

pub fn nut_moves(trial: &Trial<Forest>) {
    fast_matches_reference_move_by_move(trial);
}

pub fn robot_answers(trial: &Trial<Maze>) {
    fast_matches_reference(trial);
    mirrors_keep_the_answer(trial);
}

pub fn robot_moves(trial: &Trial<Maze>) {
    fast_matches_reference_move_by_move(trial);
}

pub fn input_bytes(bytes: &[u8]) {
    readers_agree::<Forest>(bytes);
    readers_agree::<Maze>(bytes);
}

pub fn outputs(trial: &EitherTrial) {
    either!(trial, verify_accepts_exactly_the_right_outputs, print_then_parse_is_the_identity);
}

pub fn certificates(trial: &EitherTrial) {
    either!(trial, certificates_prove_only_the_truth);
}

pub fn shrinking(trial: &EitherTrial) {
    either!(trial, generators_keep_their_class, shrinking_keeps_the_class_and_the_failure);
}
