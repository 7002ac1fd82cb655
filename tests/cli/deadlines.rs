//! Tests that `judge --deadline` stops builds and solvers that are still running, and reports what was left out.
//!
//! The solvers here would wait for ever, so no test depends on the machine's speed. How the time is shared out is
//! tested elsewhere, on a simulated clock.

use crate::sandbox::{Sandbox, needs};

const JUDGE: &str = "gridjudge judge robot --time-limit 900";

#[test]
fn a_solver_that_hangs_at_once_gets_no_verdict_and_is_ended() {
    let here = Sandbox::new();
    here.run(&format!("{JUDGE} --deadline 2s -- sh -c 'echo $$ > pid; exec sleep 1000'"))
        .exits(2)
        .says("error: the deadline came before any case");
    here.run("kill -0 $(cat pid)").exits(1);
    here.run("ls gridjudge-failures").exits(2);
}

#[test]
fn a_build_is_ended_and_the_later_rows_say_that_their_turn_did_not_come() {
    needs!("gcc");
    let here = Sandbox::new();
    here.write("class/a.c", "#include \"../never.h\"").write("class/b.c", "");
    let ran = here.run(&format!("mkfifo never.h; {JUDGE} --deadline 2 class --csv table.csv")).exits(2);
    ran.says("a.c: the deadline came while it was being built")
        .says("b.c: the deadline came before its turn");
    assert_eq!(here.read("table.csv").matches(",JE,").count(), 2);
}

#[test]
#[ignore = "it waits for its deadlines"]
fn what_was_seen_before_the_deadline_stands() {
    let judged = |answers: &str| {
        let script = format!("mkdir ran 2> /dev/null && exec echo {answers}; exec sleep 1000");
        Sandbox::new().write("sol.sh", script).run(&format!("{JUDGE} --deadline 8 -- sh sol.sh"))
    };
    let passed = judged("8 -1").exits(0).says("warning: the deadline ended a run: on the fixed cases");
    assert!(passed.out.starts_with("AC: no failure found, but the deadline left out "), "{passed:?}");
    judged("7 7").exits(1).says("WA: ").says("saved").says("part of the shrinking and explaining");
}

#[test]
#[ignore = "it waits for its deadline"]
fn a_checked_build_that_takes_too_long_is_left_out() {
    needs!("gcc");
    let here = Sandbox::with_sample();
    here.write("cc", "#!/bin/sh\ncase \"$*\" in *-fsanitize*) exec sleep 1000;; esac\nexec gcc \"$@\"");
    here.write("sol.c", "#include <stdio.h>\nint main(void) { puts(\"8 -1\"); }");
    here.run(&format!("chmod +x cc; CC=./cc {} --deadline 16 sol.c", crate::sandbox::ON_SAMPLE))
        .exits(0)
        .says("but the deadline left out the checked build (2 cases");
}
