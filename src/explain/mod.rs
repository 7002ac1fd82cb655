//! What a failure means. It is found in four steps, each with its own file or folder.
//!
//! 1. Observe: shrinking and the [`experiments`] put questions to the solver through [`ask`], into one [`log`].
//! 2. [`decide`]: a pure function turns the log into typed [claims](claim).
//! 3. [`check`]: a separate, plain checker recounts each claim from the log, and drops it if it does not hold.
//! 4. [`wording`]: the claims that are left become sentences.

pub mod ask;
pub mod catalogue;
pub mod check;
pub mod claim;
mod counterexample;
pub mod decide;
mod evidence;
mod experiments;
mod explainer;
mod explanation;
mod failure;
pub mod log;
mod plans;
pub mod shrink;
pub mod wording;

pub use catalogue::Diagnosis;
pub use counterexample::{Counterexample, Needed};
pub use evidence::{Evidence, EvidenceKind, Figure};
pub use explainer::Explainer;
pub use explanation::Explanation;
pub use failure::Failure;
