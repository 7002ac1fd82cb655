//! A `.prob` file gives the tests that it holds, or is refused with a message.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::prob_files(bytes));
