//! The checks of answers, outputs and certificates, on boards of any size.
#![no_main]

use gridjudge::properties::{Large, targets};

libfuzzer_sys::fuzz_target!(|trial: Large| targets::deep(&trial));
