//! Tests that `judge --cases` accepts case files (`NAME.case`) as well as input files, and a single file as well as a
//! folder.

use crate::sandbox::{Ran, Sandbox};

const TURN: &str = "answer: 2\n---\n1\n1 2\nST\n";

fn judge(here: &Sandbox, path: &str, solver: &str) -> Ran {
    here.run(&format!("gridjudge judge robot --only-cases --shrink-seconds 0 --cases {path} -- {solver}"))
}

#[test]
fn a_case_file_is_sent_unless_its_own_input_lies_beside_it() {
    let here = Sandbox::new();
    here.write("own/deep/turn.CASE", TURN).write("own/.hidden.case", "");
    judge(&here, "own", "echo 2").exits(0).says("(1 case,");
    assert_eq!(
        judge(&here, "own --json", "echo 3").exits(1).json()["counterexample"]["origin"],
        "own/deep/turn.CASE"
    );
    here.write("own/a.in", "1\n1 2\nST\n")
        .write("own/a.case", TURN)
        .write("own/b.case", TURN.replace("2\n-", "?\n-"));
    judge(&here, "own", "echo 2").exits(0).says("(3 cases,");
    judge(&here, "own/a.case", "echo 2").exits(0).says("(1 case,");
}

#[test]
fn a_case_file_that_cannot_be_used_is_named() {
    let here = Sandbox::new();
    here.write("own/a.case", TURN)
        .write("own/wide.case", format!("answer: 2\n---\n1 101\nST{}", ".".repeat(99)));
    judge(&here, "own", "echo 2").exits(0).says("own/wide.case: left out 1 case");
    judge(here.write("own/b.case", TURN.replace("2\n-", "9\n-")), "own", "echo 2")
        .exits(2)
        .says("own/b.case: it expects the answer 9, but the right one is 2");
    judge(here.write("own/b.case", TURN.replace("ST", "SX")), "own", "echo 2")
        .exits(2)
        .says("own/b.case: case 1, line 5");
}

#[test]
fn one_file_is_sent_alone_and_the_answers_beside_it_must_be_right() {
    let here = Sandbox::new();
    judge(&here, "robot.in", "echo 8 -1").exits(0).says("(2 cases,");
    judge(here.write("any name", "1\n1 2\nST\n"), "'any name'", "echo 2").exits(0);
    judge(&here, "<(cat robot.in)", "echo 8 -1").exits(0);
    judge(here.write("robot.ans", "9 -1"), "robot.in", "echo 8 -1").exits(2).says("robot.ans: case 1");
    judge(&here, "missing.in", "echo 8 -1").exits(2).says("cannot read missing.in");
}
