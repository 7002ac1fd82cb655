//! The fast engine's pruned searches find the answer of its unpruned one.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::searches(&trial));
