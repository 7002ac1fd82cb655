//! Proposes candidate repairs to how a solver prints its answers: a wrong format or a missing line end, extra text, or
//! a huge number printed where -1 belongs. A print format is the only kind of string that is ever edited.

use super::proposals::{Proposals, Rules};
use crate::repair::rewrite::edit::Kind;
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::languages::filled;
use crate::repair::rewrite::tree::Node;
use indexmap::IndexSet;

const CONVERSIONS: [(&str, &str); 7] = [
    ("%d", "%lld"),
    ("%lld", "%d"),
    ("%ld", "%d"),
    ("%I64d", "%lld"),
    ("%u", "%d"),
    ("%c", "%d"),
    ("%llu", "%lld"),
];

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>]) {
    let (prints, variables) = (Rules::new(proposals.tree.language.library.prints), proposals.variables);
    let mut answers = Vec::new();
    for &node in nodes {
        if node.is(Return) {
            answers.extend(node.parts());
        }
        let is_whole = node.is(Simple) || node.is(Call) && !node.parent_is(Simple);
        if !is_whole || prints.apply(node.text(), "").is_empty() {
            continue;
        }
        let is_printed = |it: &Node<'a>| {
            it.is_read()
                && it
                    .ancestors()
                    .take_while(|it| *it != node.core())
                    .all(|it| it.is_any(&[Arguments, Binary]))
        };
        let numbers = Vec::from_iter(
            node.walk().filter(is_printed).filter(|&it| variables.sort_of(it).may_be_number()),
        );
        let texts = Vec::from_iter(node.walk().filter(|it| {
            it.is(Text) && it.ancestors().find(|it| it.is(Call)).is_none_or(|it| it == node.core())
        }));
        // A value may also be named inside a format, between braces.
        let named = texts
            .iter()
            .flat_map(|text| text.text().split('{').skip(1))
            .filter_map(|it| it.split(['}', ':']).next());
        for value in numbers.iter().map(|it| it.text()).chain(named.filter(|it| !it.is_empty())) {
            for code in prints.apply(node.text(), value) {
                let code = if node.text().ends_with(';') { &code } else { code.trim_end_matches(';') };
                proposals.replace(Kind::Output, 27, node, code);
            }
        }
        texts.into_iter().for_each(|text| format(proposals, text));
        answers.extend(numbers);
    }
    sentinels(proposals, nodes, &answers);
}

fn format<'a>(proposals: &mut Proposals<'a>, text: Node<'a>) {
    let opened = text.text().split_once(['"', '\'']).map(|(_, rest)| rest);
    let Some(inside) =
        opened.and_then(|rest| rest.strip_suffix(['"', '\''])).filter(|it| !it.starts_with(['"', '\'']))
    else {
        return;
    };
    let no_way = if inside.ends_with("\\n") { "-1\\n" } else { "-1" };
    let formats = [(32, format!("{}\\n", inside.trim_end())), (24, no_way.into())];
    for (cost, format) in
        formats.into_iter().chain(CONVERSIONS.map(|(old, new)| (22, inside.replace(old, new))))
    {
        proposals.splice(Kind::Output, cost, text.end() - 1 - inside.len()..text.end() - 1, format);
    }
}

/// Makes a value that stands for "no solution", such as `INF`, come out as -1.
fn sentinels<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>], answers: &[Node<'a>]) {
    let (variables, language) = (proposals.variables, proposals.tree.language);
    let is_huge = |it: Node<'_>| {
        let is_long = it.text().len() >= 3 && it.text().starts_with(|it: char| it.is_ascii_digit());
        it.text().len() < 30 && (is_long || ["inf", "INF", "MAX"].iter().any(|word| it.text().contains(word)))
    };
    let named = variables
        .all
        .iter()
        .filter(|it| it.value.is_some_and(is_huge) && (it.is_constant() || it.is_static()));
    let is_stored = |it: &&Node<'a>| {
        ["right", "value"].contains(&it.field_name()) && !it.parent_is(Binary) && it.is_in_code()
    };
    let stored = nodes.iter().filter(is_stored).filter(|it| is_huge(**it)).map(|it| it.text());
    let mut sentinels = IndexSet::<&str>::from_iter(named.map(|it| it.name.text()).chain(stored).take(8));
    sentinels.extend(language.habits.is_indented.then_some("None"));
    for &answer in answers
        .iter()
        .filter(|it| it.is_any(&[Name, Index, Field, Call]) && variables.sort_of(**it).may_be_number())
    {
        for value in sentinels.iter().filter(|value| variables.fits(value, answer.start(), None)) {
            let test = format!(
                "{}{}{value}",
                answer.text(),
                proposals.spaced(if *value == "None" { "is" } else { "==" })
            );
            let choice = filled(language.spelling.choice, &[&test, "-1", answer.text()]);
            proposals.replace(
                Kind::Output,
                if answer.is(Call) { 36 } else { 24 },
                answer,
                answer.fitted(choice, 1),
            );
        }
    }
}
