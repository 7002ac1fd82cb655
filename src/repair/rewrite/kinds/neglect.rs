//! Ranks a candidate repair higher if it uses a name that the source has neglected. Forgotten code often leaves such a
//! trace: a variable that nothing reads, a flag that nothing sets, or a function that nothing calls.

use crate::repair::rewrite::edit::{Change, Edit};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::{Node, Tree};
use crate::repair::rewrite::variables::{Variable, Variables};
use std::collections::HashMap;

/// An edit that uses a neglected name costs this many tenths of its usual cost.
const TENTHS: u32 = 7;

/// Lowers the cost of each edit that uses a neglected name.
pub fn favour(tree: &Tree, variables: &Variables<'_>, edits: &mut [Edit]) {
    let mut mentions = HashMap::<&str, usize>::new();
    names_in(&tree.text).for_each(|name| *mentions.entry(name).or_default() += 1);
    let is_set =
        |name: Node<'_>| name.is_target() || name.parent().is_some_and(|it| it.is(Field) && it.is_target());
    let places = |variable: &Variable<'_>| {
        let named = tree
            .root()
            .walk()
            .filter(|it| variable.is_member && it.is(Member) && it.text() == variable.name.text());
        Vec::from_iter(
            variable
                .uses
                .iter()
                .map(|it| tree.node(it.id))
                .chain(named)
                .filter(|it| it.id != variable.name.id),
        )
    };
    let in_a_macro = |name: &str| {
        tree.root().walk().any(|it| {
            (it.is(Closed) || it.kind() == "preproc_arg") && names_in(it.text()).any(|it| it == name)
        })
    };
    let (mut unread, mut unset) = (Vec::new(), Vec::new());
    for variable in variables.all.iter().filter(|it| !it.declaration.is(Loop)) {
        let (name, places) = (variable.name.text(), places(variable));
        let is_of_main =
            variables.functions.iter().any(|(it, main)| it.text() == "main" && main.contains(variable.name))
                && !variable.name.is_in_code();
        // Templates of contest code are full of constants that are never used.
        let is_boilerplate = places.is_empty() && variable.is_static() && variable.is_constant();
        if places.iter().all(|&it| is_set(it)) && !is_of_main && !is_boilerplate && !in_a_macro(name) {
            unread.push(name);
        } else if variable.value.is_some_and(|it| it.is(Truth) || it.text() == "0")
            && !variable.is_constant()
            && !places.iter().any(|&it| is_set(it))
        {
            unset.push(name);
        }
    }
    unread.extend(
        variables.functions.iter().map(|(name, _)| name.text()).filter(|name| mentions.get(name) == Some(&1)),
    );
    let helps = |change: &Change| match change {
        Change::Insert(_, code) if names_in(code).next().is_some_and(|first| unset.contains(&first)) => true,
        Change::Insert(_, code) => names_in(code)
            .skip(usize::from(code.contains('=') && !code.contains('(')))
            .any(|name| unread.contains(&name)),
        Change::Replace(splice) => {
            let is_new = |name: &str| names_in(&tree.text[splice.span.clone()]).all(|old| old != name);
            names_in(&splice.text).any(|name| unread.contains(&name) && is_new(name))
        }
        Change::Remove(_) => false,
    };
    for edit in edits.iter_mut().filter(|edit| edit.changes.iter().all(helps)) {
        edit.oddness = edit.oddness * TENTHS / 10;
    }
}

fn names_in(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}
