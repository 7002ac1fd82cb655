//! A program that uses the whole documented API. `tests/released/main.rs` includes it, and so runs it.
//!
//! Types are spelt out, so that a changed field or signature fails to compile. The checks are plain
//! functions, since `cargo check` would skip the body of a test.

pub mod explaining;
pub mod judging;
pub mod solving;
pub mod stepping;
pub mod traits;
pub mod verifying;

#[test]
fn boards_are_read_and_solved() {
    solving::run();
}

#[test]
fn files_are_verified() {
    verifying::run();
}

#[test]
fn solvers_are_judged() {
    judging::run();
}

#[test]
fn failures_are_explained() {
    explaining::run();
}

#[test]
fn moves_are_played() {
    stepping::run();
}

#[test]
fn types_keep_their_traits() {
    traits::run();
}
