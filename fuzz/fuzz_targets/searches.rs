//! Fuzzes the prunings of the fast engines. On a board of either puzzle, and on a mirrored or shifted copy, the
//! pruned searches must find the same answer as the search that prunes nothing.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::searches(&trial));
