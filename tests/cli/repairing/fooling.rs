//! Tests that `judge --repair` is not fooled by an edit that only hides a bug, such as enlarging a hash table that
//! ignores collisions. Such an edit passes a short test run, but must not be called a repair.

use super::{repaired, spoiled};
use crate::sandbox::{Sandbox, needs, solver_source};

/// A larger table only makes the collisions rarer.
#[test]
#[ignore = "slow"]
fn a_table_of_hashes_without_keys_is_not_enlarged() {
    needs!("gcc");
    let slips = [
        ("#define SIDE 100\n", "#define SIDE 100\n#define SLOTS 10007\nstatic char marks[SLOTS];\n"),
        ("    memset(distance, -1, sizeof distance);", "    memset(marks, 0, sizeof marks);"),
        ("distance[next[choice]] < 0", "!marks[hash(next[choice])] && (marks[hash(next[choice])] = 1)"),
        (
            "static int shortest",
            "static int hash(unsigned long long key) {\n    return key * key * 2654435761u % SLOTS;\n}\n\nstatic int shortest",
        ),
    ];
    let here = Sandbox::new();
    here.write("a.c", spoiled("robot.c", &slips));
    // The time cannot change the outcome: with less, the edit is not even tried.
    let report = here.run("gridjudge judge robot a.c --repair --repair-seconds 12 --json").exits(1).json();
    let patch = report["repair"]["patch"].as_str().unwrap_or_default();
    assert!(!patch.contains("+#define SLOTS"), "{patch}");
}

/// With 254 or 256 in its place, the same failure comes one case earlier or later.
#[test]
#[ignore = "slow"]
fn a_stamp_that_wraps_is_not_made_to_wrap_elsewhere() {
    needs!("g++");
    let wrap = "    if (caseNumber == 255) caseNumber = 0;\n";
    let slips = [
        ("int foundCount;", "int foundCount, stamp[MAX_PAIRS], caseNumber;"),
        (
            "queue[end] = key;",
            "if (stamp[key / 32] != caseNumber) stamp[key / 32] = caseNumber, seen[key / 32] = 0;\n        queue[end] = key;",
        ),
        (
            "    for (int i = 0; i < tail; i++) seen[queue[i] / 32] = 0;\n",
            &format!("{wrap}    caseNumber++;\n"),
        ),
    ];
    let source = spoiled("nut.cpp", &slips);
    assert_eq!(repaired("nut", "a.cpp", &source).1, source.replace(wrap, ""));
}

/// Without the first test, or with `&&`, it reads the byte before a row. That is 0, and so looks like a wall.
#[test]
#[ignore = "slow"]
fn an_edit_that_reads_outside_the_board_is_stopped_by_the_checked_build() {
    needs!("gcc");
    let source = solver_source("robot.c")
        .replace("<string.h>", "<string.h>\n#include <stdlib.h>")
        .replace("maze[SIDE][SIDE + 2]", "*maze[SIDE]")
        .replace("scanf(\"%s\", maze[row]);", "scanf(\"%s\", maze[row] = realloc(maze[row], SIDE + 2));")
        .replace(
            "next_column >= 0 && next_column < columns",
            "!(next_column < column || next_column >= columns)",
        )
        .replace("!= '#'", "> '#'");
    let (report, copy) = repaired("robot", "a.c", &source);
    Sandbox::new().write("a.c", copy).run("gridjudge judge robot a.c --count 100").exits(0);
    assert!(!report["repair"]["patch"].as_str().unwrap().contains("column && next_column >= columns"));
}
