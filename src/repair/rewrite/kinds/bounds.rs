//! Proposes candidate repairs that add a forgotten check of the board's edge to a condition, such as `row >= 0` or
//! `row < len(maze)`.

use super::conditions::{clauses, conditions, join};
use super::proposals::Proposals;
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::languages::filled;
use crate::repair::rewrite::shapes::{AND, OR};
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::Sort;
use indexmap::IndexSet;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    for condition in conditions(nodes) {
        for clause in clauses(condition) {
            bounds(proposals, condition, clause);
            complete_a_range(proposals, condition, clause);
        }
    }
}

/// The value that a comparison keeps within a bound: `row` in `row < rows`.
fn bounded(test: Node<'_>) -> Option<Node<'_>> {
    test.parts()
        .first()
        .copied()
        .filter(|it| ["<", "<=", ">", ">="].contains(&test.operator()) && !it.is(Number))
}

/// Puts a lower bound beside an upper one, if the condition tests another value against 0 but not this one. Half of a
/// range was then probably forgotten.
fn complete_a_range<'a>(proposals: &mut Proposals<'a>, condition: Node<'a>, clause: Node<'a>) {
    let Some(value) = bounded(clause).map(Node::text) else { return };
    let has = |test: &Node<'_>, part: &str| test.parts().iter().any(|it| it.text() == part);
    let from_zero = Vec::from_iter(clauses(condition).into_iter().filter(|it| has(it, "0")));
    if from_zero.is_empty() || from_zero.iter().any(|it| has(it, value)) {
        return;
    }
    let language = clause.tree.language;
    let [at_most, at_least, below] = ["<=", ">=", "<"].map(|operator| proposals.spaced(operator));
    match clause.operator() {
        "<" | "<=" if language.habits.chains_comparisons => {
            proposals.replace(Kind::Expression, 18, clause, format!("0{at_most}{}", clause.text()))
        }
        "<" | "<=" => join(proposals, 18, clause, AND, &format!("{value}{at_least}0"), true),
        _ => join(proposals, 18, clause, OR, &format!("{value}{below}0"), true),
    }
}

/// Adds the checks that keep an index on the board: for one variable, or for all of a condition's at once.
fn bounds<'a>(proposals: &mut Proposals<'a>, condition: Node<'a>, clause: Node<'a>) {
    let (variables, spelling) = (proposals.variables, &clause.tree.language.spelling);
    let indexes = clause
        .walk()
        .filter_map(Node::subscript)
        .filter(|&it| variables.sort_of(it).may_be_number() && !it.is(Number));
    let own = IndexSet::<_>::from_iter(indexes.chain(bounded(clause)).map(Node::text));
    let all = IndexSet::<_>::from_iter(clauses(condition).into_iter().filter_map(bounded).map(Node::text));
    let sizes =
        variables.visible_at(clause.start()).filter(|it| it.sort == Sort::Number).map(|it| it.name.text());
    let numbers =
        clause.tree.root().walk().filter(|it| it.is(Number) && it.parent().and_then(bounded).is_some());
    let sizes = IndexSet::<_>::from_iter(sizes.chain(numbers.map(Node::text)).filter(|_| !own.is_empty()));
    let lengths = Vec::from_iter(own.iter().map(|name| lengths_indexed_by(proposals, name, clause)));
    for (binding, words) in [(AND, [spelling.and, ">=", "<"]), (OR, [spelling.or, "<", ">="])] {
        if condition.is_logical() && condition.binding() != binding {
            continue;
        }
        let [word, lower, upper] = words.map(|operator| proposals.spaced(operator));
        let from_zero = |name: &&str| format!("{name}{lower}0");
        for (name, lengths) in own.iter().zip(&lengths) {
            join(proposals, 23, condition, binding, &from_zero(name), true);
            for length in lengths {
                join(proposals, 25, condition, binding, &format!("{name}{upper}{length}"), true);
            }
            for size in sizes.iter().filter(|&size| size != name) {
                join(proposals, 30, condition, binding, &format!("{name}{upper}{size}"), true);
                join(
                    proposals,
                    38,
                    condition,
                    binding,
                    &format!("{}{word}{name}{upper}{size}", from_zero(name)),
                    true,
                );
            }
        }
        for names in [&all, &own].into_iter().filter(|names| names.len() > 1) {
            join(
                proposals,
                25,
                condition,
                binding,
                &Vec::from_iter(names.iter().map(from_zero)).join(&word),
                true,
            );
        }
    }
}

/// Code for the length of each list that the function around `clause` indexes by `index`.
///
/// For the `c` of `maze[r][c]` that is the length of `maze[0]`, which can be read even when `r` is off the board.
fn lengths_indexed_by(proposals: &Proposals<'_>, index: &str, clause: Node<'_>) -> IndexSet<String> {
    let reads = clause.function().walk().filter(|it| it.subscript().is_some_and(|it| it.text() == index));
    let lists = reads.filter_map(|read| read.parts().first().copied()).map(|list| match list.parts()[..] {
        [rows, _] if list.is(Index) => format!("{}[0]", rows.text()),
        _ => list.text().to_owned(),
    });
    let templates = clause.tree.language.spelling.lengths;
    lists
        .filter(|list| proposals.variables.fits(list, clause.start(), None))
        .flat_map(|list| templates.iter().map(move |template| filled(template, &[&list])))
        .collect()
}
