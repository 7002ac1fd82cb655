//! Proposes candidate repairs that remove, move or restructure whole statements. Examples are dropping a wrong `if`,
//! moving a line into or out of a loop, and turning `continue` into `break`.

use super::proposals::Proposals;
use crate::repair::rewrite::edit::{Change, Gap, Kind};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::{Node, Tree};
use crate::repair::rewrite::variables::words;
use indexmap::IndexSet;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    for &node in nodes {
        if node.is(If) {
            chain(proposals, node);
            lone_if(proposals, node);
        }
        if node.is_any(&[Return, Break, Continue]) {
            let ending = if node.text().ends_with(';') { ";" } else { "" };
            for jump in jumps_at(node)
                .into_iter()
                .filter(|jump| jump.starts_with("return") || !node.gives_the_result())
            {
                // At the end of a loop's body, `continue` is only a roundabout way to remove the statement.
                let cost = match jump.as_str() {
                    "break" if !node.is(Return) => 12,
                    "continue" if !node.is(Return) => 17,
                    _ => 22,
                };
                proposals.replace(Kind::Statement, cost, node, format!("{jump}{ending}"));
            }
        }
        if node.is_statement() && !node.gives_the_result() {
            remove(proposals, node);
            relocate(proposals, node);
            relocate_with_followers(proposals, node);
        }
    }
}

/// The jumps that could stand at a node, without semicolons: `break`, `continue`, and the function's own returns.
pub fn jumps_at(node: Node<'_>) -> IndexSet<String> {
    let home = |it: Node<'_>| it.outwards().find(|it| it.is_any(&[Function, Lambda])).map_or(0, |it| it.id);
    let function = node.tree.node(home(node));
    // A compiler that checks the flow objects to a `break` in an endless loop that no `return` follows.
    let is_checked = node.tree.language.habits.checks_assignment;
    let can_break = node.breaks_from().is_some_and(|it| it.falls_through() || !is_checked);
    let mut jumps = IndexSet::new();
    jumps.extend(can_break.then(|| "break".into()));
    jumps.extend(node.enclosing_loop().map(|_| "continue".into()));
    let returns =
        function.walk().filter(|it| it.is(Return) && home(*it) == function.id && it.text().len() < 60);
    jumps.extend(returns.map(|it| it.text().trim_end_matches(';').to_owned()));
    if function.is(Function) && function.result_type().is_none_or(|it| it == "void") {
        jumps.insert("return".into());
    }
    jumps
}

/// Whether each `break` and `continue` that leaves `statement` would still be valid next to `beside`.
pub fn jumps_fit(statement: Node<'_>, beside: Node<'_>) -> bool {
    let leaves = |jump: Node<'_>| jump.enclosing_loop().is_none_or(|it| !statement.contains(it));
    let mut jumps = statement.walk().filter(|it| it.is_any(&[Break, Continue]) && leaves(*it));
    jumps.all(|jump| jumps_at(beside).contains(if jump.is(Break) { "break" } else { "continue" }))
}

/// Whether a gap is the end of a block at which a jump could be added.
pub fn can_end_with_a_jump(tree: &Tree, gap: Gap) -> bool {
    let beside = tree.node(gap.statement);
    // If the other branch jumps too, the code after both could not be reached, which a compiler may object to.
    let choices = beside.ancestors().take(3).filter(|it| it.is(If) && it.field("alternative").is_some());
    let other_branch_jumps =
        choices.flat_map(Node::parts).any(|it| !it.contains(beside) && !it.falls_through());
    gap.is_after && !(tree.language.habits.checks_assignment && other_branch_jumps)
}

fn remove<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let core = statement.core();
    let is_all_of = |head: Node<'a>| {
        head.is_any(&[If, Loop])
            && head.field("alternative").is_none()
            && head.inner_statements() == [statement]
    };
    let is_pruning = core.is(If) && matches!(core.inner_statements()[..], [only] if only.is_jump());
    let cost = match core.role() {
        Declaration => return shadowing(proposals, statement),
        // The plain way to remove all that an `if` runs is to remove the `if`.
        _ if statement.ancestors().take(2).any(is_all_of) || statement.parent_is(Else) => return,
        _ if is_pruning || statement.is_jump() => 16,
        If | Call => 17,
        _ => 19,
    };
    // An `if` that gives up at some size is a cap on the search, so removing it counts as raising a bound.
    let is_large = |it: Node<'a>| {
        it.is(Number) && it.text().len() > 1
            || proposals.variables.meant_by(it).is_some_and(|it| it.is_constant())
    };
    let is_a_cap = is_pruning
        && core.condition().is_some_and(|it| it.operator().starts_with('>') && it.walk().any(is_large));
    proposals.add(
        if is_a_cap { Kind::Bound } else { Kind::Statement },
        cost,
        vec![Change::Remove(statement.id)],
    );
}

/// Turns a declaration that shadows another variable into an assignment to that variable.
fn shadowing<'a>(proposals: &mut Proposals<'a>, declaration: Node<'a>) {
    let variables = proposals.variables;
    let Some(own) = variables.all.iter().find(|it| it.declaration == declaration) else { return };
    if variables.named_at(own.name.text(), declaration.start()).is_some() {
        proposals.splice(Kind::Statement, 20, declaration.start()..own.name.start(), "");
    }
}

fn relocate<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>) {
    let (tree, variables, code) = (proposals.tree, proposals.variables, statement.portable());
    let declared = variables.all.iter().filter(|it| it.declaration == statement && statement.is(Declaration));
    let uses = Vec::from_iter(declared.flat_map(|it| &it.uses));
    for (gap, cost) in destinations(statement) {
        let (at, beside) = (gap.at(tree), tree.node(gap.statement));
        // A declaration has to stay ahead of its uses, and around them.
        let keeps_its_uses = uses
            .iter()
            .all(|name| at <= name.start() && beside.parent().is_some_and(|it| it.contains(**name)));
        let is_reachable = statement.falls_through() || gap.is_after;
        let is_in_its_block = beside.parent() == statement.parent();
        let (kind, cost) = match statement.is(Declaration) {
            // To declare a variable afresh in a loop is to reset it.
            true if !is_in_its_block => (Kind::Reset, cost + 4),
            true => (Kind::Statement, cost + 12),
            false => (Kind::Statement, cost),
        };
        if keeps_its_uses
            && is_reachable
            && variables.fits(&code, at, Some(statement))
            && jumps_fit(statement, beside)
        {
            proposals.add(kind, cost, vec![Change::Remove(statement.id), Change::Insert(gap, code.clone())]);
        }
    }
}

/// Moves a statement together with the next few, as when a whole step is done too early or outside its loop.
fn relocate_with_followers<'a>(proposals: &mut Proposals<'a>, first: Node<'a>) {
    let (tree, variables) = (proposals.tree, proposals.variables);
    let Some(block) = first.parent().filter(|_| !first.is_braceless()) else { return };
    let siblings = block.statements();
    let place = siblings.iter().position(|it| *it == first).unwrap_or_default();
    for run in (2..=4)
        .filter_map(|length| siblings.get(place..place + length))
        .filter(|run| run.len() < siblings.len())
    {
        let last = run[run.len() - 1];
        let is_in_the_run = |node: Node<'_>| run.iter().any(|it| it.contains(node));
        let declared =
            variables.all.iter().filter(|it| it.declaration.is(Declaration) && run.contains(&it.declaration));
        if !last.falls_through()
            || last.gives_the_result()
            || !declared.flat_map(|it| &it.uses).all(|&name| is_in_the_run(name))
        {
            continue;
        }
        let code = Vec::from_iter(run.iter().map(|it| it.portable())).join("\n");
        let earlier = destinations(first).into_iter().filter(|(gap, _)| gap.at(tree) < first.start());
        let later = destinations(last).into_iter().filter(|(gap, _)| gap.at(tree) > last.end());
        for (gap, cost) in earlier.chain(later) {
            let fits = |it: &Node<'a>| jumps_fit(*it, tree.node(gap.statement));
            let is_own =
                |word: &str| variables.named_at(word, last.end()).is_some_and(|it| is_in_the_run(it.name));
            let has_its_variables = |it: &Node<'a>| {
                words(it.text()).all(|word| is_own(word) || variables.fits(word, gap.at(tree), Some(*it)))
            };
            if run.iter().all(fits) && run.iter().all(has_its_variables) {
                let removals = run.iter().map(|it| Change::Remove(it.id));
                proposals.add(
                    Kind::Statement,
                    cost + 1 + run.len() as u32,
                    removals.chain([Change::Insert(gap, code.clone())]).collect(),
                );
            }
        }
    }
}

/// The gaps to which a statement could be moved, each with its cost.
fn destinations(statement: Node<'_>) -> Vec<(Gap, u32)> {
    let Some(block) = statement.parent().filter(|_| !statement.is_braceless()) else { return Vec::new() };
    let (siblings, mut places) = (block.statements(), Vec::new());
    let place = siblings.iter().position(|it| *it == statement).unwrap_or_default();
    for (index, &other) in
        siblings.iter().enumerate().filter(|(index, _)| (1..=6).contains(&index.abs_diff(place)))
    {
        let distance = index.abs_diff(place) as u32;
        let are_rules = other.core().is(If) && statement.core().is(If);
        let gap = if index < place { Some(Gap::before(other)) } else { Gap::after(other) };
        places.extend(gap.map(|gap| (gap, if are_rules { 13 } else { 19 } + 2 * distance)));
        // It may also belong inside a neighbour's body, as when a brace closes too early.
        let depth = |inner: Node<'_>| {
            inner.ancestors().take_while(|it| *it != other).filter(|it| it.is(Block)).count() as u32
        };
        for inner in other.walk().skip(1).filter(|it| it.is_statement() && distance <= 3 && depth(*it) <= 2) {
            places.extend(
                Gap::around(inner).map(|gap| {
                    (gap, 22 + 4 * distance + 2 * depth(inner) + if gap.is_after { 0 } else { 2 })
                }),
            );
        }
    }
    let is_at_an_end = place == 0 || place + 1 == siblings.len();
    let outer =
        statement.ancestors().take_while(|it| !it.is_any(&[Function, Lambda])).filter(|it| it.is_statement());
    for (outer, level) in outer.zip(0..3) {
        places.extend(Gap::around(outer).map(|gap| (gap, 4 * level + if is_at_an_end { 22 } else { 28 })));
    }
    places
}

/// Edits of an `if` and the `else` that follows it.
fn chain<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let after = match node.kind() {
        "elif_clause" => node.parent().and_then(|it| it.parts().into_iter().find(|it| it.id > node.id)),
        _ => node.field("alternative"),
    };
    let Some((body, after)) = node.body().zip(after) else { return };
    let next = if after.is(Else) { after.parts().pop().unwrap_or(after) } else { after };
    if !node.gives_the_result() {
        let end = next.body().filter(|_| next.is(If)).unwrap_or(next).end();
        proposals.splice(Kind::Statement, 20, body.end()..end, "");
    }
    let Some(((one, other), other_body)) =
        node.field("condition").zip(next.field("condition")).zip(next.body()).filter(|_| next.is(If))
    else {
        return;
    };
    proposals.swap(15, one.start()..body.end(), other.start()..other_body.end());
    proposals.splice(Kind::Statement, 20, one.start()..other.start(), "");
    // Turn `else if` into `if`, so that the second test is made whatever the first gave.
    let between = &node.tree.text[body.end()..other.start()];
    if let Some((word, end)) = between
        .rfind("el")
        .zip(between.rfind("if"))
        .filter(|(word, end)| word < end && !node.gives_the_result())
    {
        proposals.splice(Kind::Statement, 20, body.end() + word..body.end() + end, "");
    }
}

/// For an `if` with no `else`, removes its test, or turns the `if` that follows into an `else if`.
fn lone_if<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let statement =
        node.outwards().take(2).find(|it| it.is_statement() && it.core() == node && !it.is_braceless());
    let Some(statement) = statement.filter(|_| node.field("alternative").is_none()) else { return };
    let following =
        Gap::after(statement).filter(|gap| !gap.is_after).map(|gap| node.tree.node(gap.statement));
    if let Some(following) = following.filter(|it| it.core().is(If) && !it.gives_the_result()) {
        proposals.splice(Kind::Statement, 21, statement.end()..following.start() + 2, {
            format!(
                "{}{}",
                &node.tree.text[statement.end()..following.start()],
                node.tree.language.spelling.else_if
            )
        });
    }
    if node.body().is_some_and(Node::falls_through) {
        let lines = Vec::from_iter(node.inner_statements().into_iter().map(Node::portable)).join("\n");
        proposals.replace_statement(18, statement, &lines);
    }
}
