//! Fuzzes the schemas of `judge --repair` on random programs. A schema is one program that holds many candidate
//! edits behind run-time switches. With no edit on it must print what the original prints, and with one on, what
//! the patched source prints.
#![no_main]

use gridjudge::properties::targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::schemas(bytes));
