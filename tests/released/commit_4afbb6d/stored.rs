//! Checks that the files which the second release (commit 4afbb6d) wrote, such as saved failures and a campaign's
//! state, can still be read in full and give the same results. They are kept in `stored/4afbb6d/`.

use super::judging::judge;
use super::patterns::{EVIDENCE_KINDS, assert_is_report, evidence, evidence_pattern, report_pattern};
use crate::folder::{Folder, PUZZLES, lacks};
use crate::json::ask;
use crate::shape::{assert_covered, assert_fits};
use serde_json::{Value, json};
use std::fs;

fn json_lines(here: &Folder, name: &str) -> Vec<Value> {
    let file = here.read(&format!("4afbb6d/{name}.jsonl"));
    file.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A saved failure replays to its verdict, and a new campaign of its solver tries it first.
#[track_caller]
fn assert_reopens(number: u32, flags_and_solver: &str) {
    let (here, saved) = (Folder::new(), format!("4afbb6d/failures/robot-{number}"));
    let old = here.read_json(&format!("{saved}/report.json"));
    let mut pattern = json!({ "verdict": old["verdict"], "flaky": old["flaky"], "solver": old["solver"] });
    let replay = old["replay"].as_str().unwrap().strip_prefix("gridjudge judge robot ").unwrap();
    judge(&here, 1, &format!("--shrink-seconds 0 {replay}"), pattern.clone());

    // This makes the flaky solver fail once more.
    here.run(0, "rm -rf ran-once");
    pattern["earlier_failures"] = json!([{ "saved": saved, "outcome": "still fails" }]);
    let rest = format!("--out 4afbb6d/failures --count 0 --shrink-seconds 0 {flags_and_solver}");
    judge(&here, 1, &rest, pattern);
    assert_eq!(here.read_json(&format!("{saved}/report.json")), old, "it is never written over");
}

#[test]
fn saved_failures_are_reopened() {
    assert_reopens(1, "-- sh solvers/one-more.sh robot");
    assert_reopens(2, "--plan -- sh solvers/right.sh robot");
    assert_reopens(3, "--time-limit 0.1 -- sh solvers/spin.sh");
    assert_reopens(4, "-- sh solvers/flaky.sh robot");
    assert_reopens(5, "-- sh solvers/crash.sh");
}

#[test]
fn a_failure_that_a_sanitizer_found_is_reopened() {
    if !lacks("gcc") {
        assert_reopens(6, "--build-flags -DOVERRUN solvers/planted.c");
    }
}

#[test]
fn a_saved_failure_does_not_count_against_a_mended_solver() {
    let here = Folder::new();
    here.run(0, "cp solvers/right.sh solvers/one-more.sh");
    let pattern = json!({ "verdict": "AC", "earlier_failures": [{ "saved": "4afbb6d/failures/robot-1" }] });
    judge(&here, 0, "--out 4afbb6d/failures --count 0 -- sh solvers/one-more.sh robot", pattern);
}

#[test]
fn campaigns_are_resumed() {
    let here = Folder::new();
    let limits = "--time-limit 20 --memory-limit 512 --output-limit 8";
    let others = format!("--cases one --profile tiny --extended {limits}");
    for (seed, flags) in [(1, ""), (2, &others)] {
        let name = format!("4afbb6d/campaigns/campaign-robot-seed-{seed}-785aef5ac4a1e2da.json");
        let before = here.read_json(&name)["progress"]["cases"].as_u64().unwrap();
        let cases = |out| {
            let rest =
                format!("--resume --out {out} --seed {seed} --count 7 {flags} -- ./solvers/resumed.sh");
            judge(&here, 0, &rest, json!({ "verdict": "AC" }))["cases"].as_u64().unwrap()
        };
        // A later release may have more fixed cases, and sends those too.
        assert!(cases("4afbb6d/campaigns") >= before + 7, "{name} was not resumed");
        assert!(cases("afresh") < before, "a fresh start would pass too");
    }
}

/// This also holds the patterns that new reports have to fit to what the release wrote.
#[test]
fn reports_have_no_field_that_the_patterns_lack() {
    let here = Folder::new();
    let saved = (1..=6).map(|number| here.read_json(&format!("4afbb6d/failures/robot-{number}/report.json")));
    let printed = ["evidence", "earlier", "table"].map(|name| json_lines(&here, &format!("reports/{name}")));
    let mut kinds = Vec::new();
    for mut old in saved.chain(printed.concat()) {
        assert_is_report(&old);
        for entry in evidence(&old) {
            assert_covered(entry, &evidence_pattern(&entry["kind"]));
            kinds.push(entry["kind"].clone());
        }
        old["evidence"].take();
        for failure in old["failures"].as_array_mut().unwrap() {
            failure["evidence"].take();
        }
        assert_covered(&old, &report_pattern());
    }
    assert!(EVIDENCE_KINDS.iter().all(|&kind| kinds.contains(&kind.into())), "{kinds:?}");
}

#[test]
fn case_files_pass_unless_tampered_with() {
    let here = Folder::new();
    for (puzzle, folder, total) in
        [("nut", "cases/nut", 3), ("robot", "cases/robot", 2), ("robot", "failures", 6)]
    {
        let results = ask(&here, 0, &format!("test {puzzle} 4afbb6d/{folder}"));
        assert_fits(&results, &json!({ "passed": total, "total": total }));
    }
    for puzzle in PUZZLES {
        for file in fs::read_dir(here.path(&format!("4afbb6d/cases/{puzzle}"))).unwrap() {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            // Each edit spoils one expectation, which shows that it is still read.
            let edits = [
                ("answer: 2", "answer: 9"),
                ("answer: 3", "answer: 9"),
                ("answer: -1", "answer: 9"),
                ("=> won", "=> playing"),
                ("=> lost", "=> won"),
                ("=> illegal", "=> won"),
                ("rules: turn-right", "rules: turn-left"),
                (">#T", "<#T"),
            ];
            let tampered = edits.map(|(old, new)| text.replace(old, new));
            for tampered in tampered.iter().filter(|&it| *it != text) {
                here.write("tampered.case", tampered);
                here.run(1, &format!("gridjudge test {puzzle} tampered.case"));
            }
        }
    }
}

#[test]
fn steps_are_played_the_same() {
    let here = Folder::new();
    for puzzle in PUZZLES {
        for mut old in json_lines(&here, &format!("steps/{puzzle}")) {
            let rows: Vec<String> = serde_json::from_value(old["before"].clone()).unwrap();
            let mut input = rows.join("\n");
            // A maze's robot starts facing north, so it is turned to where the step has it.
            let turns = ['^', '>', 'v', '<'].iter().position(|&arrow| input.contains(arrow));
            if turns.is_some() {
                input = format!(
                    "1 {} {} {}",
                    rows.len(),
                    rows[0].len(),
                    input.replace(['^', '>', 'v', '<'], "S")
                );
            }
            here.write("step.in", &input);
            let moves = "R ".repeat(turns.unwrap_or(0)) + old["move"].as_str().unwrap();
            let status = i32::from(old["status"] == "lost" || old["status"] == "illegal");
            let new = ask(&here, status, &format!("replay {puzzle} step.in {moves}"));
            old.as_object_mut().unwrap().retain(|name, _| name != "version" && name != "puzzle");
            assert_fits(&new["steps"][turns.unwrap_or(0)], &old);
        }
    }
}
