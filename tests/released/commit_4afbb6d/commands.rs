//! Checks that what the second release (commit 4afbb6d) added to the command line still works: the command `test`, and
//! the new flags and values of the commands other than `judge`.
//!
//! An unknown flag also exits with 2, so each flag is tested in a command line that expects another status.

use crate::folder::Folder;

#[test]
fn test() {
    Folder::table_for_both(&[
        (0, "gridjudge test --help && gridjudge test -h && gridjudge help test"),
        (0, "gridjudge test $P cases/$P"),
        (2, "gridjudge test $P missing"),
        (2, "gridjudge test $P one"),
        (2, "cp garbled garbled.case && gridjudge test $P garbled.case"),
    ]);
    let here = Folder::new();
    here.write("right.case", "answer: 3\n---\n1 3\nS.T\n");
    here.write("wrong.case", "answer: 4\n---\n1 3\nS.T\n");
    here.write("wide.case", &format!("answer: 2\n---\n1 101\nST{}\n", ".".repeat(99)));
    here.table(&[
        (0, "gridjudge test robot"),
        (0, "gridjudge test robot right.case --time-limit 5.5 -- echo 3"),
        (1, "gridjudge test robot right.case -- echo 4"),
        (1, "gridjudge test robot right.case --time-limit 0.1 -- sh solvers/spin.sh"),
        (2, "gridjudge test robot right.case -- ./missing"),
        (2, "gridjudge test robot wide.case -- echo 2"),
        (0, "gridjudge test robot wide.case --extended -- echo 2"),
        (1, "gridjudge test robot right.case wrong.case"),
        (0, "gridjudge test robot wrong.case --bless && cmp wrong.case right.case"),
    ]);
}

#[test]
fn replay_gen_hunt_and_rule() {
    Folder::new().table(&[
        (0, "gridjudge replay robot one/maze.in RGG"),
        (1, "gridjudge replay robot one/maze.in RGGG"),
        (0, "gridjudge hunt robot --seconds 0m --jobs 1 --from robot/sample.in"),
        (0, "gridjudge rule robot first-case-only"),
    ]);
    Folder::table_for_both(&[(
        0,
        "gridjudge gen $P --count 1 --profile ties > a && gridjudge validate $P a",
    )]);
}

#[test]
fn export() {
    Folder::new().table(&[
        (0, "gridjudge export robot new --format icpc-2025 --cases one"),
        (0, "cd new && ls problem.yaml problem.html statement/problem.en.tex"),
        (0, "cd new && ls data/sample/*.in data/secret/*own-maze.ans data/invalid_input/*.in"),
        (0, "cd new && ls input_validators/* answer_validators/* submissions/accepted/*"),
        (0, "cd new && ls submissions/wrong_answer/*"),
        (0, "gridjudge audit robot new --no-submissions"),
        (0, "gridjudge export robot old --format icpc && ls old/problem.html"),
    ]);
}

#[test]
fn what_testlib_asks_of_a_validator_and_a_checker() {
    let here = Folder::new();
    let validate = "gridjudge validate robot --protocol testlib one/maze.in";
    here.run(0, &format!("{validate} --testOverviewLogFileName log --testMarkupFileName markup"));
    here.run(0, &format!("{validate} --testCase 1 --testCaseFileName case"));
    assert!(here.read("log").contains("constant-bounds \"rows\": 1 100\n"));
    here.table(&[(0, "grep -a S.T markup"), (0, "grep S.T case")]);

    let verify = "gridjudge verify robot --protocol testlib one/maze.in";
    for (status, files, start) in [
        (0, "three three", "ok "),
        (1, "four three", "wrong answer "),
        (2, "garbled three", "wrong output format "),
        (3, "three four", "FAIL "),
    ] {
        assert!(here.run(status, &format!("{verify} {files} 2>&1")).starts_with(start), "{start}");
    }
    here.run(1, &format!("{verify} four three report -appes"));
    assert!(here.read("report").contains("<result outcome = \"wrong-answer\">"));
}

#[test]
fn what_icpc_tools_ask_of_validators() {
    Folder::new().table(&[
        (42, "gridjudge validate robot --protocol icpc --constraints_file bounds < one/maze.in"),
        (0, "grep rows bounds"),
        (42, "gridjudge validate robot --protocol icpc further --arguments < one/maze.in"),
        (42, "echo ' 3' | gridjudge verify robot --protocol icpc one/maze.in three . float_tolerance 1e-6"),
        (42, "gridjudge verify robot --protocol icpc one/maze.in three . space_change_sensitive < three"),
        (43, "echo ' 3' | gridjudge verify robot --protocol icpc one/maze.in three . space_change_sensitive"),
    ]);
}
