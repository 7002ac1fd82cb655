//! Checks that the JSON report of `judge` still has the fields and values of the first release, for each verdict.

use crate::folder::Folder;
use crate::shape::{COUNT, FLAG, NUMBER, TEXT, any, assert_fits, or_null, some};
use serde_json::{Value, json};

/// Every field of a report of version 1.
pub fn report_pattern() -> Value {
    let scores = any(json!({ "rule": TEXT, "passed": COUNT, "total": COUNT }));
    json!({
        "version": 1, "puzzle": TEXT, "seed": COUNT, "extended": FLAG,
        "verdict": TEXT, "flaky": FLAG, "error": or_null(TEXT), "cases": COUNT, "passed": COUNT,
        "counterexample": or_null(json!({
            "input": TEXT, "expected": TEXT, "got": TEXT, "cases": COUNT, "case": COUNT,
            "reason": TEXT, "standard_error": TEXT, "origin": TEXT,
        })),
        "diagnosis": any(json!({ "name": TEXT, "rule": or_null(TEXT), "text": TEXT })),
        "rules": scores, "probes": scores,
        "coverage": {
            "longest_answer": COUNT, "largest_search": COUNT, "unchecked": COUNT,
            "slowest_case": or_null(TEXT), "slowest_case_seconds": or_null(NUMBER),
            "peak_memory_bytes": or_null(COUNT),
            "too_slow": any(json!({ "name": TEXT, "positions": COUNT, "was_tried": FLAG })),
            "split": or_null(json!({ "verdict": TEXT, "cases": COUNT })),
        },
        "saved": or_null(TEXT), "replay": or_null(TEXT),
    })
}

#[track_caller]
fn judge(here: &Folder, status: i32, rest: &str, pattern: Value) -> Value {
    let report = here.json(status, &format!("gridjudge judge --json {rest}"));
    assert_fits(&report, &report_pattern());
    assert_fits(&report, &pattern);
    report
}

#[test]
fn accepted() {
    let pattern = json!({
        "verdict": "AC", "puzzle": "robot", "seed": 7, "extended": true, "flaky": false, "error": null,
        "counterexample": null, "diagnosis": [], "rules": some(json!({})), "saved": null, "replay": null,
        "coverage": { "slowest_case": TEXT, "slowest_case_seconds": NUMBER, "peak_memory_bytes": COUNT },
    });
    let rest = "robot --seed 7 --count 20 --extended -- sh solvers/right.sh robot";
    let report = judge(&Folder::new(), 0, rest, pattern);
    assert!(report["cases"].as_u64() > Some(20) && report["cases"] == report["passed"], "{report}");
}

#[test]
fn wrong_answer() {
    let here = Folder::new();
    let pattern = json!({
        "verdict": "WA", "puzzle": "robot", "seed": 1, "extended": false, "flaky": false, "error": null,
        "diagnosis": [{ "name": "one-too-many", "rule": "fewest-instructions" }], "probes": some(json!({})),
        "counterexample": { "cases": 1, "case": 1 }, "saved": "gridjudge-failures/robot-1",
    });
    let report = judge(&here, 1, "robot --shrink-seconds 0.2 -- sh solvers/one-more.sh robot", pattern);
    let saved = "gridjudge-failures/robot-1";
    assert_eq!(here.read_json(&format!("{saved}/report.json")), report);
    let files = json!({
        "input": here.read(&format!("{saved}/counterexample.in")),
        "expected": here.run(0, &format!("gridjudge solve robot {saved}/counterexample.in")),
        "got": here.run(0, &format!("sh solvers/one-more.sh robot < {saved}/counterexample.in")),
    });
    assert_fits(&report["counterexample"], &files);
    // The same command has to pass once the solver is mended, or it could have failed for any reason.
    let replay = report["replay"].as_str().unwrap();
    here.table(&[(1, replay), (0, "cp solvers/right.sh solvers/one-more.sh"), (0, replay)]);
}

#[test]
fn keep_going_counts_every_case() {
    let here = Folder::new();
    here.run(0, "cp robot/unsolvable.in one");
    let pattern = json!({
        "verdict": "WA", "cases": 2, "passed": 1, "coverage": { "longest_answer": 3 },
        "diagnosis": [{ "name": "one-too-many" }],
    });
    let rest = "robot --only-cases --cases one --keep-going -- sh solvers/one-more.sh robot";
    let report = judge(&here, 1, rest, pattern);
    for (rule, passed) in [("unreachable", 1), ("fewest-instructions", 0)] {
        let score = report["rules"].as_array().unwrap().iter().find(|score| score["rule"] == rule);
        assert_fits(score.expect(rule), &json!({ "passed": passed, "total": 1 }));
    }
}

#[test]
fn a_slip_misreads_no_rule() {
    let pattern = json!({ "verdict": "WA", "diagnosis": [{ "name": "first-case-only", "rule": null }] });
    judge(&Folder::new(), 1, "robot -- sh solvers/first-only.sh robot", pattern);
}

#[test]
fn crashes_limits_and_flaky_solvers() {
    let here = Folder::new();
    for (verdict, flaky, rest, failure) in [
        ("RTE", false, "-- sh solvers/crash.sh", json!({ "standard_error": "last words\n" })),
        ("TLE", false, "--time-limit 0.1 -- sh solvers/spin.sh", json!({})),
        ("MLE", false, "--memory-limit 32 -- sh solvers/hog.sh", json!({})),
        ("OLE", false, "--output-limit 1 -- head -c 2000000 /dev/zero", json!({})),
        ("WA", true, "-- sh solvers/flaky.sh robot", json!({ "got": "77\n", "expected": "3\n" })),
    ] {
        let pattern = json!({
            "verdict": verdict, "flaky": flaky, "error": null, "cases": 1, "passed": 0,
            "counterexample": failure, "saved": TEXT, "replay": TEXT,
        });
        judge(&here, 1, &format!("robot --only-cases --cases one --shrink-seconds 0 {rest}"), pattern);
    }
}

#[test]
fn contest_limits_make_memory_count() {
    // On a busy machine the contest's one second could run out first.
    let limits = "--contest-limits --time-limit 10";
    let rest = format!("robot --only-cases --cases one --shrink-seconds 0 {limits} -- sh solvers/hog.sh");
    judge(&Folder::new(), 1, &rest, json!({ "verdict": "MLE" }));
}

#[test]
fn judge_error() {
    let pattern = json!({
        "verdict": "JE", "error": TEXT, "cases": 0, "passed": 0,
        "counterexample": null, "saved": null, "replay": null,
    });
    judge(&Folder::new(), 2, "robot -- ./missing", pattern);
}

#[test]
fn interrupted() {
    // After `exec` the judge has the shell's process id, so its solver can stand in for Ctrl-C.
    let line = r#"exec gridjudge judge robot --json -- sh -c "kill -INT $$; sleep 5""#;
    assert_fits(&Folder::new().json(2, line), &json!({ "verdict": "JE", "error": TEXT }));
}

#[test]
fn a_file_that_had_to_be_split() {
    let here = Folder::new();
    here.write("own/four.in", &format!("4\n{}", "1 3\nS.T\n".repeat(4)));
    let split = json!({ "verdict": "OLE", "cases": 4 });
    let pattern = json!({ "verdict": "AC", "cases": 4, "coverage": { "split": split } });
    judge(&here, 0, "robot --only-cases --cases own --output-limit 1 -- sh solvers/chatty.sh", pattern);
}

#[test]
fn a_case_that_was_too_slow_to_check() {
    let here = Folder::new();
    let (row, rest) = (".".repeat(100) + "\n", ".".repeat(99));
    here.write("one/open.in", &format!("1\n100 100\nS{rest}\n{}{rest}T\n", row.repeat(98)));
    let coverage = json!({ "unchecked": 1, "too_slow": [{ "was_tried": true }] });
    let pattern = json!({ "verdict": "AC", "cases": 1, "coverage": coverage });
    judge(&here, 0, "robot --only-cases --cases one -- sh solvers/long-log.sh", pattern);
}
