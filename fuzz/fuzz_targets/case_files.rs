//! Fuzzes the parser of case files (`NAME.case`). An error must point inside the file. A valid file must read
//! back the same after it is printed, and must pass after `--bless` has rewritten its expectations.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::case_files(bytes));
