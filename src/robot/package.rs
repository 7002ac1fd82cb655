//! What `export` puts in this puzzle's ICPC package.

use crate::puzzle::Package;

pub const PACKAGE: Package = Package {
    source: "Second Xiangtan city programming contest",
    statement: include_str!("stock/statement.tex"),
    validator: include_str!("stock/validator.cpp"),
    solution: include_str!("../../tests/solvers/robot.cpp"),
    bugs: &[
        ("starts_facing_south", "push(i, j, 0, 0)", "push(i, j, 2, 0)"),
        ("only_turns_right", "(s.dir + 3) % 4", "(s.dir + 1) % 4"),
        ("gives_up_at_10000", "while (head < tail)", "while (head < tail && queue[head].steps < 10000)"),
        ("keeps_marks_from_the_last_case", "dir < 4; dir++) seen", "dir < 3; dir++) seen"),
    ],
};
