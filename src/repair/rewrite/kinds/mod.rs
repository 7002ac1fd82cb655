//! Lists all candidate edits that might repair a source file, the likeliest first. Each file in this folder proposes
//! one family of edits, for all languages.
//!
//! Every edit has a *cost*, which says how unusual it is. A slip of one sign costs about 10, a wrong name or a
//! forgotten line about 20, and new code that resembles nothing nearby 40 or more. Removing a statement costs less than
//! the odd edits that would only disable it. The evidence about the failure then makes some kinds cheaper.

mod arms;
mod bounds;
mod conditions;
mod copies;
mod expressions;
mod flags;
mod headings;
mod insertions;
mod letters;
mod loops;
mod names;
mod neglect;
mod numbers;
mod operators;
mod output;
mod proposals;
mod repetition;
mod statements;

pub use proposals::Hints;

use super::edit::{Change, Edit, Kind};
use super::languages::Role;
use super::tree::{Node, Tree};
use super::variables::Variables;
use indexmap::IndexMap;
use proposals::Proposals;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// An edit of one word that costs at most this is also applied to copies of nearby code.
const SMALL: u32 = 27;

/// All the edits of a source, cheapest first. No two give the same text.
pub fn edits<'a>(tree: &'a Tree, variables: &'a Variables<'a>, hints: &'a Hints) -> Vec<Edit> {
    let mut proposals = Proposals::new(tree, variables, hints);
    // A macro may have been disguised as an assignment for the parser, and then only its body is real code.
    let is_real = |node: &Node<'_>| {
        node.is(Role::Define)
            || !node.is_macro() && !node.parent().is_some_and(|it| it.is_macro() && it.is(Role::Assignment))
    };
    let nodes = Vec::from_iter(tree.sound_nodes().filter(is_real));
    numbers::propose(&mut proposals, &nodes);
    names::propose(&mut proposals, &nodes);
    letters::propose(&mut proposals, &nodes);
    operators::propose(&mut proposals, &nodes);
    proposals.keep_small_edits(SMALL);
    expressions::propose(&mut proposals, &nodes);
    headings::propose(&mut proposals, &nodes);
    everywhere(&mut proposals);
    names::exchanges(&mut proposals, &nodes);
    names::pairs(&mut proposals, &nodes);
    statements::propose(&mut proposals, &nodes);
    loops::propose(&mut proposals, &nodes);
    flags::propose(&mut proposals, &nodes);
    output::propose(&mut proposals, &nodes);
    let tests = conditions::Tests::of(&proposals, &nodes);
    bounds::propose(&mut proposals, &nodes);
    conditions::propose(&mut proposals, &nodes, &tests);
    arms::propose(&mut proposals, &nodes, &tests);
    insertions::propose(&mut proposals, &nodes, &tests);

    let mut edits = proposals.edits;
    let needed = needed_assignments(tree, variables);
    edits.retain(|edit| {
        edit.changes.iter().all(|change| !needed.iter().any(|&target| disturbs(change, target)))
    });
    repetition::penalise(tree, &mut edits);
    neglect::favour(tree, variables, &mut edits);
    flags::penalise(tree, &nodes, &mut edits);
    edits.iter_mut().for_each(|edit| edit.cost = edit.oddness.saturating_sub(favour(edit.kind, hints)));
    edits.sort_by_key(|edit| edit.cost);
    let hasher = RandomState::new();
    let mut seen = HashSet::from([hasher.hash_one(&tree.text)]);
    edits.retain(|edit| seen.insert(hasher.hash_one(edit.applied(tree))));
    edits
}

/// How much the evidence about the failure lowers the cost of this kind of edit.
fn favour(kind: Kind, hints: &Hints) -> u32 {
    match kind {
        Kind::Size | Kind::Type | Kind::Bound if hints.limit.is_some() => 18,
        Kind::Size if hints.crashes => 12,
        Kind::Reset if hints.needs_a_reset => 12,
        Kind::Output if hints.prints_badly => 14,
        _ => 0,
    }
}

/// Adds edits that make the same change everywhere at once, since a misunderstanding is often written several times.
fn everywhere(proposals: &mut Proposals<'_>) {
    let (tree, mut groups) = (proposals.tree, IndexMap::<_, Edit>::new());
    for edit in
        proposals.edits.iter().filter(|edit| edit.cost <= 32 || matches!(edit.kind, Kind::Size | Kind::Type))
    {
        let [change @ Change::Replace(splice)] = &edit.changes[..] else { continue };
        let node = tree.covering(&splice.span);
        let around = node.parent().filter(|_| node.parts().is_empty()).unwrap_or(node);
        // Two changes belong together if the code around them is the same. For a constant or a type it is enough that
        // it is the same one, in the whole file or in one function. For an operator it is enough that it is in one
        // statement, as in `a % 2 == b % 2`.
        let mut likenesses = vec![(around.text(), splice.span.start - around.start(), None)];
        if node.is_any(&[Role::Number, Role::Letter, Role::Type]) && !["0", "1"].contains(&node.text()) {
            likenesses.extend([0, node.function().id].map(|within| (node.text(), 0, Some(within))));
        }
        if edit.kind == Kind::Operator {
            let statement = node.outwards().find(|it| it.is_statement());
            likenesses.extend(statement.map(|it| (node.text(), 0, Some(it.id))));
        }
        for likeness in likenesses {
            let group = groups
                .entry((likeness, splice.text.clone()))
                .or_insert(Edit { changes: Vec::new(), ..*edit });
            if group.changes.iter().all(|other| other.span(tree).end < splice.span.start) {
                group.changes.push(change.clone());
            }
        }
    }
    for Edit { kind, cost, changes, .. } in groups.into_values().filter(|group| group.changes.len() > 1) {
        let is_on_one_line = changes
            .iter()
            .all(|it| tree.line_of(it.span(tree).start) == tree.line_of(changes[0].span(tree).start));
        let cost = match kind {
            // Arrays of one size usually have to grow together, and each edit of a size needs a build of its own.
            Kind::Size => cost - 1,
            _ if is_on_one_line => cost + 1,
            _ => cost + 5,
        };
        proposals.add(kind, cost, changes);
    }
}

/// The targets of assignments that the compiler may insist on, such as a Java variable's first. Edits must leave them
/// alone, since the compiler's error would not point at the edit.
fn needed_assignments<'a>(tree: &'a Tree, variables: &Variables<'a>) -> Vec<Node<'a>> {
    let is_needed = |target: &Node<'a>| {
        let variable = variables.meant_by(*target).filter(|it| it.declaration.is(Role::Declaration));
        let is_unset = variable.is_some_and(|it| it.value.is_none() && !it.is_static());
        let function = target.function();
        let may_set_a_final = function.is_constructor()
            && function.parent().is_some_and(|class| class.text().contains("final "));
        is_unset || may_set_a_final
    };
    let targets =
        tree.root().walk().filter(|it| it.is_target() && it.parent().is_some_and(|it| it.operator() == "="));
    targets.filter(|_| tree.language.habits.checks_assignment).filter(is_needed).collect()
}

fn disturbs(change: &Change, target: Node<'_>) -> bool {
    let span = change.span(target.tree);
    span.start < target.end() && target.start() < span.end
}
