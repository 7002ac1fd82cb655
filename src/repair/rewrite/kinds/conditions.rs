//! Proposes candidate repairs that change a condition: negating it, replacing a clause, or adding one. It also collects,
//! for each function, the tests from which new clauses and new `if` statements are made.

use super::flags::{flags_beside, flags_in_step};
use super::letters::letters;
use super::proposals::{Proposals, Rules};
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::shapes::{AND, OR, SUM, TIGHTEST};
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::{Sort, words};
use indexmap::{IndexMap, IndexSet};

/// A simple condition, with no `and` or `or` at its top level.
pub struct Test {
    pub code: String,
    /// The opposite test.
    pub negated: String,
    /// 0 for a test that the function already makes, and more the less it resembles one.
    pub cost: u32,
}

/// For each function, the tests that it makes or might have made.
pub struct Tests(IndexMap<usize, IndexMap<String, Test>>);

impl Tests {
    pub fn of<'a>(proposals: &Proposals<'a>, nodes: &[Node<'a>]) -> Tests {
        let (language, variables) = (proposals.tree.language, proposals.variables);
        let (mut tests, of_sets, letters) =
            (Tests(IndexMap::new()), Rules::new(language.library.tests), letters(proposals, nodes));
        for &node in nodes {
            let mut add = |code: String, cost| {
                let (known, negated) =
                    (tests.0.entry(node.function().id).or_default(), negated(&code, language.spelling.not));
                let test = known.entry(code.clone()).or_insert(Test { negated, code, cost });
                test.cost = test.cost.min(cost);
            };
            let compared = |read: Node<'_>, operator, other| {
                format!("{}{}{other}", read.text(), proposals.spaced(operator))
            };
            for clause in decision(node).map_or(Vec::new(), clauses) {
                add(clause.text().into(), 0);
                proposals
                    .twists(clause)
                    .into_iter()
                    .filter(|&(_, cost)| cost <= 20)
                    .for_each(|(code, _)| add(code, 6));
            }
            match (node.role(), &node.parts()[..]) {
                (Name, _) if variables.meant_by(node).is_some_and(|it| it.sort == Sort::Truth) => {
                    add(node.text().into(), 0)
                }
                (Simple, _) => of_sets.apply(node.text(), "").into_iter().for_each(|code| add(code, 1)),
                (Assignment, &[flag, value]) if flag.is(Field) && value.is(Truth) => {
                    add(flag.text().into(), 0)
                }
                (Field, _) => flags_beside(proposals, node).into_iter().for_each(|code| add(code, 1)),
                (Index, _) => flags_in_step(proposals, node).into_iter().for_each(|code| add(code, 1)),
                // A call that returns a boolean, such as whether a cell is inside the board.
                (Call, _) if variables.sort_of(node) == Sort::Truth => add(node.text().into(), 0),
                (Function, _) => {
                    forgotten_questions(proposals, node).into_iter().for_each(|code| add(code, 1))
                }
                // An entry that is marked, as in `seen[r][c] = true`, should perhaps also be tested.
                (Assignment, &[marked, mark])
                    if marked.is(Index) && (mark.is(Truth) || mark.text() == "1") =>
                {
                    add(marked.text().into(), 1)
                }
                (Assignment, &[stored, value])
                    if stored.is(Index) && variables.sort_of(stored).may_be_number() =>
                {
                    for (cost, operator, other) in [(4, "!=", "-1"), (7, "!=", "0"), (2, "<=", value.text())]
                    {
                        add(compared(stored, operator, other), cost);
                    }
                }
                (Binary, &[read, other]) if node.is_comparison() && other.is_any(&[Letter, Text]) => {
                    letters.iter().for_each(|letter| add(compared(read, "==", letter), 5));
                }
                // What is looked up in one collection may have to be looked up in another too.
                (Binary, &[sought, _]) if node.is_membership() => {
                    let collections =
                        variables.visible_at(node.start()).filter(|it| matches!(it.sort, Sort::Other(_)));
                    collections.for_each(|it| add(compared(sought, "in", it.name.text()), 3));
                }
                _ => {}
            }
        }
        tests.0.values_mut().for_each(|known| known.sort_by_cached_key(|_, test| test.cost));
        tests
    }

    /// The tests of a node's function whose variables are all in scope at the offset `at`.
    pub fn at(&self, proposals: &Proposals<'_>, node: Node<'_>, at: usize) -> Vec<&Test> {
        let known = self.0.get(&node.function().id).into_iter().flat_map(IndexMap::values);
        known.filter(|test| proposals.variables.fits(&test.code, at, None)).take(200).collect()
    }
}

/// Makes up calls of the functions that the source never calls, passing variables of `caller` that suit their
/// parameters.
fn forgotten_questions(proposals: &Proposals<'_>, caller: Node<'_>) -> Vec<String> {
    const MOST_CALLS: usize = 16;
    let (variables, mut calls) = (proposals.variables, Vec::new());
    let is_forgotten = |name: Node<'_>| {
        name.text() != "main" && words(&name.tree.text).filter(|word| *word == name.text()).count() == 1
    };
    for &(name, function) in variables
        .functions
        .iter()
        .filter(|&&(name, it)| it != caller && it.result_type() != Some("void") && is_forgotten(name))
    {
        let mut lists = vec![Vec::new()];
        for parameter in variables
            .all
            .iter()
            .filter(|it| function.contains(it.name) && it.declaration.kind().contains("parameter"))
        {
            let own = Vec::from_iter(variables.all.iter().filter(|it| {
                caller.contains(it.name) || it.is_static() && !it.is_member && it.name.function().id == 0
            }));
            // For a parameter `r` or `row`, variables such as `nr` and `next_row` are the likeliest arguments.
            let (alike, others): (Vec<_>, Vec<_>) =
                own.into_iter().partition(|it| it.name.text().ends_with(parameter.name.text()));
            let suiting = if alike.is_empty() {
                others.into_iter().filter(|it| it.sort == parameter.sort).collect()
            } else {
                alike
            };
            let names = IndexSet::<&str>::from_iter(suiting.into_iter().map(|it| it.name.text()));
            let longer =
                lists.iter().flat_map(|list| names.iter().map(move |name| [&list[..], &[*name]].concat()));
            lists = longer.take(MOST_CALLS).collect();
        }
        calls.extend(lists.into_iter().map(|list| format!("{}({})", name.text(), list.join(", "))));
    }
    calls
}

/// The condition that a node tests, or the node itself if it is a boolean expression that is returned or stored.
fn decision(node: Node<'_>) -> Option<Node<'_>> {
    let is_truth = node.is_logical() || node.is_comparison();
    let is_whole =
        || node.ancestors().take_while(|it| it.is_any(&[Parens, Unary, Binary])).all(|it| it.is(Parens));
    let is_a_condition =
        || node.ancestors().take(3).any(|it| it.condition().is_some_and(|it| it.bare() == node));
    node.condition().or((is_truth && is_whole() && !is_a_condition()).then_some(node))
}

/// The conditions that can be edited.
pub fn conditions<'a>(nodes: &[Node<'a>]) -> impl Iterator<Item = Node<'a>> {
    nodes.iter().filter_map(|&node| decision(node)).filter(|it| it.is_in_code())
}

/// Splits a condition into the simple tests that `and`, `or` and `not` combine.
pub fn clauses(condition: Node<'_>) -> Vec<Node<'_>> {
    let bare = condition.bare();
    if bare.is_logical() || bare.is_negation() {
        bare.parts().into_iter().flat_map(clauses).collect()
    } else {
        vec![bare]
    }
}

/// The opposite of a test that has no `and` or `or` at its top.
fn negated(code: &str, not: &str) -> String {
    // Brackets, arrows and shifts are blanked out, so that only a comparison at the top is found.
    let mut depth = 0;
    let blank = |byte: u8| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        if depth > 0 || !byte.is_ascii() { '_' } else { char::from(byte) }
    };
    let top = String::from_iter(code.bytes().map(blank))
        .replace("->", "__")
        .replace("<<", "~~")
        .replace(">>", "~~");
    let pairs = [(" not in ", " in "), (" is not ", " is "), ("==", "!="), ("<=", ">"), (">=", "<")];
    let mut both_ways = pairs.into_iter().chain(pairs.map(|(one, other)| (other, one)));
    let is_alone =
        |at: usize, one: &str| !format!("{}{}", &top[..at], &top[at + one.len()..]).contains(['<', '>', '=']);
    match both_ways.find_map(|(one, other)| Some((top.find(one)?, one, other))) {
        Some((at, one, other)) if is_alone(at, one) => {
            format!("{}{other}{}", &code[..at], &code[at + one.len()..])
        }
        _ if top.contains(|it: char| " ~&|^+-*%<>=".contains(it)) => format!("{not}({code})"),
        _ => format!("{not}{code}"),
    }
}

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>], tests: &Tests) {
    for condition in conditions(nodes) {
        let (not, own) = (condition.tree.language.spelling.not, clauses(condition));
        proposals.replace(Kind::Expression, 29, condition, format!("{not}{}", condition.operand(TIGHTEST)));
        for &clause in &own {
            if !clause.is_comparison() {
                truthiness(proposals, clause);
            }
            twin(proposals, condition, clause);
        }
        let others = tests.at(proposals, condition, condition.start());
        for test in others.into_iter().filter(|test| own.iter().all(|clause| clause.text() != test.code)) {
            for (binding, code, cost) in [
                (AND, &test.code, 29),
                (AND, &test.negated, 29),
                (OR, &test.code, 29),
                (OR, &test.negated, 30),
            ] {
                join(proposals, cost + 2 * test.cost, condition, binding, code, false);
                // A test that keeps the others from reading outside an array has to come first.
                join(proposals, cost + 9 + 2 * test.cost, condition, binding, code, true);
            }
            substitute(proposals, &own, test);
        }
    }
}

/// Replaces each clause with another test. That is likelier to be right if the two mention the same variable.
fn substitute<'a>(proposals: &mut Proposals<'a>, clauses: &[Node<'a>], test: &Test) {
    let subject = words(&test.code).next().unwrap_or_default();
    for &clause in clauses {
        let cost = 2 * test.cost + if words(clause.text()).any(|word| word == subject) { 24 } else { 40 };
        for code in [&test.code, &test.negated] {
            proposals.rewrite(cost + 3, clause, code.clone(), AND + 1);
        }
    }
}

/// Adds a clause to a condition, with `and` or `or`.
pub fn join<'a>(
    proposals: &mut Proposals<'a>,
    cost: u32,
    node: Node<'a>,
    binding: u8,
    clause: &str,
    is_first: bool,
) {
    let spelling = &node.tree.language.spelling;
    let (word, old) =
        (proposals.spaced(if binding == AND { spelling.and } else { spelling.or }), node.operand(binding));
    proposals.rewrite(
        cost,
        node,
        if is_first { format!("{clause}{word}{old}") } else { format!("{old}{word}{clause}") },
        binding,
    );
}

/// Adds a copy of a clause with one word changed, since a forgotten rule often looks like its neighbour.
fn twin<'a>(proposals: &mut Proposals<'a>, condition: Node<'a>, clause: Node<'a>) {
    let wraps = |it: &Node<'a>| (it.is_negation() || it.is(Parens)) && condition.contains(*it);
    let (whole, text) = (clause.ancestors().take_while(wraps).last().unwrap_or(clause), &condition.tree.text);
    for (twist, cost) in proposals.twists(clause).into_iter().filter(|&(_, cost)| cost <= 23) {
        let twist =
            format!("{}{twist}{}", &text[whole.start()..clause.start()], &text[clause.end()..whole.end()]);
        for binding in [AND, OR] {
            let continues_a_chain =
                whole.parent().is_none_or(|it| !it.is_logical() || it.binding() == binding);
            let cost = if cost < 17 { 23 } else { cost } + if continues_a_chain { 6 } else { 10 };
            join(proposals, cost, whole, binding, &twist, false);
        }
    }
}

/// For a value that is used as a condition, tries its negation and explicit comparisons. A value of 0, or an empty one,
/// may be valid and yet count as false.
fn truthiness<'a>(proposals: &mut Proposals<'a>, clause: Node<'a>) {
    let (language, negation) = (clause.tree.language, clause.parent().filter(|it| it.is_negation()));
    if negation.is_none() {
        proposals.replace(
            Kind::Expression,
            24,
            clause,
            format!("{}{}", language.spelling.not, clause.operand(TIGHTEST)),
        );
    }
    if language.habits.checks_assignment || proposals.variables.sort_of(clause) == Sort::Truth {
        return;
    }
    let comparisons = [
        (17, "is not", "is", "None"),
        (25, ">=", "<", "0"),
        (25, "!=", "==", "-1"),
        (26, ">", "<=", "0"),
        (27, "==", "!=", "1"),
    ];
    for (cost, operator, opposite, value) in
        comparisons.into_iter().skip(usize::from(!language.habits.is_indented))
    {
        let test = format!(
            "{}{}{value}",
            clause.operand(SUM),
            proposals.spaced(if negation.is_some() { opposite } else { operator })
        );
        proposals.rewrite(cost, negation.unwrap_or(clause), test, clause.tree.binding_of("=="));
    }
}
