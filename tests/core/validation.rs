//! Tests `validate`, which checks that a file is a legal contest input. It must accept files that are exactly at
//! the statement's limits, and report each slip of layout and each exceeded limit with its case and line.

use crate::{LARGE_SEARCH, forest_text, maze_text};
use gridjudge::properties::inside::Material;
use gridjudge::verify::{Verifier, VerifyError};
use gridjudge::{Budget, Puzzle, nut::Forest, robot::Maze};

fn problems<P: Puzzle>(file: impl AsRef<[u8]>) -> Vec<String> {
    let validation = Verifier::<P>::new().validate(file.as_ref()).unwrap();
    validation.problems.iter().map(ToString::to_string).collect()
}

#[test]
fn the_samples_and_the_exact_limits_are_legal() {
    assert_eq!(
        problems::<Forest>(
            Forest::TEXTS.sample.to_string() + &forest_text("S.....MM/......MM/......../......../N")
        ),
        [""; 0]
    );
    assert_eq!(problems::<Maze>(Maze::TEXTS.sample), [""; 0]);
    assert_eq!(
        problems::<Maze>(format!("15\n{}", format!("1 100\nST{}\n", ".".repeat(98)).repeat(15))),
        [""; 0]
    );
    assert_eq!(Verifier::<Maze>::new().validate(Maze::TEXTS.sample.as_bytes()).unwrap().cases, 2);
}

#[test]
fn each_slip_of_layout_is_named() {
    let slips = [
        (
            "1\r\n1 2\r\nST\r\n",
            "line 1: a carriage return (lines must end with a line feed alone) (and 2 more times after it)",
        ),
        ("\u{feff}1\n1 2\nST\n", "line 1: a UTF-8 byte-order mark"),
        ("1\n1 2\nST", "line 3: no line feed after the last line"),
        ("1\n1 2\nST\n\n", "line 4: an extra blank line"),
        ("\n1\n1 2\nST\n", "line 1: an extra blank line"),
        ("1\n1 2\nST \n", "line 3: a stray space"),
        ("1\n1 2 \n ST\n", "line 2: a stray space"),
        ("1\n1  2\nST\n", "line 2: a stray space"),
        ("1\n1\t2\nST\n", "line 2: a tab"),
        ("1\n1\u{a0}2\nST\n", "line 2: a no-break space"),
        ("1\n1 2\n\u{200b}ST\n", "line 3: the invisible character U+200B"),
        ("1\n1\n2\nST\n", "line 2: a line break between two numbers"),
        ("1\n1 02\nST\n", "line 2: a number with a leading zero"),
        ("1\n1 2\nSt\n", "line 3: a lower-case letter"),
        ("0\n", "line 1: 0 cases; the statement promises from 1 to 15"),
    ];
    for (file, message) in slips {
        assert_eq!(problems::<Maze>(file), [format!("case 1, {message}")], "{file:?}");
    }
    assert_eq!(
        problems::<Maze>("1\n1 2 ST\n"),
        ["case 1, line 2: a stray space", "case 1, line 2: a missing line break"]
    );
    let case = forest_text("S.N");
    assert_eq!(problems::<Forest>(&case[1..]), ["case 1, line 1: no blank line before the case"]);
    assert_eq!(
        problems::<Forest>(case.clone() + &case[1..]),
        ["case 2, line 8: no blank line before the case"]
    );
    let second_case = problems::<Forest>(format!("{} \n{case}", case.repeat(2).trim_end()));
    assert_eq!(second_case, ["case 2, line 14: a stray space"]);
}

#[test]
fn every_broken_promise_is_reported_with_its_case_and_line() {
    let boards =
        ["S.N", "S.N.MMMM/#######M", "S.N...../......../......../......../..", "S#N", "S.N.S.S.", "S.X"];
    let expected = [
        "case 2, line 9: 6 animals; the statement promises at most 5",
        "case 3, line 16: 33 open cells; the statement promises at most 32",
        "case 4, line 23: no solution; the statement promises one",
        "case 5, line 30: a second S (squirrel) (column 5)",
        "case 6, line 37: `X` is not a cell: a row is made of . # S M P N, and there are no titles or comments (column 3)",
    ];
    assert_eq!(problems::<Forest>(boards.map(forest_text).concat()), expected);
    let wide = maze_text(&format!("ST{}", ".".repeat(99)));
    assert_eq!(problems::<Maze>(wide), ["case 1, line 2: 101 columns; the statement promises at most 100"]);
    let tall = maze_text(&format!("S/T{}", "/.".repeat(99)));
    assert_eq!(problems::<Maze>(tall), ["case 1, line 2: 101 rows; the statement promises at most 100"]);
    let many = format!("16\n{}", "1 2\nST\n".repeat(16));
    assert_eq!(problems::<Maze>(many), ["case 16, line 1: 16 cases; the statement promises from 1 to 15"]);
}

#[test]
fn thirty_moves_are_legal_and_thirty_one_are_not() {
    assert_eq!(problems::<Forest>(forest_text("#.#.S/#.PP/..P/./..N")), [""; 0]);
    assert_eq!(
        problems::<Forest>(forest_text("#..S/##..M./#.P#./#P/../N")),
        ["case 1, line 2: 31 moves are needed; the statement promises at most 30"]
    );
}

#[test]
fn an_unsettled_board_passes_with_a_warning() {
    let validation = Verifier::<Forest>::new().validate(forest_text("S.N.MP").as_bytes()).unwrap();
    assert!(validation.is_valid() && validation.warnings[0].message.contains("unsettled"));
}

#[test]
fn a_search_past_the_budget_is_an_error_unless_the_board_is_rejected_anyway() {
    let verifier = Verifier::<Forest>::new().budget(Budget::from_mib(1));
    let result = verifier.validate(forest_text(LARGE_SEARCH).as_bytes());
    assert!(matches!(result, Err(VerifyError::Budget { case: 1, .. })));
    let validation = verifier
        .validate(
            forest_text(&LARGE_SEARCH.replacen("##....#.", "##....#M", 1).replace("#.N", "P#N")).as_bytes(),
        )
        .unwrap();
    assert!(!validation.is_valid() && validation.warnings[0].message.contains("too large"), "{validation:?}");
}
