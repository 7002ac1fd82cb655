//! Finds a source's flags, such as `animal.alive` or `queued[row][column]`, for candidate repairs that test or clear
//! one where the author forgot to.

use super::proposals::Proposals;
use crate::repair::rewrite::edit::{Gap, Kind};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::Sort;
use indexmap::IndexMap;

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

/// If an array of flags is set and never cleared, clears the entry of the position that a loop works on. A search that
/// may queue a position several times has to clear its "in the queue" flag when it takes the position out.
pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let spelling = &proposals.tree.language.spelling;
    let mut settings = IndexMap::<&str, Vec<_>>::new();
    for node in nodes.iter().filter(|it| it.is(Assignment)) {
        if let [entry, value] = node.parts()[..]
            && entry.is(Index)
        {
            let (array, index) = taken_apart(entry);
            settings.entry(array.text()).or_default().push((index, value.text()));
        }
    }
    for (array, settings) in settings {
        let is_only_set_to = |set: &str| settings.iter().all(|&(_, value)| value == set);
        let cleared =
            [(spelling.yes, spelling.no), ("1", "0")].into_iter().find(|(set, _)| is_only_set_to(set));
        let Some((_, cleared)) = cleared else { continue };
        let depth = |index: &str| index.matches('[').count();
        // For each loop and index, this is the loop's first statement that uses the index.
        let mut first_uses = IndexMap::new();
        for &entry in nodes.iter().filter(|it| it.is(Index)) {
            let index = taken_apart(entry).1;
            if settings.iter().all(|&(own, _)| own != index && depth(own) == depth(index)) {
                for statement in entry.ancestors().filter(|it| it.is_statement()) {
                    if let Some(body) = statement.parent().filter(|it| it.is(Block) && it.parent_is(Loop)) {
                        first_uses.entry((body.id, index)).or_insert(statement);
                    }
                }
            }
        }
        // An outer loop comes first, since the flag needs clearing only once for each position.
        first_uses.sort_by_key(|&(body, _), _| body);
        for ((_, index), statement) in first_uses {
            let code = format!("{array}{index}{}{cleared}{}", proposals.spaced("="), spelling.end);
            if proposals.variables.fits(&code, statement.start(), None) {
                proposals.insert(Kind::Statement, 17, Gap::before(statement), &code);
            }
        }
    }
}
