//! Fuzzes the fast I, Robot engine on small mazes. Its answers, the lengths of its plans and its counts of
//! positions must equal those of the simple reference engine.
#![no_main]

use gridjudge::properties::{Trial, targets};
use gridjudge::robot::Maze;

libfuzzer_sys::fuzz_target!(|trial: Trial<Maze>| targets::robot_answers(&trial));
