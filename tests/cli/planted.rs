//! The example solvers pass as they are, and fail with any one bug from `planted.json` put in.

use crate::sandbox::{Sandbox, needs, planted_source, solver_source};

#[test]
#[ignore = "slow"]
fn the_example_solvers_pass() {
    needs!("g++", "python3");
    let here = Sandbox::new();
    for puzzle in ["nut", "robot"] {
        here.compile(&solver_source(&format!("{puzzle}.cpp")))
            .run(&format!("gridjudge judge {puzzle} --count 2000 -- ./solver"))
            .exits(0);
    }
    here.run(
        "gridjudge judge robot --count 300 --extended --plan -- python3 $ROOT/tests/solvers/robot.py --plan",
    )
    .exits(0);
}

/// Prints a line for each bug. Run it with `--ignored --nocapture` to see them.
#[test]
#[ignore = "slow"]
fn every_planted_bug_is_caught() {
    needs!("g++", "python3");
    let (here, mut escaped) = (Sandbox::new(), Vec::new());
    for bug in serde_json::from_str::<Vec<serde_json::Value>>(&solver_source("planted.json")).unwrap() {
        let [name, file] = ["name", "file"].map(|field| bug[field].as_str().unwrap());
        let source = planted_source(name);
        let (puzzle, language) = file.split_once('.').unwrap();
        let solver = if language == "py" {
            (here.write("solver.py", source), "python3 solver.py")
        } else {
            (here.compile(&source), "./solver")
        }
        .1;
        // A count makes the outcome the same on every machine. `PLANTED=` asks for the defaults instead.
        let options = std::env::var("PLANTED").unwrap_or("--count 2000 --shrink-seconds 0".into());
        let started = std::time::Instant::now();
        let report = here.run(&format!("gridjudge judge {puzzle} --json {options} -- {solver}")).json();
        let open = report["counterexample"]["input"]
            .as_str()
            .unwrap_or_default()
            .matches(['.', 'S', 'M', 'P', 'T'])
            .count();
        let named: Vec<_> =
            report["diagnosis"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
        println!(
            "{name:34} {} {:6.2} s {open:6} open cells {named:?}",
            report["verdict"],
            started.elapsed().as_secs_f64()
        );
        escaped.extend(
            ["AC", "JE"].iter().any(|verdict| report["verdict"] == *verdict).then(|| name.to_string()),
        );
    }
    assert_eq!(escaped, [""; 0]);
}
