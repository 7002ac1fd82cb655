//! Embeds the data files of Get the Nut in the program: its rules page, sample, example case files and precomputed
//! boards. It also has the statement, validator and solutions that `export` puts in an ICPC problem package.

use crate::model::{Package, Quantity, Texts};

pub const TEXTS: Texts = Texts {
    title: "Get the Nut",
    rules_page: include_str!("../../../../spec/nut.md"),
    case_files: include!(concat!(env!("OUT_DIR"), "/nut.rs")),
    sample: include_str!("../../../../spec/samples/nut.in"),
    witnesses: include_str!("witnesses.txt"),
    ties: include_str!("ties.txt"),
    move_name: "roll",
    segment_place: "begins with",
    without_segment: "For the board after that roll",
    solved: include_str!("solved.txt"),
    package: PACKAGE,
};

const PACKAGE: Package = Package {
    source: "HDU Online Judge, problem 5010",
    statement: include_str!("statement.tex"),
    validator: include_str!("validator.cpp"),
    solution: include_str!("solution.cpp"),
    bugs: &[
        ("pig_eats_one_mouse", "rankOf(mice ^ eaten)", "rankOf(mice ^ bit(lowest(eaten)))"),
        (
            "squirrel_wins_beside_a_pig",
            "if (!(to & besidePig)) {",
            "if (!(to & besidePig) || (to & besideNut)) {",
        ),
        ("mouse_takes_the_nut_first", "if (survivor & besideNut)", "if (to & besideNut)"),
        ("gives_up_before_30_moves", "moves = 1; head < tail;", "moves = 1; head < tail && moves < 30;"),
        ("keeps_marks_from_the_last_case", "i < tail; i++) seen", "i < head; i++) seen"),
    ],
    bounds: &[(Quantity::Animals, 1..=5), (Quantity::OpenCells, 2..=32), (Quantity::Moves, 1..=30)],
};
