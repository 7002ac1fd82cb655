//! After a repair has been found, looks for other source lines at which an edit does just as well.
//!
//! A bug often has a mirror image. If a solver adds to the wrong end of its queue, then taking from the other end cures
//! it too, and no run can tell which of the two lines its author got wrong. So the report names the other line as well.

use super::context::Context;
use super::preference::doubt;
use super::sieve::Sieve;
use super::suspects::{Lead, MOST_SUSPECTS, Remark};
use crate::judge::advice::Suspect;
use crate::model::Puzzle;
use crate::programs::BuildError;
use crate::repair::rewrite::{Change, Edit, Tree};
use std::collections::HashSet;
use std::time::Duration;

/// An edit that is more unusual than the repair by more than this is seldom what the author meant.
const ABOUT_AS_PLAIN: u32 = 8;
/// No further edit is run on the small inputs after this time.
const A_MOMENT: Duration = Duration::from_secs(2);
/// The most lines whose best edit is run on the fixed cases, which takes up to a second for each.
const MOST_LINES: usize = 4;
/// The clock is read after each so many edits.
const LOT: usize = 100;

/// Finds suspects among the `built` edits, to be shown beside `repair`. It builds nothing, so that it stays quick.
pub fn beside<P: Puzzle>(
    context: &Context<'_, P>,
    sieve: &mut Sieve<'_, P>,
    tree: &Tree,
    edits: &[Edit],
    repair: &Edit,
    mut built: Vec<usize>,
) -> Result<Vec<Suspect>, BuildError> {
    context.tell("looking for other lines that do as well");
    let mut named = HashSet::<u64>::from_iter(context.source.file.changed_lines(&repair.applied(tree)));
    // A new statement usually works in many places, so it says little about which line is wrong.
    let changes_a_line = |edit: &Edit| !matches!(edit.changes[..], [Change::Insert(..)]);
    built.retain(|&it| changes_a_line(&edits[it]) && edits[it].oddness <= repair.oddness + ABOUT_AS_PLAIN);
    let (until, mut survivors) = (context.clock.spent() + A_MOMENT, Vec::new());
    for lot in built.chunks(LOT).take_while(|_| context.clock.spent() < until) {
        survivors.extend(sieve.survivors(lot.into())?);
    }
    survivors.sort_by_key(|&it| edits[it].oddness);

    let is_sound = |it: &usize| {
        doubt(tree, &context.hints, &edits[*it], survivors.iter().map(|&other| &edits[other])).is_none()
    };
    let is_on_a_new_line = |it: &usize| named.insert(edits[*it].line(tree) as u64);
    let mut suspects = Vec::new();
    for edit in survivors.iter().copied().filter(is_sound).filter(is_on_a_new_line).take(MOST_LINES) {
        // The repair counts as one of the places that a report may name.
        if suspects.len() + 1 < MOST_SUSPECTS && sieve.settle(edit)? && sieve.rehearse(edit)?.is_none() {
            let remark = Some(Remark::IsAnAlternative);
            suspects.push(Lead { edit: &edits[edit], score: sieve.score(edit), remark }.suspect(tree, 0));
        }
    }
    Ok(suspects)
}
