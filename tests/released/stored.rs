//! Checks that the files which the first release wrote, such as plans, certificates and saved failures, can still be
//! read in full and give the same results. They are kept in `stored/`.

use crate::folder::{Folder, PUZZLES};
use crate::reports::report_pattern;
use crate::shape::{assert_covered, assert_fits};
use serde_json::{Value, json};
use std::fs;

/// Each puzzle, with the name that an input shares with its answers, plans and certificate.
fn inputs() -> impl Iterator<Item = (&'static str, String)> {
    let names =
        |puzzle| ["sample", "unsolvable", "generated"].map(|name| (puzzle, format!("{puzzle}/{name}")));
    PUZZLES.into_iter().flat_map(names)
}

fn answers(here: &Folder, name: &str) -> Vec<i64> {
    here.read(&format!("{name}.ans")).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn inputs_have_the_same_answers() {
    let here = Folder::new();
    for (puzzle, name) in inputs() {
        assert_eq!(
            here.run(0, &format!("gridjudge solve {puzzle} {name}.in")),
            here.read(&format!("{name}.ans"))
        );
        let mut old = here.read_json(&format!("{name}.json"));
        // Any shortest plan will do, so only its length is compared.
        for case in old["cases"].as_array_mut().unwrap() {
            case["plan"].as_array_mut().into_iter().for_each(|plan| plan.fill(json!(crate::shape::TEXT)));
        }
        assert_fits(&here.json(0, &format!("gridjudge solve {puzzle} {name}.in --json")), &old);
    }
}

#[test]
fn plans_are_accepted_unless_tampered_with() {
    let here = Folder::new();
    for (puzzle, name) in inputs() {
        let plans = here.read(&format!("{name}.plans"));
        let (line, cases) =
            (format!("gridjudge verify {puzzle} {name}.in --plan --json"), plans.lines().count());
        assert_fits(&here.json(0, &format!("{line} {name}.plans")), &json!({ "cases": cases }));
        for (case, plan) in (1..).zip(plans.lines()) {
            here.run(0, &format!("gridjudge replay {puzzle} {name}.in --case {case} {plan}"));
        }
        // A fault in the last word shows that the file is read to its end.
        here.write("tampered", plans.trim_end().trim_end_matches(|letter: char| !letter.is_whitespace()));
        assert_fits(&here.json(1, &format!("{line} tampered")), &json!({ "rejection": { "case": cases } }));
    }
}

#[test]
fn certificates_are_accepted_unless_tampered_with() {
    let here = Folder::new();
    for (puzzle, name) in inputs() {
        let (proof, answers) = (here.read(&format!("{name}.proof")), answers(&here, &name));
        let line = format!("gridjudge verify {puzzle} {name}.in --json --certificate");
        assert_fits(&here.json(0, &format!("{line} {name}.proof")), &json!({ "answers": answers }));

        let (before, last) = proof.rsplit_once("answer ").unwrap();
        let (_, last) = last.split_once('\n').unwrap();
        here.write("tampered", &format!("{before}answer 99\n{last}"));
        let pattern =
            json!({ "answers": answers[..answers.len() - 1], "refutation": { "case": answers.len() } });
        assert_fits(&here.json(1, &format!("{line} tampered")), &pattern);

        here.write("later", &proof.replacen("certificate 1", "certificate 999", 1));
        here.run(2, &format!("{line} later"));
    }
}

#[test]
fn a_certificate_that_lacks_a_position_is_refused() {
    Folder::table_for_both(&[
        (0, "grep -v '^1 ' $P/sample.proof > tampered"),
        (1, "gridjudge verify $P $P/sample.in --certificate tampered"),
    ]);
}

/// The saved folders, each with its report.
fn failures(here: &Folder) -> impl Iterator<Item = (String, Value)> {
    ["nut-1", "robot-1", "robot-2", "robot-3", "robot-4", "robot-5", "robot-6"]
        .into_iter()
        .map(|name| (format!("failures/{name}"), here.read_json(&format!("failures/{name}/report.json"))))
}

#[test]
fn saved_failures_replay_to_the_same_verdict() {
    let here = Folder::new();
    for (_, old) in failures(&here) {
        let replay = old["replay"].as_str().unwrap().replacen(" -- ", " --json --shrink-seconds 0 -- ", 1);
        let pattern =
            json!({ "verdict": old["verdict"], "puzzle": old["puzzle"], "extended": old["extended"] });
        assert_fits(&here.json(1, &replay), &pattern);
    }
}

#[test]
fn saved_failures_are_sent_whole_unless_tampered_with() {
    let here = Folder::new();
    for (folder, old) in failures(&here) {
        let puzzle = old["puzzle"].as_str().unwrap();
        let line = format!(
            "gridjudge judge {puzzle} --only-cases --cases {folder} --json -- sh solvers/right.sh {puzzle}"
        );
        let cases = here.run(0, &format!("cat {folder}/*.ans")).lines().count();
        assert_fits(&here.json(0, &line), &json!({ "cases": cases, "passed": cases }));
        here.write(&format!("{folder}/found.ans"), "99\n");
        here.run(2, &line);
    }
}

/// This also holds the pattern that new reports have to fit to what the release wrote.
#[test]
fn reports_have_no_field_that_the_pattern_lacks() {
    let here = Folder::new();
    let others = ["accepted.json", "unfinished.json"].map(|name| here.read_json(name));
    for old in failures(&here).map(|(_, report)| report).chain(others) {
        assert_fits(&old, &report_pattern());
        assert_covered(&old, &report_pattern());
    }
}

/// Only a build reads a `.case` file, so its parts are put to the commands one by one.
#[test]
fn case_files_have_the_same_answers_rules_and_endings() {
    let here = Folder::new();
    for puzzle in PUZZLES {
        for file in fs::read_dir(here.path(&format!("cases/{puzzle}"))).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            let (header, input) = text.split_once("---\n").unwrap();
            let field = |name| header.lines().find_map(|line| line.strip_prefix(name));
            here.write("case.in", input);
            let answer = here.run(0, &format!("gridjudge solve {puzzle} case.in"));
            assert_eq!(Some(answer.trim()), field("answer: "), "{text}");
            for rule in field("rules: ").unwrap().split(' ') {
                here.run(0, &format!("gridjudge rule {puzzle} {rule}"));
            }
            if let Some((moves, ending)) = field("play: ").and_then(|play| play.split_once(" => ")) {
                let status = i32::from(matches!(ending, "lost" | "illegal"));
                here.run(status, &format!("gridjudge replay {puzzle} case.in {moves}"));
            }
        }
    }
}
