//! Finds a source's flags, such as `animal.alive` or `queued[row][column]`, for candidate repairs that test or clear
//! one where the author forgot to. It also ranks a candidate lower if it leaves a flag that nothing sets.

use super::proposals::Proposals;
use crate::repair::rewrite::edit::{Change, Edit, Gap, Kind};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::{Node, Tree};
use crate::repair::rewrite::variables::Sort;
use indexmap::IndexMap;

/// What is added to the cost of an edit after which a flag is never set.
const PENALTY: u32 = 10;

/// The boolean fields of the same object as `field`, such as `animal.alive` for `animal.row`.
pub fn flags_beside(proposals: &Proposals<'_>, field: Node<'_>) -> Vec<String> {
    let members = || proposals.variables.all.iter().filter(|it| it.is_member);
    let Some((owner, name)) = field.owner().zip(field.parts().pop()) else { return Vec::new() };
    let Some(own) = members().find(|it| it.name.text() == name.text()) else { return Vec::new() };
    let is_a_flag = |name: &str| {
        field
            .tree
            .root()
            .walk()
            .any(|it| it.is(Member) && it.text() == name && it.parent().is_some_and(is_tested))
    };
    let flags = members()
        .filter(|it| it.scope.end == own.scope.end && (it.sort == Sort::Truth || is_a_flag(it.name.text())));
    flags.map(|flag| format!("{owner}{}", flag.name.text())).collect()
}

/// Whether a value is used directly as a condition.
fn is_tested(value: Node<'_>) -> bool {
    value.parent().is_some_and(|it| it.is_logical() || it.is_negation())
        || value.ancestors().take(2).any(|it| it.condition() == Some(value))
}

/// The entries with the same index in arrays of flags, such as `alive[i]` for `row[i]`, or `s.alive[i]` for `s.row[i]`.
pub fn flags_in_step(proposals: &Proposals<'_>, entry: Node<'_>) -> Vec<String> {
    let (variables, (array, index)) = (proposals.variables, taken_apart(entry));
    let (owner, arrays) = match array.owner().filter(|_| array.is(Field)) {
        _ if index.contains("][") || entry.parent_is(Index) => return Vec::new(),
        Some(owner) => (owner, Vec::from_iter(variables.all.iter().filter(|it| it.is_member))),
        None => ("", variables.visible_at(entry.start()).collect()),
    };
    let flags = arrays.into_iter().filter(|it| it.sort.of_entries() == Sort::Truth);
    flags.map(|flag| format!("{owner}{}{index}", flag.name.text())).collect()
}

/// Splits an entry such as `cost[row][column]` into its array and the text of all its brackets.
fn taken_apart(entry: Node<'_>) -> (Node<'_>, &str) {
    let array = entry.walk().find(|it| !it.is(Index)).unwrap_or(entry);
    (array, &entry.tree.text[array.end()..entry.end()])
}

/// The two ways to write a flag's values in a language, each as the value that sets it and the one that clears it.
fn spellings(tree: &Tree) -> [(&'static str, &'static str); 2] {
    [(tree.language.spelling.yes, tree.language.spelling.no), ("1", "0")]
}

/// The target and the value of each assignment, in one group for each variable, array or field that is written to.
fn assignments<'a>(nodes: &[Node<'a>]) -> impl Iterator<Item = Vec<(Node<'a>, Node<'a>)>> + use<'a> {
    let mut groups = IndexMap::<&str, Vec<_>>::new();
    for assignment in nodes.iter().filter(|it| it.is(Assignment)) {
        let [target, value] = assignment.parts()[..] else { continue };
        let written = taken_apart(target).0;
        let name = written.parts().pop().filter(|_| written.is(Field)).unwrap_or(written);
        groups.entry(name.text()).or_default().push((target, value));
    }
    groups.into_values()
}

/// If an array of flags is set and never cleared, clears the entry of the position that a loop works on. A search that
/// may queue a position several times has to clear its "in the queue" flag when it takes the position out.
pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    for mut group in assignments(nodes) {
        group.retain(|(target, _)| target.is(Index));
        let Some(&(first, _)) = group.first() else { continue };
        let is_the_only_value = |(set, _): &(&str, _)| group.iter().all(|(_, value)| value.text() == *set);
        let Some((_, cleared)) = spellings(proposals.tree).into_iter().find(is_the_only_value) else {
            continue;
        };
        let (array, end) = (taken_apart(first).0.text(), proposals.tree.language.spelling.end);
        let set_at = Vec::from_iter(group.iter().map(|&(entry, _)| taken_apart(entry).1));
        for (index, statement) in other_indices(nodes, &set_at) {
            let code = format!("{array}{index}{}{cleared}{end}", proposals.spaced("="));
            if proposals.variables.fits(&code, statement.start(), None) {
                proposals.insert(Kind::Statement, 17, Gap::before(statement), &code);
            }
        }
    }
}

/// The indices that loops use, other than the `known` ones but with as many brackets. Each comes with its loop's first
/// statement that uses it. An outer loop comes first, since a flag needs clearing only once for each position.
fn other_indices<'a>(nodes: &[Node<'a>], known: &[&str]) -> Vec<(&'a str, Node<'a>)> {
    let brackets = |index: &str| index.matches('[').count();
    let is_other = |index: &str| known.iter().all(|&it| it != index && brackets(it) == brackets(index));
    let mut first_uses = IndexMap::new();
    for &entry in nodes.iter().filter(|it| it.is(Index) && is_other(taken_apart(**it).1)) {
        for statement in entry.ancestors().filter(|it| it.is_statement()) {
            if let Some(body) = statement.parent().filter(|it| it.is(Block) && it.parent_is(Loop)) {
                first_uses.entry((body.id, taken_apart(entry).1)).or_insert(statement);
            }
        }
    }
    first_uses.sort_by_key(|&(body, _), _| body);
    first_uses.into_iter().map(|((_, index), statement)| (index, statement)).collect()
}

/// Raises the cost of each edit that clears or removes the only statement that sets a flag, such as `queued[r][c] = 1`.
/// If the flag is not needed, the plain advice is to drop its test.
pub fn penalise(tree: &Tree, nodes: &[Node<'_>], edits: &mut [Edit]) {
    let sets = |value: &str| spellings(tree).iter().any(|&(set, _)| set == value);
    let clears = |value: &str| spellings(tree).iter().any(|&(_, cleared)| cleared == value);
    let only_settings = Vec::from_iter(assignments(nodes).filter_map(|mut group| {
        group.retain(|(_, value)| !clears(value.text()));
        match group[..] {
            [(_, value)] if sets(value.text()) => Some(value),
            _ => None,
        }
    }));
    for edit in edits {
        let undoes = |value: &Node<'_>| match &edit.changes[..] {
            [Change::Replace(splice)] => splice.span == value.span() && clears(&splice.text),
            [Change::Remove(statement)] => Some(tree.node(*statement).core()) == value.parent(),
            _ => false,
        };
        edit.oddness += if only_settings.iter().any(undoes) { PENALTY } else { 0 };
    }
}
