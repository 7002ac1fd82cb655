//! Fuzzes the engines, the output verifier and the certificate checker on boards of any size. It is slow, but it
//! reaches the large searches that the other fuzz targets skip.
#![no_main]

use gridjudge::properties::{Large, targets};

libfuzzer_sys::fuzz_target!(|trial: Large| targets::deep(&trial));
