//! Tests `judge` on realistic bugs. The example solvers must pass as they are. With any one bug from `planted.json` put
//! in, they must fail, and the report must say nothing false about the bug.

use crate::sandbox::{Sandbox, needs, planted_source, solver_source};
use serde_json::Value;
use std::collections::BTreeSet;
use std::time::Instant;

#[test]
#[ignore = "slow"]
fn the_example_solvers_pass() {
    needs!("g++", "python3");
    let here = Sandbox::new();
    for puzzle in ["nut", "robot"] {
        here.compile(&solver_source(&format!("{puzzle}.cpp")))
            .run(&format!("gridjudge judge {puzzle} --count 2000 -- ./solver"))
            .exits(0);
    }
    here.run(
        "gridjudge judge robot --count 300 --extended --plan -- python3 $ROOT/tests/solvers/robot.py --plan",
    )
    .exits(0);
}

/// What a report claims, in the words of `planted.json`: each kind of evidence, also with its measure or its rules
/// after a colon, and each name from the catalogue.
pub fn claims(report: &Value) -> BTreeSet<String> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let names =
        list(&report["diagnosis"]).into_iter().map(|it| format!("name:{}", it["name"].as_str().unwrap()));
    let mut claims = BTreeSet::from_iter(names);
    for entry in list(&report["evidence"]) {
        let (kind, details) =
            (entry["kind"].as_str().unwrap(), [list(&entry["rules"]), vec![entry["measure"].clone()]]);
        claims.extend(
            details.concat().iter().filter_map(Value::as_str).map(|detail| format!("{kind}:{detail}")),
        );
        claims.insert(kind.into());
    }
    claims
}

/// Builds a planted bug, and gives the puzzle and the command.
pub fn plant(here: &Sandbox, name: &str) -> (&'static str, &'static str) {
    let puzzle = if name.starts_with("nut") { "nut" } else { "robot" };
    if name.contains("-py-") {
        here.write("solver.py", planted_source(name));
        return (puzzle, "python3 solver.py");
    }
    here.compile(&planted_source(name));
    (puzzle, "./solver")
}

/// Judges one bug, prints a line about it, and says whether the report points at it and what it claims falsely.
fn outcome(bug: &Value) -> (bool, Option<String>) {
    let ([name, right, wrong], here) =
        (["name", "right", "false"].map(|it| bug[it].as_str().unwrap()), Sandbox::new());
    let ((puzzle, solver), started) = (plant(&here, name), Instant::now());
    let report = here
        .run(&format!("gridjudge judge {puzzle} --json --count 2000 --jobs 1 -- {solver}"))
        .exits(1)
        .json();
    let claims = claims(&report);
    println!("{name:40} {} {:5.1} s {claims:?}", report["verdict"], started.elapsed().as_secs_f64());
    let is_among = |labels: &str, claim: &str| labels.split(' ').any(|label| label == claim);
    // A name that is not the right one is false too.
    let is_false =
        |claim: &&String| is_among(wrong, claim) || claim.starts_with("name:") && !is_among(right, claim);
    (
        claims.iter().any(|claim| is_among(right, claim)),
        claims.iter().find(is_false).map(|it| format!("{name}: {it}")),
    )
}

/// Judges every `stride`th bug. Each lists the claims that would be `right` for it, and those that would be `false`
/// (model-labelled). Run a test with `--ignored --nocapture` to see a line for each.
fn check_bugs(stride: usize, most_unexplained: usize) {
    needs!("g++", "python3");
    let bugs: Vec<Value> = serde_json::from_str(&solver_source("planted.json")).unwrap();
    let outcomes = Vec::from_iter(bugs.iter().step_by(stride).map(outcome));
    assert_eq!(Vec::from_iter(outcomes.iter().flat_map(|(_, wrong)| wrong)), [""; 0]);
    // A busy machine cuts experiments on the largest searches short, and they then claim nothing.
    let unexplained = outcomes.iter().filter(|(points, _)| !points).count();
    assert!(bugs.len() >= 60 && unexplained <= most_unexplained, "{unexplained} of {}", outcomes.len());
}

#[test]
#[ignore = "slow"]
fn every_planted_bug_is_caught_most_are_explained_and_nothing_false_is_said() {
    check_bugs(1, 9);
}

#[test]
#[ignore = "slow"]
fn a_sample_of_the_planted_bugs_is_caught_and_explained() {
    check_bugs(7, 3);
}
