//! Tests certificates, the proofs that an answer is the minimum. Honest ones must pass and malformed ones must be
//! rejected. For each condition that the checker tests, there is a forged proof that only this condition stops.

use crate::{LARGE_SEARCH, forest_text, maze_text};
use gridjudge::properties::inside::{Material, examples, samples};
use gridjudge::verify::{Certification, Condition, Verifier, VerifyError};
use gridjudge::{Budget, Puzzle, input_file, nut::Forest, robot::Maze};

crate::for_both!(every_case_of_the_manual_certifies);

fn certify<P: Puzzle>(input: &str) -> String {
    let mut certificate = Vec::new();
    Verifier::<P>::new().certify(input.as_bytes(), &mut certificate).unwrap();
    String::from_utf8(certificate).unwrap()
}

fn check<P: Puzzle>(input: &str, certificate: &str) -> Certification {
    Verifier::<P>::new().check_certificate(input.as_bytes(), certificate.as_bytes()).unwrap()
}

/// What the checker prints for this proof about the maze with these rows.
fn refuted(rows: &str, proof: &str) -> String {
    check::<Maze>(&maze_text(rows), &format!("gridjudge-certificate 1 robot\n{proof}\nend\n")).to_string()
}

fn open_but_for_the_target(side: usize) -> String {
    let open = ".".repeat(side - 2);
    maze_text(&format!("T#{open}/#S{open}{}", format!("/..{open}").repeat(side - 2)))
}

fn every_case_of_the_manual_certifies<P: Puzzle>() {
    let (boards, answers): (Vec<P>, Vec<i64>) = examples::<P>()
        .into_iter()
        .map(|case| (case.board, case.answer.unwrap().parse::<i64>().unwrap()))
        .unzip();
    let input = input_file(&[boards, samples()].concat());
    let checked = check::<P>(&input, &certify::<P>(&input));
    assert!(checked.refutation.is_none() && checked.answers.starts_with(&answers), "{checked}");
}

#[test]
fn an_answer_too_low_for_its_plan_breaks_plan_length() {
    let message = refuted("S.T", "answer 2 plan R G G 0 ^1,1");
    assert_eq!(
        message,
        "case 1: condition `plan-length` fails: the answer is 2, and the plan's length is 3\n"
    );
}

#[test]
fn an_answer_too_low_with_a_plan_to_match_breaks_plan_wins() {
    let expected = "case 1: condition `plan-wins` fails: the plan does not win with its last move\n";
    assert_eq!(refuted("S.T", "answer 2 plan R G 0 ^1,1"), expected);
    assert_eq!(refuted("T/S", "answer 0 plan"), expected);
}

#[test]
fn a_table_that_leaves_out_the_start_breaks_start_listed() {
    let expected = "case 1: condition `start-listed` fails: `^2,1` is not listed at depth 0\n";
    assert_eq!(refuted("T/S", "answer 3 plan L R G"), expected);
    assert_eq!(refuted("T/S", "answer -1"), expected);
    assert_eq!(refuted("T./.S", "answer 5 plan L R G L G 3 ^2,2"), expected.replace("2,1", "2,2"));
}

#[test]
fn an_answer_too_high_with_a_full_table_breaks_no_early_win() {
    let expected = "case 1: condition `no-early-win` fails: G from `>1,1` wins\n";
    assert_eq!(refuted("ST", "answer 3 plan G R G 0 ^1,1 1 >1,1 1 <1,1"), expected);
    assert_eq!(refuted("ST", "answer -1 0 ^1,1 1 >1,1 1 <1,1 2 v1,1"), expected);
}

#[test]
fn a_table_that_hides_the_short_way_breaks_closed() {
    let expected = "case 1: condition `closed` fails: R from `^1,1` leads to a position that is not listed\n";
    assert_eq!(refuted("ST", "answer 3 plan G R G 0 ^1,1 1 <1,1"), expected);
    assert_eq!(refuted("ST", "answer -1 0 ^1,1 9 <1,1 9 v1,1"), expected);
}

#[test]
fn a_table_that_puts_the_short_way_deeper_breaks_one_deeper() {
    let message = refuted("S.T", "answer 4 plan G R G G 0 ^1,1 1 <1,1 2 >1,1 2 v1,1");
    assert_eq!(
        message,
        "case 1: condition `one-deeper` fails: R from `^1,1` leads from depth 0 to depth 2\n"
    );
}

#[test]
fn another_boards_certificate_is_rejected() {
    let condition = |proved: &str, given: &str| {
        check::<Forest>(&forest_text(given), &certify::<Forest>(&forest_text(proved)))
            .refutation
            .unwrap()
            .condition
    };
    assert_eq!(condition("S.../#./#N", "S.#./#./#N"), Condition::Closed);
    assert_eq!(condition("S.#.N", "S...N"), Condition::NoEarlyWin);
    assert_eq!(condition("S..N", "S#.N"), Condition::PlanWins);
}

#[test]
fn a_true_proof_may_be_written_differently() {
    assert_eq!(refuted("T/S", "answer 1 plan g"), "case 1: 1 is proved\nok: 1 case\n");
    assert_eq!(
        refuted("S#T", "ANSWER -1\r\n7 ^1,1\r\n0 ^1,1 5 ^1,1 9 >1,1 0 V1,1 3 <1,1"),
        "case 1: -1 is proved\nok: 1 case\n"
    );
}

#[test]
fn text_that_is_no_proof_is_rejected_with_its_line() {
    let faults = [
        ("answer x", "line 2: expected an answer, found `x`"),
        ("answer 2\nR G", "line 3: expected `plan`, found `r`"),
        ("answer -1\n0 ^1,2", "line 3: this is not a position of the board"),
        ("answer -1\n0 ^2,1", "line 3: this is not a position of the board"),
        ("answer -1\n0 ^1,1 ^1,1", "line 3: this is not a position of the board"),
        ("answer -1\n0 S1,1", "line 3: this is not a position of the board"),
    ];
    for (proof, detail) in faults {
        assert_eq!(refuted("S#T", proof), format!("case 1: condition `well-formed` fails: {detail}\n"));
    }
    for pieces in ["M1,2", "S1,1 S1,2", "S1,1 M1,1", "S1,1 N1,2", "S1,1 M2,1", "S1,1 M7,1", "S1,1 \u{153}1,2"]
    {
        let forged = format!("gridjudge-certificate 1 nut answer -1 0 {pieces} end");
        assert_eq!(
            check::<Forest>(&forest_text("S.#N"), &forged).refutation.unwrap().condition,
            Condition::WellFormed
        );
    }
    let honest = certify::<Maze>(Maze::TEXTS.sample);
    let details = [
        (honest.replace("robot", "nut"), 1, "expected `robot`, found `nut`"),
        (honest[..honest.len() - 4].into(), 2, "expected `end`, found the end"),
        (
            honest.clone() + "answer 1",
            3,
            "expected the end, since the input has no more cases, found `answer`",
        ),
    ];
    for (certificate, case, detail) in details {
        let refutation = check::<Maze>(Maze::TEXTS.sample, &certificate).refutation.unwrap();
        assert!(refutation.case == case && refutation.detail.ends_with(detail), "{refutation:?}");
    }
}

#[test]
fn a_later_version_or_a_table_past_the_budget_is_an_error_not_a_rejection() {
    let verifier = Verifier::<Forest>::new().budget(Budget::from_mib(1));
    let result =
        verifier.check_certificate(Forest::TEXTS.sample.as_bytes(), "gridjudge-certificate 2 nut".as_bytes());
    assert!(matches!(result, Err(VerifyError::UnknownVersion { version: 2, .. })));
    assert!(matches!(
        verifier.certify(forest_text(LARGE_SEARCH).as_bytes(), Vec::new()),
        Err(VerifyError::Budget { case: 1, .. })
    ));

    let open = open_but_for_the_target(100);
    let verifier = Verifier::<Maze>::new().budget(Budget::from_mib(1));
    let endless = [
        "answer 1 plan".to_string() + &" G".repeat(40_000),
        "answer -1 0".to_string() + &" ^1,1".repeat(40_000),
    ];
    let endless = endless.map(|proof| format!("gridjudge-certificate 1 robot {proof}"));
    for certificate in endless.into_iter().chain([certify::<Maze>(&open)]) {
        assert!(matches!(
            verifier.check_certificate(open.as_bytes(), certificate.as_bytes()),
            Err(VerifyError::Budget { .. })
        ));
    }
}

#[test]
fn a_table_within_the_budget_is_read() {
    let open = open_but_for_the_target(50);
    let verifier = Verifier::<Maze>::new().budget(Budget::from_mib(1));
    assert_eq!(
        verifier.check_certificate(open.as_bytes(), certify::<Maze>(&open).as_bytes()).unwrap().answers,
        [-1]
    );
}

/// This is a certificate of format version 1. Every release has to accept this text unchanged.
#[test]
fn a_version_1_certificate_is_still_read() {
    let stored = "gridjudge-certificate 1 nut\nanswer 2\nplan 2,3:D 1,1:R\n0 S1,1 P2,3\nend\n";
    assert_eq!(check::<Forest>(&forest_text("S....N/##P/##."), stored).answers, [2]);
    assert_eq!(certify::<Forest>(&forest_text("S....N/##P/##.")), stored);
}
