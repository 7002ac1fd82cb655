//! Fuzzes the parser of the state file that `judge --resume` keeps. Any bytes must either be refused with a
//! message, or give a state that reads back the same after it is written.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::campaign_state(bytes));
