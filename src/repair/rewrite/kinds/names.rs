//! Proposes candidate repairs that replace one name with another: a variable, field, function or `enum` value. An
//! example is `n` written where `m` was meant. It also swaps two names throughout a statement.

use super::proposals::{ALIKE, Proposals};
use crate::repair::rewrite::edit::{Change, Kind, Splice};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::{Sort, Variable};
use indexmap::{IndexMap, IndexSet};

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let enums = enums(nodes);
    for &node in nodes {
        variant(proposals, node, &enums);
        let spelling = &node.tree.language.spelling;
        match node.role() {
            Truth if !node.ancestors().take(2).any(|it| it.is(Loop)) => {
                let other = if node.text().eq_ignore_ascii_case("true") { spelling.no } else { spelling.yes };
                proposals.replace(Kind::Number, 18, node, other);
            }
            Name | Member if node.is_callee() => call(proposals, node),
            Member if node.parent_is(Field) => member(proposals, node, nodes),
            Number if node.field_name() == "field" => {
                ["0", "1", "2"].into_iter().for_each(|other| proposals.replace(Kind::Name, 18, node, other));
            }
            Number if node.is_in_code() && !node.parent_is(Unary) => {
                // A constant that should have been a variable is most often an argument, an index or a bound.
                let is_passed = node.parent_is(Arguments)
                    || node.ancestors().take(2).any(|it| it.subscript() == Some(node));
                let is_a_bound = node.parent().is_some_and(Node::is_comparison);
                for variable in
                    proposals.variables.visible_at(node.start()).filter(|it| it.sort == Sort::Number)
                {
                    proposals.replace(
                        Kind::Name,
                        if is_passed || is_a_bound { 31 } else { 36 },
                        node,
                        variable.name.text(),
                    );
                }
            }
            Name => {
                variable(proposals, node);
                other_object(proposals, node);
            }
            // The value behind a pointer may have been taken for a copy that has changed since.
            Unary if node.operator() == "*" && node.is_read() => {
                let copies = proposals.variables.visible_at(node.start());
                for copy in copies.filter(|it| it.value.is_some_and(|value| value.text() == node.text())) {
                    proposals.replace(Kind::Name, 21, node, copy.name.text());
                }
            }
            _ => {}
        }
    }
}

/// The names in each `enum`.
fn enums<'a>(nodes: &[Node<'a>]) -> Vec<Vec<Node<'a>>> {
    let lists =
        nodes.iter().filter(|it| ["enum_variant_list", "enum_body", "enumerator_list"].contains(&it.kind()));
    lists.map(|list| list.parts().into_iter().filter_map(|it| it.field("name")).collect()).collect()
}

/// Replaces a value of an `enum` with another of the same `enum`.
fn variant<'a>(proposals: &mut Proposals<'a>, node: Node<'a>, enums: &[Vec<Node<'a>>]) {
    let name = node.text().rsplit("::").next().unwrap_or_default();
    let has_it = |names: &&Vec<Node<'a>>| !names.contains(&node) && names.iter().any(|it| it.text() == name);
    for other in enums.iter().filter(|_| node.parts().is_empty()).filter(has_it).flatten() {
        proposals.splice(Kind::Name, ALIKE - 1, node.end() - name.len()..node.end(), other.text());
    }
}

/// Swaps two names throughout a condition or a statement, in case they were mixed up, as rows and columns often are.
pub fn exchanges<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let variables = proposals.variables;
    for whole in nodes
        .iter()
        .filter_map(|&it| it.condition().or(it.is_any(&[Simple, Declaration, Return]).then_some(it)))
    {
        let names = Vec::from_iter(
            whole.walk().filter(|it| it.is(Name)).filter_map(|it| Some((it, variables.meant_by(it)?))),
        );
        let distinct = IndexMap::<_, _>::from_iter(
            names.iter().take(30).map(|&(name, variable)| (name.text(), variable)),
        );
        for (place, (&one, variable)) in distinct.iter().enumerate() {
            for (&other, other_variable) in distinct.iter().skip(place + 1) {
                let Some(cost) = distance(variable, other_variable).filter(|&cost| cost <= 25) else {
                    continue;
                };
                let exchanged = |&(name, _): &(Node<'a>, _)| {
                    let text =
                        [(one, other), (other, one)].into_iter().find(|(old, _)| *old == name.text())?.1;
                    Some(Change::Replace(Splice { span: name.span(), text: text.into() }))
                };
                proposals.add(Kind::Name, cost + 5, names.iter().filter_map(exchanged).collect());
            }
        }
    }
}

/// Replaces a pair of values, such as the old row and column, with another pair, such as the new ones.
pub fn pairs<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let variables = proposals.variables;
    let neighbours = |node: &Node<'a>| match node.role() {
        Arguments | List => node.parts().windows(2).map(|pair| [pair[0], pair[1]]).collect(),
        Index => Vec::from_iter(
            node.parts().first().and_then(|inner| Some([inner.subscript()?, node.subscript()?])),
        ),
        _ => Vec::new(),
    };
    let is_plain = |it: &Node<'a>| {
        it.is_any(&[Name, Field, Index]) && it.is_in_code() && variables.sort_of(*it).may_be_number()
    };
    let all = Vec::from_iter(nodes.iter().flat_map(neighbours).filter(|pair| pair.iter().all(is_plain)));
    for own in all.chunk_by(|one, other| one[0].function() == other[0].function()) {
        let known = IndexSet::<[&str; 2]>::from_iter(own.iter().map(|pair| pair.map(Node::text)));
        for pair in own.iter().filter(|pair| pair[0].is_read()) {
            let fits = |texts: &&[&str; 2]| {
                texts
                    .iter()
                    .zip(pair)
                    .all(|(text, old)| *text != old.text() && variables.fits(text, old.start(), None))
            };
            for texts in known.iter().filter(fits).take(8) {
                let change = |(old, text): (&Node<'a>, &&str)| {
                    Change::Replace(Splice { span: old.span(), text: (*text).into() })
                };
                proposals.add(Kind::Name, 24, pair.iter().zip(texts).map(change).collect());
            }
        }
    }
}

fn variable<'a>(proposals: &mut Proposals<'a>, name: Node<'a>) {
    let variables = proposals.variables;
    let Some(meant) = variables.meant_by(name).filter(|_| !variables.is_declaring(name)) else { return };
    for other in variables.visible_at(name.start()) {
        let is_unwritable = name.is_target() && other.is_constant();
        let is_unborn = other.value.is_some_and(|value| value.contains(name));
        if let Some(cost) = distance(meant, other).filter(|_| !is_unwritable && !is_unborn) {
            proposals.replace(Kind::Name, cost, name, other.name.text());
        }
    }
    if meant.sort == Sort::Number && !name.is_target() {
        ["0", "1"].into_iter().for_each(|number| proposals.replace(Kind::Name, 34, name, number));
    }
}

/// In a method, replaces one of the object's own fields with that of another object that the statement reads.
fn other_object<'a>(proposals: &mut Proposals<'a>, name: Node<'a>) {
    if !name.is_in_code()
        || !proposals.variables.meant_by(name).is_some_and(|it| it.is_member && !it.is_constant())
    {
        return;
    }
    let statement = name.outwards().find(|it| it.is_statement());
    let fields = statement.into_iter().flat_map(Node::walk).filter(|it| it.is(Field) && !it.is_callee());
    for object in IndexSet::<&str>::from_iter(fields.filter_map(Node::owner)) {
        proposals.replace(Kind::Name, 23, name, format!("{object}{}", name.text()));
    }
}

/// The cost of replacing one variable with the other, or `None` if their types differ.
fn distance(one: &Variable<'_>, other: &Variable<'_>) -> Option<u32> {
    let doubt = match (&one.sort, &other.sort) {
        (Sort::Unknown, Sort::Unknown) => 2,
        (Sort::Unknown, _) | (_, Sort::Unknown) => 9,
        (one, other) if one == other => 0,
        _ => return None,
    };
    let (name, other_name) = (one.name.text(), other.name.text());
    let list = |it: &Variable<'_>| {
        let is_a_parameter = it.declaration.kind().contains("parameter");
        it.declaration
            .parent()
            .filter(|parent| is_a_parameter && parent.kind().contains("parameter"))
            .unwrap_or(it.declaration)
            .id
    };
    let (shorter, longer) = (name.len().min(other_name.len()), name.len().max(other_name.len()));
    let differ_by_a_letter = strsim::levenshtein(name, other_name) == 1 && longer > 1;
    let are_alike =
        differ_by_a_letter || shorter > 2 && (name.ends_with(other_name) || other_name.ends_with(name));
    Some(if list(one) == list(other) || are_alike {
        19 + doubt / 2
    } else if one.name.line().abs_diff(other.name.line()) <= 1 {
        23 + doubt
    } else if one.is_constant() == other.is_constant() {
        28 + doubt
    } else {
        33 + doubt
    })
}

fn member<'a>(proposals: &mut Proposals<'a>, name: Node<'a>, nodes: &[Node<'a>]) {
    let variables = proposals.variables;
    let members = || variables.all.iter().filter(|it| it.is_member);
    let others: IndexSet<&str> = match members().find(|it| it.name.text() == name.text()) {
        Some(own) => members()
            .filter(|it| it.scope.end == own.scope.end && it.sort == own.sort)
            .map(|it| it.name.text())
            .collect(),
        // With no declaration to go by, any field that is read from the same object will do.
        None => {
            let object = |it: Node<'a>| Some(it.parent()?.parts().first()?.text());
            let fields =
                nodes.iter().filter(|it| it.is(Member) && !it.is_callee() && object(**it) == object(name));
            fields.map(|it| it.text()).chain(confusable(name).flatten()).collect()
        }
    };
    others.into_iter().for_each(|other| proposals.replace(Kind::Name, 19, name, other));
}

fn call<'a>(proposals: &mut Proposals<'a>, name: Node<'a>) {
    for (place, other) in confusable(name).flat_map(Iterator::enumerate) {
        proposals.replace(Kind::Name, if place == 0 { 17 } else { 18 }, name, other);
    }
    let count = |function: Node<'_>| {
        function.walk().find(|it| it.field_name() == "parameters").map(|it| it.parts().len())
    };
    let functions = &proposals.variables.functions;
    let Some(&(_, own)) = functions.iter().find(|(it, _)| it.text() == name.text()) else { return };
    for (other, _) in functions
        .iter()
        .filter(|&&(other, it)| count(it) == count(own) && !it.contains(name) && other.text() != "main")
    {
        proposals.replace(Kind::Name, 26, name, other.text());
    }
}

/// The groups of library names that this one gets confused with. The likeliest name of a group comes first.
fn confusable<'a>(name: Node<'a>) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
    let groups = name.tree.language.library.alike.iter().map(|group| group.split(' '));
    groups.filter(move |group| group.clone().any(|it| it == name.text()))
}
