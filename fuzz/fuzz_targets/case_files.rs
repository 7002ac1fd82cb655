//! A case file reads back the same and holds once blessed, or its fault has a place.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::case_files(bytes));
