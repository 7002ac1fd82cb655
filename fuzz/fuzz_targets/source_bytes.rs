//! Any bytes can be edited as a source file, and each edit's patch gives its edited copy.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::source_bytes(bytes));
