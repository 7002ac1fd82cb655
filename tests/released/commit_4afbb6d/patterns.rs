//! Patterns that list every field of a JSON report from `judge` as the second release (commit 4afbb6d) wrote it,
//! including those of each kind of evidence. The compatibility tests match current reports against them.

use crate::reports::report_pattern as first_pattern;
use crate::shape::{COUNT, FLAG, NUMBER, TEXT, any, assert_fits, or_null, some};
use serde_json::{Value, json};

pub const EVIDENCE_KINDS: [&str; 6] = ["move", "search", "limit", "place", "earlier-case", "output"];
pub const OUTCOMES: [&str; 3] = ["mended", "still fails", "unchecked"];

/// Adds the fields of one object to another.
fn with(mut pattern: Value, more: Value) -> Value {
    pattern.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    pattern
}

pub fn diagnosis_pattern() -> Value {
    json!({ "name": TEXT, "rule": or_null(TEXT), "text": TEXT, "cause": TEXT, "is_one_of_two": FLAG })
}

/// A kind that was added later needs only the fields that all kinds have.
pub fn evidence_pattern(kind: &Value) -> Value {
    let own = match kind.as_str() {
        Some("move") => json!({ "input": TEXT, "moves": some(json!(TEXT)), "rules": any(json!(TEXT)) }),
        Some("search") => json!({ "too_high": COUNT, "too_low": COUNT, "probes": COUNT }),
        Some("limit") => json!({
            "measure": TEXT, "right_up_to": COUNT, "wrong_from": COUNT,
            "right_at": any(json!(COUNT)), "wrong_at": some(json!(COUNT)),
        }),
        Some("place") => json!({ "input": TEXT }),
        _ => json!({}),
    };
    with(json!({ "kind": TEXT, "text": TEXT }), own)
}

/// The fields of evidence depend on its kind, so they are left to [`evidence_pattern`].
pub fn report_pattern() -> Value {
    let (first, texts) = (first_pattern(), any(json!(TEXT)));
    let counterexample = with(
        first["counterexample"]["<or null>"].clone(),
        json!({ "cause": texts, "place": or_null(TEXT), "positions": COUNT }),
    );
    let failure = json!({
        "verdict": TEXT, "flaky": FLAG, "notes": texts, "counterexample": counterexample,
        "diagnosis": any(diagnosis_pattern()), "evidence": any(json!({})), "probes": first["probes"],
        "saved": or_null(TEXT), "replay": or_null(TEXT),
    });
    let added = json!({
        "solver": TEXT, "compile_error": or_null(TEXT), "total": or_null(COUNT), "gave_up": FLAG,
        "counterexample": or_null(counterexample), "failures": any(failure.clone()), "warnings": texts,
        "earlier_failures": any(json!({ "saved": TEXT, "outcome": TEXT })),
        "timings": any(json!({
            "positions": COUNT, "verdict": or_null(TEXT),
            "seconds": or_null(NUMBER), "memory_bytes": or_null(COUNT),
        })),
    });
    with(with(first, failure), added)
}

/// The evidence of all of a report's failures.
pub fn evidence(report: &Value) -> impl Iterator<Item = &Value> {
    report["failures"].as_array().unwrap().iter().flat_map(|failure| failure["evidence"].as_array().unwrap())
}

#[track_caller]
pub fn assert_is_report(report: &Value) {
    assert_fits(report, &report_pattern());
    for entry in evidence(report) {
        assert_fits(entry, &evidence_pattern(&entry["kind"]));
    }
    for earlier in report["earlier_failures"].as_array().unwrap() {
        assert!(OUTCOMES.iter().any(|&outcome| earlier["outcome"] == outcome), "{earlier}");
    }
    if let Some(first) = report["failures"].get(0) {
        for field in "verdict flaky counterexample diagnosis evidence probes saved replay".split(' ') {
            assert_eq!(first[field], report[field], "the first failure is the report's own");
        }
    }
}
