//! Proposes candidate repairs that change a number or a numeric type: a constant that is off by one, a wrong entry in a
//! table, an array that is too small, or an integer type that is too narrow.

use super::proposals::Proposals;
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::Variables;
use indexmap::IndexSet;
use std::ops::Range;

/// A size of at least this is not the side of a board, but the author's guess at how much has to be stored.
const LARGE: i64 = 200;
/// A number in this range may stand for one of the four directions.
const HEADINGS: Range<i64> = 0..4;

/// A number as it is written.
struct Literal<'a> {
    value: i64,
    /// The suffix that gives the number its type, such as `L`.
    suffix: &'a str,
    is_hexadecimal: bool,
    span: Range<usize>,
}

impl<'a> Literal<'a> {
    fn read(text: &'a str, start: usize) -> Option<Self> {
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"));
        let rest = digits.unwrap_or(text);
        let (number, suffix) = rest.split_at(rest.find(['u', 'U', 'l', 'L', 'i', 'j']).unwrap_or(rest.len()));
        let number = number.replace(['_', '\''], "");
        let value = match digits {
            Some(_) => i64::from_str_radix(&number, 16).ok().filter(|it| (0..1 << 60).contains(it))?,
            None => number.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e15)? as i64,
        };
        Some(Literal { value, suffix, is_hexadecimal: digits.is_some(), span: start..start + text.len() })
    }

    /// The number at a node, with the minus sign before it.
    fn at(node: Node<'a>) -> Option<Self> {
        let is_signed =
            |it: Node<'_>| it.is(Unary) && it.operator() == "-" && it.parts().iter().all(|it| it.is(Number));
        let is_plain =
            node.is(Number) && node.field_name() != "field" && !node.parent().is_some_and(is_signed);
        (is_plain || is_signed(node)).then(|| Literal::read(node.text(), node.start()))?
    }

    /// The numbers in a macro's value, which the grammar leaves as plain text.
    fn in_macro(value: Node<'a>) -> Vec<Self> {
        let (code, mut start) = (value.text().split("//").next().unwrap_or_default(), value.start());
        let read = |piece: &'a str| {
            start += piece.len();
            let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
            Literal::read(word, start - piece.len())
                .filter(|_| word.starts_with(|it: char| it.is_ascii_digit()))
        };
        code.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_').filter_map(read).collect()
    }

    fn written(&self, value: i64) -> String {
        if self.is_hexadecimal && value > 0 {
            format!("{value:#x}{}", self.suffix)
        } else {
            format!("{value}{}", self.suffix)
        }
    }
}

/// The value of the number at a node, however it is written.
pub fn value_of(node: Node<'_>) -> Option<i64> {
    Some(Literal::at(node)?.value)
}

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let values = nodes.iter().copied().filter_map(value_of);
    let in_use = IndexSet::from_iter(values.filter(|value| (2..LARGE).contains(value)));
    for &node in nodes {
        let is_a_macro = node.parent_is(Define) && node.field_name() == "value";
        for number in if is_a_macro { Literal::in_macro(node) } else { Vec::from_iter(Literal::at(node)) } {
            constant(proposals, node, &number, &in_use);
        }
        if node.is(Type) {
            widen(proposals, node);
        } else if node.is_any(&[Name, Binary]) && is_a_dimension(node) {
            for (cost, operator, by) in [(34, "*", 4), (35, "+", 1)] {
                let size = node.operand(node.tree.binding_of(operator));
                let larger = format!("{size}{}{by}", proposals.spaced(operator));
                proposals.replace(
                    Kind::Size,
                    cost,
                    node,
                    node.fitted(larger, node.tree.binding_of(operator)),
                );
            }
        }
    }
}

fn constant<'a>(proposals: &mut Proposals<'a>, node: Node<'a>, number: &Literal<'_>, in_use: &IndexSet<i64>) {
    let (value, hints, tree) = (number.value, proposals.hints, proposals.tree);
    let before = tree.text[..number.span.start].trim_end();
    let base = [("<<", 2i64, 8), ("2**", 2, 8), ("2 **", 2, 8), ("10**", 10, 3), ("10 **", 10, 3)];
    let base =
        base.into_iter().find(|&(power, _, least)| before.ends_with(power) && value >= least).map(|it| it.1);
    // Of numbers in hexadecimal, only a mask of the lowest bits can stand for a size.
    let may_be_a_size = !number.is_hexadecimal || value > 0xfff && (value + 1).count_ones() == 1;
    let is_size = may_be_a_size && is_a_size(node, proposals.variables, 0);
    let larger = if is_size { Kind::Size } else { Kind::Bound };
    let mut offers = Vec::new();
    if let Some(base) = base {
        let enough = i64::from((hints.largest_search as i64).max(1).ilog(base)).max(value) + 1;
        offers.extend([(larger, 28, enough), (larger, 30, enough + 2)]);
    }
    if value >= LARGE && may_be_a_size {
        let sizes = larger_sizes(value, hints.largest_search as i64, is_size);
        offers.extend(sizes.into_iter().zip((26..).step_by(2)).map(|(size, cost)| (larger, cost, size)));
    }
    if is_size && (value >= LARGE || base.is_some()) {
        // A large size is only ever made much larger. Any other change would only move the failure.
    } else if is_a_dimension(node) {
        offers.extend(
            [(28, value + 1), (30, value + 5), (32, value * 2), (34, value * 10)]
                .map(|(cost, size)| (larger, cost, size)),
        );
    } else {
        offers.extend(slips(node, number, in_use).into_iter().map(|(cost, new)| (Kind::Number, cost, new)));
        if is_a_base(node) && value > 1 {
            let power = (value as u64 + 1).next_power_of_two() as i64;
            offers.extend([(larger, 20, power), (larger, 21, 2 * power)]);
        }
        let most_moves = hints.most_moves.map(|most| most as i64).filter(|&most| (10..most).contains(&value));
        offers.extend(most_moves.into_iter().flat_map(|most| [(larger, 26, most), (larger, 27, most + 1)]));
        offers.extend(
            [(larger, 36, value.saturating_mul(10)), (larger, 38, value.saturating_mul(1000))]
                .into_iter()
                .filter(|_| value > 8),
        );
    }
    let is_near_the_limit = hints.limit.is_some_and(|limit| value.abs_diff(limit as i64) <= 2 + limit / 100);
    for (kind, cost, new) in offers {
        let text = if new < 0 && before.ends_with('-') {
            format!("({})", number.written(new))
        } else {
            number.written(new)
        };
        proposals.splice(
            kind,
            cost - if is_near_the_limit && new > value { 8 } else { 0 },
            number.span.clone(),
            text,
        );
    }
    let long = tree.language.spelling.long;
    if tree.text[number.span.end..].trim_start().starts_with("<<") && !long.is_empty() {
        proposals.splice(Kind::Number, 12, number.span.clone(), format!("{value}{long}"));
    }
}

/// The numbers that may have been meant, each with its cost.
fn slips(node: Node<'_>, number: &Literal<'_>, in_use: &IndexSet<i64>) -> Vec<(u32, i64)> {
    let value = number.value;
    let table = node.ancestors().take_while(|it| it.is(List) || it.kind() == "pair").last();
    let entries = table.into_iter().flat_map(Node::walk).filter_map(Literal::at).map(|it| it.value);
    let mut slips =
        vec![(13, value + 1), (13, value - 1), (22, 0), (22, -1), (24, 1), (26, value + 2), (26, value - 2)];
    slips.extend(IndexSet::<i64>::from_iter(entries).into_iter().take(8).map(|entry| (16, entry)));
    slips.push((if node.parent_is(List) { 19 } else { 24 }, -value));
    if HEADINGS.contains(&value) {
        slips.extend(HEADINGS.map(|heading| (23, heading)));
    }
    if value > 1 {
        slips.extend([(29, value * 2), (30, value / 2)]);
    }
    slips.extend(in_use.iter().take(12).map(|&other| (if value > 1 { 28 } else { 40 }, other)));
    let masks_low_bits =
        node.parent().is_some_and(|it| it.operator() == "&") && (value + 1).count_ones() == 1;
    if number.is_hexadecimal || masks_low_bits {
        // A bit mask may be too short, so it is also tried with more bits.
        let shifts = [(24, 1), (25, 4), (26, 8), (27, 16)]
            .into_iter()
            .filter(|&(_, shift)| value.leading_zeros() > shift);
        slips.extend(shifts.map(|(cost, shift)| (cost, value << shift | value)));
        slips.extend(even_masks(value).map(|mask| (19, mask)));
    }
    slips
}

/// Masks that repeat one byte of `value`. A mask of a board's column does so, and may have a byte wrong or missing.
fn even_masks(value: i64) -> impl Iterator<Item = i64> {
    let length = value.to_le_bytes().iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let bytes =
        IndexSet::<u8>::from_iter(value.to_le_bytes().into_iter().filter(|&byte| byte != 0 && length > 2));
    let repeated = |byte: u8, count: usize| (0..count).fold(0, |mask, _| mask << 8 | i64::from(byte));
    bytes.into_iter().flat_map(move |byte| (length..=7).map(move |count| repeated(byte, count)))
}

/// Round numbers in the style of `value`, one of which is enough for the largest search that is known.
fn larger_sizes(value: i64, largest_search: i64, is_size: bool) -> Vec<i64> {
    let needed = largest_search.max(value + 1);
    if value.count_ones() == 1 || (value + 1).count_ones() == 1 {
        let (less, enough) = (value % 2, (needed as u64 + 1).next_power_of_two() as i64);
        return vec![enough - less, 4 * enough - less];
    }
    // In a size such as 10005, the 5 is a safety margin, and the larger size keeps it.
    let (margin, unit) = (if value % 100 <= 10 { value % 100 } else { 0 }, 10i64.pow(needed.ilog10()));
    let enough = ((needed - margin) / unit + 1) * unit;
    let mut sizes = vec![enough, 5 * enough];
    if !is_size {
        // A bound costs no memory, so it may as well be generous.
        sizes.insert(0, (100 * (value - margin)).max(enough).min(1_000_000_000));
    } else if value < 1000 {
        sizes.push(10 * (value - margin));
    }
    sizes.into_iter().map(|size| size + margin).filter(|&size| size > value).collect()
}

/// Whether the node is the whole expression for an array's length.
fn is_a_dimension(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    let repeats_a_list = parent.operator() == "*"
        && parent.parts().first().is_some_and(|it| it.kind() == "list" && *it != node);
    ["size", "length"].contains(&node.field_name()) || parent.kind() == "dimensions_expr" || repeats_a_list
}

/// Whether a value goes into the length of an array or into a large modulus, perhaps by way of named constants.
fn is_a_size(node: Node<'_>, variables: &Variables<'_>, depth: usize) -> bool {
    let is_arithmetic =
        |it: &Node<'_>| it.is_any(&[Binary, Parens, Cast]) && !it.is_comparison() && !it.is_logical();
    let is_large = depth > 0 || Literal::at(node).is_some_and(|it| it.value >= LARGE);
    let is_modulus = |it: Node<'_>| {
        it.field_name() == "right" && it.parent().is_some_and(|it| ["%", "%=", "&"].contains(&it.operator()))
    };
    let within = Vec::from_iter([node].into_iter().chain(node.ancestors().take_while(is_arithmetic)));
    let named = variables.all.iter().filter(|it| it.value.is_some_and(|value| within.contains(&value)));
    let mut uses =
        named.filter(|it| depth < 3 && (it.is_constant() || it.is_static())).flat_map(|it| &it.uses);
    within.iter().any(|&it| is_a_dimension(it) || is_large && is_modulus(it))
        || uses.any(|&name| is_a_size(name, variables, depth + 1))
}

fn widen<'a>(proposals: &mut Proposals<'a>, node: Node<'a>) {
    let (variables, wider) = (proposals.variables, node.tree.language.library.wider);
    let Some((_, wider)) = wider.iter().find(|(narrow, _)| *narrow == node.text()) else { return };
    let is_of_main =
        variables.functions.iter().any(|(name, it)| Some(*it) == node.parent() && name.text() == "main");
    let declared =
        variables.all.iter().filter(|it| it.declaration.contains(node) && !it.declaration.is(Loop));
    let uses = Vec::from_iter(declared.flat_map(|it| &it.uses).copied());
    let holds_letters = uses.iter().any(|&name| is_used_as_a_letter(name));
    let is_a_counter = node.parent().is_some_and(|it| it.parent_is(Loop));
    let cost = match node.text() {
        _ if is_of_main || holds_letters || is_a_counter && node.text() == "int" => return,
        "bool" => 42,
        _ if uses.iter().any(|&name| is_packed_into(name)) => 18,
        _ if wider.contains("long") || wider.contains("64") => 38,
        _ => 28,
    };
    proposals.replace(Kind::Type, cost, node, *wider);
}

fn is_used_as_a_letter(name: Node<'_>) -> bool {
    let whole = name.outwards().take_while(|it| *it == name || it.is(Index)).last().unwrap_or(name);
    whole.parent().is_some_and(|parent| parent.parts().iter().any(|it| it.is(Letter)))
}

/// Whether a number is the base in which values are packed into one, as 64 is in `key = key * 64 + cell`. With a
/// modulus it is the multiplier of a hash, for which no value is large enough.
fn is_a_base(number: Node<'_>) -> bool {
    let assignment = number.ancestors().take(3).find(|it| it.is(Assignment) && !it.text().contains('%'));
    number.parent().is_some_and(|it| ["*", "*="].contains(&it.operator()))
        && assignment.and_then(|it| it.field("left")).is_some_and(is_packed_into)
}

/// Whether a variable is being filled with many small numbers, as in `key = key * 64 + cell`.
fn is_packed_into(name: Node<'_>) -> bool {
    let Some(assignment) = name.parent().filter(|_| name.is_target()) else { return false };
    let grows = |it: Node<'_>| {
        ["*", "<<"].contains(&it.operator()) && it.parts().iter().any(|it| it.text() == name.text())
    };
    ["*=", "<<=", "|="].contains(&assignment.operator()) || assignment.walk().any(grows)
}
