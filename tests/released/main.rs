//! The root of the compatibility tests, which check that all that earlier releases offered still works, as
//! `spec/architecture.md` promises. The files here cover the first release (commit 8913fd1), and `commit_4afbb6d/`
//! covers what the second added.
//!
//! A failure here means that a user's script, file or program would break, so mend the code, not the test. Wording,
//! measurements, the counterexample that is found and the number of fixed cases are free to change. So is the evidence
//! that a given solver gets.

#[path = "user/src/lib.rs"]
mod api;
mod commands;
mod commit_4afbb6d;
mod features;
mod folder;
mod json;
mod judging;
mod protocols;
mod reports;
mod shape;
mod stored;
