//! Defines `Proposals`, the growing list of candidate repairs for one source file, with the helpers that every kind of
//! edit uses to add to it. It also defines `Hints`, which say what the failure suggests about the right kind of edit.

use crate::repair::rewrite::edit::{Change, Edit, Gap, Kind, Splice};
use crate::repair::rewrite::languages::{Role, Rule};
use crate::repair::rewrite::tree::{Node, Tree};
use crate::repair::rewrite::variables::Variables;
use regex_lite::Regex;
use std::ops::Range;

/// Replacing a letter or an `enum` value with one of its own sort costs at most this.
pub const ALIKE: u32 = 18;
/// The highest cost at which an edit is still worth trying.
const DEAREST: u32 = 52;
/// The most edits that are listed for one source. The plainest kinds are added first, so a huge source keeps those.
const MOST_EDITS: usize = 120_000;

/// What the puzzle and the failure say about which edits are likely.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The size from which the solver fails, if it fails only from some size on.
    pub limit: Option<u64>,
    /// Whether the solver was never right above that size.
    pub has_a_sharp_limit: bool,
    pub crashes: bool,
    /// Whether the solver's answer depends on the cases that came before.
    pub needs_a_reset: bool,
    pub prints_badly: bool,
    /// The most positions that a known legal case needs.
    pub largest_search: u64,
    /// The most moves that a legal case needs, if the statement says.
    pub most_moves: Option<u64>,
    /// The characters that the puzzle's boards are drawn with.
    pub cells: Vec<char>,
}

pub struct Proposals<'a> {
    pub tree: &'a Tree,
    pub variables: &'a Variables<'a>,
    pub hints: &'a Hints,
    pub edits: Vec<Edit>,
    /// The cheap edits of one name, letter, number or operator with their kinds and costs, in the order of the text.
    small: Vec<(Splice, Kind, u32)>,
    /// Whether the file writes `a==b` more often than `a == b`.
    is_tight: bool,
}

impl<'a> Proposals<'a> {
    pub fn new(tree: &'a Tree, variables: &'a Variables<'a>, hints: &'a Hints) -> Self {
        let is_tight = tree.text.matches(" == ").count() * 2 < tree.text.matches("==").count();
        Proposals { tree, variables, hints, edits: Vec::new(), small: Vec::new(), is_tight }
    }

    pub fn is_full(&self) -> bool {
        self.edits.len() >= MOST_EDITS
    }

    pub fn add(&mut self, kind: Kind, cost: u32, changes: Vec<Change>) {
        if cost <= DEAREST && !self.is_full() {
            self.edits.push(Edit { kind, oddness: cost, cost, changes });
        }
    }

    pub fn splice(&mut self, kind: Kind, cost: u32, span: Range<usize>, text: impl Into<String>) {
        let text = text.into();
        if text != self.tree.text[span.clone()] {
            self.add(kind, cost, vec![Change::Replace(Splice { span, text })]);
        }
    }

    pub fn replace(&mut self, kind: Kind, cost: u32, node: Node<'_>, text: impl Into<String>) {
        self.splice(kind, cost, node.span(), text);
    }

    /// Replaces a statement with `code`, whose later lines are indented relative to its first.
    pub fn replace_statement(&mut self, cost: u32, statement: Node<'_>, code: &str) {
        self.replace(Kind::Statement, cost, statement, statement.indented(code));
    }

    /// Replaces an expression with `text`, whose precedence is `binding`, and adds parentheses if they are needed.
    pub fn rewrite(&mut self, cost: u32, node: Node<'_>, text: String, binding: u8) {
        self.replace(Kind::Expression, cost, node, node.fitted(text, binding));
    }

    pub fn swap(&mut self, cost: u32, one: Range<usize>, other: Range<usize>) {
        let change = |span: &Range<usize>, with: &Range<usize>| {
            Change::Replace(Splice { span: span.clone(), text: self.tree.text[with.clone()].into() })
        };
        self.add(Kind::Expression, cost, vec![change(&one, &other), change(&other, &one)]);
    }

    pub fn insert(&mut self, kind: Kind, cost: u32, gap: Gap, code: &str) {
        self.add(kind, cost, vec![Change::Insert(gap, code.into())]);
    }

    /// Remembers the edits so far that cost at most `most`, for [`twists`](Self::twists) to use.
    pub fn keep_small_edits(&mut self, most: u32) {
        let small = self.edits.iter().filter_map(|edit| match &edit.changes[..] {
            [Change::Replace(splice)] if edit.cost <= most => Some((splice.clone(), edit.kind, edit.cost)),
            _ => None,
        });
        self.small = small.collect();
        self.small.sort_by_key(|(splice, ..)| splice.span.start);
    }

    /// The likely variations of a node's code with one name, letter, number or operator changed, each with its cost.
    pub fn twists(&self, node: Node<'a>) -> Vec<(String, u32)> {
        self.twists_of(node, |_| true)
    }

    /// Like [`twists`](Self::twists), but only from edits of the wanted kinds.
    pub fn twists_of(&self, node: Node<'a>, is_wanted: fn(Kind) -> bool) -> Vec<(String, u32)> {
        let first = self.small.partition_point(|(splice, ..)| splice.span.start < node.start());
        self.small[first..]
            .iter()
            .take_while(|(splice, ..)| splice.span.end <= node.end())
            .filter(|&&(_, kind, _)| is_wanted(kind))
            .map(|(splice, _, cost)| (node.portable_with(std::slice::from_ref(splice)), *cost))
            .collect()
    }

    /// One step of the file's own indentation.
    pub fn indent_step(&self) -> &'a str {
        let inner = self.tree.root().walk().filter(|it| it.is_statement()).map(Node::indent);
        let outer = self.tree.root().walk().filter(|it| it.is(Role::Function)).map(Node::indent);
        inner
            .chain(outer)
            .filter(|indent| !indent.is_empty())
            .min_by_key(|indent| indent.len())
            .unwrap_or("    ")
    }

    /// An operator, with spaces around it if the file's own operators have them.
    pub fn spaced(&self, operator: &str) -> String {
        if self.is_tight && !operator.starts_with(char::is_alphabetic) {
            operator.into()
        } else {
            format!(" {operator} ")
        }
    }
}

/// A language's rewriting rules, with their regular expressions compiled.
pub struct Rules(Vec<(Regex, &'static str)>);

impl Rules {
    pub fn new(rules: &[Rule]) -> Rules {
        Rules(
            rules
                .iter()
                .map(|&(pattern, template)| (Regex::new(pattern).expect("it is valid"), template))
                .collect(),
        )
    }

    /// Applies each rule that matches `code`, and returns the results. `subject` fills in `$0`.
    pub fn apply(&self, code: &str, subject: &str) -> Vec<String> {
        let apply = |(pattern, template): &(Regex, &str)| {
            let (found, mut made) = (pattern.captures(code)?, String::new());
            found.expand(&template.replace("$0", &subject.replace('$', "$$")), &mut made);
            Some(made)
        };
        self.0.iter().filter(|_| !code.contains('\n')).filter_map(apply).collect()
    }
}
