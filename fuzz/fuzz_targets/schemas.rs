//! A schema answers as its source does, and with an edit switched on, as the source with that patch does.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::schemas(bytes));
