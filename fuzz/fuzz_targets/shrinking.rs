//! Fuzzes the case generators, and the shrinker that reduces a failing input. Their cases must have the right answer
//! and stay within the class of board that was asked for, and a shrunk input must still make the solver fail.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::shrinking(&trial));
