//! The traits of each type. A lost derive, or a field that is not `Send`, breaks users without a rename.

use gridjudge::judge::{Counterexample, Coverage, Diagnosis, Judge, Report, RuleScore};
use gridjudge::judge::{Evidence, EvidenceKind, Explanation, Split, Stop, TooSlow, Verdict};
use gridjudge::nut::{Forest, Roll};
use gridjudge::robot::{Instruction, Maze};
use gridjudge::verify::{Certification, Condition, Fault, Leniency, Problem, Refutation, Rejection};
use gridjudge::verify::{Validation, Verification, Verifier, VerifyError};
use gridjudge::{BadMove, Budget, BudgetExceeded, Engine, InputError, Malformed, Puzzle, Search};
use gridjudge::{Position, Status, Step};
use serde::Serialize;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{error::Error, hash::Hash, io, str::FromStr};

/// Compiles only if each type has the bounds, and those that all share.
macro_rules! have {
    ([$($bounds:tt)*] $($type:ty),*) => {{
        fn check<T: Debug + Send + Sync + $($bounds)*>() {}
        $(check::<$type>();)*
    }};
}

pub fn run() {
    for_any_puzzle::<Forest>();
    for_any_puzzle::<Maze>();
    have!([Default + Unpin] Search<Forest>, Search<Maze>, Validation, Coverage);
    have!([UnwindSafe + RefUnwindSafe + Unpin] Forest, Maze, Judge<Forest>, Judge<Maze>, Report);
    have!([UnwindSafe + RefUnwindSafe + Unpin] Verifier<Forest>, Verifier<Maze>);
    have!([Copy + Eq + Default] Budget, Engine);
    have!([Copy + Eq + Hash + Display] Roll, Instruction, Verdict);
    have!([Copy + Eq] BudgetExceeded, Condition);
    have!([Clone + Eq + Error + 'static] BadMove, BudgetExceeded, Malformed, Fault, Stop);
    have!([Error + From<io::Error> + From<Box<Malformed>> + 'static] InputError);
    have!([Error + From<io::Error> + From<InputError> + 'static] VerifyError);
    have!([From<VerifyError> + Into<String>] Stop);
    have!([Display] Verification, Certification, Problem, Report, Counterexample);
    have!([Clone + Eq + Serialize] Validation, Problem, Verification, Rejection, Fault, Verdict, Stop);
    have!([Clone + Eq + Serialize] Certification, Refutation, Condition, Diagnosis, RuleScore);
    have!([Clone + Serialize] Report, Counterexample, Coverage, Split, TooSlow);
    have!([Clone + Serialize + UnwindSafe + RefUnwindSafe + Unpin] Evidence, EvidenceKind, Explanation);
    have!([Eq] EvidenceKind);
    have!([Copy + Eq] Leniency);
    have!([Copy + Eq + Hash + Serialize] Status);
    have!([UnwindSafe + RefUnwindSafe + Unpin] Position<Forest>, Position<Maze>, Step<Forest>, Step<Maze>);
}

/// What generic code gets from `P: Puzzle` alone.
fn for_any_puzzle<P: Puzzle>() {
    have!([Clone + Eq + Hash + Display + 'static] P);
    have!([Copy + Eq + Display + FromStr<Err = BadMove>] P::Move);
    have!([Clone + Default] Judge<P>, Verifier<P>);
    fn can_be_played<A: Debug + Clone + Eq + Hash + Display, B: Debug + Clone + Eq + Serialize>() {}
    can_be_played::<Position<P>, Step<P>>();
    fn can_be_sent<T: Debug + Default + Send>() {}
    can_be_sent::<Search<P>>();
}
