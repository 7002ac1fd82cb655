//! The generators and the shrinker keep their class, and the shrinker keeps the failure.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::shrinking(&trial));
