//! Nothing that is said about a drawn wrong solver is false.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridjudge::properties::targets::explaining(bytes));
