//! Fuzzes the parser of input files with valid boards in odd layouts. Printed boards must read back the same
//! after their spacing, letter case and encoding are changed.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::layouts(&trial));
