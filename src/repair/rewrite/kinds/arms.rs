//! Proposes candidate repairs among the arms of a Rust `match`. Arms with guards are often a list of the puzzle's
//! rules, like a chain of `if` statements, so one may be in the wrong place, be missing, or lack its guard.

use super::conditions::Tests;
use super::proposals::Proposals;
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>], tests: &Tests) {
    for block in nodes {
        let arms = Vec::from_iter(block.parts().into_iter().filter(|it| it.is(Arm)));
        // Without guards the order of the arms does not matter, and the compiler finds a missing one.
        if arms.iter().all(|arm| arm.condition().is_none()) {
            continue;
        }
        // The last arm takes whatever is left, so it stays as it is.
        for place in 0..arms.len() - 1 {
            reorder(proposals, &arms, place);
            copy(proposals, &arms, place);
            add_a_guard(proposals, arms[place], tests);
        }
    }
}

/// Removes the arm at `place`, or swaps it with one of the next few.
fn reorder<'a>(proposals: &mut Proposals<'a>, arms: &[Node<'a>], place: usize) {
    let arm = arms[place];
    if arm.condition().is_some() {
        proposals.splice(Kind::Statement, 17, arm.start()..arms[place + 1].start(), "");
    }
    for (other, cost) in arms[place + 1..arms.len() - 1].iter().zip([15, 21, 25]) {
        proposals.swap(cost, arm.span(), other.span());
    }
}

/// Inserts a copy of the arm at `place` with one word changed, since a forgotten rule often looks like another.
fn copy<'a>(proposals: &mut Proposals<'a>, arms: &[Node<'a>], place: usize) {
    let original = arms[place];
    if original.condition().is_none() || original.text().contains('\n') {
        return;
    }
    for (code, twist) in proposals.twists(original) {
        for (index, next) in arms.iter().enumerate() {
            let distance = index.abs_diff(place).min(index.abs_diff(place + 1)) as u32;
            let cost = 24 + twist.saturating_sub(16) + 2 * distance;
            proposals.splice(
                Kind::Statement,
                cost,
                next.span(),
                format!("{code}\n{}{}", next.indent(), next.text()),
            );
        }
    }
}

fn add_a_guard<'a>(proposals: &mut Proposals<'a>, arm: Node<'a>, tests: &Tests) {
    let Some(pattern) = arm.field("pattern").filter(|_| arm.condition().is_none()) else { return };
    for test in tests.at(proposals, arm, pattern.end()) {
        for code in [&test.code, &test.negated] {
            proposals.replace(
                Kind::Expression,
                23 + test.cost,
                pattern,
                format!("{} if {code}", pattern.text()),
            );
        }
    }
}
