//! Defines `Edit`, one candidate repair of a source file: a few replacements, removals or insertions, with a cost that
//! says how unusual it is. This file also applies an edit to the text, matching the indentation around it, and
//! describes it in words.

use super::languages::Role;
use super::tree::{Node, Tree};
use std::ops::Range;

/// The kind of an edit. The evidence about a failure makes some kinds likelier than others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Operator,
    Number,
    Letter,
    Name,
    /// A larger bound, such as a cap on the depth, that is not the size of an array.
    Bound,
    /// A larger array or modulus.
    Size,
    Type,
    Reset,
    Output,
    Expression,
    Statement,
}

impl Kind {
    pub fn lifts_a_limit(self) -> bool {
        matches!(self, Kind::Bound | Kind::Size | Kind::Type)
    }
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: Kind,
    /// How unusual the edit is, as a fix that a teacher would suggest. Of several that pass, the least odd is shown.
    pub oddness: u32,
    /// The oddness, less a discount if the evidence points to this kind of edit. Cheap edits are tried first.
    pub cost: u32,
    pub changes: Vec<Change>,
}

/// One part of an edit. Statements are given by their ids in the tree.
#[derive(Clone, Debug)]
pub enum Change {
    Replace(Splice),
    /// Removes the statement with this id.
    Remove(usize),
    /// Inserts a statement. Its later lines are indented relative to its first, which has no indentation.
    Insert(Gap, String),
}

#[derive(Clone, Debug)]
pub struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

/// The point just before or just after a statement, where another could be inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub statement: usize,
    pub is_after: bool,
}

impl Gap {
    pub fn before(statement: Node<'_>) -> Gap {
        Gap { statement: statement.id, is_after: false }
    }

    /// The gap after a statement, or `None` if no statement could stand or run there. A gap between two statements is
    /// always given as the one before the second.
    pub fn after(statement: Node<'_>) -> Option<Gap> {
        let block = statement.parent().filter(|_| !statement.is_braceless());
        let next = block.and_then(|block| block.parts().into_iter().find(|it| it.id > statement.id));
        let is_ended = statement.tree.language.habits.is_indented || statement.text().ends_with([';', '}']);
        match next.filter(|next| next.is_statement()) {
            Some(next) => Some(Gap::before(next)),
            None => (is_ended && statement.falls_through() && !statement.gives_the_result())
                .then_some(Gap { statement: statement.id, is_after: true }),
        }
    }

    pub fn around(statement: Node<'_>) -> impl Iterator<Item = Gap> + use<> {
        [Gap::before(statement)].into_iter().chain(Gap::after(statement))
    }

    pub fn at(self, tree: &Tree) -> usize {
        let statement = tree.node(self.statement);
        if self.is_after { statement.end() } else { statement.start() }
    }
}

impl Change {
    /// The range of the source that the change touches.
    pub fn span(&self, tree: &Tree) -> Range<usize> {
        match self {
            Change::Replace(splice) => splice.span.clone(),
            Change::Remove(statement) => tree.node(*statement).span(),
            Change::Insert(gap, _) => gap.at(tree)..gap.at(tree),
        }
    }

    pub fn splice(&self, tree: &Tree) -> Splice {
        match self {
            Change::Replace(splice) => splice.clone(),
            Change::Remove(statement) => removal(tree.node(*statement)),
            Change::Insert(gap, code) => insertion(tree.node(gap.statement), gap.is_after, code),
        }
    }
}

impl Edit {
    /// The edit as replacements of text, in the order of the source.
    pub fn splices(&self, tree: &Tree) -> Vec<Splice> {
        let mut splices = Vec::from_iter(self.changes.iter().map(|change| change.splice(tree)));
        splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
        splices
    }

    /// The whole source with the edit made.
    pub fn applied(&self, tree: &Tree) -> String {
        spliced(&tree.text, 0..tree.text.len(), &self.splices(tree))
    }

    pub fn line(&self, tree: &Tree) -> usize {
        tree.line_of(self.changes[0].span(tree).start)
    }

    /// The numbers that appear in the edit's new code.
    pub fn numbers(&self, tree: &Tree) -> Vec<usize> {
        let code = Vec::from_iter(self.splices(tree).into_iter().map(|splice| splice.text)).join(" ");
        code.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    }

    /// What the edit does at its [`line`](Self::line), worded as the subject of a sentence.
    pub fn described(&self, tree: &Tree) -> String {
        let quoted = |code: &str| {
            let code = Vec::from_iter(code.split_whitespace()).join(" ");
            let shown = &code[..code.floor_char_boundary(60)];
            format!("`{shown}{}`", if shown.len() < code.len() { " ..." } else { "" })
        };
        match &self.changes[..] {
            [Change::Remove(_), others @ .., Change::Insert(gap, _)] => {
                let what = if others.is_empty() { "this statement" } else { "a few statements from here" };
                let side = if gap.is_after { "after" } else { "before" };
                format!("Moving {what} to just {side} line {}", tree.line_of(gap.at(tree)))
            }
            [Change::Remove(statement), ..] => format!("Removing {}", quoted(tree.node(*statement).text())),
            [Change::Insert(gap, code), ..] => {
                format!("Adding {} {} this line", quoted(code), if gap.is_after { "after" } else { "before" })
            }
            [Change::Replace(splice), others @ ..] => {
                // An operator or a number says little without its operands.
                let node = tree.covering(&splice.span);
                let whole = node
                    .parent()
                    .filter(|it| node.parts().is_empty() && it.text().len() < 40)
                    .unwrap_or(node);
                let new = spliced(&tree.text, whole.span(), std::slice::from_ref(splice));
                let more = if others.is_empty() { "" } else { ", with a change elsewhere to match," };
                format!("Changing {} to {}{more}", quoted(whole.text()), quoted(&new))
            }
            [] => unreachable!("an edit has a change"),
        }
    }
}

/// A part of the text with the splices applied. They must be in order. Nothing outside the part is touched.
pub fn spliced(text: &str, part: Range<usize>, splices: &[Splice]) -> String {
    let (mut result, mut done) = (String::new(), part.start);
    for Splice { span, text: new } in splices {
        result += &text[done..span.start.clamp(done, part.end)];
        result += new;
        done = span.end.clamp(done, part.end);
    }
    result + &text[done..part.end]
}

impl Node<'_> {
    /// The node's text with its own indentation removed from the later lines, so that it can be inserted elsewhere.
    pub fn portable(self) -> String {
        self.portable_with(&[])
    }

    /// The node's [portable](Self::portable) code with the splices applied.
    pub fn portable_with(self, splices: &[Splice]) -> String {
        spliced(&self.tree.text, self.span(), splices).replace(&format!("\n{}", self.indent()), "\n")
    }

    /// Portable code with its later lines indented, so that it can stand where this node does.
    pub fn indented(self, code: &str) -> String {
        code.replace('\n', &format!("\n{}", self.indent()))
    }
}

/// Whether only white space comes before a statement on its line, and whether at most a comment comes after it.
fn has_its_lines(statement: Node<'_>) -> (bool, bool) {
    let tree = statement.tree;
    let before = &tree.text[tree.line_around(statement.start()).start..statement.start()];
    let after = tree.text[statement.end()..tree.line_around(statement.end()).end].trim();
    (before.trim().is_empty(), after.is_empty() || after.starts_with("//") || after.starts_with('#'))
}

fn removal(statement: Node<'_>) -> Splice {
    let (tree, span) = (statement.tree, statement.span());
    let is_alone = statement.parent().is_some_and(|block| block.parts().len() == 1);
    let rest = &tree.text[span.end..tree.line_around(span.end).end];
    match has_its_lines(statement) {
        _ if statement.is_braceless() => Splice { span, text: "{}".into() },
        _ if is_alone && tree.language.habits.is_indented => Splice { span, text: "pass".into() },
        (true, _) if rest.trim().is_empty() => {
            let end = (span.end + rest.len() + 1).min(tree.text.len());
            Splice { span: tree.line_around(span.start).start..end, text: String::new() }
        }
        (false, true) => {
            let between: &[char] = if tree.language.habits.is_indented { &[' ', ';'] } else { &[' '] };
            Splice {
                span: tree.text[..span.start].trim_end_matches(between).len()..span.end,
                text: String::new(),
            }
        }
        _ => {
            let spaces = rest.len() - rest.trim_start_matches([' ', ';']).len();
            Splice { span: span.start..span.end + spaces, text: String::new() }
        }
    }
}

fn insertion(beside: Node<'_>, is_after: bool, code: &str) -> Splice {
    let (tree, indent, code) = (beside.tree, beside.indent(), beside.indented(code));
    let (starts_a_line, ends_a_line) = has_its_lines(beside);
    let at = |at: usize, text: String| Splice { span: at..at, text };
    let between = if tree.language.habits.is_indented { "; " } else { " " };
    match (is_after, starts_a_line) {
        _ if beside.is_braceless() => with_braces(beside, is_after, &code),
        (false, true) => at(tree.line_around(beside.start()).start, format!("{indent}{code}\n")),
        (true, true) if ends_a_line => at(tree.line_around(beside.end()).end, format!("\n{indent}{code}")),
        (false, _) => at(beside.start(), format!("{code}{between}")),
        (true, _) => at(beside.end(), format!("{between}{code}")),
    }
}

/// Inserts code into the braceless body of an `if` or a loop, which needs braces to hold a second statement.
fn with_braces(body: Node<'_>, is_after: bool, code: &str) -> Splice {
    let (tree, head) = (body.tree, body.parent().unwrap_or(body));
    let [first, second] = if is_after { [body.text(), code] } else { [code, body.text()] };
    let head_end = tree.text[..body.start()].trim_end().len();
    let follows_a_comment = tree.comments.iter().any(|comment| comment.contains(&head_end.saturating_sub(1)));
    if has_its_lines(body) == (true, true) && !follows_a_comment && !head.parent_is(Role::Else) {
        let (inner, outer) = (body.indent(), head.indent());
        Splice {
            span: head_end..body.end(),
            text: format!(" {{\n{inner}{first}\n{inner}{second}\n{outer}}}"),
        }
    } else {
        Splice { span: body.span(), text: format!("{{ {first} {second} }}") }
    }
}
