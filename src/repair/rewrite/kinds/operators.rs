//! Proposes candidate repairs that replace one operator with another that is easily confused with it, such as `<` with
//! `<=`, or `&&` with `||`.

use super::proposals::Proposals;
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::{Sort, Variables};

/// Groups of operators that get confused, each with the cost of replacing one member with another.
const CONFUSED: &[(u32, &[&str])] = &[
    (10, &["<", "<="]),
    (10, &[">=", ">"]),
    (14, &["..", "..="]),
    (18, &["&&", "||"]),
    (18, &["and", "or"]),
    (20, &["==", "!="]),
    (20, &["in", "not in"]),
    (20, &["is", "is not"]),
    (21, &["+", "-"]),
    (21, &["+=", "-="]),
    (22, &["++", "--"]),
    (22, &["<", ">"]),
    (22, &["<=", ">="]),
    (22, &["/", "%"]),
    (22, &["//", "%"]),
    (22, &["=", "|=", "+="]),
    (23, &["&", "|"]),
    (23, &["<<", ">>"]),
    (23, &[">>", ">>>"]),
    (24, &["==", ">="]),
    (24, &["|", "^"]),
    (24, &["|=", "&=", "^="]),
    (28, &["<", "<=", ">", ">=", "==", "!="]),
    (30, &["+", "-", "*"]),
    (34, &["*", "/", "%"]),
    (34, &["&", "&&"]),
    (34, &["|", "||"]),
];
/// A replacement that costs more than this makes sense only between numbers.
const FOR_ANY_OPERANDS: u32 = 21;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let (variables, language) = (proposals.variables, proposals.tree.language);
    let exists = |operator: &&&str| !language.spelling.lacks.contains(operator);
    for &node in
        nodes.iter().filter(|it| it.is_any(&[Binary, Assignment, Update, Range]) && !it.is_streaming())
    {
        let is_open = language.habits.is_indented
            || node.parts().iter().all(|&it| !matches!(variables.sort_of(it), Sort::Other(_)));
        let declares = node.walk().any(|it| variables.is_declaring(it));
        // In `row + step[d]` or `cost + guess(cell)`, the table or the function has the sign. A minus there mostly
        // makes up for a fault elsewhere.
        let adds_a_step =
            node.operator() == "+" && node.parts().last().is_some_and(|it| it.is_any(&[Index, Call]));
        let doubt = if adds_a_step { 8 } else { 0 };
        for token in node.tokens().filter(|_| !(declares && node.is(Assignment))) {
            for &(cost, group) in CONFUSED.iter().filter(|(cost, group)| {
                group.contains(&token.text()) && (is_open || *cost <= FOR_ANY_OPERANDS)
            }) {
                group
                    .iter()
                    .filter(exists)
                    .for_each(|&other| proposals.replace(Kind::Operator, cost + doubt, token, other));
            }
            let is_in_a_condition =
                || node.ancestors().any(|it| it.condition().is_some_and(|it| it.contains(node)));
            match token.text() {
                "=" if is_in_a_condition() => proposals.replace(Kind::Operator, 10, token, "=="),
                "==" if node.parent_is(Simple) => proposals.replace(Kind::Operator, 10, token, "="),
                "==" if counts_exactly_one(variables, node) => {
                    proposals.replace(Kind::Operator, 15, token, ">=")
                }
                _ => {}
            }
        }
    }
}

/// Whether a comparison asks for exactly one of something that is counted, where "at least one" may have been meant.
fn counts_exactly_one<'a>(variables: &Variables<'a>, test: Node<'a>) -> bool {
    let [count, one] = test.parts()[..] else { return false };
    let is_stepped = |name: &Node<'_>| name.parent().is_some_and(|it| ["++", "+="].contains(&it.operator()));
    let is_a_counter = variables.meant_by(count).is_some_and(|it| it.uses.iter().any(is_stepped));
    one.text() == "1" && (count.is(Call) || is_a_counter)
}
