//! Works out why a solver failed, by shrinking the failing input and running the solver on many more boards. There are
//! four steps, each with its own file or folder.
//!
//! 1. Observe: shrinking and the [`experiments`] run the solver through [`ask`], and record each run in one [`log`].
//! 2. [`decide`]: a pure function turns the log into [claims](claim) about the bug, which are data.
//! 3. [`check`]: a separate, simple checker recounts each claim from the log, and drops it if it does not hold.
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
pub use explainer::{Explainer, LONGEST_SHRINKING};
pub use explanation::Explanation;
pub use failure::Failure;
