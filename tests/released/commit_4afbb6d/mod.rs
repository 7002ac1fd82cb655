//! What commit 4afbb6d added to the first release. Its Rust API is in `user/`, with the rest.

mod commands;
mod json;
mod judging;
mod patterns;
mod stored;
