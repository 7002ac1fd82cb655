//! Proposes candidate repairs that change a character literal, such as `'M'` written where `'S'` was meant, or
//! `== '.'` where `!= '#'` was.

use super::proposals::{ALIKE, Proposals};
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;
use indexmap::IndexSet;

const MOST_LETTERS: usize = 16;

/// The character literals that the source uses, and then those for the cells of a board that it never mentions.
pub fn letters(proposals: &Proposals<'_>, nodes: &[Node<'_>]) -> IndexSet<String> {
    let own = Vec::from_iter(nodes.iter().filter(|it| is_editable(**it)).map(|it| it.text()));
    // The source's first literal shows how to write one, such as with double quotes or as a byte.
    let style = own.first().and_then(|first| {
        let quote = first.chars().last()?;
        Some((first.split(quote).next()?, quote))
    });
    let cells = style.into_iter().flat_map(|(prefix, quote)| {
        proposals.hints.cells.iter().map(move |cell| format!("{prefix}{quote}{cell}{quote}"))
    });
    let mut letters = IndexSet::from_iter(own.iter().map(|&it| it.to_owned()).chain(cells));
    letters.truncate(MOST_LETTERS);
    letters
}

/// A literal such as `/` is neither changed nor used, since that could change the meaning of a path.
fn is_editable(node: Node<'_>) -> bool {
    node.is(Letter) && !node.text().contains(['/', '\\', '~'])
}

fn is_alphabetic(literal: &str) -> bool {
    literal.chars().nth_back(1).is_some_and(char::is_alphabetic)
}

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let letters = letters(proposals, nodes);
    for &node in nodes.iter().filter(|it| is_editable(**it)) {
        for other in &letters {
            // One animal is mistaken for another more often than for a wall or an empty cell.
            let is_alike = is_alphabetic(other) == is_alphabetic(node.text());
            proposals.replace(Kind::Letter, if is_alike { ALIKE } else { ALIKE + 2 }, node, other);
        }
        let test = node.parent().filter(|it| it.end() == node.end());
        let opposite = match test.map(Node::operator) {
            Some("==") => "!=",
            Some("!=") => "==",
            _ => continue,
        };
        let Some(operator) = test.and_then(|it| it.tokens().next()) else { continue };
        let space = &node.tree.text[operator.end()..node.start()];
        for other in letters.iter().filter(|other| *other != node.text()) {
            proposals.splice(
                Kind::Letter,
                21,
                operator.start()..node.end(),
                format!("{opposite}{space}{other}"),
            );
        }
    }
}
