//! Checks that the commands other than `judge` still print the JSON fields that the second release (commit 4afbb6d)
//! added.

use super::patterns::diagnosis_pattern;
use crate::folder::{Folder, lacks};
use crate::json::ask;
use crate::shape::{COUNT, TEXT, any, assert_fits, or_null, some};
use serde_json::{Value, json};

#[test]
fn solve_and_verify() {
    let here = Folder::new();
    let counted = json!({ "cases": [{ "answer": 3, "positions": 5 }] });
    assert_fits(&ask(&here, 0, "solve robot one/maze.in --positions"), &counted);
    for (output, cause) in [("four", or_null(TEXT)), ("garbled", json!(TEXT))] {
        let verification = ask(&here, 1, &format!("verify robot one/maze.in {output}"));
        assert_fits(&verification, &json!({ "rejection": { "cause": cause } }));
    }
}

#[test]
fn replay() {
    let (here, rules) = (Folder::new(), some(json!(TEXT)));
    let steps = json!([
        { "before": ["^.T"], "move": "R", "status": "playing", "after": [">.T"], "rules": ["turn-right"] },
        { "before": [">.T"], "move": "G", "status": "playing", "after": [".>T"], "rules": rules },
        { "before": [".>T"], "move": "G", "status": "won", "after": null, "rules": rules },
    ]);
    assert_fits(&ask(&here, 0, "replay robot one/maze.in R G G"), &json!({ "steps": steps }));
    for (roll, status) in [("1,1:R", "lost"), ("1,1:U", "illegal")] {
        let steps = json!([{ "move": roll, "status": status, "after": null, "rules": rules }]);
        assert_fits(&ask(&here, 1, &format!("replay nut forest.in {roll}")), &json!({ "steps": steps }));
    }
}

#[test]
fn exported_steps() {
    let here = Folder::new();
    here.run(0, "gridjudge export robot steps --format steps");
    let (file, texts) = (here.read("steps/steps.jsonl"), some(json!(TEXT)));
    let steps: Vec<Value> = file.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let step = json!({
        "version": 1, "puzzle": "robot", "before": texts, "move": TEXT,
        "status": TEXT, "after": or_null(texts.clone()), "rules": texts,
    });
    assert_fits(&steps.into(), &some(step));
}

#[test]
fn test() {
    let here = Folder::new();
    here.write("own/right.case", "answer: 3\n---\n1 3\nS.T\n");
    here.write("own/wrong.case", "rules: turn-right\nanswer: 4\n---\n1 3\nS.T\n");
    here.write("own/wide.case", &format!("answer: 2\n---\n1 101\nST{}\n", ".".repeat(99)));
    let listed = |file| json!([{ "file": file, "message": TEXT, "rules": any(json!(TEXT)) }]);
    let pattern = json!({
        "version": 1, "puzzle": "robot", "passed": 1, "total": 2,
        "failures": listed("own/wrong.case"), "skipped": listed("own/wide.case"), "blessed": [],
    });
    assert_fits(&here.json(1, "gridjudge test robot own --json -- echo 3"), &pattern);
    let pattern = json!({ "failures": [], "skipped": [], "blessed": listed("own/wrong.case") });
    assert_fits(&ask(&here, 0, "test robot own --bless"), &pattern);
    if !lacks("python3") {
        here.write("four.py", "print(4)");
        let pattern = json!({ "passed": 0, "total": 1, "failures": listed("own/right.case") });
        assert_fits(&ask(&here, 1, "test robot own/right.case four.py"), &pattern);
    }
}

#[test]
fn audit_offers_cases() {
    let here = Folder::new();
    let audit = ask(&here, 1, "audit robot one --out offers");
    assert_fits(&audit, &json!({ "let_through": some(diagnosis_pattern()), "solutions": [] }));
    here.run(0, "ls offers/*.in");
}

#[test]
fn audit_tries_solutions() {
    if lacks("gcc") {
        return;
    }
    let here = Folder::new();
    here.run(0, "cp three one/maze.ans");
    here.write("crash.c", "int main(void) { return 1; }");
    here.write("three.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }");
    here.write("broken.c", "int main(void) {");
    let solutions = json!([
        { "file": "solvers/planted.c", "result": "no-failure", "unchecked": COUNT },
        { "file": "crash.c", "result": "stopped", "verdict": "RTE", "test": "one/maze.in" },
        {
            "file": "three.c", "result": "let-through", "verdict": "WA",
            "reason": TEXT, "input": TEXT, "answers": TEXT, "saved": TEXT,
        },
        { "file": "broken.c", "result": "not-judged", "reason": TEXT },
    ]);
    let flags = "--seconds 0 --time-limit 5.5 --memory-limit 512";
    let audit = ask(&here, 2, &format!("audit robot one solvers/planted.c crash.c three.c broken.c {flags}"));
    assert_fits(&audit, &json!({ "solutions": solutions }));
    here.run(0, "ls gridjudge-offers/*.in");
}
