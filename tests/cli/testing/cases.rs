//! Tests how `gridjudge test` finds and runs case files, both on gridjudge's own engines and on a user's solver, and
//! how it reports their failures.

use super::manuals_case;
use crate::sandbox::{ROOT, Sandbox, needs};
use serde_json::json;

const PIG: &str = "S.M..N##\n#...P###\n########\n########\n########\n########\n";

#[test]
fn with_no_path_the_manuals_cases_run_from_the_binary() {
    for puzzle in ["nut", "robot"] {
        let count = std::fs::read_dir(format!("{ROOT}/spec/cases/{puzzle}")).unwrap().count();
        let ran = Sandbox::new().run(&format!("gridjudge test {puzzle}")).exits(0);
        assert_eq!(ran.out.lines().filter(|line| line.starts_with("ok  ")).count(), count);
        assert!(ran.out.ends_with(&format!("\n{count} passed, 0 failed\n")));
    }
}

#[test]
fn a_failure_shows_both_boards_and_the_rules_that_made_the_difference() {
    let here = Sandbox::new();
    let wrong = PIG.replace("#...P", "#P...");
    here.write(
        "pig.case",
        format!(
            "rules: pig-catches-mouse tree-stops\nanswer: 7\nplay: 2,5:L => lost\n---\n{PIG}---\n{wrong}"
        ),
    );
    let report = "\
FAILED  pig.case [pig-catches-mouse] [tree-stops]
    answer: expected 7, actual -1
    play: expected lost, actual playing
        expected   actual
      1 S.M..N##   S....N##
          ^          ^
      2 #P...###   #.P..###
         ^^         ^^
      3 ########   ########
      4 ########   ########
      5 ########   ########
      6 ########   ########
    rules: tree-stops fires neither in a shortest plan nor in `play`
    in the last move:
      the pig at 2,5 rolls [any-animal-rolls]
      the pig arrives at 2,3, beside a mouse, and stops to eat [pig-catches-mouse]
      the eaten mouse leaves 1,3 free [eaten-cell-is-free]
0 passed, 1 failed
";
    assert_eq!(here.run("gridjudge test nut pig.case").exits(1).out, report);
}

#[test]
fn folders_are_searched_and_json_names_each_failure() {
    let here = Sandbox::new();
    here.write("cases/a.case", manuals_case())
        .write("cases/deep/B.CASE", manuals_case().replace(": 2", ": 3"));
    here.write("cases/notes.txt", "").write("cases/.#a.case", "").write("cases/.copies/a.case", "");
    let result = here.run("gridjudge test robot cases ./cases/a.case --json").exits(1).json();
    let failure = json!({"file": "cases/deep/B.CASE", "message": "answer: expected 3, actual 2", "rules": ["turn-right"]});
    assert_eq!(
        result,
        json!({"version": 1, "puzzle": "robot", "passed": 1, "total": 2, "failures": [failure], "skipped": [], "blessed": []})
    );
    here.run("gridjudge test robot cases > /dev/full").exits(2);
    here.run("gridjudge test robot cases | true").exits(1);
}

#[test]
fn an_unusable_file_is_status_2_and_the_others_still_run() {
    let here = Sandbox::new();
    here.write("good.case", manuals_case()).write("empty/notes.txt", "");
    here.write("typo.case", manuals_case().replace("answer", "anser"))
        .write("idle.case", "about: x\n---\n1 1 2 ST");
    let faults = [
        ("typo.case", "line 3, column 1: unknown header `anser`; did you mean `answer`?"),
        ("idle.case", "the file expects nothing"),
        ("robot.in", "no `---` line"),
        ("/bin/sh", "a program to test goes after `--`"),
        ("missing.case", "cannot read missing.case"),
    ];
    for (file, why) in faults {
        here.run(&format!("gridjudge test robot {file} good.case"))
            .exits(2)
            .says(why)
            .says("1 passed, 1 failed");
    }
    here.run("gridjudge test robot empty").exits(2).says("empty holds no file named NAME.case");
}

#[test]
fn a_solver_gets_only_the_cases_of_its_class() {
    let here = Sandbox::new();
    let skipped = |flags: &str| {
        let solver = "sh -c 'tee -a sent | gridjudge solve nut --jobs 1'";
        let result =
            here.run(&format!("rm -f sent; gridjudge test nut --json {flags} -- {solver}")).exits(0).json();
        assert_eq!(Some(here.read("sent").matches('N').count() as u64), result["total"].as_u64());
        Vec::from_iter(
            result["skipped"]
                .as_array()
                .unwrap()
                .iter()
                .map(|note| note["file"].as_str().unwrap().replace(".case", "")),
        )
    };
    let unsettled = ["mouse-starts-beside-a-pig", "unsettled-pair-of-mice"];
    assert_eq!(skipped("--extended"), unsettled);
    assert_eq!(
        skipped(""),
        ["eight-animals", unsettled[0], "no-trees", "nothing-to-stop-at", unsettled[1], "walled-off"]
    );
}

#[test]
fn a_wrong_solver_fails_by_case_and_rule_with_the_judges_verdict() {
    let here = Sandbox::new();
    here.write("turn.case", manuals_case());
    let failures = [
        ("-- echo 3", "WA: wrong answer"),
        ("-- sh -c 'echo 2; echo oops >&2; exit 3'", "oops"),
        ("--time-limit 0.1 -- sh -c 'while :; do :; done'", "TLE: "),
    ];
    for (solver, why) in failures {
        here.run(&format!("gridjudge test robot turn.case {solver}"))
            .exits(1)
            .says("FAILED  turn.case [turn-right]")
            .says(why);
    }
    here.run("gridjudge test robot turn.case -- ./missing").exits(2);
}

#[test]
fn a_right_solver_is_not_blamed_for_a_wrong_case() {
    let here = Sandbox::new();
    here.write("turn.case", manuals_case().replace(": 2", ": 3"));
    for answer in [2, 3] {
        let ran = here.run(&format!("gridjudge test robot turn.case -- echo {answer}")).exits(1);
        assert!(!ran.says("answer: expected 3, actual 2").out.contains("WA"));
    }
}

#[test]
fn a_source_file_is_the_solver() {
    needs!("python3");
    let here = Sandbox::new();
    here.write("broken.py", "print(");
    let run = |source: &str| {
        here.run(&format!("gridjudge test robot $ROOT/spec/cases/robot/target-behind.case {source}"))
    };
    run("$ROOT/tests/solvers/robot.py").exits(0).says("1 passed");
    run("$ROOT/tests/solvers/robot_free_turn.py")
        .exits(1)
        .says("target-behind.case [starts-north]")
        .says("WA");
    run("broken.py").exits(1).says("CE");
    run("broken.py -- echo 3").exits(2).says("one solver");
}

#[test]
#[ignore = "slow"]
fn a_crash_that_only_the_checked_build_sees_fails_the_case() {
    needs!("gcc");
    let here = Sandbox::new();
    let source = r#"#include <stdio.h>
int a[4], n;
int main() {
    scanf("%d", &n);
    volatile int past_the_end = a[n + 3];
    puts("2");
}"#;
    here.write("turn.case", manuals_case()).write("overrun.c", source);
    here.run("gridjudge test robot turn.case overrun.c").exits(1).says("RTE").says("overrun.c:5");
}

#[test]
fn a_solver_that_was_sent_nothing_has_not_passed() {
    let ran = Sandbox::new().run("gridjudge test nut $ROOT/spec/cases/nut/walled-off.case -- false");
    ran.exits(2).says("1 skipped").says("the solver was held to nothing");
}

#[test]
fn a_failure_that_is_seen_while_a_limit_is_reviewed_counts() {
    let here = Sandbox::new();
    let cells = format!("S{}T", ".".repeat(9998));
    let rows = Vec::from_iter((0..100).map(|row| &cells[100 * row..][..100])).join("\n");
    here.write("large.case", format!("answer: 200\n---\n1\n100 100\n{rows}\n"));
    here.write("s.sh", "[ $(wc -c) -gt 10000 ] && exec yes; echo 999");
    here.run("gridjudge test robot large.case -- sh s.sh")
        .exits(1)
        .says("after OLE here, a smaller search gave WA");
}
