//! Tests that the report on a solver that passed counts correctly what was tested, and that a long run of `judge`
//! writes lines of progress to a log file.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

const RIGHT: &str = "-- gridjudge solve robot";

fn cases_in(bands: &Value) -> u64 {
    bands.as_array().unwrap().iter().map(|band| band["cases"].as_u64().unwrap()).sum()
}

#[test]
fn each_case_is_counted_by_its_answer_and_by_its_search() {
    let here = Sandbox::new();
    // The answers are 1, 1, 5 and -1, and the searches have 1, 1, 14 and 4 positions.
    here.write("own/a.in", "4\n2 1\nT\nS\n2 1\nT\nS\n1 5\nS...T\n1 3\nS#T\n");
    let line = "gridjudge judge robot --cases own --only-cases";
    here.run(&format!("{line} {RIGHT}")).exits(0).says(
        "answer  -1  1  2-3  4-9\ncases    1  2    0    1\npositions searched  1-9  10-99\ncases                 3      1\n",
    );
    let coverage = here.run(&format!("{line} --json {RIGHT}")).exits(0).json()["coverage"].take();
    let band = |from, to, cases| json!({ "from": from, "to": to, "cases": cases });
    assert_eq!(coverage["answers"], json!([band(-1, -1, 1), band(1, 1, 2), band(2, 3, 0), band(4, 9, 1)]));
    assert_eq!(coverage["searches"], json!([band(1, 9, 3), band(10, 99, 1)]));
    // The second case repeats the first, and the fourth has no plan, so the last new situation is in the third.
    let situations = &coverage["situations"];
    assert_eq!([&situations["examined"], &situations["last_new_at"]], [4, 3]);
    let [seen, total] = ["seen", "total"].map(|count| situations[count].as_u64().unwrap());
    assert!(10 < seen && seen < total / 2, "{situations}");
}

#[test]
fn a_campaign_in_two_parts_counts_what_it_would_in_one() {
    let here = Sandbox::new();
    let judge = |flags| here.run(&format!("gridjudge judge robot --json {flags} {RIGHT}")).exits(0).json();
    let whole = judge("--count 300");
    judge("--count 100 --resume");
    let parts = judge("--count 200 --resume");
    for field in ["answers", "searches"] {
        assert_eq!(whole["coverage"][field], parts["coverage"][field]);
        assert_eq!(cases_in(&whole["coverage"][field]), whole["cases"]);
    }
    let [whole, parts] = [whole, parts].map(|mut report| report["coverage"]["situations"].take());
    assert_eq!([&whole["seen"], &whole["examined"]], [&parts["seen"], &parts["examined"]]);
}

#[test]
#[ignore = "slow"]
fn a_rule_that_no_legal_case_fires_is_not_listed_as_missed() {
    let here = Sandbox::new();
    here.write("own/a.in", here.read("nut.in"));
    for (flags, impossible) in
        [("", json!(["only-arrival-eats", "no-solution"])), ("--extended", json!(["only-arrival-eats"]))]
    {
        let judge = |more| {
            here.run(&format!(
                "gridjudge judge nut --cases own --only-cases {flags} {more} -- gridjudge solve nut"
            ))
            .exits(0)
        };
        assert_eq!(judge("--json").json()["coverage"]["impossible_rules"], impossible);
        let text = judge("").says("(not only-animals-roll").out;
        assert_eq!(
            [text.contains("only-arrival-eats"), text.contains("no-solution")],
            [false, !flags.is_empty()],
            "{text}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_file_gets_a_line_of_progress_now_and_then() {
    let here = Sandbox::with_sample();
    // The solver waits for the line, so no clock decides the test.
    let solver = format!("until grep -q cases {}; do sleep 0.2; done; echo 8 -1", here.path("log").display());
    here.run(&format!("{} --time-limit 60 -- sh -c '{solver}' 2> log", crate::sandbox::ON_SAMPLE)).exits(0);
    assert!(
        here.read("log").starts_with("after ") && here.read("log").contains("s, your cases: 0 cases run\n"),
        "{}",
        here.read("log")
    );
}
