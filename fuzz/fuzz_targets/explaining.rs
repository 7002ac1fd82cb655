//! Fuzzes gridjudge's explanations of failures. The bytes choose the bugs of a wrong solver, and every statement
//! in the report must be true of what that solver really printed.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridjudge::properties::targets::explaining(bytes));
