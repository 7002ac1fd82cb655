//! Fuzzes the checker of certificates, the proofs that an answer is the minimum. It must accept an honest
//! certificate, and no forged one may make it accept a false answer.
#![no_main]

use gridjudge::properties::{EitherTrial, targets};

libfuzzer_sys::fuzz_target!(|trial: EitherTrial| targets::certificates(&trial));
