//! Finds the *slots* of a source file: the statements, conditions, values and gaps between statements that can be
//! replaced at run time. It then expresses each candidate repair as new versions of some slots, so that many edits can
//! share one build (a *schema*). An edit that fits no slot, such as a new array size, needs a build of its own.

use super::edit::{Change, Edit, Gap, Kind, Splice, spliced};
use super::languages::Role::*;
use super::languages::filled;
use super::tree::{Node, Tree};
use super::variables::{Sort, Variable, Variables, words};
use indexmap::{IndexMap, IndexSet};
use std::collections::HashSet;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A statement, or the body of a function.
    Statement(usize),
    Condition(usize),
    /// An expression outside any statement that could be replaced whole, such as a variable's initial value.
    Value(usize),
    Gap(Gap),
}

impl Slot {
    fn node(self, tree: &Tree) -> Node<'_> {
        match self {
            Slot::Statement(id)
            | Slot::Condition(id)
            | Slot::Value(id)
            | Slot::Gap(Gap { statement: id, .. }) => tree.node(id),
        }
    }
}

/// An edit in the form that a schema holds.
pub struct Switched {
    /// The slots by number, each with its new code.
    pub versions: Vec<(usize, String)>,
    /// For an edit of a constant or a table: the id of its declaration, and an edited copy under a new name (its
    /// *twin*) to put after that. The versions then read the twin.
    pub twin: Option<(usize, String)>,
}

pub struct Slots<'a> {
    pub tree: &'a Tree,
    /// The first line of each declaration.
    declarations: HashSet<&'a str>,
    variables: &'a Variables<'a>,
    /// The variables whose initial values have to be known before the program runs.
    fixed: Vec<&'a Variable<'a>>,
    pub all: IndexSet<Slot>,
}

impl<'a> Slots<'a> {
    pub fn of(tree: &'a Tree, variables: &'a Variables<'a>) -> Self {
        let is_known = |value: Node<'_>| {
            value.walk().all(|it| {
                !it.is_any(&[Call, Lambda]) && variables.meant_by(it).is_none_or(|it| it.is_constant())
            })
        };
        let is_fixed = |it: &&Variable<'_>| {
            it.value.is_some_and(|value| it.is_static() || it.is_constant() && is_known(value))
        };
        let declared = variables.all.iter().map(|it| it.declaration).filter(|it| it.is(Declaration));
        let declarations = declared.filter_map(|it| it.text().lines().next()).collect();
        let mut slots = Slots {
            tree,
            declarations,
            variables,
            fixed: variables.all.iter().filter(is_fixed).collect(),
            all: IndexSet::new(),
        };
        let runs_at_build = |node: Node<'_>| {
            let function = node.function();
            let head = &tree.text[function.start()..function.body().map_or(function.start(), Node::start)];
            head.contains("constexpr ")
                || head.contains("const fn ")
                || slots.fixed_around(&node.span()).is_some()
        };
        let mut all = IndexSet::new();
        for node in tree.sound_nodes().filter(|&node| !runs_at_build(node)) {
            let starts_with_a_call = || node.parts().first().is_some_and(|it| it.is(Closed));
            if node.is_statement() {
                all.insert(Slot::Gap(Gap::before(node)));
                all.extend(
                    (!node.is(Declaration) && !declares_labels(node)).then_some(Slot::Statement(node.id)),
                );
                all.extend(Gap::after(node).map(Slot::Gap));
            } else if node.is(Block)
                && node.parent_is(Function)
                && !starts_with_a_call()
                && !declares_labels(node)
            {
                all.insert(Slot::Statement(node.id));
            }
            if node.is_any(&[If, Loop, Arm]) {
                all.extend(node.condition().map(|it| Slot::Condition(it.id)));
            }
            all.extend(
                values_in(node).into_iter().filter(|&it| !runs_at_build(it)).map(|it| Slot::Value(it.id)),
            );
        }
        slots.all = all;
        slots
    }

    /// The variable whose initial value contains a span, if that value has to be known before the program runs.
    fn fixed_around(&self, span: &Range<usize>) -> Option<&'a Variable<'a>> {
        self.fixed.iter().copied().find(|it| it.value.is_some_and(|value| value.holds(span)))
    }

    /// Whether an edit can be in one schema with others.
    pub fn can_share(&self, edit: &Edit) -> bool {
        // The versions of a value have to be of one type.
        let changes_a_type = matches!(edit.kind, Kind::Type | Kind::Size);
        let has_a_home = |change| {
            self.home(change).is_some_and(|home| !(changes_a_type && matches!(home, Slot::Value(_))))
        };
        match self.fixed_around(&edit.changes[0].span(self.tree)) {
            _ if self.tree.language.switch.is_none() => true,
            Some(_) => self.switched(edit, 0).is_some(),
            None => edit.changes.iter().all(has_a_home),
        }
    }

    /// Expresses an edit as versions of slots, or returns `None` if it needs a build of its own. `number` gives its
    /// twin a unique name.
    pub fn switched(&self, edit: &Edit, number: usize) -> Option<Switched> {
        let Some(fixed) = self.fixed_around(&edit.changes[0].span(self.tree)) else {
            return Some(Switched { versions: self.versions(&edit.changes)?, twin: None });
        };
        let (declaration, value) = (fixed.declaration, fixed.value?);
        let name = format!("{}_gj{number}", fixed.name.text());
        let in_a_macro = |it: Node<'_>| {
            (it.is(Closed) || it.is_macro() && !it.is(Define) || it.kind() == "preproc_arg")
                && words(it.text()).any(|word| word == fixed.name.text())
        };
        let is_plain = declaration.is_any(&[Declaration, Define])
            && (!fixed.is_member || declaration.text().contains("static"));
        let is_costly =
            edit.kind == Kind::Size || value.walk().any(|it| it.is(Call) || it.kind().contains("creation"));
        let is_named_otherwise =
            |it: Node<'_>| in_a_macro(it) || it.is(Member) && it.text() == fixed.name.text();
        let splices = edit.splices(self.tree);
        if !is_plain
            || is_costly
            || !splices.iter().all(|it| value.holds(&it.span))
            || self.tree.root().walk().any(is_named_otherwise)
        {
            return None;
        }
        let renamed = |node: Node<'_>| Splice { span: node.span(), text: name.clone() };
        let own = fixed
            .name
            .outwards()
            .find(|it| it.parent() == Some(declaration) && it.field_name() == "declarator");
        let splices = [vec![renamed(fixed.name)], splices].concat();
        let twin = match own.zip(declaration.field("declarator")) {
            Some((own, first)) => format!(
                "{}{};",
                &self.tree.text[declaration.start()..first.start()],
                spliced(&self.tree.text, own.span(), &splices)
            ),
            None => spliced(&self.tree.text, declaration.span(), &splices),
        };
        let uses = Vec::from_iter(fixed.uses.iter().map(|&it| Change::Replace(renamed(it))));
        Some(Switched {
            versions: self.versions(&uses).filter(|it| !it.is_empty())?,
            twin: Some((declaration.id, twin)),
        })
    }

    /// Whether a run of the unedited source that reached these slots came to the code that an edit changes. For a
    /// language with no slots, `reached` is indexed by source line.
    pub fn reaches(&self, reached: &[bool], edit: &Edit) -> bool {
        let (tree, has) = (self.tree, |index: usize| reached.get(index) == Some(&true));
        edit.changes.iter().any(|change| {
            if tree.language.switch.is_some() {
                let home = self.home(change).filter(|_| self.fixed_around(&change.span(tree)).is_none());
                // An expression counts no step unless it has versions, so the gap before its statement is checked
                // instead.
                let slot = home.and_then(|home| match home {
                    Slot::Gap(_) => Some(home),
                    _ => home
                        .node(tree)
                        .outwards()
                        .find(|it| it.is_statement())
                        .map(|it| Slot::Gap(Gap::before(it))),
                });
                return slot.and_then(|slot| self.all.get_index_of(&slot)).is_none_or(has);
            }
            let node = match change {
                Change::Insert(gap, _) => tree.node(gap.statement),
                _ => tree.covering(&change.span(tree)),
            };
            let statement = node.outwards().find(|it| it.is_statement() || it.is(Function));
            statement.is_none_or(|it| (it.line()..=tree.line_of(it.end())).any(has))
        })
    }

    /// Whether a run that reached these slots has run a statement.
    pub fn has_run(&self, reached: &[bool], statement: usize) -> bool {
        let index = match self.tree.language.switch {
            Some(_) => self.all.get_index_of(&Slot::Gap(Gap::before(self.tree.node(statement)))),
            None => Some(self.tree.node(statement).line()),
        };
        index.is_none_or(|index| reached.get(index) == Some(&true))
    }

    fn versions(&self, changes: &[Change]) -> Option<Vec<(usize, String)>> {
        let homes = changes.iter().map(|change| self.home(change)).collect::<Option<Vec<_>>>()?;
        let mut grouped = IndexMap::<Slot, Vec<&Change>>::new();
        for (change, &home) in changes.iter().zip(&homes) {
            // The code inside a slot's new version has no slots, so a change there has to be part of that version.
            let (node, is_gap) = (home.node(self.tree), matches!(home, Slot::Gap(_)));
            let is_around = |it: &&Slot| {
                !matches!(it, Slot::Gap(_))
                    && it.node(self.tree).contains(node)
                    && !(is_gap && it.node(self.tree) == node)
            };
            let outermost = homes.iter().filter(is_around).min_by_key(|it| it.node(self.tree).id);
            grouped.entry(outermost.copied().unwrap_or(home)).or_default().push(change);
        }
        grouped
            .into_iter()
            .map(|(slot, changes)| Some((self.all.get_index_of(&slot)?, self.version(slot, &changes))))
            .collect()
    }

    /// The smallest slot that contains a change.
    fn home(&self, change: &Change) -> Option<Slot> {
        let tree = self.tree;
        if let Change::Replace(splice) = change
            && tree.text[tree.line_around(splice.span.start)].starts_with("#define")
        {
            return None;
        }
        let (node, is_inside) = match change {
            // A declaration has to stay in the block of its uses.
            Change::Insert(gap, code) if self.declares(code) => (tree.node(gap.statement).parent()?, true),
            Change::Insert(gap, _) => return Some(Slot::Gap(*gap)).filter(|slot| self.all.contains(slot)),
            Change::Remove(statement) => (tree.node(*statement), true),
            Change::Replace(splice) => (
                tree.covering(&splice.span),
                self.fixed_around(&splice.span).is_none_or(|it| it.declaration.is_in_code()),
            ),
        };
        let slots = node
            .outwards()
            .flat_map(|it| [Slot::Condition(it.id), Slot::Value(it.id), Slot::Statement(it.id)]);
        slots.into_iter().find(|slot| is_inside && self.all.contains(slot))
    }

    fn declares(&self, code: &str) -> bool {
        code.lines().any(|line| self.declarations.contains(line))
    }

    fn version(&self, slot: Slot, changes: &[&Change]) -> String {
        let (tree, node) = (self.tree, slot.node(self.tree));
        match (slot, changes) {
            (Slot::Gap(_), [Change::Insert(_, code)]) => return code.clone(),
            (_, [Change::Remove(statement)]) if *statement == node.id => return String::new(),
            _ => {}
        }
        let mut splices = Vec::from_iter(changes.iter().map(|change| change.splice(tree)));
        // A loop in the new version has to count its steps too.
        let step =
            tree.language.switch.as_ref().map(|switch| filled(switch.step, &[&self.all.len().to_string()]));
        let bodies = node
            .walk()
            .filter(|it| it.is(Loop))
            .filter_map(Node::body)
            .filter(|it| it.is(Block))
            .map(|it| it.start() + 1);
        let free = Vec::from_iter(
            bodies.filter(|at| splices.iter().all(|it| !(it.span.start..=it.span.end).contains(at))),
        );
        splices.extend(free.into_iter().filter_map(|at| Some(Splice { span: at..at, text: step.clone()? })));
        splices.sort_by_key(|splice| (splice.span.start, splice.span.end));
        spliced(&tree.text, node.span(), &splices)
    }

    /// The declared type of the variable that `value` initialises, if that is a simple type such as a number.
    pub fn type_of(&self, value: Node<'_>) -> Option<&'a str> {
        let variable = self.variables.all.iter().find(|it| {
            it.value == Some(value)
                && it.name.parent().is_none_or(|it| it.kind() != "reference_declarator")
                && !matches!(it.sort, Sort::Other(_) | Sort::Unknown)
        })?;
        variable.declaration.field("type").map(Node::text).filter(|it| !["auto", "var"].contains(it))
    }
}

/// Whether the node has a `goto` label. It cannot be a slot then, since two versions would define the label twice.
fn declares_labels(node: Node<'_>) -> bool {
    node.walk().any(|it| it.kind() == "labeled_statement" && !it.tree.language.habits.checks_assignment)
}

/// The expressions directly in a declaration, or in the head of a loop or a switch.
fn values_in(node: Node<'_>) -> Vec<Node<'_>> {
    let is_in_a_declaration = node.is_in_code()
        && (node.is(Declaration) || node.parent_is(Declaration))
        && node.kind() != "const_item";
    let value = match node.role() {
        Loop if node.is_macro_loop() => {
            return node.macro_arguments().into_iter().skip(1).filter(|it| !it.is(Name)).collect();
        }
        Loop => node.field("value").filter(|it| it.is(Range)),
        _ if is_in_a_declaration && node.field_name() != "value" => node.field("value"),
        _ => None,
    };
    value.map_or(Vec::new(), leaves)
}

/// The parts of a value that can be slots. A braced list, a range or a constructor's arguments cannot be replaced
/// whole, so their elements are used.
fn leaves(value: Node<'_>) -> Vec<Node<'_>> {
    let is_in_braces = value.is(List) && value.text().starts_with('{');
    match value.role() {
        Arguments | Range => value.parts().into_iter().flat_map(leaves).collect(),
        _ if is_in_braces => value.parts().into_iter().flat_map(leaves).collect(),
        // Two closures never have the same type.
        Lambda | Text => Vec::new(),
        _ if value.kind() == "initializer_pair" => Vec::new(),
        _ => vec![value],
    }
}
