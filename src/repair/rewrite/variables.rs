//! Finds the variables of a source file, with the scope and the rough type (the *sort*) of each. Candidate repairs use
//! this to mention only variables that are in scope and of a suitable type.
//!
//! This is no type checker. It only has to keep most senseless edits from being tried, and the compiler rejects the
//! rest.

use super::languages::Role::*;
use super::tree::{Node, Tree};
use std::collections::HashMap;
use std::ops::Range;

/// The type of a list, a set or a map in a language that does not spell types out.
const COLLECTION: &str = "collection";
const NUMBERS: &str = "int long short unsigned signed byte size_t ll LL ull ULL Integer Long double \
    usize isize i8 i16 i32 i64 u16 u32 u64 u128 int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sort {
    Number,
    Letter,
    Truth,
    /// Any other type, as it is written, with `[]` for each dimension of an array.
    Other(String),
    Unknown,
}

impl Sort {
    fn of_type(written: &str) -> Sort {
        let written =
            written.trim_start_matches(['&', ' ']).trim_start_matches("mut ").trim_start_matches("struct ");
        match written {
            "" | "auto" | "var" => Sort::Unknown,
            "char" | "u8" | "Character" => Sort::Letter,
            "bool" | "boolean" => Sort::Truth,
            _ if written.split(' ').all(|word| word == "char" || NUMBERS.split(' ').any(|it| it == word)) => {
                Sort::Number
            }
            _ => Sort::Other(written.into()),
        }
    }

    pub fn of_entries(&self) -> Sort {
        let Sort::Other(written) = self else { return Sort::Unknown };
        let inside = |open: &str, close: char| {
            written.trim_start_matches("std::").strip_prefix(open)?.strip_suffix(close)
        };
        let entry = written.strip_suffix("[]").or(inside("vector<", '>')).or(inside("Vec<", '>'));
        let entry = entry.or(inside("[", ']').map(|it| it.rsplit_once(';').map_or(it, |(entry, _)| entry)));
        if written.ends_with("string") {
            Sort::Letter
        } else {
            Sort::of_type(entry.unwrap_or_default().trim())
        }
    }

    pub fn may_be_number(&self) -> bool {
        matches!(self, Sort::Number | Sort::Unknown)
    }
}

pub struct Variable<'a> {
    /// Its name where it is declared.
    pub name: Node<'a>,
    /// The node that declares it, perhaps with others.
    pub declaration: Node<'a>,
    pub value: Option<Node<'a>>,
    pub sort: Sort,
    pub scope: Range<usize>,
    pub is_member: bool,
    pub uses: Vec<Node<'a>>,
}

impl Variable<'_> {
    /// Whether the variable is initialised before the program runs, or only once.
    pub fn is_static(&self) -> bool {
        !self.declaration.is_in_code()
            || self.is_declared(&["static", "constexpr"])
            || self.declaration.kind() == "const_item"
    }

    pub fn is_constant(&self) -> bool {
        let name = self.name.text();
        let is_shouted = self.name.tree.language.habits.is_indented && name == name.to_uppercase();
        self.is_declared(&["const", "constexpr", "final"])
            || self.declaration.is(Define)
            || self.declaration.kind() == "enumerator"
            || is_shouted
    }

    fn is_declared(&self, words: &[&str]) -> bool {
        let first = self.declaration.field("declarator").unwrap_or(self.name);
        let before =
            &self.name.tree.text[self.declaration.start()..first.start().max(self.declaration.start())];
        before.split_whitespace().any(|word| words.contains(&word))
    }
}

pub struct Variables<'a> {
    pub all: Vec<Variable<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    /// Maps the id of a name's node to the index of its variable.
    meant: HashMap<usize, usize>,
    pub functions: Vec<(Node<'a>, Node<'a>)>,
}

impl<'a> Variables<'a> {
    pub fn of(tree: &'a Tree) -> Self {
        let functions = tree.root().walk().filter(|it| it.is(Function));
        let name = |function: Node<'a>| {
            let head = function.field("name").or(function.field("declarator"))?;
            Some((head.walk().find(|it| it.is_any(&[Name, Member]))?, function))
        };
        let (all, by_name, meant) = Default::default();
        let mut variables =
            Variables { all, by_name, meant, functions: functions.filter_map(name).collect() };
        for node in tree.root().walk() {
            for (_, field) in tree.language.binders.iter().filter(|(kind, _)| *kind == node.kind()) {
                for pattern in
                    node.parts().into_iter().filter(|it| field.is_empty() || it.field_name() == *field)
                {
                    bound_names(pattern).into_iter().for_each(|name| variables.declare(name, pattern, node));
                }
            }
            if let Some(&counter) = node.macro_arguments().first().filter(|it| it.is(Name)) {
                variables.declare(counter, counter, node);
            }
        }
        for name in tree.root().walk().filter(|it| it.is(Name) && it.field_name() != "name") {
            if let Some(index) =
                variables.index_at(name.text(), name.start()).filter(|_| !variables.is_declaring(name))
            {
                variables.meant.insert(name.id, index);
                variables.all[index].uses.push(name);
            }
        }
        for index in 0..variables.all.len() {
            if variables.all[index].sort == Sort::Unknown {
                variables.all[index].sort = variables.inferred(&variables.all[index]);
            }
        }
        variables
    }

    fn declare(&mut self, name: Node<'a>, pattern: Node<'a>, declaration: Node<'a>) {
        let habits = name.tree.language.habits;
        let limits: &[_] = if habits.is_indented {
            &[Function, Lambda]
        } else {
            &[Function, Lambda, Block, Loop, If, Arm, Record]
        };
        let home = declaration.outwards().find(|it| it.is_any(limits)).unwrap_or(name.tree.root());
        let is_prototype = declaration.kind().contains("parameter") && !home.is_any(&[Function, Lambda]);
        let is_shared = |it: Node<'_>| {
            ["global_statement", "nonlocal_statement"].contains(&it.kind())
                && it.text().split([' ', ',']).any(|word| word == name.text())
        };
        let known = self.by_name.get(name.text()).into_iter().flatten().map(|&index| &self.all[index]);
        let is_again = habits.is_indented
            && (known.clone().any(|it| {
                it.scope.end == home.end() && home.contains(it.name) && it.name.function() == name.function()
            }) || home.is(Function) && home.walk().any(is_shared));
        if is_again || is_prototype && declaration.kind() != "formal_parameter" || name.text() == "_" {
            return;
        }
        let is_global = home.id == 0 && (habits.is_indented || habits.blocks_have_values);
        let start = match home.role() {
            Record if habits.blocks_have_values => home.end(),
            Record | Lambda => home.start(),
            _ if is_global => 0,
            _ if declaration.kind().starts_with("let_") => declaration.end(),
            _ => name.end(),
        };
        let value = ["value", "right"].iter().find_map(|it| pattern.field(it).or(declaration.field(it)));
        let is_whole = pattern == name
            || pattern.field_name() == "declarator"
                && !pattern.walk().any(|it| it.kind().contains("binding"));
        let dimensions = name
            .ancestors()
            .take_while(|it| *it != declaration)
            .filter(|it| ["array_declarator", "pointer_declarator"].contains(&it.kind()));
        let dimensions =
            dimensions.count() + pattern.field("dimensions").map_or(0, |it| it.text().matches('[').count());
        let sort = match declaration.field("type").filter(|_| is_whole && !habits.is_indented) {
            Some(written) => Sort::of_type(&(written.text().to_owned() + &"[]".repeat(dimensions))),
            None if declaration.is_macro_loop() || declaration.kind() == "enumerator" => Sort::Number,
            None => Sort::Unknown,
        };
        self.meant.insert(name.id, self.all.len());
        self.by_name.entry(name.text()).or_default().push(self.all.len());
        self.all.push(Variable {
            name,
            declaration,
            value: value
                .filter(|_| is_whole && !declaration.is(Loop) && declaration.kind() != "for_in_clause"),
            sort,
            scope: start..home.end(),
            is_member: home.is(Record) || is_prototype,
            uses: Vec::new(),
        });
    }

    /// The sort of a variable with no written type, from its initial value or else from how it is used.
    fn inferred(&self, variable: &Variable<'a>) -> Sort {
        let source = ["right", "value"].iter().find_map(|it| variable.declaration.field(it));
        if source.is_some_and(|it| it.is(Range) || it.text().starts_with("range(")) {
            return Sort::Number;
        }
        let from_use = |name: &Node<'a>| {
            let parent = name.parent()?;
            let other = parent.parts().into_iter().find(|it| it != name).map(|it| self.sort_of(it));
            match (parent.role(), parent.operator()) {
                (Index, _) if parent.start() == name.start() => Some(Sort::Other(COLLECTION.into())),
                (Binary, "in" | "not in") if parent.end() == name.end() => {
                    Some(Sort::Other(COLLECTION.into()))
                }
                (Field, _) if parent.is_callee() => Some(Sort::Other(COLLECTION.into())),
                (Binary, "<" | "<=" | ">" | ">=" | "%" | "/" | "//") => Some(Sort::Number),
                (Binary | Assignment, _) => {
                    other.filter(|it| matches!(it, Sort::Number | Sort::Letter | Sort::Truth))
                }
                _ => None,
            }
        };
        let first = variable.value.map(|value| self.sort_of(value)).filter(|sort| *sort != Sort::Unknown);
        first.or_else(|| variable.uses.iter().find_map(from_use)).unwrap_or(Sort::Unknown)
    }

    fn index_at(&self, name: &str, at: usize) -> Option<usize> {
        let visible = self.by_name.get(name)?.iter().copied().filter(|&index| {
            let scope = &self.all[index].scope;
            scope.start <= at && at <= scope.end
        });
        visible.max_by_key(|&index| self.all[index].scope.start)
    }

    /// The variable that a name stands for, where it is used or declared.
    pub fn meant_by(&self, name: Node<'_>) -> Option<&Variable<'a>> {
        self.meant.get(&name.id).map(|&index| &self.all[index])
    }

    pub fn named_at(&self, name: &str, at: usize) -> Option<&Variable<'a>> {
        self.index_at(name, at).map(|index| &self.all[index])
    }

    pub fn is_declaring(&self, name: Node<'_>) -> bool {
        self.meant_by(name).is_some_and(|variable| variable.name == name)
    }

    pub fn visible_at(&self, at: usize) -> impl Iterator<Item = &Variable<'a>> {
        let visible = self
            .all
            .iter()
            .enumerate()
            .filter(move |(index, it)| self.index_at(it.name.text(), at) == Some(*index));
        visible.map(|(_, variable)| variable)
    }

    /// Whether the source has a variable or a function of its own by this name.
    pub fn has(&self, name: &str) -> bool {
        let is_variable = |&index: &usize| {
            self.all[index].name.parent().is_none_or(|it| it.kind() != "function_declarator")
        };
        self.by_name.get(name).is_some_and(|it| it.iter().any(is_variable))
            || self.functions.iter().any(|(it, _)| it.text() == name)
    }

    /// Whether every variable that `code` mentions is in scope at the offset `at`. If the code was copied from
    /// `origin`, the variables declared inside that node count too.
    pub fn fits(&self, code: &str, at: usize, origin: Option<Node<'_>>) -> bool {
        words(code).all(|word| {
            let mut named = self.by_name.get(word).into_iter().flatten().map(|&index| &self.all[index]);
            named.clone().all(|it| it.is_member)
                || self.index_at(word, at).is_some()
                || named.any(|it| origin.is_some_and(|origin| origin.contains(it.name)))
        })
    }

    pub fn sort_of(&self, node: Node<'a>) -> Sort {
        let (node, collection) = (node.bare(), || Sort::Other(COLLECTION.into()));
        let parts = node.parts();
        match node.role() {
            Number | Update => Sort::Number,
            Letter => Sort::Letter,
            Truth => Sort::Truth,
            Text => Sort::Other("text".into()),
            List => collection(),
            Name => self.meant_by(node).map_or(Sort::Unknown, |it| it.sort.clone()),
            Index => parts.first().map_or(Sort::Unknown, |&base| self.sort_of(base).of_entries()),
            Field => {
                let named = parts.last().and_then(|name| self.by_name.get(name.text())).into_iter().flatten();
                named
                    .map(|&index| &self.all[index])
                    .find(|it| it.is_member)
                    .map_or(Sort::Unknown, |it| it.sort.clone())
            }
            Cast => Sort::of_type(node.field("type").map_or("", Node::text)),
            Binary | Unary if node.is_logical() || node.is_comparison() || node.is_negation() => Sort::Truth,
            Binary | Unary => {
                let sorts = Vec::from_iter(parts.iter().map(|&part| self.sort_of(part)));
                let other = sorts.iter().find(|it| matches!(it, Sort::Other(_))).cloned();
                other.unwrap_or(if sorts.contains(&Sort::Number) { Sort::Number } else { Sort::Unknown })
            }
            Call => match node.callee().map_or("", Node::text) {
                "len" | "size" | "length" | "int" | "abs" | "strlen" | "index" | "indexOf" => Sort::Number,
                "charAt" => Sort::Letter,
                "set" | "dict" | "list" | "deque" | "frozenset" | "tuple" | "sorted" | "defaultdict" => {
                    collection()
                }
                called => {
                    let function = self.functions.iter().find(|(name, _)| name.text() == called);
                    Sort::of_type(function.and_then(|(_, it)| it.result_type()).unwrap_or_default())
                }
            },
            Lambda if node.kind().ends_with("comprehension") => collection(),
            _ if node.text().starts_with("vec!") => collection(),
            _ if node.kind() == "preproc_arg" && node.text().starts_with(|it: char| it.is_ascii_digit()) => {
                Sort::Number
            }
            _ => Sort::Unknown,
        }
    }
}

/// The names that a pattern or a declarator declares, and not those in its sizes, types and values.
fn bound_names(pattern: Node<'_>) -> Vec<Node<'_>> {
    let is_variant = pattern.field_name().is_empty()
        && pattern.tree.language.habits.blocks_have_values
        && pattern.text() == "None";
    match pattern.role() {
        Name | Member if !is_variant => vec![pattern],
        Index | Field => Vec::new(),
        _ => {
            let others = ["value", "size", "type", "parameters", "dimensions", "condition", "default_value"];
            let parts = pattern.parts().into_iter().filter(|it| !others.contains(&it.field_name()));
            parts.flat_map(bound_names).collect()
        }
    }
}

/// The words of some code that may be variables: not those after a dot or a quotation mark.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_inside = |letter: char| letter.is_alphanumeric() || "_.'\"".contains(letter);
    code.split(move |letter| !is_inside(letter))
        .filter_map(|piece| piece.split('.').next())
        .filter(|word| !word.is_empty())
}
