//! Proposes candidate repairs that add a forgotten statement: resetting a variable, calling a function, a `break` or
//! `return`, marking a position as visited, or a new `if`. It also finds the gaps into which `copies` puts its code.

use super::conditions::Tests;
use super::copies;
use super::flags::flags_beside;
use super::proposals::{ALIKE, Proposals, Rules};
use super::statements::{can_end_with_a_jump, jumps_at};
use crate::repair::rewrite::edit::{Gap, Kind};
use crate::repair::rewrite::languages::Role::*;
use crate::repair::rewrite::languages::filled;
use crate::repair::rewrite::tree::Node;
use crate::repair::rewrite::variables::{Sort, Variable, Variables, words};
use indexmap::IndexSet;
use std::collections::{HashMap, HashSet};

pub fn propose<'a>(proposals: &mut Proposals<'a>, nodes: &[Node<'a>], tests: &Tests) {
    let is_open = |it: &Node<'a>| {
        it.is_statement() && !it.function().is_constructor() && !(it.is(If) && it.is_braceless())
    };
    let statements = Vec::from_iter(nodes.iter().copied().filter(is_open));
    let gaps = Vec::from_iter(IndexSet::<Gap>::from_iter(statements.iter().flat_map(|&it| Gap::around(it))));
    let library = &proposals.tree.language.library;
    let [resets, marks, preludes] = [library.resets, library.marks, library.preludes].map(Rules::new);
    let touches = touches(proposals.variables, nodes);
    let beside_resets = gaps_beside_resets(&statements);
    let new_if = proposals.tree.language.spelling.guard.replace('\t', proposals.indent_step());
    for &gap in &gaps {
        reset(proposals, gap, &resets, &touches, beside_resets.contains(&gap));
        jump(proposals, gap);
        call(proposals, gap);
    }
    nodes.iter().for_each(|&node| mark(proposals, node, &marks, &gaps));
    for &statement in &statements {
        prepare(proposals, statement, &preludes);
        copies::propose(proposals, statement, &gaps);
    }
    statements.iter().for_each(|&statement| sister_rule(proposals, statement, &new_if));
    gaps.iter().for_each(|&gap| guard(proposals, gap, tests, &new_if));
}

/// For each variable, by the id of its name: the places where it is used, and the calls of other functions that use it.
type Touches<'a> = HashMap<usize, Vec<Node<'a>>>;

fn touches<'a>(variables: &Variables<'a>, nodes: &[Node<'a>]) -> Touches<'a> {
    let callees = Vec::from_iter(nodes.iter().filter_map(|it| it.callee()));
    let of_one = |variable: &Variable<'a>| {
        let uses_it = |function: Node<'a>| {
            !function.contains(variable.name) && variable.uses.iter().any(|&name| function.contains(name))
        };
        let users =
            Vec::from_iter(variables.functions.iter().filter(|it| uses_it(it.1)).map(|it| it.0.text()));
        let calls = callees.iter().filter(|callee| users.contains(&callee.text()));
        (variable.name.id, variable.uses.iter().chain(calls).copied().collect())
    };
    variables.all.iter().map(of_one).collect()
}

/// Inserts a statement that resets a variable or sets a flag. `joins_the_others` says that the gap follows a reset.
fn reset<'a>(
    proposals: &mut Proposals<'a>,
    gap: Gap,
    rules: &Rules,
    touches: &Touches<'a>,
    joins_the_others: bool,
) {
    let (tree, variables) = (proposals.tree, proposals.variables);
    let (beside, at) = (tree.node(gap.statement), gap.at(tree));
    let Some(block) = beside.parent() else { return };
    let is_in_a_branch =
        block.outwards().take(if block.is(Block) { 2 } else { 1 }).any(|it| it.is_any(&[If, Else, Arm]));
    let siblings = block.statements();
    for variable in
        variables.visible_at(at).filter(|it| !it.declaration.is_any(&[Loop, Define]) && !it.uses.is_empty())
    {
        let first_use =
            siblings.iter().find(|it| touches[&variable.name.id].iter().any(|name| it.contains(*name)));
        let is_tested = |name: &Node<'a>| {
            name.ancestors()
                .take(3)
                .any(|it| it.condition().is_some_and(|it| it.text().trim_start_matches('!') == name.text()))
        };
        let is_a_flag = variable.sort == Sort::Truth || variable.uses.iter().any(is_tested);
        let is_fresh = block.contains(variable.declaration) && variable.value.is_some();
        let (kind, cost) = match gap.is_after {
            _ if is_in_a_branch => (Kind::Statement, if is_a_flag { 25 } else { 40 }),
            _ if is_fresh => (Kind::Statement, 46),
            false if joins_the_others && first_use.is_some_and(|it| it.start() >= at) => (Kind::Reset, 20),
            false if first_use == Some(&beside) => (Kind::Reset, 21),
            false if siblings.first() == Some(&beside) => {
                (Kind::Reset, if first_use.is_some() { 24 } else { 28 })
            }
            _ => (Kind::Reset, if first_use.is_some() { 38 } else { 44 }),
        };
        for (code, further) in settings(proposals, variable, at, rules).iter().zip(0..) {
            proposals.insert(kind, cost + 2 * further, gap, code);
        }
    }
}

/// The gap after the first reset of each block. Authors keep their resets together, so a forgotten one most often
/// belongs there.
fn gaps_beside_resets(statements: &[Node<'_>]) -> HashSet<Gap> {
    let mut blocks = HashSet::new();
    let is_the_first = |it: &Node<'_>| is_a_reset(*it) && blocks.insert(it.parent().map(|block| block.id));
    statements.iter().copied().filter(is_the_first).filter_map(Gap::after).collect()
}

/// Whether a statement empties a collection or an array, or makes a new one.
fn is_a_reset(statement: Node<'_>) -> bool {
    let core = statement.core();
    core.callee().is_some_and(|name| core.tree.language.library.emptying.contains(&name.text()))
        || core.is(Assignment) && core.field("right").is_some_and(|value| value.text().starts_with("new "))
}

/// The statements that give a variable a fresh value, the likeliest first.
fn settings<'a>(
    proposals: &Proposals<'a>,
    variable: &Variable<'a>,
    at: usize,
    rules: &Rules,
) -> IndexSet<String> {
    let (language, variables, name) = (proposals.tree.language, proposals.variables, variable.name.text());
    let (spelling, equals) = (&language.spelling, proposals.spaced("="));
    let is_set_later = variable.value.is_none() && !variable.is_static() && language.habits.checks_assignment;
    let is_immutable = language.habits.blocks_have_values && !variable.declaration.text().contains("mut ");
    if is_set_later || is_immutable || variable.is_constant() && !language.habits.checks_assignment {
        return IndexSet::new();
    }
    let first = variable
        .value
        .filter(|it| !it.is(Arguments) && (language.habits.is_indented || !it.text().starts_with('{')));
    let first = first.map(Node::portable).filter(|value| variables.fits(value, at, variable.value));
    // Variables that are declared together, like the two ends of a queue, may have to be reset together.
    let partner = variables
        .all
        .iter()
        .find(|it| it.declaration == variable.declaration && it.name.id > variable.name.id);
    let together =
        partner.filter(|it| it.sort == Sort::Number).map(|it| format!("{}{equals}0", it.name.text()));
    let (mut codes, values) = match &variable.sort {
        Sort::Other(written) => (rules.apply(written, name), Vec::new()),
        Sort::Truth => (Vec::new(), vec![spelling.no, spelling.yes]),
        Sort::Number => {
            (Vec::new(), ["0"].into_iter().chain(together.as_deref()).chain(["1", "-1"]).collect())
        }
        _ => Default::default(),
    };
    if !variable.is_constant() {
        codes.extend(
            first
                .as_deref()
                .into_iter()
                .chain(values)
                .map(|value| format!("{name}{equals}{value}{}", spelling.end)),
        );
        codes.extend(
            (variable.sort == Sort::Number)
                .then(|| format!("{name}{}1{}", proposals.spaced("+="), spelling.end)),
        );
    }
    codes.into_iter().collect()
}

/// Inserts a call of a function with no parameters, such as `init()`, or of a never-called one with one parameter.
fn call<'a>(proposals: &mut Proposals<'a>, gap: Gap) {
    let (tree, variables) = (proposals.tree, proposals.variables);
    let (beside, at) = (tree.node(gap.statement), gap.at(tree));
    let is_at_the_start =
        !gap.is_after && beside.parent().is_some_and(|it| it.statements().first() == Some(&beside));
    for &(name, function) in
        variables.functions.iter().filter(|(name, it)| name.text() != "main" && !it.contains(beside))
    {
        let parameters =
            function.walk().find(|it| it.field_name() == "parameters").map_or(Vec::new(), Node::parts);
        let is_called = || {
            tree.root().walk().any(|it| it != name && it.is_any(&[Name, Member]) && it.text() == name.text())
        };
        let (kind, arguments) = match &parameters[..] {
            _ if function.result_type().is_some_and(|it| it != "void") => continue,
            [] => (Kind::Reset, vec![""]),
            [only] if only.text() == "void" => (Kind::Reset, vec![""]),
            [_] if !is_called() => {
                let objects =
                    variables.visible_at(at).filter(|it| !it.is_static() && it.sort != Sort::Number);
                (Kind::Statement, objects.map(|it| it.name.text()).collect())
            }
            _ => continue,
        };
        for argument in arguments {
            let code = format!("{}({argument}){}", name.text(), tree.language.spelling.end);
            proposals.insert(kind, if is_at_the_start { 27 } else { 35 }, gap, &code);
        }
    }
}

/// The `break`, `continue` and `return` statements that could stand in a gap.
fn jumps_in(proposals: &Proposals<'_>, gap: Gap) -> Vec<String> {
    let tree = proposals.tree;
    let jumps = jumps_at(tree.node(gap.statement)).into_iter();
    let fitting = jumps.filter(|jump| proposals.variables.fits(jump, gap.at(tree), None));
    fitting.map(|jump| jump + tree.language.spelling.end).collect()
}

/// Ends a branch or a loop's body with `break`, `continue` or `return`.
fn jump<'a>(proposals: &mut Proposals<'a>, gap: Gap) {
    let tree = proposals.tree;
    let beside = tree.node(gap.statement);
    let ends_a_branch = beside.ancestors().take(2).any(|it| it.is_any(&[If, Else, Case]));
    if !can_end_with_a_jump(tree, gap) {
        return;
    }
    for jump in jumps_in(proposals, gap) {
        let cost = if ends_a_branch { 19 } else { 30 } + if jump.starts_with("return") { 3 } else { 0 };
        proposals.insert(Kind::Statement, cost, gap, &jump);
    }
}

/// Inserts a statement that records what a condition tests, such as marking a position as seen.
fn mark<'a>(proposals: &mut Proposals<'a>, node: Node<'a>, rules: &Rules, gaps: &[Gap]) {
    let (tree, variables, spelling) =
        (proposals.tree, proposals.variables, &proposals.tree.language.spelling);
    let mut codes = if node.is_any(&[Call, Binary]) && !node.is_logical() {
        rules.apply(node.text(), "")
    } else {
        Vec::new()
    };
    let is_asked = || node.ancestors().any(|it| it.condition().is_some_and(|it| it.contains(node)));
    if node.is(Index) && !node.parent_is(Index) && is_asked() {
        let comparison = node.parent().filter(|it| it.is_comparison());
        let values = match comparison.and_then(|it| it.parts().into_iter().find(|it| *it != node)) {
            Some(other) if other.is_any(&[Letter, Text]) => Vec::new(),
            Some(other) if other.is_any(&[Number, Unary]) => vec!["1", "0"],
            Some(other) => vec![other.text()],
            None => vec![spelling.yes, spelling.no],
        };
        codes.extend(
            values
                .iter()
                .map(|value| format!("{}{}{value}{}", node.text(), proposals.spaced("="), spelling.end)),
        );
    }
    if node.is(Field) {
        let flags = flags_beside(proposals, node)
            .into_iter()
            .flat_map(|flag| [spelling.no, spelling.yes].map(|value| (flag.clone(), value)));
        codes.extend(
            flags.map(|(flag, value)| format!("{flag}{}{value}{}", proposals.spaced("="), spelling.end)),
        );
    }
    for code in codes {
        for &gap in gaps.iter().filter(|gap| tree.node(gap.statement).function() == node.function()) {
            let at = gap.at(tree);
            if variables.fits(&code, at, None) {
                let lines = tree.line_of(at).abs_diff(node.line()).min(20) as u32;
                proposals.insert(
                    Kind::Statement,
                    21 + lines + if at < node.start() { 6 } else { 0 },
                    gap,
                    &code,
                );
            }
        }
    }
}

/// Inserts what usually has to come just before a statement, such as skipping the line end before reading a cell.
fn prepare<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>, rules: &Rules) {
    for code in rules.apply(statement.text(), "") {
        proposals.insert(Kind::Statement, 17, Gap::before(statement), &code);
    }
}

/// Inserts a new `if` that breaks, continues or returns, or wraps a statement in a new `if`.
fn guard<'a>(proposals: &mut Proposals<'a>, gap: Gap, tests: &Tests, new_if: &str) {
    let (tree, variables) = (proposals.tree, proposals.variables);
    let (beside, at, jumps) = (tree.node(gap.statement), gap.at(tree), jumps_in(proposals, gap));
    let is_first = beside.parent().is_some_and(|it| it.statements().first() == Some(&beside));
    let place = match gap.is_after {
        false if beside.is_jump() => 30,
        false if is_first || beside.core().is(If) => 35,
        _ => 39,
    };
    let is_simple = beside.is_any(&[Simple, Return, Break, Continue]) && !beside.text().contains('\n');
    let can_be_wrapped = !gap.is_after && is_simple && !beside.is_braceless() && !beside.gives_the_result();
    for test in
        tests.at(proposals, beside, at).into_iter().take(if proposals.is_full() { 0 } else { usize::MAX })
    {
        // A test is likeliest just after its variables have been set.
        let newest =
            words(&test.code).filter_map(|word| variables.named_at(word, at)).map(|it| it.name.line()).max();
        let staleness = newest.map_or(4, |line| (tree.line_of(at).abs_diff(line) / 3).min(4) as u32);
        for (code, cost) in [(&test.code, place), (&test.negated, place + 3)] {
            let cost = cost + staleness + test.cost * 3 / 2;
            jumps.iter().for_each(|jump| {
                proposals.insert(Kind::Statement, cost, gap, &filled(new_if, &[code, jump]))
            });
            if can_be_wrapped {
                proposals.replace_statement(cost + 1, beside, &filled(new_if, &[code, beside.text()]));
            }
        }
    }
}

/// Before an `if` with several clauses, inserts one that tests another letter or `enum` value, and then jumps. A
/// forgotten rule often has the condition of its neighbour, but not the same outcome.
fn sister_rule<'a>(proposals: &mut Proposals<'a>, statement: Node<'a>, new_if: &str) {
    let Some(condition) =
        statement.core().condition().filter(|it| statement.core().is(If) && it.is_logical())
    else {
        return;
    };
    let twists = proposals.twists_of(condition, |kind| matches!(kind, Kind::Letter | Kind::Name));
    for jump in jumps_in(proposals, Gap::before(statement)) {
        for (test, _) in twists.iter().filter(|(_, cost)| *cost <= ALIKE) {
            proposals.insert(Kind::Statement, 30, Gap::before(statement), &filled(new_if, &[test, &jump]));
        }
    }
}
