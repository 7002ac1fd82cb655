//! Proposes candidate repairs that restructure an expression. They drop or add an operand, swap arguments, add missing
//! parentheses, copy a list that is shared by mistake, or use another expression from the same function.

use super::proposals::{Proposals, Rules};
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::languages::filled;
use crate::repair::rewrite::shapes::{AND, PRODUCT, SUM, TIGHTEST};
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::Sort;
use indexmap::IndexMap;

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let idioms = Rules::new(proposals.tree.language.library.idioms);
    let is_inferred =
        |node: &Node<'a>| node.tree.language.library.inferred.iter().any(|call| node.text().contains(call));
    let nodes = &Vec::from_iter(nodes.iter().copied().filter(|node| !is_inferred(node)));
    for &node in nodes {
        drop_a_part(proposals, node);
        reorder(proposals, node);
        add_up(proposals, node);
        if node.is_in_code() && node.is_read() {
            add_an_operand(proposals, node);
            adjust(proposals, node);
            copy(proposals, node);
        }
        if node.is_any(&[Call, Binary, Unary, Index, Assignment, Simple, Declaration]) {
            for idiom in idioms.apply(node.text(), "") {
                proposals.replace(Kind::Expression, 19, node, idiom);
            }
        }
        extend_a_tuple(proposals, node);
        extend_a_list(proposals, node);
    }
    borrow(proposals, nodes);
}

fn drop_a_part<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let parts = node.parts();
    let mut keep = |cost, part: Node<'a>| proposals.rewrite(cost, node, part.text().into(), part.binding());
    match (node.role(), &parts[..]) {
        (Binary, &[left, right]) if node.is_logical() => {
            [left, right].into_iter().for_each(|part| keep(17, part))
        }
        (Binary, &[left, right]) if !node.is_comparison() && !node.is_streaming() => {
            // Without its offset, a turn such as `(heading + 2) % 4` merely does nothing.
            let is_a_turn = node.outer().is_some_and(|it| it.operator() == "%");
            keep(if right.is(Number) && !is_a_turn { 12 } else { 21 }, left);
            keep(23, right);
        }
        (Binary, &[first, middle, last]) => {
            for span in [first.start()..middle.start(), middle.end()..last.end()] {
                proposals.splice(Kind::Expression, 20, span, "");
            }
        }
        (Unary | Cast, _) => {
            parts.iter().filter(|it| it.field_name() != "type").for_each(|&part| keep(22, part))
        }
        (Choice, _) => {
            parts.iter().filter(|&&it| Some(it) != node.condition()).for_each(|&part| keep(21, part))
        }
        (Index, &[whole, part]) if part.kind() == "slice" => keep(22, whole),
        (Call, [.., arguments]) if !node.parent_is(Simple) => {
            let field = node.callee().and_then(Node::parent).filter(|it| it.is(Field));
            let object = node.field("object").or(field.and_then(|it| it.parts().first().copied()));
            let few = Some(arguments.parts()).filter(|it| arguments.is(Arguments) && it.len() <= 2);
            // In a tuple that serves as a position's key, a call such as `len(mice)` loses information.
            let cost = if node.parent_is(List) { 23 } else { 30 };
            few.into_iter().flatten().chain(object).for_each(|part| keep(cost, part));
        }
        // In a statically typed language, only a list that a loop iterates over can lose an entry and still compile.
        (List | Arguments, [first, second, ..])
            if node.tree.language.habits.is_indented || node.parent_is(Loop) =>
        {
            let later = parts.windows(2).map(|pair| pair[0].end()..pair[1].end());
            for span in later.chain(std::iter::once(first.start()..second.start())) {
                proposals.splice(Kind::Expression, if node.parent_is(Loop) { 16 } else { 28 }, span, "");
            }
        }
        _ => {}
    }
}

fn reorder<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (parts, variables) = (node.parts(), proposals.variables);
    match (node.role(), &parts[..]) {
        (Arguments | List, _) if parts.len() <= 8 => {
            for (index, &one) in parts.iter().enumerate() {
                for (&other, further) in parts[index + 1..].iter().zip(0..) {
                    let sorts = [one, other].map(|it| variables.sort_of(it));
                    if sorts[0] == sorts[1] || sorts.contains(&Sort::Unknown) {
                        // Whole rows of a table are seldom in the wrong order. More often other code misreads them.
                        let cost = if one.is(List) { 25 } else { 21 };
                        proposals.swap(cost + further.min(3), one.span(), other.span());
                    }
                }
            }
        }
        (Index, [inner, ..]) => {
            if let Some((one, other)) = inner.subscript().zip(node.subscript()) {
                proposals.swap(21, one.span(), other.span());
            }
        }
        (Choice, _) => {
            if let [one, other] = Vec::from_iter(parts.iter().filter(|&&it| Some(it) != node.condition()))[..]
            {
                proposals.swap(22, one.span(), other.span());
            }
        }
        (Binary, &[left, right]) if node.is_streaming() => {
            left.parts()
                .last()
                .filter(|_| left.is(Binary))
                .into_iter()
                .for_each(|earlier| proposals.swap(20, earlier.span(), right.span()));
        }
        (Binary, &[left, right]) => {
            if ["-", "/", "//", "%", "<<"].contains(&node.operator()) || node.is_logical() {
                let between = &node.tree.text[left.end()..right.start()];
                proposals.replace(
                    Kind::Expression,
                    26,
                    node,
                    [right, left].map(|it| it.operand(node.binding())).join(between),
                );
            }
            regroup(proposals, node, left, right);
        }
        (Update, &[target]) if !node.parent_is(Simple) && !node.parent_is(Loop) => {
            let (operator, name) = (node.operator(), target.text());
            let pieces = if node.start() == target.start() { [operator, name] } else { [name, operator] };
            proposals.replace(Kind::Operator, 18, node, pieces.concat());
        }
        _ => {}
    }
}

/// Adds two distances together where the source takes the larger or tests each alone. That mistake makes a diagonal
/// cell count as a neighbour.
fn add_up<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let plus = proposals.spaced("+");
    let sum =
        |one: Node<'_>, other: Node<'_>| format!("{}{plus}{}", one.operand(SUM), other.operand(PRODUCT));
    let arguments = node.parts().pop().filter(|_| node.callee().is_some_and(|name| name.text() == "max"));
    if let Some(&[one, other]) = arguments.map(Node::parts).as_deref() {
        proposals.rewrite(24, node, sum(one, other), SUM);
    }
    let tests = Vec::from_iter(
        node.parts().into_iter().filter(|it| node.is_logical() && it.is_comparison()).map(Node::parts),
    );
    if let [first, second] = &tests[..]
        && let (&[one, bound], &[other, same]) = (&first[..], &second[..])
        && bound.is(Number)
        && bound.text() == same.text()
    {
        let operator = proposals.spaced(if node.binding() == AND { "==" } else { "!=" });
        proposals.rewrite(27, node, format!("{}{operator}1", sum(one, other)), node.tree.binding_of("=="));
    }
}

/// Adds the parentheses that were forgotten, as in `a + b % 4` or `a & b == c`.
fn regroup<'a>(proposals: &mut Proposals<'a>, node: Node<'a>, left: Node<'a>, right: Node<'a>) {
    let is_tighter = |it: Node<'_>| {
        it.is(Binary)
            && it.binding() > node.binding()
            && it.is_logical() == node.is_logical()
            && !node.is_comparison()
    };
    let spans = [
        left.parts().last().filter(|_| is_tighter(left)).map(|inner| inner.start()..right.end()),
        right.parts().first().filter(|_| is_tighter(right)).map(|inner| left.start()..inner.end()),
    ];
    for span in spans.into_iter().flatten() {
        proposals.splice(Kind::Expression, 21, span.clone(), format!("({})", &node.tree.text[span]));
    }
}

fn append<'a>(proposals: &mut Proposals<'a>, cost: u32, node: Node<'a>, operator: &str, operand: &str) {
    let binding = node.tree.binding_of(operator);
    proposals.rewrite(
        cost,
        node,
        format!("{}{}{operand}", node.operand(binding), proposals.spaced(operator)),
        binding,
    );
}

/// Adds an operand, for a set or a mask that was left out of a union, or a term that was left out of a sum.
fn add_an_operand<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (variables, outer) = (proposals.variables, node.parent().map_or("", Node::operator));
    let (cost, operator) = match node.operator() {
        "|" | "^" if node.is(Binary) && outer != node.operator() => (24, node.operator()),
        "+" if node.is(Binary) && outer != "+" => (35, "+"),
        _ if outer == "&" && !node.is_any(&[Binary, Number]) => (24, "|"),
        _ if may_be_a_lone_set(node) => (if node.parent_is(Arguments) { 40 } else { 32 }, "|"),
        _ => return,
    };
    let sort = variables.sort_of(node);
    let suits = |other: &Sort| *other == sort || *other == Sort::Unknown || sort == Sort::Unknown;
    let named = variables.visible_at(node.start()).filter(|it| suits(&it.sort)).map(|it| it.name.text());
    let fields =
        node.function().walk().filter(|it| it.is(Field) && !it.is_callee() && suits(&variables.sort_of(*it)));
    // A field is likelier if the expression already reads others of the same object.
    let is_foreign = |field: &str| {
        field.split_once('.').is_some_and(|(object, _)| !node.text().contains(&format!("{object}.")))
    };
    let fields = fields.map(Node::text).filter(|it| variables.fits(it, node.start(), None));
    let mut operands = IndexMap::<String, u32>::from_iter(
        named.chain(fields).map(|it| (it.into(), u32::from(is_foreign(it)))),
    );
    if let Some(&last) = node.parts().last().filter(|it| node.is(Binary) && !it.is(Name)) {
        operands.extend(
            proposals
                .twists(last)
                .into_iter()
                .map(|(code, cost)| (code, cost / 6))
                .filter(|(code, _)| !is_foreign(code)),
        );
    }
    if node.tree.language.habits.is_indented && operator == "|" {
        operands.extend(variables.visible_at(node.start()).map(|it| (format!("{{{}}}", it.name.text()), 3)));
    }
    operands.iter().for_each(|(operand, further)| append(proposals, cost + further, node, operator, operand));
}

/// Whether a variable is stored, passed on or searched whole, in a function that works with unions of sets or masks.
fn may_be_a_lone_set(node: Node<'_>) -> bool {
    let is_searched = node.parent().is_some_and(|it| it.is_membership() && it.end() == node.end());
    let is_whole = is_searched || !node.parent_is(Binary) && !node.parent_is(Index);
    node.is_any(&[Name, Field, Index])
        && is_whole
        && node.function().walk().any(|it| ["|", "|="].contains(&it.operator()))
}

/// Adds arithmetic to a numeric expression, such as `+ 1`, `% 4` or `abs`.
fn adjust<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (variables, spelling) = (proposals.variables, &node.tree.language.spelling);
    let (sort, outer) = (variables.sort_of(node), node.parent().filter(|it| it.is(Binary)));
    if !sort.may_be_number()
        || node.is(Number)
        || node.bare().operator() != "-" && outer.is_some_and(|it| it.binding() == SUM || it.is_logical())
    {
        return;
    }
    let doubt = if sort == Sort::Unknown { 4 } else { 0 };
    let cost = doubt + if outer.is_some_and(|it| !it.is_comparison()) { 29 } else { 23 };
    append(proposals, cost, node, "+", "1");
    append(proposals, cost + 1, node, "-", "1");
    if node.binding() == SUM {
        let may_be_a_turn = node.parts().last().is_some_and(|it| ["2", "3"].contains(&it.text()));
        append(proposals, if may_be_a_turn { 20 } else { 28 }, node, "%", "4");
    }
    if node.bare().operator() == "-" && node.bare().is(Binary) {
        proposals.rewrite(25, node, filled(spelling.distance, &[node.bare().text()]), TIGHTEST);
    }
    if outer.is_some_and(Node::is_comparison) || node.parent_is(Arguments) {
        append(proposals, 36 + doubt, node, "*", "4");
    }
    if let ("%", &[turned, size]) = (node.operator(), &node.parts()[..]) {
        // The remainder of a negative number is negative in most languages.
        let sum = format!("({}{}{})", turned.bare().operand(SUM), proposals.spaced("+"), size.text());
        proposals.replace(Kind::Expression, 19, turned, sum);
    }
    let is_negated =
        |it: Node<'_>| it.is(Unary) && it.operator() == "-" && !it.parts().iter().all(|it| it.is(Number));
    // A minus sign is likely to be missing only where the function has such signs.
    if node.is_any(&[Name, Field, Index]) && outer.is_none() && node.function().walk().any(is_negated) {
        proposals.replace(Kind::Expression, 21, node, format!("-{}", node.text()));
    }
}

/// Copies a list or an object that is stored or passed on, in case it is shared by mistake.
fn copy<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let is_stored = ["right", "value"].contains(&node.field_name()) && !node.parent_is(Binary);
    let may_be_shared = matches!(proposals.variables.sort_of(node), Sort::Other(_) | Sort::Unknown);
    if node.is_any(&[Name, Field, Index]) && may_be_shared && (is_stored || node.parent_is(Arguments)) {
        for template in node.tree.language.library.copies {
            proposals.replace(
                Kind::Expression,
                if is_stored { 22 } else { 34 },
                node,
                filled(template, &[node.text()]),
            );
        }
    }
}

/// Adds a value to a tuple or a set, such as the heading that a position's key leaves out.
fn extend_a_tuple<'a>(proposals: &mut Proposals<'a>, tuple: Node<'a>) {
    let Some(last) = tuple.parts().pop().filter(|_| ["tuple", "set"].contains(&tuple.kind())) else { return };
    let is_a_union = tuple.parts().iter().any(|it| it.kind() == "list_splat");
    for variable in proposals.variables.visible_at(tuple.start()).filter(|it| !it.is_constant()) {
        let (end, name) = (last.end()..last.end(), variable.name.text());
        proposals.splice(
            Kind::Expression,
            if is_a_union { 24 } else { 32 },
            end.clone(),
            format!(", {name}"),
        );
        if is_a_union {
            proposals.splice(Kind::Expression, 24, end, format!(", *{name}"));
        }
    }
}

/// Adds an entry like the last to a list, such as the left turn to a list of moves that has only the right turn.
fn extend_a_list<'a>(proposals: &mut Proposals<'a>, list: Node<'a>) {
    let is_gone_through =
        list.parent_is(Loop) || list.kind() == "list" || list.parts().iter().all(|it| it.is(List));
    let entries = if list.is(List) && is_gone_through && list.is_in_code() { list.parts() } else { return };
    let Some(last) = entries.last().filter(|_| entries.len() <= 4) else { return };
    for (code, cost) in entries.iter().flat_map(|&entry| proposals.twists(entry)).collect::<Vec<_>>() {
        proposals.splice(Kind::Expression, cost.max(20) + 3, last.end()..last.end(), format!(", {code}"));
    }
}

/// Replaces an expression with another one from the same function.
fn borrow<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let variables = proposals.variables;
    let is_short =
        |it: &Node<'a>| it.text().len() <= 40 && !it.is(Number) && !it.is_comparison() && !it.is_logical();
    let values =
        Vec::from_iter(nodes.iter().copied().filter(|it| it.is_in_code() && it.is_read()).filter(is_short));
    for values in values.chunk_by(|one, other| one.function() == other.function()) {
        let donors =
            IndexMap::<_, _>::from_iter(values.iter().map(|&it| (it.text(), (it, variables.sort_of(it)))));
        for &node in values {
            let sort = variables.sort_of(node);
            let others =
                donors.values().filter(|(donor, other)| *other == sort && !(donor.is(Name) && node.is(Name)));
            for &(donor, _) in
                others.filter(|(donor, _)| variables.fits(donor.text(), node.start(), None)).take(40)
            {
                let is_field_of =
                    |field: Node<'_>, name: Node<'_>| field.is(Field) && field.text().ends_with(name.text());
                let cost = match strsim::normalized_levenshtein(node.text(), donor.text()) {
                    _ if is_field_of(donor, node) || is_field_of(node, donor) => 22,
                    0.5.. => 31,
                    _ => 43,
                };
                proposals.rewrite(cost, node, donor.text().into(), donor.binding());
            }
        }
    }
}
