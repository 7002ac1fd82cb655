//! Fuzzes `verify`, which judges a solver's output. The fuzzer tampers with a right output, and `verify` must
//! accept the result exactly if it is still right.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::outputs(&trial));
