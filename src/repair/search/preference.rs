//! Chooses, among candidate repairs that all pass the small inputs, the one that a teacher would suggest. It also
//! rejects edits that may only hide the failure, such as a larger hash table that merely makes collisions rarer.

use super::sieve::Sieve;
use super::suspects::Remark;
use crate::model::Puzzle;
use crate::programs::BuildError;
use crate::repair::rewrite::languages::Role;
use crate::repair::rewrite::{Change, Edit, Hints, Kind, Node, Tree};
use std::ops::Range;

/// An edit of an operator that costs at most this is a slip of one sign, such as `<` for `<=`.
const SLIP: u32 = 10;
/// One that costs at most this is still a common mistake, such as `||` for `&&`.
const USUAL: u32 = 20;
/// A number up to this is a count, a side or a direction, and not an arbitrary value such as a hash's multiplier.
const SMALL_NUMBER: i64 = 8;

/// Whether `other` would be the better advice if it passed too, because it is plainer and at about the same line.
///
/// For example, the evidence may have brought a new reset forward, when removing a wrong one does as well.
pub fn is_a_rival(tree: &Tree, other: &Edit, survivor: &Edit) -> bool {
    other.oddness < survivor.oddness && other.line(tree).abs_diff(survivor.line(tree)) <= 2
}

/// The index of the edit to check first in `survivors`, which has the plainest edits first.
///
/// It is the plainest, unless there is a choice between editing the condition of an `if` and removing that `if`. An
/// edit after which the body never runs only disables the `if`, so the removal is the honest advice. But if a common
/// change of an operator keeps the `if` at work, then that is what its author meant. So is a larger bound, if the
/// evidence shows a limit. Without that evidence, the larger bound may only put the failure off.
pub fn favourite<P: Puzzle>(
    tree: &Tree,
    hints: &Hints,
    edits: &[Edit],
    survivors: &[usize],
    sieve: &Sieve<'_, P>,
) -> Result<usize, BuildError> {
    let edit_at = |place: usize| &edits[survivors[place]];
    let Some(branch) = branch_removed(tree, edit_at(0)).or_else(|| branch_edited(tree, edit_at(0))) else {
        return Ok(0);
    };
    let removal = (0..survivors.len()).find(|&place| branch_removed(tree, edit_at(place)) == Some(branch));
    let body = branch.body().and_then(|body| body.walk().find(|it| it.is_statement()));
    // In Python only the lines that run are known, so a body on the line of its `if` would always seem to run.
    let body = body.filter(|body| tree.language.switch.is_some() || body.line() > branch.line());
    let Some(removal) = removal else { return Ok(0) };
    for place in (0..survivors.len()).filter(|&place| branch_edited(tree, edit_at(place)) == Some(branch)) {
        let Edit { kind, cost, .. } = *edit_at(place);
        if kind == Kind::Operator && cost <= SLIP || kind == Kind::Bound && hints.limit.is_some() {
            return Ok(place);
        }
        let is_usual = place < removal || kind == Kind::Operator && cost <= USUAL;
        if let Some(body) = body.filter(|_| is_usual)
            && sieve.runs(body.id, survivors[place])?
        {
            return Ok(place);
        }
    }
    Ok(removal)
}

/// The `if` that an edit removes.
fn branch_removed<'a>(tree: &'a Tree, edit: &Edit) -> Option<Node<'a>> {
    let [Change::Remove(statement)] = edit.changes[..] else { return None };
    Some(tree.node(statement).core()).filter(|node| node.is(Role::If))
}

/// The `if` whose condition an edit changes.
fn branch_edited<'a>(tree: &'a Tree, edit: &Edit) -> Option<Node<'a>> {
    let [Change::Replace(splice)] = &edit.changes[..] else { return None };
    let has_it =
        |node: &Node<'_>| node.is(Role::If) && node.condition().is_some_and(|it| it.holds(&splice.span));
    tree.covering(&splice.span).ancestors().find(has_it)
}

/// Why an edit that cures every known failure is not to be called a repair, whatever a campaign would say.
pub fn doubt<'a>(
    tree: &Tree,
    hints: &Hints,
    edit: &Edit,
    survivors: impl Iterator<Item = &'a Edit>,
) -> Option<Remark> {
    if edit.kind == Kind::Size {
        let is_shown_too_small = hints.crashes || hints.has_a_sharp_limit;
        return (!is_shown_too_small).then_some(Remark::MayBeRarer);
    }
    let (span, old, new) =
        number_changed(tree, edit).filter(|&(_, old, _)| edit.kind == Kind::Number && old > SMALL_NUMBER)?;
    let mut others = survivors.filter_map(|other| number_changed(tree, other));
    let goes_the_other_way =
        others.any(|(at, _, other)| at == span && other > SMALL_NUMBER && (other > old) != (new > old));
    goes_the_other_way.then_some(Remark::MayHaveMoved)
}

/// If an edit changes one number, that number's span in the source, its old value and its new one.
fn number_changed(tree: &Tree, edit: &Edit) -> Option<(Range<usize>, i64, i64)> {
    let [Change::Replace(splice)] = &edit.changes[..] else { return None };
    Some((splice.span.clone(), tree.text[splice.span.clone()].parse().ok()?, splice.text.parse().ok()?))
}
