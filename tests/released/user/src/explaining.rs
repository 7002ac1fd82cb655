//! Choosing a campaign's cases, and reading what it says of each failure.

use super::judging::{solve, totals};
use super::solving::MAZE;
use gridjudge::judge::{Counterexample, Diagnosis, Evidence, EvidenceKind, Explanation};
use gridjudge::judge::{Judge, Report, Stop, Verdict};
use gridjudge::{parse, robot::Maze};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fs, process};

pub fn run() {
    profiles_and_own_cases();
    running_inputs();
    explanations();
    crashes();
}

fn profiles_and_own_cases() {
    let (own, was_sent) = ("2 7\nS#...#T\n...#...\n", AtomicBool::new(false));
    let boards: Vec<Maze> = parse(format!("1\n{own}")).unwrap();
    let report = Judge::<Maze>::new().count(5).profile("tiny").cases(&boards).run(|input| {
        was_sent.fetch_or(input.contains(own), Ordering::Relaxed);
        solve::<Maze>(input, 0)
    });
    assert!(report.is_accepted() && was_sent.into_inner(), "{report}");
    let Report { evidence, failures, warnings, .. } = report;
    let lists: (Vec<Evidence>, Vec<Explanation>, Vec<String>) = (evidence, failures, warnings);
    assert_eq!([lists.0.len(), lists.1.len(), lists.2.len()], [0; 3]);

    let unknown = Judge::<Maze>::new().profile("no-such-profile").run(|_| String::new());
    assert!(matches!((unknown.verdict, unknown.error), (Verdict::JudgeError, Some(Stop::CannotRun(_)))));
}

fn running_inputs() {
    let folder = env::temp_dir().join(format!("gridjudge-user-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    let judge = Judge::<Maze>::new().keep_running_inputs("replaced").keep_running_inputs(folder.clone());
    // This solver is right only if the file holds its input.
    let checked = judge.check(&parse(MAZE).unwrap()[0], |_| {
        solve::<Maze>(&fs::read_to_string(folder.join("running-1.in")).unwrap(), 0)
    });
    fs::remove_dir_all(&folder).unwrap();
    checked.unwrap();
}

fn explanations() {
    let (judge, boards) = (Judge::<Maze>::new(), parse::<Maze>(MAZE).unwrap());
    let report = judge.explain(&boards, |input| solve::<Maze>(input, 1));
    let Explanation { verdict, flaky, counterexample, diagnosis, probes, evidence, notes, .. } =
        report.failures[0].clone();
    assert_eq!((verdict, flaky, &diagnosis), (Verdict::WrongAnswer, false, &report.diagnosis));
    assert_eq!(totals(probes), totals(report.probes));
    assert_eq!(read_evidence(evidence), read_evidence(report.evidence));
    let _: Vec<String> = notes;
    let Diagnosis { cause, is_one_of_two, .. } = diagnosis[0];
    let cause: &'static str = cause;
    assert!(!cause.is_empty() && !is_one_of_two);

    let counterexample: Counterexample = counterexample;
    let files: Vec<(&str, &[u8])> = counterexample.files().collect();
    let Counterexample { input, expected, got, .. } = &counterexample;
    for (extension, text) in [("in", input), ("ans", expected), ("got", got)] {
        assert!(files.contains(&(extension, text.as_bytes())), "{extension}");
    }
    assert!(files.iter().any(|&(extension, _)| extension == "plan"));

    let wordy = judge.explain(&boards, |input| solve::<Maze>(input, 0).replace('\n', " moves\n"));
    assert!(!read_evidence(wordy.evidence).is_empty());
}

fn crashes() {
    let crashed = Judge::<Maze>::new().check(&parse(MAZE).unwrap()[0], |_| panic!("on purpose"));
    let Counterexample { cause, place, positions, .. } = *crashed.unwrap_err();
    let (_, place, positions): (Vec<String>, Option<String>, u64) = (cause, place, positions);
    assert!(place.is_some_and(|place| place.contains("explaining.rs:")));
    assert_eq!(positions, 5);
}

/// Gives the name of each kind. Whichever kinds a solver gets, the fields of all have to compile.
fn read_evidence(evidence: Vec<Evidence>) -> Vec<&'static str> {
    let read = |Evidence { kind, text, .. }| {
        let name: &'static str = kind.name();
        let expected = match kind {
            EvidenceKind::Move { input, moves, rules, .. } => {
                let _: (String, Vec<String>, Vec<&'static str>) = (input, moves, rules);
                "move"
            }
            EvidenceKind::Limit { measure, wrong_from, right_up_to, right_at, wrong_at, .. } => {
                let _: (&'static str, [u64; 2]) = (measure, [wrong_from, right_up_to]);
                let _: [Vec<u64>; 2] = [right_at, wrong_at];
                "limit"
            }
            EvidenceKind::Search { too_high, too_low, probes, .. } => {
                let _: [u64; 3] = [too_high, too_low, probes];
                "search"
            }
            EvidenceKind::Place { input, .. } => {
                let _: String = input;
                "place"
            }
            EvidenceKind::EarlierCase => "earlier-case",
            EvidenceKind::Output => "output",
            _ => name,
        };
        assert!(name == expected && !String::is_empty(&text), "{name}");
        name
    };
    // Users can make these two, so they cannot gain fields.
    assert_ne!(EvidenceKind::EarlierCase, EvidenceKind::Output);
    evidence.into_iter().map(read).collect()
}
