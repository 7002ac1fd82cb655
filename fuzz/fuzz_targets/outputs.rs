//! `verify` accepts a tampered output exactly if it is still right.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::outputs(&trial));
