//! Tests that the report on a misbehaving solver names the real cause, cuts long output short, and gives a replay
//! command that keeps the options of the run.

use super::RIGHT;
use crate::sandbox::{ON_SAMPLE, Ran, Sandbox};

fn on_sample(options: &str, script: &str) -> Ran {
    Sandbox::with_sample().write("sol.sh", script).run(&format!("{ON_SAMPLE} {options} -- bash sol.sh"))
}

#[test]
fn what_a_judge_would_not_skip_is_a_wrong_answer_with_its_cause() {
    for (output, cause) in [
        (r"\xef\xbb\xbf8\n-1\n", "EF BB BF"),
        (r"8\n-1\n\x1a", "byte 1A"),
        (r"8\xc2\xa0-1\n", "C2 A0"),
        (r"Enter the number of cases: 8\n-1\n", "a prompt"),
        (r"Case #1:8\nCase #2:-1\n", "case number"),
    ] {
        on_sample("", &format!("printf '{output}'")).exits(1).says("WA: ").says(cause);
    }
}

#[test]
fn the_stream_that_exceeded_the_output_limit_is_named() {
    for (stream, name) in [(1, "standard output exceeded"), (2, "standard error exceeded")] {
        on_sample("", &format!("echo 8 -1; head -c 20000000 /dev/zero >&{stream}"))
            .exits(1)
            .says("OLE: ")
            .says(name);
    }
}

#[test]
#[ignore = "slow"]
fn a_time_limit_shows_the_limit_and_the_search_and_no_answers() {
    let ran = on_sample("--time-limit 0.1", "echo 8 -1; while :; do :; done").exits(1).says("TLE: ");
    let ran = ran.says("stopped at the limit of 0.1 s of CPU time").says(" positions");
    assert!(!ran.out.contains("expected:") && !ran.out.contains("got:"), "{ran:?}");
}

#[test]
#[ignore = "slow"]
fn a_long_wrong_output_is_cut_in_the_report_and_saved_whole() {
    let here = Sandbox::with_sample();
    let ran = here.run(&format!("{ON_SAMPLE} --json -- sh -c 'yes 7 | head -c 15000000'")).exits(1);
    assert!(ran.out.len() < 40_000, "{} bytes", ran.out.len());
    assert_eq!(ran.json()["verdict"], "WA");
    assert_eq!(here.read("gridjudge-failures/robot-1/found.got").len(), 15_000_000);
}

#[test]
fn the_replay_line_keeps_a_single_job() {
    let here = Sandbox::new();
    here.write("sol.sh", format!("{RIGHT} | sed s/-1/0/"));
    let report = here.run("gridjudge judge robot --json --jobs 1 -- sh sol.sh").exits(1).json();
    let replay = report["replay"].as_str().unwrap();
    assert!(replay.contains(" --jobs 1 "), "{replay}");
    // Two copies of the mended solver would clash.
    here.write("sol.sh", format!("mkdir busy && sleep 0.1 && {RIGHT} && rmdir busy")).run(replay).exits(0);
}

#[test]
#[ignore = "slow"]
fn misbehaving_only_deep_into_a_file_of_forests_is_not_forgiven() {
    let (here, forest) = (Sandbox::new(), format!("\nS.N#####\n{}", "########\n".repeat(5)));
    here.write("long/a.in", forest.repeat(120));
    for (most, misbehaviour, verdict) in [(100, "while :; do :; done", "TLE: "), (20, "yes", "OLE: ")] {
        let script = format!(
            "cases=$(grep -c S); [ $cases -le {most} ] || {misbehaviour}; printf '1\\n%.0s' $(seq $cases)"
        );
        let options = "--cases long --only-cases --shrink-seconds 0 --time-limit 0.5";
        here.write("sol.sh", script)
            .run(&format!("gridjudge judge nut {options} -- sh sol.sh"))
            .exits(1)
            .says(verdict);
    }
}
