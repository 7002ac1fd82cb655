//! Whatever a solver writes on standard error, what is shown of it is short, safe to print, and names real lines.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::crashes(bytes));
