//! Get the Nut: the fast engine gives the reference's answers, plans and counts.
#![no_main]

use gridjudge::nut::Forest;
use gridjudge::properties::{Trial, targets};

libfuzzer_sys::fuzz_target!(|trial: Trial<Forest>| targets::nut_answers(&trial));
