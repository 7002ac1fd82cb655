//! Checks that every command but `judge` still prints the JSON fields that the first release printed.

use crate::folder::Folder;
use crate::shape::{COUNT, TEXT, assert_fits, or_null, some};
use serde_json::{Value, json};

/// Runs `gridjudge COMMAND PUZZLE ... --json`, and checks the two fields that every object has.
#[track_caller]
pub fn ask(here: &Folder, status: i32, line: &str) -> Value {
    let object = here.json(status, &format!("gridjudge {line} --json"));
    assert_fits(&object, &json!({ "version": 1, "puzzle": line.split(' ').nth(1) }));
    object
}

#[test]
fn solve() {
    let here = Folder::new();
    here.write("two.in", "2  1 3 S.T  1 3 S#T");
    let cases = json!([
        { "case": 1, "answer": 3, "plan": ["R", "G", "G"] },
        { "case": 2, "answer": -1, "plan": null },
    ]);
    assert_fits(&ask(&here, 0, "solve robot two.in"), &json!({ "cases": cases }));
    let cases = json!([{ "case": 1, "answer": 2, "plan": ["2,3:D", "1,1:R"] }]);
    assert_fits(&ask(&here, 0, "solve nut forest.in"), &json!({ "cases": cases }));
}

#[test]
fn validate() {
    let here = Folder::new();
    let at = |line: Value| json!([{ "case": 1, "line": line, "message": TEXT }]);
    for (status, line, pattern) in [
        (0, "validate nut nut/sample.in", json!({ "cases": 3, "problems": [], "warnings": [] })),
        (0, "validate nut unsettled.in", json!({ "cases": 1, "problems": [], "warnings": at(json!(COUNT)) })),
        (1, "validate robot untidy.in", json!({ "cases": 1, "problems": at(json!(3)), "warnings": [] })),
    ] {
        assert_fits(&ask(&here, status, line), &pattern);
    }
}

#[test]
fn verify_answers() {
    let here = Folder::new();
    let accepted = json!({ "verdict": "AC", "cases": 2, "rejection": null });
    assert_fits(&ask(&here, 0, "verify robot robot/sample.in robot/sample.ans"), &accepted);
    for (got, kind) in [("", "missing"), ("none", "not-a-number"), ("4", "wrong-answer")] {
        here.write("out", got);
        let rejection = json!({
            "case": 1, "fault": { "kind": kind }, "board": "1 3\nS.T\n",
            "expected": 3, "got": got, "optimal_plan": "3 R G G",
        });
        let pattern = json!({ "verdict": "WA", "cases": 1, "rejection": rejection });
        assert_fits(&ask(&here, 1, "verify robot one/maze.in out"), &pattern);
    }
    here.write("out", "3 7");
    let rejection = json!({
        "case": 2, "fault": { "kind": "extra-output" }, "board": null,
        "expected": null, "got": "7", "optimal_plan": null,
    });
    assert_fits(&ask(&here, 1, "verify robot one/maze.in out"), &json!({ "rejection": rejection }));
}

#[test]
fn verify_plans() {
    let here = Folder::new();
    for (plan, fault) in [
        ("-1", json!({ "kind": "wrong-answer" })),
        ("2 2,3:D up", json!({ "kind": "unreadable-move", "number": 2, "why": TEXT })),
        ("1 1,1:U", json!({ "kind": "illegal-move", "number": 1, "rule": "roll-must-move", "why": TEXT })),
        ("1 1,1:R", json!({ "kind": "lost", "number": 1, "rule": "squirrel-eaten-first", "why": TEXT })),
        ("3 2,3:D 1,1:R 1,3:L", json!({ "kind": "moves-after-win", "number": 2 })),
        ("3 2,3:D 1,1:R", json!({ "kind": "count-mismatch", "listed": 2 })),
        ("1 2,3:D", json!({ "kind": "stops-short" })),
    ] {
        here.write("out", plan);
        let rejection = json!({ "case": 1, "fault": fault, "expected": 2, "got": plan });
        let pattern = json!({ "verdict": "WA", "rejection": rejection });
        assert_fits(&ask(&here, 1, "verify nut forest.in out --plan"), &pattern);
    }
    here.write("out", "5 L L L G G");
    let pattern = json!({ "rejection": { "fault": { "kind": "not-shortest" } } });
    assert_fits(&ask(&here, 1, "verify robot one/maze.in out --plan"), &pattern);
}

#[test]
fn verify_certificates() {
    let (here, line) = (Folder::new(), "verify robot one/maze.in --certificate proof");
    let write = |proof| here.write("proof", &format!("gridjudge-certificate 1 robot answer {proof} end"));
    write("3 plan R G G  0 ^1,1  1 <1,1  1 >1,1");
    assert_fits(&ask(&here, 0, line), &json!({ "verdict": "AC", "answers": [3], "refutation": null }));
    for (proof, condition) in [
        ("3 plan R G G  0 ^9,9", "well-formed"),
        ("3 plan R G  0 ^1,1  1 <1,1  1 >1,1", "plan-length"),
        ("3 plan L G G  0 ^1,1  1 <1,1  1 >1,1", "plan-wins"),
        ("3 plan R G G  1 <1,1  1 >1,1", "start-listed"),
        ("3 plan R G G  0 ^1,1  1 <1,1  1 >1,1  1 >1,2", "no-early-win"),
        ("3 plan R G G  0 ^1,1  1 >1,1", "closed"),
        ("3 plan R G G  0 ^1,1  2 <1,1  1 >1,1", "one-deeper"),
    ] {
        write(proof);
        let refutation = json!({ "case": 1, "condition": condition, "detail": TEXT });
        assert_fits(
            &ask(&here, 1, line),
            &json!({ "verdict": "WA", "answers": [], "refutation": refutation }),
        );
    }
}

#[test]
fn hunt() {
    let here = Folder::new();
    for (puzzle, flags, goal) in [("robot", "--goal states", "states"), ("nut", "--any-depth", "moves")] {
        let line = format!("hunt {puzzle} {flags} --seed 7 --seconds 0 --jobs 1 --from {puzzle}/sample.in");
        let found = ask(&here, 0, &line);
        let pattern = json!({
            "input": TEXT, "score": found[goal], "moves": COUNT, "states": COUNT,
            "goal": goal, "any_depth": flags == "--any-depth", "seed": 7,
        });
        assert_fits(&found, &pattern);
        here.write("found.in", found["input"].as_str().unwrap());
        assert_eq!(
            here.run(0, &format!("gridjudge solve {puzzle} found.in")),
            format!("{}\n", found["moves"])
        );
    }
}

#[test]
fn audit() {
    let here = Folder::new();
    here.run(0, "cp four one/maze.ans && cp robot/sample.in robot/sample.ans one");
    let audit = ask(&here, 1, "audit robot one");
    let gap = json!({ "name": TEXT, "rule": or_null(TEXT), "text": TEXT, "input": TEXT, "answers": TEXT });
    let pattern = json!({
        "files": 2, "cases": 3, "known_bugs": COUNT, "let_through": some(gap),
        "problems": [{ "file": "one/maze.ans", "message": TEXT }],
    });
    assert_fits(&audit, &pattern);
    let gap = &audit["let_through"][0];
    here.write("gap.in", gap["input"].as_str().unwrap());
    assert_eq!(gap["answers"], here.run(0, "gridjudge solve robot gap.in"));
}
