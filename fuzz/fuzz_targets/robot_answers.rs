//! I, Robot: the fast engine gives the reference's answers, plans and counts.
#![no_main]

use gridjudge::properties::{Trial, targets};
use gridjudge::robot::Maze;

libfuzzer_sys::fuzz_target!(|trial: Trial<Maze>| targets::robot_answers(&trial));
