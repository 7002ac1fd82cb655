//! Checking inputs, outputs and certificates.

use super::solving::{Broken, FOREST, LARGE_FOREST, MAZE};
use gridjudge::verify::{Certification, Condition, Fault, Leniency, Problem, Refutation, Rejection};
use gridjudge::verify::{Validation, Verification, Verifier, VerifyError};
use gridjudge::{Budget, BudgetExceeded, InputError, Puzzle, nut::Forest, robot::Maze};
use std::io;

pub fn run() {
    for_any_puzzle::<Forest>(FOREST, 2, "2 2,3:D 1,1:R");
    for_any_puzzle::<Maze>(MAZE, 3, "3 R G G");
    faults();
    errors();
    leniency();
    for (condition, name) in [
        (Condition::WellFormed, "well-formed"),
        (Condition::PlanLength, "plan-length"),
        (Condition::PlanWins, "plan-wins"),
        (Condition::StartListed, "start-listed"),
        (Condition::NoEarlyWin, "no-early-win"),
        (Condition::Closed, "closed"),
        (Condition::OneDeeper, "one-deeper"),
    ] {
        let found: &'static str = condition.name();
        assert_eq!(found, name);
    }
}

fn for_any_puzzle<P: Puzzle>(file: &str, answer: i64, plan: &str) {
    let verifier = Verifier::<P>::default().budget(Budget::default()).plans(false);
    let (input, right) = (file.as_bytes(), answer.to_string());

    let validation: Validation = verifier.validate(input).unwrap();
    assert!(validation.is_valid());
    let Validation { cases, problems, warnings, .. } = validation;
    assert_eq!((cases, problems, warnings), (1u64, Vec::<Problem>::new(), Vec::<Problem>::new()));
    let untidy = verifier.validate(file.trim_end().as_bytes()).unwrap();
    let Problem { case, line, message, .. } = untidy.problems[0].clone();
    assert_eq!([case, line], [1, file.lines().count() as u64]);
    assert!(!untidy.is_valid() && !String::is_empty(&message));

    let Verification { cases, rejection, .. } = verifier.verify(input, right.as_bytes()).unwrap();
    assert_eq!((cases, rejection), (1u64, None));
    assert_eq!(verifier.clone().plans(true).verify(input, plan.as_bytes()).unwrap().rejection, None);
    let wrong: Verification = verifier.verify_with_answers(input, &b"99"[..], right.as_bytes()).unwrap();
    let Rejection { case, fault, board, expected, got, optimal_plan, .. } = wrong.rejection.unwrap();
    assert_eq!((case, fault, expected), (1u64, Fault::WrongAnswer, Some(answer)));
    let (board, got, optimal_plan): (Option<String>, String, Option<String>) = (board, got, optimal_plan);
    assert!(file.ends_with(&board.unwrap()));
    assert_eq!([got, optimal_plan.unwrap()], ["99", plan]);

    let mut proof = Vec::new();
    let () = verifier.certify(input, &mut proof).unwrap();
    let Certification { answers, refutation, .. } = verifier.check_certificate(input, &proof[..]).unwrap();
    assert_eq!((answers, refutation), (vec![answer], None));
    let cut = verifier.check_certificate(input, &proof[..proof.len() - 4]).unwrap();
    let Refutation { case, condition, detail, .. } = cut.refutation.unwrap();
    assert_eq!((case, condition), (1u64, Condition::WellFormed));
    assert!(!String::is_empty(&detail));
}

fn fault<P: Puzzle>(file: &str, plan: &str) -> Fault {
    let checked = Verifier::<P>::new().plans(true).verify(file.as_bytes(), plan.as_bytes());
    checked.unwrap().rejection.unwrap().fault
}

fn faults() {
    for (plan, expected, is_presentation) in [
        ("", Fault::Missing, true),
        ("none", Fault::NotANumber, true),
        ("3 R G G 7", Fault::ExtraOutput, true),
        ("-1", Fault::WrongAnswer, false),
        ("1 R", Fault::StopsShort, false),
        ("5 L L L G G", Fault::NotShortest, false),
    ] {
        assert_eq!(expected.is_presentation(), is_presentation);
        assert_eq!(fault::<Maze>(MAZE, plan), expected);
    }
    assert!(matches!(fault::<Maze>(MAZE, "4 R G G G"), Fault::MovesAfterWin { number: 3usize, .. }));
    assert!(matches!(fault::<Maze>(MAZE, "4 R G G"), Fault::CountMismatch { listed: 3usize, .. }));
    let whys: [String; 3] = match ["1 up", "1 1,1:U", "1 1,1:R"].map(|plan| fault::<Forest>(FOREST, plan)) {
        [
            Fault::UnreadableMove { number: 1usize, why: unreadable, .. },
            Fault::IllegalMove { number: 1usize, rule: "roll-must-move", why: illegal, .. },
            Fault::Lost { number: 1usize, rule: "squirrel-eaten-first", why: lost, .. },
        ] => [unreadable, illegal, lost],
        others => panic!("{others:?}"),
    };
    assert!(whys.iter().all(|why| !why.is_empty()));
}

fn leniency() {
    let rejection = |verifier: Verifier<Maze>, output: &str| {
        verifier.verify(MAZE.as_bytes(), output.as_bytes()).unwrap().rejection
    };
    let outputs = ["\u{feff}3", "3\u{c}", "3\u{1a}"];
    for (leniency, accepted) in [
        (Leniency::Saved, [true, true, true]),
        (Leniency::Testlib, [true, false, false]),
        (Leniency::Icpc, [false, true, false]),
    ] {
        let accepts = |output| rejection(Verifier::new().leniency(leniency), output).is_none();
        assert_eq!(outputs.map(accepts), accepted, "{leniency:?}");
    }
    assert_eq!(outputs.map(|output| rejection(Verifier::new(), output)), [None, None, None]);
    let cause: Option<String> = rejection(Verifier::new(), "Answer: 3").unwrap().cause;
    assert!(cause.is_some());
}

fn errors() {
    let (verifier, input) = (Verifier::<Maze>::new(), MAZE.as_bytes());
    let small = Verifier::<Forest>::new().budget(Budget::from_mib(1));
    let errors = [
        verifier.verify(&b"?"[..], io::empty()).unwrap_err(),
        verifier.verify(input, Broken).unwrap_err(),
        small.certify(LARGE_FOREST.as_bytes(), io::sink()).unwrap_err(),
        verifier.verify_with_answers(input, &b"3"[..], &b"4"[..]).unwrap_err(),
        verifier.check_certificate(input, &b"gridjudge-certificate 999 robot"[..]).unwrap_err(),
    ];
    // No input brings this one about, since it stands for a bug in gridjudge.
    assert!(!matches!(errors[0], VerifyError::Disagreement { case: 1u64, ours: 0i64, shown: 0i64, .. }));
    match errors {
        [
            VerifyError::Input(InputError::Malformed(_)),
            VerifyError::Io(io::Error { .. }),
            VerifyError::Budget { case: 1u64, exceeded: BudgetExceeded { mib: 1, .. }, .. },
            VerifyError::AnswerFile { case: 1u64, expected, found, .. },
            VerifyError::UnknownVersion { version: 999u64, .. },
        ] => {
            let words: [String; 2] = [expected, found];
            assert!(words[0].contains('3') && words[1].contains('4'));
        }
        others => panic!("{others:?}"),
    }
}
