//! Lets `verify` and `validate` act as validators in an ICPC or Kattis problem package. It has that format's exit
//! statuses (42 and 43), its feedback file, and the constraints file that BAPCtools asks for.

use super::bounds::Reach;
use crate::model::Puzzle;
use crate::store::Output;
use crate::verify::Verification;

pub const ACCEPT: u8 = 42;
pub const REJECT: u8 = 43;

/// Writes `judgemessage.txt`, and returns an output validator's exit status.
pub fn conclude(
    checked: anyhow::Result<Verification>,
    is_misspaced: bool,
    feedback: &Output,
) -> anyhow::Result<u8> {
    let (status, message) = match checked {
        Err(error) => return feedback.write(format!("judge error: {error:#}\n")).and(Err(error)),
        Ok(checked) if checked.rejection.is_some() => (REJECT, checked.to_string()),
        Ok(_) if is_misspaced => (REJECT, "the spacing is not that of the answer file\n".into()),
        Ok(checked) => (ACCEPT, checked.to_string()),
    };
    feedback.write(message).map(|()| status)
}

/// The text of BAPCtools' `--constraints_file`, which says how near the input comes to the statement's limits.
pub fn constraints<P: Puzzle>(boards: &[P]) -> String {
    let line = |reach: Reach| {
        let (hits_low, hits_high) = reach.hits();
        let Reach { name, allowed, least, most } = reach;
        let (hits_low, hits_high) = (u8::from(hits_low), u8::from(hits_high));
        format!("{name} {name} {hits_low} {hits_high} {least} {most} {} {}\n", allowed.start(), allowed.end())
    };
    Reach::of(boards).into_iter().map(line).collect()
}
