//! What commit 8913fd1 released still works. `spec/architecture.md` states the promise.
//!
//! A failure here means that a user's script, file or program would break, so mend the code, not the test.
//! Wording, measurements, the counterexample that is found and the number of fixed cases are free to change.

#[path = "user/src/lib.rs"]
mod api;
mod commands;
mod features;
mod folder;
mod json;
mod judging;
mod protocols;
mod reports;
mod shape;
mod stored;
