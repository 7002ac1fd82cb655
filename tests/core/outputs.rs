//! `verify` tells the ways of being wrong apart.

use crate::forest_text;
use gridjudge::properties::inside::Material;
use gridjudge::verify::{Verification, Verifier, VerifyError};
use gridjudge::{nut::Forest, robot::Maze};

fn answers(output: &str) -> Verification {
    Verifier::<Maze>::new().verify(Maze::TEXTS.sample.as_bytes(), output.as_bytes()).unwrap()
}

fn plan(rows: &str, output: &str) -> Verification {
    Verifier::<Forest>::new().plans(true).verify(forest_text(rows).as_bytes(), output.as_bytes()).unwrap()
}

#[test]
fn tokens_are_compared_as_judges_do() {
    for output in ["8\n-1\n", "8\r\n-1\r\n", "8 \n-1", "8 -1", "\n\n8\t-1\n\n", "\u{feff}8\n-1\n"] {
        assert_eq!(answers(output).to_string(), "ok: 2 cases\n", "{output:?}");
    }
    let faults = [
        ("08 -1", 1, "the answer is not a plain integer", true),
        ("+8 -1", 1, "the answer is not a plain integer", true),
        ("8.0 -1", 1, "the answer is not a plain integer", true),
        ("Case 1: 8", 1, "the answer is not a plain integer", true),
        ("8 -0", 2, "the answer is not a plain integer", true),
        ("8", 2, "the output ends before this case", true),
        ("8 -1 0", 3, "the output goes on after the last case", true),
        ("7 0", 1, "wrong answer", false),
        ("8 1", 2, "wrong answer", false),
        ("8 0", 2, "wrong answer", false),
        ("8 -99999999999999999999999", 2, "wrong answer", false),
    ];
    for (output, case, message, is_presentation) in faults {
        let found = answers(output).rejection.unwrap();
        assert_eq!(
            (found.case, found.fault.to_string(), found.fault.is_presentation()),
            (case, message.into(), is_presentation)
        );
    }
}

#[test]
fn a_rejection_shows_the_board_both_answers_and_a_plan() {
    let board = "5 5\n#####\n#...#\n#.#.#\n#S#T#\n#####\n";
    assert_eq!(
        answers("9\x1b -1").to_string(),
        format!(
            "case 1: the answer is not a plain integer\n{board}expected: 8\ngot: 9\\u{{1b}}\nan optimal plan: 8 G G R G G R G G\n"
        )
    );
    assert!(answers("8").to_string().ends_with("expected: -1\ngot: nothing\nan optimal plan: -1\n"));
    assert_eq!(
        answers("8 -1 x").to_string(),
        "the output goes on after the last case: `x` follows the answers to 2 cases\n"
    );
}

#[test]
fn any_optimal_plan_passes() {
    for output in ["3 L L G", "3 r r g", "3\nR\nR\nG\n"] {
        let checked = Verifier::<Maze>::new().plans(true).verify("1 2 1 S T".as_bytes(), output.as_bytes());
        assert_eq!(checked.unwrap().rejection, None);
    }
    assert_eq!(plan("S#N", "-1").rejection, None);
}

#[test]
fn each_fault_of_a_plan_is_told_apart() {
    let faults = [
        (
            "2 2,3:D 1,1:X",
            "move 2 cannot be read: a move looks like 3,4:U (row 1 to 6, column 1 to 8, then U, D, L or R)",
        ),
        (
            "2 2,3:D 1,1:L",
            "move 2 is illegal: the squirrel at 1,1 is blocked and cannot leave its cell [roll-must-move]",
        ),
        ("2 1,2:R 1,1:R", "move 1 is illegal: the empty cell at 1,2 is not an animal [only-animals-roll]"),
        (
            "2 1,1:R 2,3:D",
            "move 1 loses the game: the squirrel arrives at 1,3, beside a pig, and is eaten [squirrel-meets-pig]",
        ),
        ("1 2,3:D", "the plan stops short: the game is not won after its last move"),
        ("3 2,3:D 1,1:R 1,5:L", "the plan goes on after move 2 has won"),
        ("3 2,3:D 1,1:R", "the count does not match the moves, of which there are 2"),
        ("-1 2,3:D 1,1:R", "the count does not match the moves, of which there are 2"),
        ("2", "the count does not match the moves, of which there are 0"),
        (
            "4 2,3:D 3,3:U 1,3:R",
            "move 3 loses the game: the pig arrives at 1,5, beside the nut, and eats it [pig-takes-nut]",
        ),
        ("-1", "wrong answer"),
    ];
    for (output, message) in faults {
        let found = plan("S....N/##P/##.", output).rejection.unwrap();
        assert_eq!((found.fault.to_string().as_str(), found.got.as_str()), (message, output));
    }
    let detour = plan("S..N/.", "3 1,1:D 2,1:U 1,1:R").rejection.unwrap();
    assert_eq!(detour.fault.to_string(), "the plan wins, but is not the shortest");
}

#[test]
fn a_long_plan_is_quoted_only_in_part() {
    let got = plan("S..N/.", &format!("2 {}", "1,1:D 2,1:U ".repeat(5000))).rejection.unwrap().got;
    assert!(got.ends_with(":U ...") && (2000..2020).contains(&got.len()), "{got}");
    let checked = Verifier::<Maze>::new()
        .plans(true)
        .verify("1 1 2 ST".as_bytes(), format!("10{}", " G".repeat(2000)).as_bytes());
    assert_eq!(checked.unwrap().rejection.unwrap().got.len(), 2000 + " ...".len());
}

#[test]
fn a_wrong_answer_file_or_input_is_a_judge_error_even_after_a_wrong_output() {
    let verify = |input: &str, answers: &str| {
        Verifier::<Maze>::new().verify_with_answers(input.as_bytes(), "7 -1".as_bytes(), answers.as_bytes())
    };
    for right in ["8 -1", "8 G G R G G R G G\n-1\n"] {
        assert_eq!(verify(Maze::TEXTS.sample, right).unwrap().rejection.unwrap().case, 1);
    }
    let errors = [
        ("8 3", "case 2: the answer file has `3` where -1 belongs"),
        ("8", "case 2: the answer file has nothing where -1 belongs"),
        ("8 -1 4", "case 3: the answer file has `4` where the end of the file belongs"),
    ];
    for (answers, message) in errors {
        assert_eq!(verify(Maze::TEXTS.sample, answers).unwrap_err().to_string(), message);
    }
    let result = Verifier::<Maze>::new().verify("2 1 2 ST 1 2 S?".as_bytes(), "7".as_bytes());
    assert!(matches!(result, Err(VerifyError::Input(_))));
}

#[test]
fn a_fast_answer_that_the_reference_or_a_plan_contradicts_blames_nobody() {
    use gridjudge::properties::inside::{Replies, Scanner, confirm};
    let (maze, bug) = (crate::maze("ST"), "this is a bug in gridjudge");
    let message = confirm(&maze, Some(3), 1, Default::default()).unwrap_err().to_string();
    assert_eq!(message, format!("case 1: the fast engine answers 3, but the reference shows 2; {bug}"));
    for optimum in [Some(3), None] {
        let mut replies = Replies::new(Scanner::new("2 R G".as_bytes()));
        assert!(replies.check(&maze, 1, optimum, true).unwrap_err().to_string().ends_with(bug));
    }
}
