//! Fuzzes the code that explains a solver's crash. Whatever the solver wrote on standard error, the explanation
//! must be short and safe to print, and must quote the right source line.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::crashes(bytes));
