//! Ranks a candidate repair lower if it makes a piece of code equal to its neighbour, as in `c ? 0 : 0`, `x = x` or a
//! table with the same move twice. Such an edit can pass, but only because it switches off the faulty code.

use crate::repair::rewrite::edit::{Change, Edit, Splice, spliced};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::{Node, Tree};

/// This puts such an edit behind the removal of a statement, and behind the usual slips.
const PENALTY: u32 = 9;

pub fn penalise(tree: &Tree, edits: &mut [Edit]) {
    for edit in edits {
        if let [Change::Replace(splice)] = &edit.changes[..]
            && tree.covering(&splice.span).outwards().any(|node| repeats_a_neighbour(node, splice))
        {
            edit.oddness += PENALTY;
        }
    }
}

fn repeats_a_neighbour(node: Node<'_>, splice: &Splice) -> bool {
    let length = node.text().len() + splice.text.len() - splice.span.len();
    let is_equal = |other: &Node<'_>| {
        *other != node
            && other.text().len() == length
            && other.text() == spliced(&node.tree.text, node.span(), std::slice::from_ref(splice))
    };
    neighbours(node).iter().any(is_equal)
}

/// The nodes that there is no point in repeating at `node`.
fn neighbours(node: Node<'_>) -> Vec<Node<'_>> {
    let Some(parent) = node.parent().filter(|_| node.is_named()) else { return Vec::new() };
    let is_a_number = node.walk().all(|it| it.is_any(&[Number, Unary]));
    match parent.role() {
        Choice | Binary | Assignment | Block => parent.parts(),
        // A table of steps such as `{0, 1, 0, -1}` has its numbers twice for good reason.
        List if !is_a_number => parent.parts(),
        _ if parent.kind() == "pair" && node.field_name() == "value" && !is_a_number => parent
            .parent()
            .map_or(Vec::new(), Node::parts)
            .iter()
            .filter_map(|it| it.field("value"))
            .collect(),
        _ => Vec::new(),
    }
}
