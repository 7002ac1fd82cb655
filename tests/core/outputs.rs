//! Tests `verify`, which judges a solver's output. It must accept every right answer and shortest plan, and give
//! the right message for each way in which an output can be wrong.

use crate::forest_text;
use gridjudge::properties::inside::Material;
use gridjudge::verify::{Fault, Leniency, Verification, Verifier, VerifyError};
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
fn each_leniency_skips_what_its_judge_skips() {
    let utf16: Vec<u8> = "\u{feff}8 -1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let outputs: [(&[u8], _); 9] = [
        (b" 8\r\n\t-1\r", [true, true, true]),
        (b"\xef\xbb\xbf8 -1", [true, true, false]),
        (b"\xef\xbb\xbf\xef\xbb\xbf8 -1", [true, false, false]),
        (b"\n\xef\xbb\xbf8 -1", [true, false, false]),
        (b"8\x0b-1\x0c", [true, false, true]),
        (b"8\xc2\xa0-1", [true, false, false]),
        (b"8 -1\n\x1a", [true, false, false]),
        (&utf16, [true, false, false]),
        (b"8 -1\0", [false, false, false]),
    ];
    for (output, passes) in outputs {
        let is_right = |leniency| {
            let checked =
                Verifier::<Maze>::new().leniency(leniency).verify(Maze::TEXTS.sample.as_bytes(), output);
            checked.unwrap().rejection.is_none()
        };
        let leniencies = [Leniency::Saved, Leniency::Testlib, Leniency::Icpc];
        assert_eq!(leniencies.map(is_right), passes, "{}", output.escape_ascii());
    }
}

#[test]
fn a_word_that_is_no_answer_gives_its_cause() {
    let causes: [(&[u8], _); 14] = [
        (b"\xef\xbb\xbf8 -1", "a byte-order mark (bytes EF BB BF)"),
        (b"\xff\xfe8\0", "a UTF-16 byte-order mark (bytes FF FE)"),
        (b"8\xc2\xa0-1", "a no-break space (bytes C2 A0)"),
        (b"8\xa0-1", "not UTF-8 (byte A0)"),
        (b"8 -1\n\x1a", "a Ctrl-Z (byte 1A)"),
        (b"8\xe2\x80\x8b -1", "an invisible character (bytes E2 80 8B)"),
        (b"8 \xe2\x88\x921", "a typeset minus sign"),
        (b"Enter T: 8 -1", "`Enter` is text, such as a prompt"),
        ("请输入：8".as_bytes(), "such as a prompt"),
        (b"Case #1:8", "`Case` is a label"),
        (b"#1:8", "`#1:8` is a label"),
        (b"8.0 -1", "`8.0` is printed as a floating-point number"),
        (b"08 -1", "a leading zero"),
        (b"[8, -1]", "punctuation"),
    ];
    for (output, cause) in causes {
        let checked =
            Verifier::<Maze>::new().leniency(Leniency::Icpc).verify(Maze::TEXTS.sample.as_bytes(), output);
        let found = checked.unwrap().rejection.unwrap();
        assert!(matches!(found.fault, Fault::NotANumber | Fault::ExtraOutput), "{found:?}");
        assert!(found.cause.as_ref().is_some_and(|said| said.contains(cause)), "{found:?}");
    }
    assert_eq!(answers("7 -1").rejection.unwrap().cause, None);
}

#[test]
fn a_long_word_is_one_word_and_an_endless_one_is_rejected() {
    use gridjudge::properties::inside::Replies;
    let output = format!("{} -1", "1".repeat(200));
    let mut replies = Replies::judged(output.as_bytes());
    let words = Vec::from_iter(std::iter::from_fn(|| replies.token().unwrap()));
    assert_eq!(words, [format!("{}...", "1".repeat(64)).as_bytes(), b"-1"]);
    let endless = Verifier::<Maze>::new().verify(Maze::TEXTS.sample.as_bytes(), std::io::repeat(b'x'));
    assert_eq!(endless.unwrap().rejection.unwrap().fault, Fault::NotANumber);
}

#[test]
fn a_rejection_shows_the_board_both_answers_and_a_plan() {
    let board = "5 5\n#####\n#...#\n#.#.#\n#S#T#\n#####\n";
    assert_eq!(
        answers("9\x1b -1").to_string(),
        format!(
            "case 1: the answer is not a plain integer: it holds a terminal's escape code (byte 1B), which a judge does not skip\n{board}expected: 8\ngot: 9\\u{{1b}}\nan optimal plan: 8 G G R G G R G G\n"
        )
    );
    assert!(answers("8").to_string().ends_with("expected: -1\ngot: nothing\nan optimal plan: -1\n"));
    assert_eq!(
        answers("8 -1 7").to_string(),
        "the output goes on after the last case: `7` follows the answers to 2 cases\n"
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
    use gridjudge::properties::inside::{Replies, confirm};
    let (maze, bug) = (crate::maze("ST"), "this is a bug in gridjudge");
    let message = confirm(&maze, Some(3), 1, Default::default()).unwrap_err().to_string();
    assert_eq!(message, format!("case 1: the fast engine answers 3, but the reference shows 2; {bug}"));
    for optimum in [Some(3), None] {
        let mut replies = Replies::judged(b"2 R G");
        assert!(replies.check(&maze, 1, optimum, true).unwrap_err().to_string().ends_with(bug));
    }
}
