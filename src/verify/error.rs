//! Defines `VerifyError`, the reasons why the verifier could not reach a verdict, such as a malformed input file
//! or a search that ran out of memory. None of them means that the output under test is wrong.

use super::words::with_cause;
use crate::base::{BudgetExceeded, InputError};
use std::io;

/// A check could not be made. This is a judge error, and says nothing about the thing under test.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The input file is unreadable or malformed.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Another file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A case needs more memory than the budget allows.
    #[error("case {case}: {exceeded}")]
    #[non_exhaustive]
    Budget {
        /// The case, from 1.
        case: u64,
        /// The budget.
        exceeded: BudgetExceeded,
    },
    /// The answer file is wrong.
    #[error("{}", with_cause(format!("case {case}: the answer file has {found} where {expected} belongs"), cause.as_deref()))]
    #[non_exhaustive]
    AnswerFile {
        /// The case, from 1.
        case: u64,
        /// What the reference finds.
        expected: String,
        /// What the file says, escaped.
        found: String,
        /// The likely cause, if the wrong word shows one, such as a byte-order mark.
        cause: Option<String>,
    },
    /// The reference, or a plan that it replayed, contradicts the fast engine. This is a bug in gridjudge.
    #[error(
        "case {case}: the fast engine answers {ours}, but the reference shows {shown}; this is a bug in gridjudge"
    )]
    #[non_exhaustive]
    Disagreement {
        /// The case, from 1.
        case: u64,
        /// The fast engine's answer.
        ours: i64,
        /// The answer that the reference shows.
        shown: i64,
    },
    /// The certificate has a format that this release does not know.
    #[error("the certificate has format version {version}, and this release reads version 1")]
    #[non_exhaustive]
    UnknownVersion {
        /// The version that it names.
        version: u64,
    },
}

impl VerifyError {
    pub(crate) fn in_case(case: u64) -> impl Fn(BudgetExceeded) -> VerifyError {
        move |exceeded| VerifyError::Budget { case, exceeded }
    }
}
