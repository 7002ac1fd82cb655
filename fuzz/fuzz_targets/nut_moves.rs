//! Get the Nut: each roll of the fast engine equals the reference's, after a play that the fuzzer steers.
#![no_main]

use gridjudge::nut::Forest;
use gridjudge::properties::{Trial, targets};

libfuzzer_sys::fuzz_target!(|trial: Trial<Forest>| targets::nut_moves(&trial));
