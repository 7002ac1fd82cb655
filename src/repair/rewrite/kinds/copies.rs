//! Proposes candidate repairs that insert a copy of code that the source already has, since a forgotten rule often
//! looks like another. It copies single statements, and the whole of what a short `if` does. A copy may also take the
//! place of a jump.

use super::proposals::Proposals;
use super::statements::{can_end_with_a_jump, jumps_fit};
use crate::repair::rewrite::edit::{Gap, Kind};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;

/// The most bytes in a statement that is copied.
const LONGEST_COPY: usize = 200;

pub fn propose<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>, gaps: &[Gap]) {
    copy(proposals, statement, gaps);
    if statement.core().is(If) {
        copy_the_outcome(proposals, statement.core(), gaps);
    }
    if statement.core().is_any(&[Break, Continue]) {
        copy_another_branch(proposals, statement);
    }
}

/// What it costs to put a copy of `original` at the offset `at` in the same function.
fn distance(original: Node<'_>, at: usize) -> u32 {
    (original.tree.line_of(at).abs_diff(original.line()) / 4).min(4) as u32
}

/// Inserts a copy of a statement, perhaps with one word changed.
fn copy<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>, gaps: &[Gap]) {
    let (tree, variables) = (proposals.tree, proposals.variables);
    let is_fit =
        statement.text().len() <= LONGEST_COPY && !statement.is(Declaration) && statement.falls_through();
    if !is_fit || statement.gives_the_result() || proposals.is_full() {
        return;
    }
    let (code, twists) = (statement.portable(), proposals.twists(statement));
    let returns = statement.walk().any(|it| it.is(Return));
    // A second loop that passes is seldom what was forgotten. More often it makes up for a fault in the first.
    let bulk = if statement.core().is(Loop) { 6 } else { 0 };
    for &gap in gaps {
        let (beside, at) = (tree.node(gap.statement), gap.at(tree));
        let is_near = beside.function() == statement.function();
        if statement.contains(beside) && beside != statement
            || !is_near && returns
            || !jumps_fit(statement, beside)
        {
            continue;
        }
        let is_next_to_it = Gap::around(statement).any(|it| it == gap);
        // A copy is likelier next to a statement that resembles it.
        let previous = beside.parent().and_then(|block| block.parts().into_iter().rfind(|it| it.end() <= at));
        let is_alike = |it: Node<'_>| {
            it.text().len() <= LONGEST_COPY
                && strsim::normalized_levenshtein(it.text(), statement.text()) > 0.6
        };
        let fits_in = is_near && previous.into_iter().chain([beside]).any(is_alike);
        let distance = if is_near { distance(statement, at) } else { 10 };
        let cost = distance
            + bulk
            + if fits_in {
                22
            } else if statement.core().is(If) {
                27
            } else {
                31
            };
        if !is_next_to_it && variables.fits(&code, at, Some(statement)) {
            proposals.insert(Kind::Statement, cost, gap, &code);
        }
        for (twisted, twist) in
            twists.iter().filter(|(twisted, _)| is_near && variables.fits(twisted, at, Some(statement)))
        {
            // A changed copy most often belongs right after its original.
            let cost = if is_next_to_it {
                21 + bulk + u32::from(at <= statement.start())
            } else {
                cost + if fits_in { 4 } else { 10 }
            };
            // The cheapest twists are slips, such as a number that is off by one. Two rules seldom differ by just that.
            let oddness = if *twist < 16 { 3 } else { twist - 16 };
            proposals.insert(Kind::Statement, cost + oddness, gap, twisted);
        }
    }
}

/// Ends another branch with the few statements that `rule` runs, such as `lost = true; break;`.
fn copy_the_outcome<'a>(proposals: &mut Proposals<'a>, rule: Node<'a>, gaps: &[Gap]) {
    let (tree, outcome) = (proposals.tree, rule.inner_statements());
    let is_simple =
        |it: &Node<'a>| it.is_any(&[Simple, Break, Continue, Return]) && !it.text().contains('\n');
    if !(2..=3).contains(&outcome.len()) || !outcome.iter().all(is_simple) {
        return;
    }
    let code = Vec::from_iter(outcome.iter().map(|it| it.text())).join("\n");
    for &gap in gaps.iter().filter(|gap| can_end_with_a_jump(tree, **gap)) {
        let (beside, at) = (tree.node(gap.statement), gap.at(tree));
        let ends_a_branch = beside.ancestors().take(2).any(|it| it.is_any(&[If, Else]));
        if ends_a_branch
            && beside.function() == rule.function()
            && outcome.iter().all(|&it| jumps_fit(it, beside))
            && proposals.variables.fits(&code, at, None)
        {
            proposals.insert(Kind::Statement, 21 + distance(rule, at), gap, &code);
        }
    }
}

/// Replaces a jump with a variation of what another branch of the same `if` does. The author may have skipped a move
/// that is allowed, and that differs only a little from the others.
fn copy_another_branch<'a>(proposals: &mut Proposals<'a>, jump: Node<'a>) {
    let in_the_choice =
        jump.ancestors().skip_while(|it| it.is(Block)).take_while(|it| it.is_any(&[If, Else]));
    let Some(choice) = in_the_choice.last().filter(|_| !proposals.is_full()) else { return };
    let is_short = |it: &Node<'a>| it.is(Simple) && !it.is_jump() && !it.text().contains('\n');
    for other in choice.walk().filter(|it| it.is_statement()).filter(is_short).take(4) {
        for (code, cost) in proposals.twists(other).into_iter().chain([(other.text().into(), 13)]) {
            if proposals.variables.fits(&code, jump.start(), None) {
                proposals.replace_statement(20 + cost / 2, jump, &code);
            }
        }
    }
}
