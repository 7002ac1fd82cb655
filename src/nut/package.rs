//! What `export` puts in this puzzle's ICPC package.

use crate::puzzle::Package;

pub const PACKAGE: Package = Package {
    source: "HDU Online Judge, problem 5010",
    statement: include_str!("stock/statement.tex"),
    validator: include_str!("stock/validator.cpp"),
    solution: include_str!("../../tests/solvers/nut.cpp"),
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
};
