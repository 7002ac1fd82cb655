//! Fuzzes the parser of `.prob` files, in which the editor plug-in CPH keeps tests. Any bytes must either be
//! refused with a message, or give the same tests as a naive reading of the JSON.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::prob_files(bytes));
