//! What a failure means: repeating it, shrinking it, matching it with the catalogue, and experiments.

pub mod catalogue;
mod counterexample;
mod diagnose;
mod evidence;
mod experiments;
mod explanation;
mod failure;
mod oracle;
mod plans;
pub mod shrink;

pub use counterexample::Counterexample;
pub use diagnose::Diagnosis;
pub use evidence::{Evidence, EvidenceKind, Figure};
pub use explanation::{Explainer, Explanation};
pub use failure::Failure;
