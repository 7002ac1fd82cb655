//! Proposes candidate repairs to the number of turns between two headings, which solvers number from 0 to 3. The
//! common mistakes are to count the long way round, and to count turning right round as one turn.

use super::proposals::Proposals;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::languages::filled;
use crate::repair::rewrite::shapes::{PRODUCT, SUM, TIGHTEST};
use crate::repair::rewrite::tree::Node;

/// A cost belongs to a comparison of headings if it stands at most this many lines below it.
const LINES_BELOW: usize = 3;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    for &node in nodes.iter().filter(|it| it.is_in_code()) {
        if node.is_read() && proposals.variables.sort_of(node).may_be_number() {
            take_the_shorter_way(proposals, node);
        }
        let may_be_a_heading = |it: Node<'a>| {
            it.is_any(&[Name, Field, Index]) && proposals.variables.sort_of(it).may_be_number()
        };
        if let ("==" | "!=", &[one, other]) = (node.operator(), &node.parts()[..])
            && may_be_a_heading(one)
            && may_be_a_heading(other)
        {
            charge_for_turning_round(proposals, node, one, other);
        }
    }
}

/// Replaces a distance between two headings with the smaller of it and the distance the other way round.
fn take_the_shorter_way<'a>(proposals: &mut Proposals<'a>, distance: Node<'a>) {
    let origin = proposals.variables.meant_by(distance).and_then(|it| it.value).unwrap_or(distance);
    let is_absolute = origin.callee().is_some_and(|name| name.text().contains("abs"))
        || origin.is(Choice) && origin.parts().iter().any(|it| it.operator() == "-");
    if is_absolute || origin.operator() == "%" {
        let other_way = format!("4{}{}", proposals.spaced("-"), distance.operand(PRODUCT));
        let shorter =
            filled(distance.tree.language.spelling.smaller, &[&distance.operand(TIGHTEST), &other_way]);
        proposals.rewrite(27, distance, shorter, TIGHTEST);
    }
}

/// Where a source only asks whether two headings differ, adds one to the cost if they are opposite.
fn charge_for_turning_round<'a>(
    proposals: &mut Proposals<'a>,
    test: Node<'a>,
    one: Node<'a>,
    other: Node<'a>,
) {
    let [plus, modulo, xor, equals] = ["+", "%", "^", "=="].map(|operator| proposals.spaced(operator));
    // Headings are numbered either round the compass, or with each beside its opposite.
    let opposites =
        [format!("({}{plus}2){modulo}4", one.operand(SUM)), format!("({}{xor}1)", one.operand(TIGHTEST))];
    let is_below = |it: &Node<'a>| (test.line()..=test.line() + LINES_BELOW).contains(&it.line());
    for cost in test.function().walk().filter(is_below) {
        let more = match cost.text() {
            "1" => "2",
            "2" => "3",
            // In some languages the comparison itself can be added to a cost, as 0 or 1.
            _ if cost == test && test.outer().is_some_and(|it| it.binding() == SUM) => "2",
            _ => continue,
        };
        for are_opposite in opposites.iter().map(|opposite| format!("{opposite}{equals}{}", other.text())) {
            if proposals.variables.fits(&are_opposite, cost.start(), None) {
                let choice = filled(test.tree.language.spelling.choice, &[&are_opposite, more, cost.text()]);
                proposals.rewrite(29, cost, choice, 1);
            }
        }
    }
}
