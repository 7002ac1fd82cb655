//! The certificate checker accepts true proofs, and never a false claim.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::certificates(&trial));
