//! Writes a *schema*: one program that holds many candidate edits of a solver, any one of which can be switched on at
//! run time. One build then serves for hundreds of edits.
//!
//! Each piece of code that can be replaced is a numbered *slot*, and each edit adds a *version* to a slot. For example,
//! if the condition `x < n` is slot 7 and has two edits, it becomes roughly
//! `!gj_at(7) ? x < n : gj_now == 1 ? x <= n : x < m`. The harness that runs the schema provides `gj_at`, which returns
//! the version to run and also leaves it in `gj_now`.
//!
//! Every slot counts a step when it is reached, so that a run which would never end is stopped without a clock. Every
//! version has lines of its own, so that the line of a compiler's error shows which edits to drop.

use super::edit::{Edit, Gap};
use super::languages::{Fork, Role, Switch, filled};
use super::slots::{Slot, Slots};
use super::tree::{Node, Tree};
use super::variables::Variables;
use indexmap::IndexMap;
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

/// Pairs of a slot and the version of it to run. With no pairs, the program behaves like the unedited source.
pub type Choices = Vec<(usize, usize)>;

#[derive(Default)]
pub struct Schema {
    pub text: String,
    /// The choices that switch on each edit, keyed by the edit's number.
    pub choices: IndexMap<usize, Choices>,
    /// Ranges of lines in `text`, in order, each with the edits that those lines belong to.
    owners: Vec<(Range<usize>, Vec<usize>)>,
}

impl Schema {
    /// Writes the schema for these numbered edits. Edits that need a build of their own are left out.
    pub fn new<'e>(slots: &Slots<'_>, edits: impl IntoIterator<Item = (usize, &'e Edit)>) -> Schema {
        let (tree, edits) = (slots.tree, edits.into_iter());
        let Some(switch) = &tree.language.switch else { return Schema::of_splices(tree, edits) };
        let (versions, twins) = Default::default();
        let mut writer = Writer { tree, slots, switch, versions, twins, schema: Schema::default(), line: 1 };
        for (number, edit) in edits {
            let Some(switched) = slots.switched(edit, number) else { continue };
            let choose = |(slot, code)| {
                let entry = writer.versions.entry(slot).or_default().entry(code);
                let version = entry.index() + 1;
                entry.or_default().push(number);
                (slot, version)
            };
            writer.schema.choices.insert(number, switched.versions.into_iter().map(choose).collect());
            if let Some((declaration, code)) = switched.twin {
                writer.twins.entry(declaration).or_default().push((code, number));
            }
        }
        writer.put(switch.prologue);
        writer.copy(0..tree.root().start());
        writer.node(tree.root());
        writer.copy(tree.root().end()..tree.text.len());
        writer.put(switch.epilogue);
        writer.schema
    }

    /// A schema of the source with one edit applied permanently, for an edit that cannot be switched at run time.
    pub fn of_one(tree: &Tree, number: usize, edit: &Edit) -> Schema {
        let edited = Tree::parse(tree.language, &edit.applied(tree));
        let schema = Schema::new(&Slots::of(&edited, &Variables::of(&edited)), []);
        Schema { choices: [(number, Choices::new())].into(), ..schema }
    }

    /// The schema for a harness that patches the text itself, as Python's does. It has the source's length, the source,
    /// and a line for each edit. That line has the start, the end and the new text in hexadecimal of each splice.
    fn of_splices<'e>(tree: &Tree, edits: impl Iterator<Item = (usize, &'e Edit)>) -> Schema {
        let mut schema = Schema { text: format!("{}\n{}", tree.text.len(), tree.text), ..Schema::default() };
        for (number, edit) in edits {
            for splice in edit.splices(tree) {
                let new = String::from_iter(splice.text.bytes().map(|byte| format!("{byte:02x}")));
                let _ = write!(schema.text, "{},{},{new} ", splice.span.start, splice.span.end);
            }
            schema.text.push('\n');
            schema.choices.insert(number, vec![(0, schema.choices.len() + 1)]);
        }
        schema
    }

    /// The edits that a line of the schema belongs to.
    pub fn owners_of(&self, line: usize) -> &[usize] {
        let owner = self.owners.get(self.owners.partition_point(|(lines, _)| lines.end <= line));
        owner.filter(|(lines, _)| lines.contains(&line)).map_or(&[], |(_, edits)| edits)
    }
}

struct Writer<'a> {
    tree: &'a Tree,
    slots: &'a Slots<'a>,
    switch: &'static Switch,
    /// For each slot, its versions with the edits that use them.
    versions: HashMap<usize, IndexMap<String, Vec<usize>>>,
    twins: HashMap<usize, Vec<(String, usize)>>,
    schema: Schema,
    /// The line that is being written.
    line: usize,
}

impl Writer<'_> {
    fn put(&mut self, code: &str) {
        let replaced = |code: String, (old, new): &(&str, &str)| code.replace(old, new);
        self.line += code.matches('\n').count();
        self.schema.text += &self.switch.replaced.iter().fold(code.to_owned(), replaced);
    }

    fn copy(&mut self, span: Range<usize>) {
        let tree = self.tree;
        self.put(&tree.text[span.start.min(span.end)..span.end]);
    }

    /// Writes code on lines of its own, and records that they belong to these edits.
    fn put_for(&mut self, code: &str, edits: Vec<usize>) {
        self.put("\n");
        let start = self.line;
        self.put(code);
        self.put("\n");
        self.schema.owners.push((start..self.line, edits));
    }

    fn number(&self, slot: Slot) -> Option<usize> {
        self.slots.all.get_index_of(&slot)
    }

    fn node(&mut self, node: Node<'_>) {
        let switch = self.switch;
        let is_statement = self.number(Slot::Statement(node.id)).is_some();
        let needs_braces = node.is_braceless() || is_statement && node.parent_is(Role::Function);
        self.put(if needs_braces { "{" } else { "" });
        self.gap(Gap::before(node));
        if let Some(slot) = self.number(Slot::Statement(node.id)) {
            if !self.versions.contains_key(&slot) {
                self.put(&filled(switch.step, &[&slot.to_string()]));
            }
            self.fork(slot, &switch.statement, "$1", Some(node));
        } else if let Some(slot) = self.number(Slot::Condition(node.id)) {
            self.fork(slot, &switch.value, switch.truth, Some(node));
        } else if let Some(slot) = self.number(Slot::Value(node.id)) {
            let cast = self.slots.type_of(node).map(|written| filled(switch.cast, &[written, "$1"]));
            self.fork(slot, &switch.value, cast.as_deref().unwrap_or("$1"), Some(node));
        } else {
            self.inside(node);
        }
        self.gap(Gap { statement: node.id, is_after: true });
        self.put(if needs_braces { "}" } else { "" });
        for (code, edit) in self.twins.remove(&node.id).unwrap_or_default() {
            self.put_for(&code, vec![edit]);
        }
    }

    fn inside(&mut self, node: Node<'_>) {
        // Code that `replaced` has to match is copied in one piece, so that no slot splits it.
        if self
            .switch
            .replaced
            .iter()
            .any(|(old, _)| node.is_any(&[Role::Call, Role::Closed]) && node.text().starts_with(old))
        {
            return self.copy(node.span());
        }
        let mut done = node.start();
        for child in node.children() {
            self.copy(done..child.start());
            self.node(child);
            done = done.max(child.end());
        }
        self.copy(done..node.end());
    }

    fn gap(&mut self, gap: Gap) {
        let Some(slot) = self.number(Slot::Gap(gap)) else { return };
        if self.versions.contains_key(&slot) {
            self.fork(slot, &self.switch.statement, "$1", None);
        } else {
            self.put(&filled(self.switch.step, &[&slot.to_string()]));
        }
    }

    /// Writes a slot's own code and its versions, each wrapped in a template.
    fn fork(&mut self, slot: usize, fork: &Fork, wrapper: &str, own: Option<Node<'_>>) {
        let versions = self.versions.remove(&slot).unwrap_or_default();
        if versions.is_empty() {
            return own.into_iter().for_each(|own| self.inside(own));
        }
        let (before, after) = wrapper.split_once("$1").unwrap_or_default();
        // An error at the fork's opening is blamed on all of its versions.
        self.put_for(
            &filled(fork.open, &[&slot.to_string()]),
            versions.values().flatten().copied().collect(),
        );
        self.put(before);
        own.into_iter().for_each(|own| self.inside(own));
        self.put(after);
        let (count, value) = (versions.len(), own.filter(|it| self.number(Slot::Value(it.id)) == Some(slot)));
        for (version, (code, edits)) in (1..).zip(versions) {
            let opening =
                filled(if version == count { fork.last } else { fork.next }, &[&version.to_string()]);
            let code = match value.filter(|_| before.is_empty()) {
                Some(value) => filled(self.switch.type_check, &[value.text(), &code]),
                None => code,
            };
            self.put_for(&format!("{opening}{before}{code}{after}"), edits);
        }
        self.put(fork.close);
    }
}
