//! Proposes candidate repairs to loops: a `while` that should be an `if`, a bound that changes while the loop runs, a
//! loop over the four directions where only one is meant, and a test of the goal that is made one step too early.

use super::numbers::value_of;
use super::proposals::Proposals;
use crate::repair::rewrite::edit::{Change, Gap, Kind, Splice};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::words;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    for &node in nodes {
        if node.is_any(&[If, Loop]) {
            repeat(proposals, node);
            freeze_the_bound(proposals, node);
        }
        if node.is_statement() && node.core().is(Loop) {
            run_once(proposals, node);
        }
        if node.is_statement() && node.core().is(If) {
            test_the_origin(proposals, node);
        }
    }
}

/// Turns `while` into `if`, and `if` into `while`.
fn repeat<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let is_plain = node.field("alternative").is_none() && !node.parent_is(Else) && node.condition().is_some();
    let Some(keyword) = node.tokens().next().filter(|_| is_plain) else { return };
    match keyword.text() {
        "while" => proposals.replace(Kind::Statement, 22, keyword, "if"),
        "if" if node.body().is_some_and(Node::falls_through) => {
            proposals.replace(Kind::Statement, 25, keyword, "while")
        }
        _ => {}
    }
}

/// Makes a loop such as `for (int i = 0; i < queue.size(); i++)` read its bound only once, at the start.
fn freeze_the_bound<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let start = node.field("initializer").or(node.field("init")).filter(|it| it.is(Declaration));
    let bound = node.condition().filter(|it| it.operator() == "<").and_then(|it| it.parts().pop());
    let Some((counter, bound)) = start.and_then(|it| it.parts().pop()).zip(bound) else { return };
    let is_free = |name: &&str| words(&node.tree.text).all(|word| word != *name);
    let may_change = bound.walk().any(|it| it.is(Call))
        || proposals.variables.meant_by(bound).is_some_and(|it| !it.is_constant());
    if let Some(name) = ["length", "amount", "initial"].into_iter().find(is_free).filter(|_| may_change) {
        let between = &node.tree.text[counter.end()..bound.start()];
        let code = format!(", {name}{}{}{between}{name}", proposals.spaced("="), bound.text());
        proposals.splice(Kind::Statement, 26, counter.end()..bound.end(), code);
    }
}

/// Replaces a loop over the four directions with its body for just one of them.
fn run_once<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let (head, inner) = (statement.core(), statement.core().inner_statements());
    let Some(body) = head.body().filter(|_| inner.len() <= if statement.is_braceless() { 1 } else { 3 })
    else {
        return;
    };
    let in_the_head = || head.walk().take_while(|it| *it != body);
    let counts_to_four = in_the_head().any(|it| value_of(it) == Some(4));
    let Some(counter) = in_the_head().find(|it| it.is(Name)) else { return };
    if !counts_to_four || body.walk().any(|it| it.is_any(&[Break, Continue])) {
        return;
    }
    for (direction, cost) in [("0", 16), ("1", 19), ("2", 19), ("3", 19)] {
        let fixed = |name: &str| (name == counter.text()).then_some(direction);
        let lines = Vec::from_iter(inner.iter().map(|&it| with_names_replaced(it, fixed)));
        proposals.replace_statement(cost, statement, &lines.join("\n"));
    }
}

/// Moves an `if` that returns from a loop over the neighbours to just before that loop, where it tests the position
/// that the neighbours come from. A search whose moves differ in cost may not stop when it first sees the goal.
fn test_the_origin<'a>(proposals: &mut Proposals<'a>, test: Node<'a>) {
    let Some(around) = test.enclosing_loop().and_then(|it| it.outwards().find(|it| it.is_statement())) else {
        return;
    };
    let returns = test.core().inner_statements().last().is_some_and(|it| it.core().is(Return));
    if !returns || test.core().field("alternative").is_some() || around.parent_is(Loop) {
        return;
    }
    let origin = |name: &str| {
        let mut earlier =
            around.walk().take_while(|it| *it != test).filter(|it| it.is(Name) && it.text() == name);
        earlier.find_map(value_given).map(|value| first_term(value).text())
    };
    let code = with_names_replaced(test, origin);
    if proposals.variables.fits(&code, around.start(), None) {
        let changes = vec![Change::Remove(test.id), Change::Insert(Gap::before(around), code)];
        proposals.add(Kind::Statement, 25, changes);
    }
}

/// The value that is given to a name where it is declared or assigned, whether alone or as a part of a tuple.
fn value_given(name: Node<'_>) -> Option<Node<'_>> {
    let target = name.parent().filter(|it| it.is(List)).unwrap_or(name);
    let giver = target.parent().filter(|it| !it.is_any(&[Binary, Loop, Field, Index, Cast]))?;
    let value = giver.field("right").or(giver.field("value")).filter(|it| *it != target)?;
    match target.parts().iter().position(|it| *it == name) {
        Some(place) => value.parts().get(place).copied().filter(|_| value.is(List)),
        None => Some(value),
    }
}

/// The term with which a sum begins: `row` for `row + step[d]`.
fn first_term(sum: Node<'_>) -> Node<'_> {
    let sum = sum.bare();
    match sum.parts().first() {
        Some(&first) if sum.is(Binary) => first_term(first),
        _ => sum,
    }
}

/// A statement's [portable](Node::portable) code, with each name replaced for which `replacement` gives some code.
fn with_names_replaced<'a>(statement: Node<'a>, replacement: impl Fn(&str) -> Option<&'a str>) -> String {
    let replaced =
        |name: Node<'a>| Some(Splice { span: name.span(), text: replacement(name.text())?.into() });
    statement.portable_with(&Vec::from_iter(statement.walk().filter(|it| it.is(Name)).filter_map(replaced)))
}
