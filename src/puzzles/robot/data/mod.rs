//! Embeds the data files of I, Robot in the program: its rules page, sample, example case files and precomputed
//! boards. It also has the statement, validator and solutions that `export` puts in an ICPC problem package.

use crate::model::{Package, Quantity, Texts};

pub const TEXTS: Texts = Texts {
    title: "I, Robot",
    rules_page: include_str!("../../../../spec/robot.md"),
    case_files: include!(concat!(env!("OUT_DIR"), "/robot.rs")),
    sample: include_str!("../../../../spec/samples/robot.in"),
    witnesses: include_str!("witnesses.txt"),
    ties: include_str!("ties.txt"),
    move_name: "instruction",
    segment_place: "ends with",
    without_segment: "With T one cell earlier on that way",
    // No maze of contest size is slow to solve.
    solved: "",
    package: PACKAGE,
};

const PACKAGE: Package = Package {
    source: "Second Xiangtan city programming contest",
    statement: include_str!("statement.tex"),
    validator: include_str!("validator.cpp"),
    solution: include_str!("solution.cpp"),
    bugs: &[
        ("starts_facing_south", "push(i, j, 0, 0)", "push(i, j, 2, 0)"),
        ("only_turns_right", "(s.dir + 3) % 4", "(s.dir + 1) % 4"),
        ("gives_up_at_10000", "while (head < tail)", "while (head < tail && queue[head].steps < 10000)"),
        ("keeps_marks_from_the_last_case", "dir < 4; dir++) seen", "dir < 3; dir++) seen"),
    ],
    bounds: &[(Quantity::Cases, 1..=15), (Quantity::Rows, 1..=100), (Quantity::Columns, 1..=100)],
};
