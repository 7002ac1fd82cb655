//! Tests the explanations that `judge` gives for real programs whose bugs are not in the catalogue of known bugs. Each
//! bug must get the right kind of evidence, such as a wrong move or a size threshold, and no misleading one.

use crate::planted::{claims, plant};
use crate::sandbox::{Sandbox, needs, solver_source};
use serde_json::{Value, json};

/// Builds an example solver with one edit.
fn with_bug(file: &str, right: &str, wrong: &str) -> Sandbox {
    let (here, source) = (Sandbox::new(), solver_source(file));
    assert_eq!(source.matches(right).count(), 1, "{right}");
    here.compile(&source.replace(right, wrong));
    here
}

/// The report, with time to spare so that a busy machine changes nothing.
fn judged(here: &Sandbox, puzzle: &str) -> Value {
    here.run(&format!("gridjudge judge {puzzle} --count 0 --shrink-seconds 600 --json -- ./solver"))
        .exits(1)
        .json()
}

fn kinds(report: &Value) -> Vec<&str> {
    report["evidence"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect()
}

#[test]
fn a_roll_that_is_wrong_in_one_direction_is_shown_with_its_mirror_image() {
    needs!("g++");
    let here = with_bug(
        "nut.cpp",
        "roll(mouse, dir, stops | besidePig)",
        "roll(mouse, dir, stops | (dir == UP ? 0 : besidePig))",
    );
    let report = judged(&here, "nut");
    assert_eq!((kinds(&report), &report["diagnosis"]), (vec!["move", "place"], &json!([])), "{report}");
    let [misplay, place] = [0, 1].map(|index| &report["evidence"][index]);
    assert!(misplay["moves"][0].as_str().unwrap().ends_with(":U"), "{misplay}");
    assert!(misplay["rules"].as_array().unwrap().contains(&json!("mouse-meets-pig")), "{misplay}");
    // Both claims can be repeated by hand.
    for (evidence, status) in [(misplay, 1), (place, 0)] {
        here.write("shown.in", evidence["input"].as_str().unwrap());
        here.run("diff <(./solver < shown.in) <(gridjudge solve nut shown.in)").exits(status);
    }
}

/// Such a mouse seldom matters, so the solver is right on most boards that need the roll.
#[test]
fn a_misplay_that_seldom_matters_is_not_blamed_on_the_search() {
    needs!("g++");
    let here = with_bug("nut.cpp", "rankOf(mice ^ eaten)", "rankOf(mice ^ (eaten >> 8 << 8))");
    let report = judged(&here, "nut");
    assert_eq!(kinds(&report)[0], "move", "{report}");
    assert!(
        report["evidence"][0]["rules"].as_array().unwrap().contains(&json!("pig-catches-mouse")),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn an_estimate_that_is_too_high_is_a_fault_of_the_search_and_of_no_rule() {
    needs!("g++");
    let (here, mut source) = (Sandbox::new(), solver_source("dijkstra.cpp"));
    let estimate = "auto far = [&](int r, int c) { int t = 0; while (maze[t].find('T') == string::npos) t++; \
                    return 2 * (abs(r - t) + abs(c - (int)maze[t].find('T'))); };";
    for (plain, guided) in [
        ("    using State", &*format!("{estimate} using State")),
        ("open.emplace(0,", "open.emplace(far(row, maze[row].find('S')),"),
        (
            "abs(way - heading) + 1",
            "1 + (way == heading ? 0 : (way ^ heading) == 2 ? 2 : 1) + far(r, c) - far(row, column)",
        ),
    ] {
        source = source.replace(plain, guided);
    }
    let report = judged(here.compile(&source), "robot");
    assert_eq!((kinds(&report), &report["diagnosis"]), (vec!["search"], &json!([])), "{report}");
    let search = &report["evidence"][0];
    assert!(search["too_low"] == 0 && search["too_high"].as_u64() > Some(0), "{search}");
}

#[test]
fn a_crash_gets_its_limit_and_a_large_board_is_saved_and_not_printed() {
    needs!("g++");
    let here = with_bug("robot.c", "int start) {\n", "int start) {\n    if (rows > 64) __builtin_trap();\n");
    let ran = here.run("gridjudge judge robot --count 0 --shrink-seconds 600 -- ./solver").exits(1);
    let ran = ran.says("crashed only on boards with 65 or more rows").says("too large to print");
    assert!(ran.out.lines().count() < 24, "{}", ran.out);
    let saved = "gridjudge-failures/robot-1/counterexample";
    here.run(&format!("gridjudge verify robot --plan {saved}.in {saved}.plan")).exits(0);
}

#[test]
fn two_known_bugs_are_named_as_two() {
    needs!("g++");
    let (here, source) = (Sandbox::new(), solver_source("nut.cpp"));
    let source = source
        .replace("if (survivor & besideNut) continue;", "")
        .replace("stops | besidePrey", "stops | besidePrey | beside(pigs ^ bit(pig))");
    let report = judged(here.compile(&source), "nut");
    let mut names =
        Vec::from_iter(report["diagnosis"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()));
    names.sort();
    assert_eq!(names, ["mouse-spares-nut", "pig-stops-beside-pig"], "{report}");
}

#[test]
fn an_answer_that_is_garbled_is_pinned_to_its_value() {
    needs!("g++");
    let print = "printf(\"%d\\n\", shortest(rows, columns, start));";
    let garbled = "int moves = shortest(rows, columns, start); printf(moves == 4 ? \"%x:\\n\" : \"%d\\n\", moves == 4 ? 10 : moves);";
    let report = judged(&with_bug("robot.c", print, garbled), "robot");
    let sizes = ["measure", "wrong_from", "wrong_up_to"].map(|field| report["evidence"][0][field].clone());
    assert_eq!(sizes, [json!("answer"), json!(4), json!(4)], "{report}");
}

/// Each of these bugs can be mistaken for another kind, which `planted.json` lists as false for it.
#[test]
#[ignore = "slow"]
fn bugs_that_look_like_others_get_their_own_evidence_and_no_other() {
    needs!("g++");
    for (name, kind, detail) in [
        ("robot-best-reset-after-the-case", "first-case", "first-case"),
        ("robot-one-more-on-7-rows", "size", "size:rows"),
        ("robot-one-more-for-17", "size", "size:answer"),
        ("robot-marks-a-hash-slot", "search", "search"),
        ("nut-mouse-looks-at-the-nut-first", "move", "move:mouse-eaten-first"),
        ("robot-reads-columns-first", "condition", "condition"),
        ("nut-table-cleared-once", "earlier-case", "earlier-case"),
    ] {
        let here = Sandbox::new();
        let report = judged(&here, plant(&here, name).0);
        assert!(
            kinds(&report).first() == Some(&kind) && claims(&report).contains(detail),
            "{name}: {report}"
        );
        let guess = report["evidence"][0]["guess"].as_str().unwrap();
        assert_eq!(guess.contains("sizes may be swapped"), name == "robot-reads-columns-first", "{report}");
    }
}

#[test]
fn a_solver_that_is_wrong_19_times_in_20_is_told_that_it_answers_at_random() {
    needs!("g++");
    let here = Sandbox::new();
    let source = solver_source("robot.cpp")
        .replace("return s.steps;", "return s.steps + (std::random_device()() % 20 > 0);");
    here.compile(&format!("#include <random>\n{source}"));
    for _ in 0..3 {
        let report = judged(&here, "robot");
        assert!(claims(&report).is_empty(), "{report}");
        assert!(
            report["flaky"] == true || report["failures"][0]["notes"].to_string().contains("at random"),
            "{report}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_slow_solver_is_let_finish_and_is_given_no_advice_about_its_queue() {
    needs!("g++");
    // It spins for 15 microseconds of CPU time on each step of the search, so the machine's speed does not count.
    let spin = "for (clock_t end = clock() + 15; clock() < end;);\n        State s = queue[head++];";
    let here = Sandbox::new();
    here.compile(&format!(
        "#include <ctime>\n{}",
        solver_source("robot.cpp").replace("State s = queue[head++];", spin)
    ));
    let report =
        here.run("gridjudge judge robot --count 0 --time-limit 0.2 --json -- ./solver").exits(1).json();
    assert_eq!((&report["verdict"], kinds(&report)), (&json!("TLE"), vec!["cost"]), "{report}");
    assert!(report["counterexample"]["needed"]["seconds"].as_f64().is_some(), "{report}");
    assert!(
        report["evidence"][0]["text"].as_str().unwrap().contains("on the hardest case; the limit is 0.2 s"),
        "{report}"
    );
}

/// Of these bugs, which misplaying.cpp composes, those whose report lists no roll that is really misplayed.
fn without_a_true_roll(bugs: &[String]) -> Vec<&String> {
    let here = Sandbox::new();
    here.compile(&solver_source("misplaying.cpp"));
    let is_missed = |bug: &&String| {
        let line = format!(
            "gridjudge judge nut --count 2000 --jobs 1 --shrink-seconds 600 --json -- ./solver {bug}"
        );
        let evidence = &here.run(&line).exits(1).json()["evidence"][0];
        here.write("shown.in", evidence["input"].as_str().unwrap_or_default());
        let rolls = evidence["moves"].as_array().cloned().unwrap_or_default();
        rolls.len() > 2
            || rolls.iter().all(|roll| here.run(&format!("./solver {bug} {roll} < shown.in")).status != 0)
    };
    bugs.iter().filter(is_missed).collect()
}

/// On the smallest board of each, the roll of another animal would explain the answer too.
#[test]
#[ignore = "slow"]
fn the_misplayed_roll_is_told_from_those_that_fit_by_chance() {
    needs!("g++");
    let bugs = ["P S late always", "S P blind two", "P P through up"].map(String::from);
    assert_eq!(without_a_true_roll(&bugs), [""; 0]);
}

#[test]
#[ignore = "slow"]
fn rule_bugs_that_hold_only_here_and_there_get_their_roll() {
    needs!("g++");
    let faults = [
        "S P blind",
        "S N blind",
        "M P blind",
        "M N late",
        "P M blind",
        "P N late",
        "P S harmless",
        "S M stops",
        "P P stops",
        "M M through",
        "S P corners",
        "P M corners",
    ];
    let bugs =
        ["up", "top-row", "first-step"].map(|condition| faults.map(|fault| format!("{fault} {condition}")));
    // The catalogue has no model that is close enough to the first and the last of these, so their roll is not guessed
    // rightly. The other fails on every board with the nut in the top row, and its report says that instead.
    let known_misses = ["P M corners up", "S N blind top-row", "P M corners first-step"];
    assert_eq!(without_a_true_roll(bugs.as_flattened()), known_misses);
}

/// No forest needs more than 30 moves, but a larger number is still a way that the solver found.
#[test]
#[ignore = "slow"]
fn a_depth_first_search_of_forests_is_too_high_and_is_told_to_look_at_its_order() {
    needs!("python3");
    let here = Sandbox::new();
    let (puzzle, solver) = plant(&here, "nut-py-depth-first");
    let line = format!("gridjudge judge {puzzle} --count 0 --shrink-seconds 600 --json -- {solver}");
    let report = here.run(&line).exits(1).json();
    assert_eq!(kinds(&report).first(), Some(&"search"), "{report}");
    let [text, guess] = ["text", "guess"].map(|field| report["evidence"][0][field].as_str().unwrap());
    assert!(text.contains("too high") && !text.contains("-1") && !text.contains("no answer"), "{text}");
    assert!(guess.contains("find a way every time") && guess.contains("order of your search"), "{guess}");
}
