//! Fuzzes the fast Get the Nut engine on small forests. Its answers, the lengths of its plans and its counts of
//! positions must equal those of the simple reference engine.
#![no_main]

use gridjudge::nut::Forest;
use gridjudge::properties::{Trial, targets};

libfuzzer_sys::fuzz_target!(|trial: Trial<Forest>| targets::nut_answers(&trial));
