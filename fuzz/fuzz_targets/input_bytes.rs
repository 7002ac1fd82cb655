//! Fuzzes the parser of input files with arbitrary bytes. It must agree with a naive reading, and the strict
//! `validate` must accept exactly the files that hold legal boards in the exact layout.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::input_bytes(bytes));
