//! What a failure means: repeating it, shrinking it, and matching it with the catalogue.

pub mod catalogue;
mod counterexample;
mod diagnose;
mod failure;
pub mod shrink;

pub use counterexample::{Counterexample, Diagnosis};
pub use failure::{Explanation, Failure};
