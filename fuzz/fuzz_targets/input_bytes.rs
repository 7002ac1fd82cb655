//! The lenient and the strict reader agree on any bytes.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::input_bytes(bytes));
