//! Checks that the flags and exit statuses of `judge` from the first release still work. Flags whose effect shows only
//! in the report are tested in `reports.rs`.
//!
//! Judging a solver on forests is slow to set up, so only `stored.rs` does that.

use crate::folder::Folder;

#[test]
fn generated_cases() {
    Folder::new().table(&[
        (0, "gridjudge judge robot --seconds 0.1 --profile tiny -j 2 -- sh solvers/right.sh robot"),
        (2, "gridjudge judge robot --profile no-such-profile -- sh solvers/right.sh robot"),
        (2, "gridjudge judge robot --profile beyond -- sh solvers/right.sh robot"),
        (1, "gridjudge judge robot --profile beyond --extended --shrink-seconds 0 -- false"),
    ]);
}

#[test]
fn own_cases() {
    let here = Folder::new();
    here.run(0, "mkdir -p own/below && cp one/maze.in own/below");
    for (status, rest) in [
        (0, "robot --cases own -- sh solvers/right.sh robot"),
        (0, "robot --cases one --plan -- echo 3 R G G"),
        (0, "robot --cases one --contest-limits --jobs 1 -- echo 3"),
        (0, "robot --cases one --time-limit 5.5 --memory-limit 512 --output-limit 2 -- echo 3"),
        (2, "robot --cases one -- ./missing"),
        (2, "robot --cases missing -- echo 3"),
        (2, "robot -- echo 3"),
        (2, "robot --cases one"),
    ] {
        here.run(status, &format!("gridjudge judge --only-cases {rest}"));
    }
    here.table(&[
        (2, "cp four one/maze.out && gridjudge judge robot --only-cases --cases one -- echo 3"),
        (0, "cp three one/maze.out && gridjudge judge robot --only-cases --cases one -- echo 3"),
    ]);
}

#[test]
fn failures_are_saved() {
    Folder::new().table(&[
        (1, "gridjudge judge robot --shrink-seconds 0 -- false"),
        (0, "cd gridjudge-failures/robot-1 && ls found.in found.ans found.got report.json"),
        (0, "cd gridjudge-failures/robot-1 && ls counterexample.in counterexample.ans counterexample.got"),
        (1, "gridjudge judge robot --only-cases --cases one --shrink-seconds 0.1 --out a/b -- false"),
        (1, "gridjudge judge robot --only-cases --cases one --html page --out a/b -- false"),
        (0, "cmp a/b/robot-1/found.in one/maze.in && test -s a/b/robot-2/report.json && test -s page"),
    ]);
}
