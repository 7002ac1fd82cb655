//! I, Robot: the engines agree on the way to and from the end of a play that the fuzzer steers.
#![no_main]

use gridjudge::properties::{Trial, targets};
use gridjudge::robot::Maze;

libfuzzer_sys::fuzz_target!(|trial: Trial<Maze>| targets::robot_moves(&trial));
