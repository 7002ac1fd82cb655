//! Parses a source file with tree-sitter into a syntax tree, and provides the methods for walking it. Each node gets a
//! [`Role`], such as loop or call, that means the same in every language, so that one piece of code can generate
//! candidate repairs for all of them.

use super::languages::{Language, Role};
use std::collections::HashMap;
use std::ops::Range;

/// Deeper nodes are not looked into, so that walking the tree cannot overflow the stack.
const DEEPEST: usize = 200;

pub struct Tree {
    pub language: &'static Language,
    pub text: String,
    /// The nodes in pre-order, so a node's descendants directly follow it. Comments are left out.
    nodes: Vec<Entry>,
    pub comments: Vec<Range<usize>>,
    line_starts: Vec<usize>,
}

struct Entry {
    kind: Box<str>,
    role: Role,
    field: Box<str>,
    span: Range<usize>,
    parent: Option<usize>,
    /// The index after its last descendant.
    past: usize,
    /// False for punctuation and keywords.
    is_named: bool,
    has_error: bool,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree,
    pub id: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Tree {
    pub fn parse(language: &'static Language, text: &str) -> Tree {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&(language.grammar)()).expect("the grammar suits this tree-sitter");
        let parsed = parser.parse((language.disguise)(text), None).expect("nothing cancels the parser");
        let names = |&(role, names): &(Role, &'static str)| names.split(' ').map(move |name| (name, role));
        let roles = language.roles.iter().flat_map(names).collect();
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut tree =
            Tree { language, text: text.into(), nodes: Vec::new(), comments: Vec::new(), line_starts };
        tree.add(&mut parsed.walk(), None, &roles);
        tree
    }

    fn add(
        &mut self,
        cursor: &mut tree_sitter::TreeCursor<'_>,
        parent: Option<usize>,
        roles: &HashMap<&str, Role>,
    ) {
        let (node, id) = (cursor.node(), self.nodes.len());
        let span =
            self.text.floor_char_boundary(node.start_byte())..self.text.floor_char_boundary(node.end_byte());
        let (field, text) = (cursor.field_name().unwrap_or_default(), &self.text[span.clone()]);
        let role = match roles.get(node.kind()).filter(|_| node.is_named()).copied().unwrap_or(Role::Other) {
            Role::Comment => return self.comments.push(span),
            // An `if` node whose real text is not `if` is a loop macro that was disguised for the parser.
            Role::If if !text.starts_with("if") && !text.starts_with("elif") => Role::Loop,
            Role::Name if ["field", "attribute"].contains(&field) => Role::Member,
            Role::Text if self.language.habits.is_indented && text.len() == 3 => Role::Letter,
            _ if cursor.depth() as usize >= DEEPEST => Role::Closed,
            role => role,
        };
        let (kind, is_named, has_error) =
            (node.kind().into(), node.is_named(), node.is_error() || node.is_missing());
        self.nodes.push(Entry {
            kind,
            role,
            field: field.into(),
            span,
            parent,
            past: 0,
            is_named,
            has_error,
        });
        let is_leaf = matches!(role, Role::Closed | Role::Letter | Role::Text | Role::Type | Role::Truth);
        if !is_leaf && cursor.goto_first_child() {
            self.add(cursor, Some(id), roles);
            while cursor.goto_next_sibling() {
                self.add(cursor, Some(id), roles);
            }
            cursor.goto_parent();
        }
        self.nodes[id].past = self.nodes.len();
        let spreads =
            |child: Node<'_>| child.has_error() && !(role == Role::Block && child.is_one_simple_statement());
        self.nodes[id].has_error |= self.node(id).children().any(spreads) || is_leaf && node.has_error();
        // A comment that follows an indented block's last statement is no part of the block.
        if let Some(last) = self.nodes.last().filter(|_| self.nodes.len() > id + 1) {
            self.nodes[id].span.end = last.span.end.max(self.nodes[id].span.start);
        }
    }

    pub fn node(&self, id: usize) -> Node<'_> {
        Node { tree: self, id }
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// The smallest node that holds all of a span.
    pub fn covering(&self, span: &Range<usize>) -> Node<'_> {
        let inner = |node: &Node<'_>| self.node(node.id).children().find(|child| child.holds(span));
        std::iter::successors(Some(self.root()), inner).last().unwrap_or(self.root())
    }

    /// The number, from 1, of the line that holds a byte.
    pub fn line_of(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    /// The line that holds a byte, without its line end.
    pub fn line_around(&self, at: usize) -> Range<usize> {
        let line = self.line_of(at);
        self.line_starts[line - 1]..self.line_starts.get(line).map_or(self.text.len(), |next| next - 1)
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.nodes[self.id]
    }

    /// The grammar's own name for this kind of node.
    pub fn kind(self) -> &'a str {
        &self.entry().kind
    }

    pub fn role(self) -> Role {
        self.entry().role
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    /// The name of the field in which the parent holds this node, or an empty string.
    pub fn field_name(self) -> &'a str {
        &self.entry().field
    }

    /// False for punctuation and keywords.
    pub fn is_named(self) -> bool {
        self.entry().is_named
    }

    /// Whether it has a syntax error, other than inside one simple statement of a block.
    pub fn has_error(self) -> bool {
        self.entry().has_error
    }

    fn is_one_simple_statement(self) -> bool {
        let text = self.text();
        self.is_any(&[Role::Simple, Role::Declaration])
            && text.ends_with(';')
            && !text.contains(['{', '}', '\n'])
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn start(self) -> usize {
        self.entry().span.start
    }

    pub fn end(self) -> usize {
        self.entry().span.end
    }

    pub fn holds(self, span: &Range<usize>) -> bool {
        self.start() <= span.start && span.end <= self.end()
    }

    /// Whether this node is `other`, or one of its ancestors.
    pub fn contains(self, other: Node<'_>) -> bool {
        (self.id..self.entry().past).contains(&other.id)
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.span()]
    }

    pub fn line(self) -> usize {
        self.tree.line_of(self.start())
    }

    pub fn parent(self) -> Option<Node<'a>> {
        self.entry().parent.map(|id| self.tree.node(id))
    }

    pub fn parent_is(self, role: Role) -> bool {
        self.parent().is_some_and(|parent| parent.is(role))
    }

    /// The node's ancestors, from its parent up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The node itself, and then its ancestors.
    pub fn outwards(self) -> impl Iterator<Item = Node<'a>> {
        [self].into_iter().chain(self.ancestors())
    }

    /// The node and all its descendants, in the order of the text, without punctuation and keywords.
    pub fn walk(self) -> impl Iterator<Item = Node<'a>> {
        (self.id..self.entry().past).map(move |id| self.tree.node(id)).filter(|node| node.entry().is_named)
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let within = move |id: usize| (id < self.entry().past).then(|| self.tree.node(id));
        std::iter::successors(within(self.id + 1), move |child| within(child.entry().past))
    }

    /// Its children without punctuation and keywords.
    pub fn parts(self) -> Vec<Node<'a>> {
        self.children().filter(|child| child.entry().is_named).collect()
    }

    /// Its children that are punctuation or keywords. For an operation, these are the operators.
    pub fn tokens(self) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(|child| !child.entry().is_named)
    }

    pub fn field(self, name: &str) -> Option<Node<'a>> {
        self.children().find(|child| child.field_name() == name)
    }
}
