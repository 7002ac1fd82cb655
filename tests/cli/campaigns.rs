//! Tests the features of `gridjudge judge` that go beyond one solver and one failure: a table of several solvers,
//! reporting distinct failures separately, retrying saved failures, and resuming an earlier run.

use crate::sandbox::{Ran, Sandbox, needs, solver_source};
use serde_json::{Value, json};

const RIGHT: &str = "#!/bin/sh\nexec gridjudge solve robot --jobs 1\n";
const ZERO_FOR_UNREACHABLE: &str = "#!/bin/sh\ngridjudge solve robot --jobs 1 | sed s/-1/0/\n";
/// Where a campaign of `./solver.sh` on seed 1 keeps its place.
const STATE: &str = "gridjudge-failures/campaign-robot-seed-1-5a76e35c3affd75b.json";

fn with_solver(script: &str) -> Sandbox {
    let here = Sandbox::new();
    here.write("solver.sh", script).run("chmod +x solver.sh").exits(0);
    here
}

fn judge(here: &Sandbox, options: &str) -> Ran {
    here.run(&format!("gridjudge judge robot --shrink-seconds 0 {options} -- ./solver.sh"))
}

/// The example solver in C, with `code` before its search.
fn in_c(code: &str) -> String {
    let (source, start) = (solver_source("robot.c"), "    memset(distance");
    assert!(source.contains(start));
    "#include <stdlib.h>\n#include <unistd.h>\n".to_string()
        + &source.replace(start, &format!("{code}\n{start}"))
}

fn rows(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
#[ignore = "slow"]
fn a_table_scores_every_solver_on_the_same_cases_whatever_the_others_do() {
    needs!("gcc");
    let here = Sandbox::new();
    here.write("class/broken.c", "int main( {")
        .write("class/crash.c", in_c("if (columns == 100 && rows == 1) abort();"))
        .write("class/late/hang.c", in_c("if (columns == 100 && rows == 1) pause();"))
        .write("class/notes.txt", "not a solver")
        .write("class/.hidden.c", "nor this")
        .write("class/right.c", in_c(""))
        .write("=1;=2.c", in_c("").replace("return -1;", "return 0;"));
    let line =
        "gridjudge judge robot class '=1;=2.c' --count 30 --time-limit 0.2 --no-sanitize --shrink-seconds 0";
    let ran = here.run(&format!("{line} --csv table.csv --timings timings.csv")).exits(1);
    let table = rows(&here.read("table.csv"));
    assert_eq!(
        table[0],
        ["solver", "verdict", "passed", "total", "seconds", "memory_bytes", "explanation", "saved"]
    );
    let (table, total) = (&table[1..], &table[1][3]);
    let names = ["class/broken.c", "class/crash.c", "class/late/hang.c", "class/right.c", "'=1;'=2.c"];
    assert_eq!(Vec::from_iter(table.iter().map(|row| &row[0])), names);
    assert_eq!(Vec::from_iter(table.iter().map(|row| &row[1])), ["CE", "RTE", "TLE", "AC", "WA"]);
    for (row, shown) in table.iter().zip(ran.out.lines().skip(1)) {
        assert_eq!(
            (&row[3], row[2] == *total, row[6].is_empty()),
            (total, row[1] == "AC", row[1] == "AC"),
            "{row:?}"
        );
        assert!(
            [&row[1], &format!("{} of {total}", row[2]), &row[6]].iter().all(|cell| shown.contains(*cell)),
            "{shown}"
        );
    }
    assert!(table[0][6].contains("broken.c:1") && table[4][6].contains("-1"), "{table:?}");
    assert!(here.path(&table[1][7]).join("counterexample.in").exists());

    let timings = rows(&here.read("timings.csv"));
    assert_eq!(timings[0], ["solver", "positions", "seconds", "memory_bytes", "verdict"]);
    let of = |name: &str| Vec::from_iter(timings.iter().filter(|row| row[0] == name));
    let sizes = |name| Vec::from_iter(of(name).iter().map(|row| row[1].parse::<u64>().unwrap()));
    let ladder = sizes(names[3]);
    assert!(ladder.len() > 5 && ladder.is_sorted() && ladder == sizes(names[4]), "{timings:?}");
    assert_eq!(of(names[3]).last().unwrap()[2..4], table[3][4..6]);
    assert!(table[3][4].parse::<f64>().is_ok() && table[3][5].parse::<u64>().unwrap() > 1 << 19);

    // The failures that were saved are now tried first, and change no score.
    let again =
        here.run(&line.replace("class", "class/broken.c class/crash.c").replace("--count", "--json --count"));
    let reports = again.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let scores = reports.map(|it| {
        json!([
            it["solver"],
            it["passed"].to_string(),
            it["total"].to_string(),
            it["earlier_failures"][0]["outcome"]
        ])
    });
    let wanted = [
        json!(["class/broken.c", "0", total, null]),
        json!(["class/crash.c", table[1][2], total, "still fails"]),
        json!(["=1;=2.c", table[4][2], total, "still fails"]),
    ];
    assert_eq!(Vec::from_iter(scores), wanted);
}

#[test]
fn a_table_refuses_what_would_give_its_solvers_different_cases() {
    let here = Sandbox::new();
    here.write("a.c", "").write("b.c", "").write("empty/notes.txt", "");
    here.run("gridjudge judge robot a.c b.c --seconds 1").exits(2).says("give --count");
    here.run("gridjudge judge robot a.c b.c --resume").exits(2).says("one solver");
    here.run("gridjudge judge robot empty").exits(2).says("holds no source file");
}

#[test]
fn the_size_of_a_search_is_the_same_in_solve_and_in_judge() {
    let here = with_solver(RIGHT);
    here.write("own/a.in", "1\n1 3\nS.T\n");
    let solved = here.run("gridjudge solve robot own/a.in --json --positions").exits(0).json();
    let judged = judge(&here, "--cases own --only-cases --json").exits(0).json();
    assert!(solved["cases"][0]["positions"].as_u64() > Some(3), "{solved}");
    assert_eq!(solved["cases"][0]["positions"], judged["coverage"]["largest_search"]);
}

#[test]
fn a_wrong_rule_and_a_crash_on_wide_boards_are_two_failures() {
    needs!("gcc");
    let here = Sandbox::new();
    here.write("two.c", in_c("if (columns > 80) abort();").replace("return -1;", "return 0;"));
    let line = "gridjudge judge robot two.c --count 100 --no-sanitize --shrink-seconds 20 --json";
    let report = here.run(&format!("{line} --keep-going")).exits(1).json();
    let [wrong, crash] = &report["failures"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&wrong["verdict"], &crash["verdict"]], ["WA", "RTE"]);
    assert_eq!(
        [&report["counterexample"], &report["diagnosis"]],
        [&wrong["counterexample"], &wrong["diagnosis"]]
    );
    assert_eq!(wrong["diagnosis"][0]["name"], "not-minus-one");
    assert!(crash["counterexample"]["input"].as_str().unwrap().starts_with("1\n1 81\n"), "{crash}");
    for failure in [wrong, crash] {
        let saved = here.read(&format!("{}/counterexample.in", failure["saved"].as_str().unwrap()));
        assert_eq!(failure["counterexample"]["input"], saved);
    }
}

#[test]
#[ignore = "slow"]
fn a_saved_failure_is_tried_first_until_it_is_mended_and_comes_with_a_case_file() {
    let here = with_solver(ZERO_FOR_UNREACHABLE);
    here.run("gridjudge judge robot -- ./solver.sh").exits(1);
    let test = "gridjudge test robot gridjudge-failures/robot-1/counterexample.case -- ./solver.sh";
    here.run(test).exits(1);
    let report = judge(&here, "--json").exits(1).json();
    assert_eq!(
        report["earlier_failures"],
        json!([{"saved": "gridjudge-failures/robot-1", "outcome": "still fails"}])
    );
    assert_eq!(
        [&report["cases"], &report["counterexample"]["origin"]],
        [&json!(1), &json!("gridjudge-failures/robot-1")]
    );

    here.write("solver.sh", RIGHT).run(test).exits(0);
    // Both folders hold the same case, so only the later is tried.
    let mended = judge(&here, "--count 0").exits(0).says("mended: gridjudge-failures/robot-2\n");
    let by_another_name = here.run("gridjudge judge robot --count 0 -- sh solver.sh").exits(0);
    assert!(!by_another_name.out.contains("mended"));
    assert_eq!(mended.out.lines().next(), by_another_name.out.lines().next());
    let replayed = judge(&here, "--only-cases --cases gridjudge-failures/robot-1").exits(0);
    assert!(!replayed.out.contains("mended"));
}

#[test]
fn a_failure_is_not_mended_by_dropping_the_option_that_showed_it() {
    let here = with_solver(RIGHT);
    judge(&here, "--plan").exits(1).says("output: Your solver printed no moves");
    judge(&here, "--count 0").exits(0).says("unchecked: gridjudge-failures/robot-1");
    here.write("solver.sh", RIGHT.replace("--jobs", "--plan --jobs"));
    judge(&here, "--count 0 --plan").exits(0).says("mended: gridjudge-failures/robot-1");
}

#[test]
fn an_interrupted_table_says_so_in_each_row_that_it_cut() {
    needs!("gcc");
    let here = Sandbox::new();
    let stalls = format!("if (rows == 100) system(\"touch {}\"), pause();", here.path("ready").display());
    here.write("class/a.c", in_c(&stalls).replace("return -1;", "return 0;")).write("class/b.c", in_c(""));
    let line = "gridjudge judge robot class --jobs 1 --no-sanitize --csv table.csv";
    here.run(&format!(
        "set -m; {line} & until [ -e ready ]; do kill -0 $! || exit; sleep 0.05; done; kill -INT $!; wait $!"
    ))
    .exits(1)
    .says("the table is incomplete");
    let table = rows(&here.read("table.csv"));
    assert!(table[1][1] == "WA" && table[1][6].starts_with("stopped early (interrupted)"), "{table:?}");
    assert_eq!([&table[2][0], &table[2][1], &table[2][6]], ["class/b.c", "JE", "interrupted"]);
}

#[test]
fn with_no_time_for_shrinking_a_failure_stays_as_it_was_found() {
    let here = with_solver(ZERO_FOR_UNREACHABLE);
    let wide = "1\n2 6\nS..#.T\n...#..\n";
    let report = judge(here.write("own/a.in", wide), "--cases own --only-cases --json").exits(1).json();
    assert_eq!(report["counterexample"]["input"], wide);
    assert!(!report["failures"][0]["notes"].to_string().contains("time for shrinking"), "{report}");
}

#[test]
fn an_earlier_failure_outside_the_class_is_not_sent() {
    let here = with_solver(&RIGHT.replace("exec", "tee -a sent |"));
    let wide = format!("1\n1 101\nST{}\n", "#".repeat(99));
    here.write("gridjudge-failures/robot-1/counterexample.in", &wide)
        .write("gridjudge-failures/robot-1/report.json", r#"{"solver": "./solver.sh"}"#)
        .write("gridjudge-failures/robot-2/report.json", "half writ");
    judge(&here, "--count 0").exits(0);
    assert!(!here.read("sent").contains("1 101"));
    judge(&here, "--count 0 --extended").exits(0).says("mended: gridjudge-failures/robot-1");
}

#[test]
fn folders_of_the_first_release_are_read_and_left_unchanged() {
    let here = Sandbox::new();
    here.run("cp -r $ROOT/tests/released/stored/failures .").exits(0);
    here.write("solvers/first-only.sh", RIGHT)
        .run("gridjudge judge robot --count 0 --extended --out failures -- sh solvers/first-only.sh robot")
        .exits(0)
        .says("mended: failures/robot-2");
    here.run("diff -r failures $ROOT/tests/released/stored/failures").exits(0);
}

#[test]
fn a_campaign_in_parts_counts_as_one_does() {
    let here = with_solver(RIGHT);
    let counts = |options| {
        let report = judge(&here, &format!("--json {options}")).exits(0).json();
        let coverage = &report["coverage"];
        json!([
            report["cases"],
            report["passed"],
            report["total"],
            report["rules"],
            coverage["largest_search"],
            coverage["longest_answer"]
        ])
    };
    counts("--resume --count 22");
    counts("--resume --count 3");
    assert_eq!(counts("--resume --count 40"), counts("--count 65"));
}

#[test]
#[ignore = "slow"]
fn a_campaign_that_is_killed_three_times_skips_no_case() {
    let logger = "#!/bin/sh\nfile=$(cat); echo \"$file=\" >> $LOG\n\
        [ $(grep -c = $LOG) = \"$LAST\" ] && touch $LOG.ready && sleep 1000\n\
        echo \"$file\" | gridjudge solve robot --jobs 1\n";
    let (here, line) = (with_solver(logger), "gridjudge judge robot --jobs 1");
    let files = |log: &str| Vec::from_iter(here.read(log).split_terminator("=\n").map(String::from));
    here.run(&format!("LOG=whole {line} --count 1800 -- ./solver.sh")).exits(0);
    let (whole, mut done) = (files("whole"), 0..0);
    for (log, signal, status) in [("a", "KILL", 137), ("b", "KILL", 137), ("c", "KILL", 137), ("d", "INT", 2)]
    {
        let wait = format!("until [ -e {log}.ready ]; do sleep 0.05; done; kill -{signal} $!; wait $!");
        here.run(&format!("set -m; LOG={log} LAST=36 {line} --resume --seconds 8h -- ./solver.sh & {wait}"))
            .exits(status);
        let part = files(log);
        let start =
            whole.windows(part.len()).position(|window| window == part).expect("it is a run of the whole");
        assert!(start <= done.end && start + part.len() > done.end, "{start} after {done:?}");
        done = start..start + part.len();
    }
    // An interrupt loses only the file that was running.
    here.run(&format!("LOG=e {line} --resume --count 15 -- ./solver.sh")).exits(0);
    assert_eq!(files("e")[0], whole[done.end - 1]);
}

#[test]
fn a_changed_solver_or_option_starts_afresh_and_each_seed_keeps_its_own_place() {
    let here = with_solver(RIGHT);
    let both = "for seed in 1 2; do gridjudge judge robot --resume --count 5 --seed $seed -- ./solver.sh & done; wait";
    assert_eq!(here.run(both).out.matches("AC: ").count(), 2);
    assert_eq!(here.run(both).out.matches("note: resumed after").count(), 2);
    judge(&here, "--resume --count 0 --seed 2 --profile tiny")
        .exits(0)
        .says("options or your cases have changed");
    here.write("solver.sh", ZERO_FOR_UNREACHABLE);
    judge(&here, "--resume --seconds 10m")
        .exits(1)
        .says("the solver has changed, so the campaign starts afresh");
}

#[test]
fn a_changed_program_is_noticed_inside_a_shell_line_or_behind_a_class_name() {
    let here = with_solver(RIGHT);
    let line = "gridjudge judge robot --resume --count 0 --shrink-seconds 0 -- sh -c 'tee -a log | ./solver.sh Main'";
    here.write("Main.class", "one").run(line).exits(0);
    here.run(line).exits(0).says("resumed after");
    here.write("Main.class", "two").run(line).exits(0).says("the solver has changed");
    here.write("solver.sh", "#!/bin/sh\nexit 1").run(line).exits(1).says("the solver has changed");
}

#[test]
fn a_stored_state_of_version_1_is_resumed_and_a_damaged_one_is_refused() {
    let (here, stored) = (with_solver(RIGHT), include_str!("stored/campaign-v1.json"));
    let before = serde_json::from_str::<Value>(stored).unwrap()["progress"]["cases"].as_u64().unwrap();
    for text in [stored.into(), format!("\u{feff}{}", stored.replace('\n', "\r\n"))] {
        let report = judge(here.write(STATE, text), "--resume --count 7 --json").exits(0).json();
        assert_eq!(report["notes"], json!([format!("resumed after {before} cases")]));
        // A later release may have more fixed cases.
        assert!(report["cases"].as_u64() >= Some(before + 7));
        assert_eq!(
            serde_json::from_str::<Value>(&here.read(STATE)).unwrap()["progress"]["done"]["generated"],
            107
        );
    }
    let later = stored.replace("\"version\": 1", "\"version\": 2");
    for (text, cause) in [(&later[..], "of version 2"), (&stored[..100], "line ")] {
        judge(here.write(STATE, text), "--resume").exits(2).says("delete it to start afresh").says(cause);
        assert_eq!(here.read(STATE), text);
    }
}
