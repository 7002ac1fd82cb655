//! Groups the compatibility tests for what the second release (commit 4afbb6d) added to the first. The tests of its
//! Rust API are in `user/`, with those of the first release.

mod commands;
mod json;
mod judging;
mod patterns;
mod stored;
