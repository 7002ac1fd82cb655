//! Fuzzes single rolls in the fast Get the Nut engine. The fuzzer picks a forest and plays some moves, and then
//! every possible roll must have the same result as in the reference simulator.
#![no_main]

use gridjudge::nut::Forest;
use gridjudge::properties::{Trial, targets};

libfuzzer_sys::fuzz_target!(|trial: Trial<Forest>| targets::nut_moves(&trial));
