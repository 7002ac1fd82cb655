//! Printed boards read back the same, however their layout is then mangled.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::layouts(&trial));
