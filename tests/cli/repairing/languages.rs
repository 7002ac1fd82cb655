//! Tests that `judge --repair` fixes a small slip or a forgotten line in C++, Java, Python and Rust. The tests of the
//! parent module cover C.

use super::{repaired, spoiled};
use crate::sandbox::{needs, solver_source};

#[track_caller]
fn is_undone(example: &str, slip: (&str, &str)) {
    assert_eq!(repaired("robot", example, &spoiled(example, &[slip])).1, solver_source(example));
}

#[test]
#[ignore = "slow"]
fn in_cpp() {
    needs!("g++");
    is_undone("robot.cpp", ("c < m; c++)", "c < n; c++)"));
}

#[test]
#[ignore = "slow"]
fn in_java() {
    needs!("javac");
    is_undone("Robot.java", ("nc >= 0", "nc > 0"));
}

#[test]
#[ignore = "slow"]
fn in_python() {
    needs!("python3");
    is_undone("robot.py", ("queue.popleft()", "queue.pop()"));
}

#[test]
#[ignore = "slow"]
fn in_rust() {
    needs!("rustc");
    is_undone("robot.rs", ("(heading + 3)", "(heading + 2)"));
}
