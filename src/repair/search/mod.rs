//! The half of `judge --repair` that builds and runs things. It tries candidate edits of a failing solver until one
//! passes every test, and otherwise names the source lines that are most likely at fault.
//!
//! An edit has to get through three tests, each slower than the one before:
//!
//! 1. The `sieve` runs it on a few dozen small `inputs`, in a build that it shares with hundreds of other edits.
//! 2. It is run on as many of the fixed cases as take a second, still in that build.
//! 3. The edited source is built as the user would build it, and gets a full `campaign` of tests.
//!
//! A `round` takes the edits of one version of the source through these tests. `plan.rs` shares the time among the
//! rounds, and `trimming.rs` takes back an earlier round's edit if a later one makes it needless. Once there is a
//! repair, `alternatives.rs` looks for other lines at which an edit does as well.

mod admission;
mod alternatives;
mod campaign;
mod clock;
mod context;
mod failures;
mod found;
mod hints;
mod inputs;
mod job;
mod lab;
mod pace;
mod plan;
mod preference;
mod round;
mod sieve;
mod suspects;
mod trimming;

pub use admission::can_be_edited;
pub use found::Found;
pub use job::Job;
pub use plan::repair;
