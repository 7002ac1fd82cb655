//! Fuzzes the source editor of `judge --repair` with arbitrary bytes as the source file. It must not panic, and
//! applying the patch of an edit must give exactly the edited copy.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::source_bytes(bytes));
