//! Checks that the features which the second release (commit 4afbb6d) added to `judge` still work: source files,
//! tables, timings, evidence, retrying saved failures, and resuming.

use super::patterns::{EVIDENCE_KINDS, assert_is_report, evidence};
use crate::folder::{Folder, lacks};
use crate::shape::{COUNT, NUMBER, TEXT, assert_fits, some};
use serde_json::{Value, json};

/// The flags for one maze, whose answer is 3.
const ONE: &str = "--only-cases --cases one --shrink-seconds 0";

/// Runs `gridjudge judge robot --json ...`, and checks every field of the report.
#[track_caller]
pub fn judge(here: &Folder, status: i32, rest: &str, pattern: Value) -> Value {
    let report = here.json(status, &format!("gridjudge judge robot --json {rest}"));
    assert_is_report(&report);
    assert_fits(&report, &pattern);
    report
}

/// Later releases may add columns at the end.
#[track_caller]
fn assert_row_starts(row: Option<&str>, cells: &str) {
    assert!(format!("{},", row.unwrap()).starts_with(&format!("{cells},")), "{row:?}");
}

#[test]
fn a_source_in_each_language_is_built_by_the_compiler_that_is_named() {
    let here = Folder::new();
    let c = "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main(void) { puts(\"3\"); }\n#endif\n";
    let java = "class Any { public static void main(String[] words) { System.out.println(3); } }";
    for (compiler, variable, name, text) in [
        ("gcc", "CC", "three.c", c),
        ("g++", "CXX", "three.cpp", c),
        ("g++", "CXX", "three.cc", c),
        ("g++", "CXX", "three.cxx", c),
        ("javac", "JAVAC", "three.java", java),
        ("python3", "PYTHON", "three.py", "print(3)"),
        ("rustc", "RUSTC", "three.rs", "#[cfg(ONLINE_JUDGE)] fn main() { println!(\"3\") }"),
    ] {
        if lacks(compiler) {
            continue;
        }
        here.write(name, text);
        let rest = format!("{ONE} --no-sanitize {name}");
        here.run(2, &format!("{variable}=./missing gridjudge judge robot {rest}"));
        judge(&here, 0, &rest, json!({ "verdict": "AC", "solver": name, "compile_error": null }));
    }
}

#[test]
fn build_flags_reach_the_compiler_and_the_sanitizer_can_be_left_out() {
    if lacks("gcc") {
        return;
    }
    let here = Folder::new();
    here.write("flagged.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", ONE + TWO); }\n");
    let not_built = json!({ "verdict": "CE", "compile_error": TEXT, "cases": 0, "counterexample": null });
    judge(&here, 1, &format!("{ONE} --no-sanitize flagged.c"), not_built);
    // `stored.rs` shows that the second is RTE with the sanitizer.
    for rest in ["flagged.c --build-flags '-DONE=1 -DTWO=2'", "solvers/planted.c --build-flags -DOVERRUN"] {
        judge(&here, 0, &format!("{ONE} --no-sanitize {rest}"), json!({ "verdict": "AC" }));
    }
    here.table(&[(0, "test -n \"$(ls cache)\""), (2, "gridjudge judge robot missing.c")]);
}

#[test]
fn several_solvers_give_a_table() {
    if lacks("gcc") {
        return;
    }
    let here = Folder::new();
    here.write("class/crash.c", "int main(void) { return 1; }");
    here.write("broken.c", "int main(void) {");
    let line = format!("gridjudge judge robot {ONE} --no-sanitize solvers/planted.c");
    let out = here.run(1, &format!("{line} class broken.c --json --csv table.csv --html page"));
    let (table, mut reports) = (here.read("table.csv"), out.lines());
    let mut rows = table.lines();
    assert_row_starts(rows.next(), "solver,verdict,passed,total,seconds,memory_bytes,explanation,saved");
    for (solver, verdict, passed) in
        [("solvers/planted.c", "AC", 1), ("class/crash.c", "RTE", 0), ("broken.c", "CE", 0)]
    {
        let report = serde_json::from_str(reports.next().unwrap()).unwrap();
        assert_is_report(&report);
        assert_fits(&report, &json!({ "solver": solver, "verdict": verdict, "passed": passed, "total": 1 }));
        assert_row_starts(rows.next(), &format!("{solver},{verdict},{passed},1"));
    }
    assert_eq!((reports.next(), rows.next()), (None, None));
    here.table(&[
        (0, "test -s page && cp solvers/planted.c copy.c"),
        (0, &format!("{line} copy.c")),
        (2, "gridjudge judge robot --seconds 1 solvers/planted.c copy.c"),
    ]);
}

#[test]
fn timings() {
    let here = Folder::new();
    let rung = json!({ "positions": COUNT, "verdict": "AC", "seconds": NUMBER, "memory_bytes": COUNT });
    let pattern = json!({ "timings": some(rung), "total": 1, "gave_up": false, "failures": [] });
    let report = judge(&here, 0, &format!("{ONE} --timings times.csv -- solvers/resumed.sh"), pattern);
    let table = here.read("times.csv");
    let mut rows = table.lines();
    assert_row_starts(rows.next(), "solver,positions,seconds,memory_bytes,verdict");
    for rung in report["timings"].as_array().unwrap() {
        assert_row_starts(rows.next(), &format!("solvers/resumed.sh,{}", rung["positions"]));
    }
    assert_eq!(rows.next(), None);
}

#[test]
fn times_take_units_and_leave_the_total_open() {
    let rest = "--seconds 0m --shrink-seconds 1h -- solvers/resumed.sh";
    judge(&Folder::new(), 0, rest, json!({ "verdict": "AC", "total": null }));
}

/// Which solver gets which kind is free to change, but these bugs have to give some to check.
#[test]
fn evidence_has_the_fields_of_its_kind() {
    if lacks("gcc") {
        return;
    }
    let here = Folder::new();
    here.run(0, "gcc -O1 solvers/planted.c -o planted");
    let seen = EVIDENCE_KINDS.map(|bug| {
        let rest = format!("--count 100 --shrink-seconds 1 -- ./planted {bug}");
        evidence(&judge(&here, 1, &rest, json!({ "verdict": "WA", "failures": [{}] }))).count()
    });
    assert_ne!(seen, [0; 6]);
}

#[test]
fn keep_going_saves_each_distinct_failure() {
    let here = Folder::new();
    here.run(0, "cp robot/unsolvable.in one");
    here.write("two.sh", "gridjudge solve robot --jobs 1 | awk '$1 < 0 { exit 3 } { print $1 + 1 }'");
    let failure = json!({ "saved": TEXT, "replay": TEXT });
    let pattern = json!({ "failures": [failure, failure], "cases": 2, "passed": 0, "total": 2 });
    let report = judge(&here, 1, &format!("{ONE} --keep-going -- sh two.sh"), pattern);
    for failure in report["failures"].as_array().unwrap() {
        let folder = failure["saved"].as_str().unwrap();
        assert_eq!(failure["counterexample"]["input"], here.read(&format!("{folder}/counterexample.in")));
        assert_is_report(&here.read_json(&format!("{folder}/report.json")));
    }
}

#[test]
fn a_failure_is_saved_with_more_files_and_is_tried_again() {
    let (here, saved) = (Folder::new(), "gridjudge-failures/robot-1");
    judge(&here, 1, &format!("{ONE} -- sh solvers/crash.sh"), json!({ "earlier_failures": [] }));
    here.run(0, &format!("cd {saved} && ls counterexample.experiments.txt"));
    for name in ["found", "counterexample"] {
        assert_eq!(here.read(&format!("{saved}/{name}.err")), "last words\n");
        here.run(0, &format!("gridjudge verify robot {saved}/{name}.in {saved}/{name}.plan --plan"));
        here.run(0, &format!("gridjudge test robot {saved}/{name}.case"));
    }
    let pattern = json!({ "earlier_failures": [{ "saved": saved, "outcome": "still fails" }] });
    judge(&here, 1, "--count 0 --shrink-seconds 0 -- sh solvers/crash.sh", pattern);
}

#[test]
fn a_campaign_is_resumed_until_its_solver_changes() {
    let here = Folder::new();
    let cases = |count: u64| {
        let rest = format!("--resume --count {count} -- ./solvers/resumed.sh");
        judge(&here, 0, &rest, json!({}))["cases"].as_u64().unwrap()
    };
    let first = cases(15);
    assert_eq!(cases(7), first + 7);
    here.run(0, "ls gridjudge-failures/campaign-*.json && echo '# edited' >> solvers/resumed.sh");
    assert_eq!(cases(15), first);
}

#[test]
fn own_cases_in_the_layouts_of_other_tools() {
    let here = Folder::new();
    let layouts = [
        ("01", "01.a"),
        ("input1.txt", "output1.txt"),
        ("in1.txt", "out1.txt"),
        ("in1.txt", "ans1.txt"),
        ("input/input1.txt", "output/output1.txt"),
    ];
    for (number, (input, answers)) in layouts.into_iter().enumerate() {
        here.write(&format!("own-{number}/{input}"), &here.read("one/maze.in"));
        // A wrong answer file is refused, which shows that it is read.
        for (status, answer) in [(0, "3\n"), (2, "4\n")] {
            here.write(&format!("own-{number}/{answers}"), answer);
            here.run(status, &format!("gridjudge judge robot --only-cases --cases own-{number} -- echo 3"));
        }
    }
    let cph =
        json!({ "name": "I, Robot", "tests": [{ "id": 1, "input": "1\n1 3\nS.T\n", "output": "3\n" }] });
    here.write("cph/.cph/.sol.cpp_1.prob", &cph.to_string());
    judge(&here, 0, "--only-cases --cases cph -- echo 3", json!({ "cases": 1 }));
}
