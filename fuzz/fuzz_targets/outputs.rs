//! `verify` accepts a tampered output exactly if it is still right, and mangled inputs read the same.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::outputs(&trial));
