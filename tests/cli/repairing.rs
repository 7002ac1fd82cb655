//! Tests `judge --repair` on solvers in C: which repairs it finds, which files it saves, and which sources it refuses
//! to edit.

mod fooling;
mod languages;

use crate::sandbox::{ON_SAMPLE, Ran, Sandbox, needs, solver_source};
use serde_json::{Value, json};

/// With so much time that a busy machine changes nothing. A search ends as soon as it has a repair.
const REPAIR: &str = "--repair --repair-seconds 900 --shrink-seconds 0";
const NEVER_IN_COLUMN_0: (&str, &str) = ("next_column >= 0", "next_column > 0");

/// An example solver with each first text replaced by the second.
fn spoiled(name: &str, slips: &[(&str, &str)]) -> String {
    slips.iter().fold(solver_source(name), |source, (right, wrong)| {
        assert!(source.contains(right), "{name} has no `{right}`");
        source.replacen(right, wrong, 1)
    })
}

/// The report on a source, and the text of its repaired copy.
fn repaired(puzzle: &str, name: &str, source: &str) -> (Value, String) {
    let here = Sandbox::new();
    let report = here
        .write(name, source)
        .run(&format!("gridjudge judge {puzzle} {name} {REPAIR} --json"))
        .exits(1)
        .json();
    let copy =
        here.read(report["repair"]["source"].as_str().unwrap_or_else(|| panic!("no repair in {report}")));
    (report, copy)
}

/// Judges a source that fails the sample, with `--repair`.
fn on_sample(name: &str, source: &str) -> Ran {
    Sandbox::with_sample()
        .write(name, source)
        .run(&format!("{ON_SAMPLE} {name} --repair --repair-seconds 900"))
        .exits(1)
}

#[test]
fn a_slip_is_repaired_in_a_copy_that_keeps_the_files_style() {
    needs!("gcc", "git", "patch");
    let as_saved = |source: String| {
        [b"/* caf\xe9 */\r\n", source.replace("    ", "\t").replace('\n', "\r\n").as_bytes()].concat()
    };
    let (wrong, right) =
        (as_saved(spoiled("robot.c", &[NEVER_IN_COLUMN_0])), as_saved(solver_source("robot.c")));
    let here = Sandbox::new();
    let bytes = |name: &str| std::fs::read(here.path(name)).unwrap();
    let ran = here
        .write("my work/a.c", &wrong)
        .run(&format!("gridjudge judge robot 'my work/a.c' {REPAIR} --html page.html"));
    let ran =
        ran.exits(1).says("With this change at line 19, the solver passed ").says("robot-1/repair.patch");
    assert!(
        ran.out
            .lines()
            .any(|line| line.starts_with("    +\t\tint inside") && line.contains("next_column >= 0"))
    );
    assert!(here.read("page.html").contains(r#""kind":"diff""#));
    assert_eq!(
        (bytes("my work/a.c"), bytes("gridjudge-failures/robot-1/repaired/a.c")),
        (wrong.clone(), right.clone())
    );

    let report: Value = serde_json::from_str(&here.read("gridjudge-failures/robot-1/report.json")).unwrap();
    assert_eq!((&report["repair"]["lines"], &report["suspects"]), (&json!([19]), &json!([])));
    assert!(report["repair"]["cases"].as_u64().unwrap() > 1000);
    for tool in ["patch --binary -p1 <", "git apply"] {
        here.write("my work/a.c", &wrong)
            .run(&format!("{tool} gridjudge-failures/robot-1/repair.patch"))
            .exits(0);
        assert_eq!(bytes("my work/a.c"), right, "{tool}");
    }
}

/// The solver passes if it adds to the other end of its queue, in line 32, or takes from the other end, in line 26.
#[test]
#[ignore = "slow"]
fn both_lines_are_named_if_a_bug_has_a_mirror_image() {
    needs!("python3");
    let source = spoiled("robot.py", &[("queue.append(", "queue.appendleft(")]);
    let (report, _) = repaired("robot", "a.py", &source);
    let suspect = &report["suspects"][0];
    let mut lines = [&report["repair"]["lines"][0], &suspect["line"]].map(Value::as_u64);
    lines.sort();
    assert_eq!(lines, [Some(26), Some(32)], "{report}");
    assert!(suspect["text"].as_str().unwrap().ends_with("it has not been through a campaign."), "{suspect}");
}

#[test]
#[ignore = "slow"]
fn only_a_failing_source_is_offered_a_repair() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.write("wrong.py", "print(8, 0)").write("right.py", "print(8, -1)");
    let last_line =
        |solver: &str| here.run(&format!("{ON_SAMPLE} {solver}")).out.lines().last().unwrap().to_owned();
    assert!(last_line("wrong.py").contains("add --repair"));
    assert!(
        !last_line("right.py").contains("repair") && !last_line("-- python3 wrong.py").contains("repair")
    );
    let report = here.run(&format!("{ON_SAMPLE} wrong.py --json")).json();
    assert_eq!((&report["repair"], &report["suspects"]), (&Value::Null, &json!([])));
    assert!(!here.run(&format!("{ON_SAMPLE} right.py --repair")).exits(0).out.contains("repair"));
    here.run(&format!("{ON_SAMPLE} --repair -- python3 wrong.py")).exits(2);
}

#[test]
fn a_source_that_could_do_harm_is_not_edited() {
    needs!("gcc", "python3");
    let never = |call: &str| {
        format!("#include <stdio.h>\nint main(int n) {{\n    if (n > 9) {call};\n    puts(\"8 0\");\n}}\n")
    };
    on_sample("a.c", &never("remove(\"notes\")")).says("it can remove files (a.c:3)");
    on_sample("a.py", "import os\nif not os:\n    os.system('true')\nprint(8, 0)\n")
        .says("it can run commands (a.py:3)");
}

#[test]
fn a_source_made_of_macros_gets_a_message_and_the_usual_report() {
    needs!("gcc");
    let source = "#define BEGIN int main() {\n#define SAY puts(\n#define END ); }\n#include <stdio.h>\nBEGIN SAY \"8 0\" END\n";
    on_sample("a.c", source).says("WA: ").says("it could not be parsed").says("replay:");
}

#[test]
#[ignore = "slow"]
fn a_search_with_no_time_says_so_and_a_table_has_its_column() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.write("class/a.py", "print(8, 0)").write("class/b.py", "print(8, -1)");
    let hurried = format!("{ON_SAMPLE} --repair --repair-seconds 0.001");
    here.run(&format!("{hurried} class/a.py")).exits(1).says("The time was up");
    here.run(&format!("{hurried} class --csv table.csv")).exits(1).says(" repair ").says("not tried");
    assert!(here.read("table.csv").lines().next().unwrap().ends_with(",saved,repair"));
    assert!(!here.run(&format!("{ON_SAMPLE} class")).out.contains("repair"));
}

#[test]
#[ignore = "slow"]
fn two_bugs_get_two_edits() {
    needs!("gcc");
    let source = spoiled("robot.c", &[NEVER_IN_COLUMN_0, ("return -1;", "return 0;")]);
    assert_eq!(repaired("robot", "a.c", &source).1, solver_source("robot.c"));
}

#[test]
#[ignore = "slow"]
fn an_unsound_pruning_is_removed_and_not_merely_disabled() {
    needs!("gcc");
    // No case has 9,999 rows, and none has 10,000 or 9,998 either.
    let pruning = "        if (distance[state] + rows == 9 || rows == 9999) continue;\n        next[0] =";
    let source = spoiled("robot.c", &[("        next[0] =", pruning)]);
    assert_eq!(repaired("robot", "a.c", &source).1, solver_source("robot.c"));
}

/// The time that an edited solver is allowed comes from the faulty one, which never gets as far as the slow step.
#[test]
#[ignore = "slow"]
fn a_repair_may_need_far_more_steps_than_the_faulty_solver() {
    needs!("gcc");
    let slow_step = "        if (distance[state] == 20) for (choice = 0; choice < 150000; choice++) next[0] = choice;\n        next[0] =";
    let right = spoiled("robot.c", &[("        next[0] =", slow_step)]);
    let wrong =
        right.replace("        next[1] =", "        if (distance[state] == 6) return -1;\n        next[1] =");
    assert_eq!(repaired("robot", "a.c", &wrong).1, right);
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_the_search_and_leaves_the_report() {
    needs!("python3");
    let here = Sandbox::with_sample();
    // No edit can turn this into a solver, so only Ctrl-C ends the search before it has tried them all.
    here.write("a.py", "import time\nfor line in range(2):\n    time.sleep(0.05)\n    print(line * 3 + 5)\n");
    let saved = "gridjudge-failures/robot-1/report.json";
    let line = format!(
        "set -m; {ON_SAMPLE} a.py --repair --repair-seconds 900 & until [ -e {saved} ]; do sleep 0.05; done; kill -INT $!; wait $!"
    );
    here.run(&line).exits(1).says("WA: ").says("The search was interrupted.");
}
