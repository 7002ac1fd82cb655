//! Tests that `gridjudge audit` finds faulty test data and suggests cases that close its gaps. It also tests how
//! `audit` and `--cases` read folders of tests in the layouts of various judging systems.

use crate::sandbox::{Sandbox, needs, solver_source};
use serde_json::{Value, json};

const MAZE: &str = "1\n1 3\nS.T\n";

fn problems(audit: &Value) -> Vec<String> {
    let line = |it: &Value| format!("{}: {}", it["file"].as_str().unwrap(), it["message"].as_str().unwrap());
    audit["problems"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn audit_finds_faulty_data_and_offers_cases_that_close_the_gaps() {
    let here = Sandbox::new();
    here.run("mkdir data; cp robot.{in,ans} data").exits(0);
    let gaps = here.run("gridjudge audit robot data --json").exits(1).json()["let_through"]
        .as_array()
        .unwrap()
        .clone();
    assert!(
        gaps.iter().any(|gap| gap["name"] == "turning-round-costs-one")
            && gaps.iter().all(|gap| gap["name"] != "turns-are-free")
    );
    for (number, gap) in gaps.iter().enumerate() {
        here.write(&format!("data/{number}.in"), gap["input"].as_str().unwrap())
            .write(&format!("data/{number}.ans"), gap["answers"].as_str().unwrap());
    }
    let left = here.run("gridjudge audit robot data --json").json()["let_through"].as_array().unwrap().len();
    assert!(left * 4 <= gaps.len(), "{left} of {}", gaps.len());
    here.write("data/robot.ans", "8 G -1")
        .run("gridjudge audit robot data")
        .says("robot.ans: case 2: the answer is not a plain integer");
    here.write("data/0.ans", "99").write("data/x.in", "1\n1 2\nST").write("data/y.in", "1\n1 2\nS?\n");
    let ran =
        here.run("gridjudge audit robot data").exits(1).says("data/0.ans: case 1: the answer file has `99`");
    ran.says("data/x.in: case 1, line 3: no line feed")
        .says("data/x.in: it has no answer file")
        .says("data/y.in: case 1, line 3: `?`");
}

#[test]
fn long_offers_are_written_and_not_printed() {
    let here = Sandbox::new();
    here.write("data/a.in", MAZE).write("data/a.ans", "3\n");
    let ran = here.run("gridjudge audit robot data --out data").exits(1).says("which --out DIR writes");
    let longest = |text: &str| text.split(':').map(|part| part.lines().count()).max().unwrap();
    assert!(longest(&ran.out) < 25, "{}", ran.out);
    assert!(longest(&here.run("for it in data/*.in; do cat $it; echo :; done").out) > 25);
    here.write("bad/a.in", "ST");
    let ran = here.run("gridjudge audit robot bad").exits(1).says("bad/a.in: case 1");
    assert!(!ran.out.contains("catches it"), "{}", ran.out);
    here.run("gridjudge audit robot gone").exits(2).says("cannot read gone: No such file");
}

#[test]
fn each_naming_of_tests_is_read_with_its_answers() {
    let namings = [
        ("01", "01.a"),
        ("input1.txt", "output1.txt"),
        ("Input_1.TXT", "Output_1.TXT"),
        ("in2.txt", "ans2.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("7/input.txt", "7/output.txt"),
        ("A.IN", "A.Ans"),
    ];
    for (input, answers) in namings {
        let here = Sandbox::new();
        here.write(&format!("data/{input}"), MAZE).write(&format!("data/{answers}"), "4\n");
        let audit = here.run("gridjudge audit robot data --json").exits(1).json();
        assert_eq!(
            problems(&audit),
            [format!("data/{answers}: case 1: the answer file has `4` where 3 belongs")]
        );
        here.run("gridjudge judge robot --only-cases --cases data -- echo 3")
            .exits(2)
            .says("`4` where 3 belongs");
    }
}

#[test]
fn cph_files_are_read_and_those_of_other_problems_are_passed_over() {
    let here = Sandbox::new();
    let ours =
        |output| json!({"tests": [{"input": "", "output": ""}, {"id": 5, "input": MAZE, "output": output}]});
    here.write("work/.cph/.sum.cpp_1f.prob", json!({"tests": [{"input": "1 2", "output": "3"}]}).to_string());
    let judge = "gridjudge judge robot --only-cases --cases work -- echo 3";
    here.run(judge).exits(2).says("no test in it is of I, Robot").says("holds no test");
    for output in ["3", ""] {
        here.write("work/.cph/.robot.cpp_2e.prob", format!("\u{feff}{}", ours(output))).run(judge).exits(0);
    }
    here.write("work/.cph/.robot.cpp_2e.prob", ours("4").to_string());
    here.run(judge).exits(2).says(".robot.cpp_2e.prob, test 2: case 1: the answer file has `4`");
    here.write("work/.cph/.robot.cpp_2e.prob", "{\"tests\": [").run(judge).exits(2).says("no CPH file");
    here.write("work/.cph/.robot.cpp_2e.prob", "{\0\"\0").run(judge).exits(2).says("save it as UTF-8");
}

#[test]
fn what_is_no_test_is_passed_over() {
    let here = Sandbox::new();
    let strays = [
        "data/.ipynb_checkpoints/a-checkpoint.in",
        "data/._a.in",
        "data/5010",
        "data/a.out/x",
        "data/build/a.out",
        "data/input.txt",
        "data/output.txt",
        "data/polygon/problem.xml",
        "data/polygon/files/tests/validator-tests/01",
        "data/polygon/files/tests/checker-tests/01.a",
    ];
    strays.iter().for_each(|name| _ = here.write(name, "stray"));
    here.write("data/a.in", MAZE).write("data/a.ans", "3\n");
    here.write("data/polygon/tests/01", MAZE).write("data/polygon/tests/01.a", "3\n");
    here.run("ln -s me@host.42 'data/.#a.in'; ln -s gone data/notes").exits(0);
    let audit = here.run("gridjudge audit robot data --json").json();
    assert_eq!((&audit["files"], problems(&audit)), (&json!(2), vec![]));
    here.run("gridjudge judge robot --only-cases --cases data -- echo 3").exits(0);
    here.run("ln -s gone data/b.in; gridjudge audit robot data").exits(2).says("b.in");
    let ran = here.run("gridjudge audit robot data/build").exits(2).says("data/build holds no test");
    ran.says("NAME.in").says("01 with 01.a").says("input1.txt").says("NAME.prob");
}

#[test]
fn a_package_keeps_its_illegal_inputs_apart() {
    let here = Sandbox::new();
    here.write("p/problem.yaml", "").write("p/data/secret/1.in", MAZE).write("p/data/secret/1.ans", "3\n");
    for name in
        ["data/invalid_input/1.in", "data/invalid_output/1.in", "generators/1.in", "statement/problem.out"]
    {
        here.write(&format!("p/{name}"), "illegal");
    }
    here.write("p/data/invalid_input/2.in", MAZE);
    for folder in ["p", "p/data"] {
        let audit = here.run(&format!("gridjudge audit robot {folder} --json")).json();
        assert_eq!(
            problems(&audit),
            ["p/data/invalid_input/2.in: it is filed as an illegal input, but is legal"]
        );
        here.run(&format!("gridjudge judge robot --only-cases --cases {folder} -- echo 3")).exits(0);
    }
}

#[test]
fn each_answer_file_is_audited_as_a_judge_would_use_it() {
    let here = Sandbox::new();
    here.write("data/a.in", MAZE).write("data/a.ans", "3\r\n").write("data/a.out", "4\n");
    here.write("data/b.in", MAZE).write("data/b.out", "\u{feff}3\n").write("data/c.out", "3\n");
    let found = problems(&here.run("gridjudge audit robot data --json").exits(1).json());
    assert_eq!(found.len(), 3, "{found:?}");
    assert!(found[0].starts_with("data/a.out: case 1: the answer file has `4`"), "{found:?}");
    assert!(found[1].starts_with("data/b.out: case 1") && found[1].contains("EF BB BF"), "{found:?}");
    assert_eq!(found[2], "data/c.out: it has no input file");
}

#[test]
#[ignore = "slow"]
fn a_forest_with_nine_animals_is_left_out_without_a_long_search() {
    let here = Sandbox::new();
    let crowded = "\nS..M....\n.M...M..\n...M....\n.M....M.\n....M.##\n..M...#N\n";
    here.write("data/a.in", format!("{crowded}\nS.N#####\n{}", "########\n".repeat(5)));
    here.write("data/a.ans", "-1\n1\n");
    // Its whole search would take gigabytes.
    let run = |line: &str| here.run(&format!("ulimit -v 1000000; gridjudge {line}"));
    run("audit nut data -j 1").exits(1).says("9 animals").says("1 file, 1 case");
    run("judge nut --only-cases --cases data -j 1 -- gridjudge solve nut -j 1")
        .exits(0)
        .says("left out 1 case");
    here.write("data/a.ans", "-1 2");
    run("export nut out --format oj --cases data").exits(2).says("case 2: the answer file has `2` where 1");
}

#[test]
fn an_offered_case_stops_a_solution_that_the_data_let_through() {
    needs!("g++");
    let here = Sandbox::new();
    here.run("mkdir data; cp robot.{in,ans} data").exits(0);
    here.write("left.cpp", solver_source("robot.cpp").replacen("(s.dir + 3) % 4", "(s.dir + 1) % 4", 1));
    let audit = |out| {
        here.run(&format!("gridjudge audit robot data left.cpp --json {out}")).json()["solutions"][0].clone()
    };
    let found = audit("");
    assert_eq!(
        [&found["result"], &found["verdict"], &found["saved"]],
        ["let-through", "WA", "gridjudge-offers/stops-left.in"]
    );
    assert!(here.read("gridjudge-offers/stops-left.in").len() < 30);
    here.run("gridjudge validate robot gridjudge-offers/stops-left.in").exits(0);

    here.write("data/stops-left.in", "1\n2 1\nT\nS\n").write("data/stops-left.ans", "1\n");
    assert_eq!(audit("--out data")["saved"], "data/stops-left-2.in");
    assert_eq!(here.read("data/stops-left.ans"), "1\n");
    let again = here.run("gridjudge audit robot data left.cpp").says("left.cpp: stopped by data/stops-");
    again.says(": 0 problems in the data").says("wrong but let through: 0 of 1 solution");

    here.write("typo.cpp", "int main() { retrun 0; }");
    here.run("gridjudge audit robot data typo.cpp").exits(2).says("typo.cpp: not judged");
    here.run("gridjudge audit robot data robot.in").exits(2).says("no source file");
}

#[test]
#[ignore = "slow"]
fn a_packages_submissions_are_held_to_their_folders() {
    needs!("g++");
    let here = Sandbox::new();
    here.run("gridjudge export robot p --format icpc-2025 && rm -r p/data/secret").exits(0);
    here.run("cd p/submissions; mv accepted/bfs.cpp wrong_answer; mv wrong_answer/starts* accepted").exits(0);
    let audit = here.run("gridjudge audit robot p --seconds 0.2 --json").exits(1).json();
    let found = problems(&audit);
    assert!(
        found.len() == 2 && found[0].contains("south.cpp: it is in accepted/, but p/data/sample/"),
        "{found:?}"
    );
    assert!(found[1].contains("bfs.cpp: it is in wrong_answer/, but passes"), "{found:?}");
    let count = |audit: &Value, result| {
        audit["solutions"].as_array().unwrap().iter().filter(|it| it["result"] == result).count()
    };
    assert_eq!(count(&audit, "let-through"), 3);
    assert!(
        audit["solutions"].as_array().unwrap().iter().all(|it| it["reason"] != "wrong answer"),
        "{audit}"
    );
    here.run("mv gridjudge-offers p/data/secret; rm p/submissions/*/bfs.cpp").exits(0);
    assert_eq!(count(&here.run("gridjudge audit robot p --json").json(), "stopped"), 4);
    assert_eq!(here.run("gridjudge audit robot p --json --no-submissions").json()["solutions"], json!([]));
}

#[test]
fn a_stated_time_limit_is_for_a_whole_test() {
    needs!("python3");
    let here = Sandbox::new();
    here.write("data/a.in", format!("15\n{}", "1 3\nS.T\n".repeat(15))).write("data/a.ans", "3\n".repeat(15));
    let slow = "import time\nfor case in range(int(input())):\n    while time.process_time() < case / 15: pass\n    print(3)\n";
    here.write("slow.py", slow).write("wrong.py", "print(4)");
    let ran = here.run("gridjudge audit robot data slow.py wrong.py --time-limit 0.4");
    ran.says("slow.py: stopped by data/a.in with TLE").says("wrong.py: stopped by data/a.in with WA");
}

#[test]
fn a_submission_that_does_not_compile_is_a_problem_but_a_missing_compiler_is_none() {
    needs!("python3");
    let here = Sandbox::new();
    here.write("p/problem.yaml", "").write("p/data/secret/1.in", MAZE).write("p/data/secret/1.ans", "3\n");
    here.write("p/submissions/accepted/typo.py", "print(").write("p/submissions/accepted/A.java", "");
    let audit = here.run("JAVAC=./missing gridjudge audit robot p --json").exits(1).json();
    assert_eq!(
        problems(&audit),
        ["p/submissions/accepted/typo.py: it is in accepted/, but does not compile"]
    );
}
