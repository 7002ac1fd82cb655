//! Fuzzes the fast I, Robot engine in the middle of a game. The fuzzer picks a maze and moves the robot. The fast
//! and the reference engine must then agree on the fewest instructions to the robot's cell and, if it faces
//! north, from there to the target.
#![no_main]

use gridjudge::properties::{Trial, targets};
use gridjudge::robot::Maze;

libfuzzer_sys::fuzz_target!(|trial: Trial<Maze>| targets::robot_moves(&trial));
