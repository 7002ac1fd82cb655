//! Defines [`Verifier`], which checks that an input file is legal, that a solver's output is right, or that a
//! certificate proves its answers. Its verdicts rest on the reference simulator.
//!
//! | question | call |
//! | --- | --- |
//! | Is this a legal contest input, byte for byte? | [`Verifier::validate`] |
//! | Is this output right? | [`Verifier::verify`], [`Verifier::verify_with_answers`] |
//! | Can this answer be proved? | [`Verifier::certify`], [`Verifier::check_certificate`] |

pub(crate) mod answers;
mod certificate;
mod error;
mod fault;
mod outputs;
pub(crate) mod reply;
mod validate;
pub(crate) mod words;

pub use crate::base::Leniency;
pub use certificate::{Certification, Condition, Refutation};
pub use error::VerifyError;
pub use fault::Fault;
pub use outputs::{Rejection, Verification};
pub use validate::{Problem, Validation};

use crate::base::Budget;
use crate::model::Puzzle;
use std::marker::PhantomData;

/// The checks for one puzzle, and their settings.
///
/// ```
/// use gridjudge::{robot::Maze, verify::Verifier};
///
/// let input = "1\n1 3\nS.T\n".as_bytes();
/// let verifier = Verifier::<Maze>::new();
/// assert!(verifier.validate(input)?.is_valid());
/// assert!(verifier.verify(input, "3".as_bytes())?.rejection.is_none());
/// # Ok::<(), gridjudge::verify::VerifyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verifier<P> {
    budget: Budget,
    plans: bool,
    leniency: Leniency,
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> Verifier<P> {
    /// Expects plain answers, and searches with the default budget.
    pub fn new() -> Self {
        Verifier { budget: Budget::default(), plans: false, leniency: Leniency::Saved, puzzle: PhantomData }
    }

    /// Sets the memory for one board's search, or for one case of a certificate.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Verifier { budget, ..self }
    }

    /// Says whether an output has the moves after each answer.
    #[must_use]
    pub fn plans(self, plans: bool) -> Self {
        Verifier { plans, ..self }
    }

    /// Sets what an output may have between its words. Inputs and answer files are always read as
    /// [`Leniency::Saved`], which is the default.
    #[must_use]
    pub fn leniency(self, leniency: Leniency) -> Self {
        Verifier { leniency, ..self }
    }
}

impl<P: Puzzle> Default for Verifier<P> {
    fn default() -> Self {
        Verifier::new()
    }
}
