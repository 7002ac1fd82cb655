//! A campaign's saved state reads back the same, or is refused with a message.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::campaign_state(bytes));
