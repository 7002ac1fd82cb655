//! Tests that `gridjudge export` writes the same test data every time, leaves nothing behind when it fails, and makes
//! problem packages whose validators and sample submissions work.

use crate::sandbox::{Sandbox, needs};
use gridjudge::properties::Trial;
use gridjudge::{Puzzle, input_file, nut::Forest, robot::Maze};
use quickcheck::{Arbitrary, Gen};

fn check_export(puzzle: &str) {
    let here = Sandbox::new();
    let export = |folder| format!("gridjudge export {puzzle} {folder} --format oj");
    here.run(&format!("mkdir again && (cd again && {}) && {}", export("."), export("new/tests"))).exits(0);
    here.run("diff -r again new/tests && ! ls -A again | grep -vE '^[0-9]+-[a-z0-9-]+[.](in|out)$'").exits(0);
    here.run(&format!("gridjudge audit {puzzle} new/tests")).exits(0).says(": 0 problems in the data; 0 of");
}

#[test]
#[ignore = "slow"]
fn the_forests_are_the_same_each_time_and_their_audit_is_clean() {
    check_export("nut");
}

#[test]
fn the_mazes_are_the_same_each_time_and_their_audit_is_clean() {
    check_export("robot");
}

#[test]
fn export_adds_own_cases_and_leaves_nothing_behind_when_it_refuses() {
    let here = Sandbox::new();
    here.write("own/My Case.in", "1\r\n1 3\r\ns.t")
        .run("gridjudge export robot out --format oj --cases own")
        .exits(0);
    assert_eq!(here.run("cat out/*-own-My-Case.{in,out}").out, "1\n1 3\nS.T\n3\n");
    here.run("gridjudge export nut out --format oj").exits(2).says("it is not empty");
    here.run("gridjudge export nut nut.in --format oj").exits(2);
    here.write("own/My Case.ans", "4")
        .run("gridjudge export robot other --format icpc --cases own")
        .exits(2)
        .says("`4` where 3 belongs");
    // No file may grow past 8 KiB, so writing fails part of the way through.
    here.run("trap '' XFSZ; ulimit -f 8; gridjudge export robot other --format icpc")
        .exits(2)
        .says("File too large");
    assert_eq!(here.run("ls -A | xargs").out, "nut.ans nut.in out own robot.ans robot.in\n");
}

fn check_package<P: Puzzle>() {
    let here = Sandbox::new();
    here.run(&format!("gridjudge export {} package --format icpc && g++ -O2 -o validator package/input_validators/validator.cpp", P::NAME)).exits(0);
    let submissions = here.run("ls package/submissions/*/*.cpp").out;
    for submission in submissions.lines() {
        let passes = "for input in package/data/*/*.in; do ./solver < $input | cmp -s - ${input%.in}.ans || exit 1; done";
        here.compile(&here.read(submission)).run(passes).exits(i32::from(!submission.contains("accepted")));
    }
    assert!(submissions.lines().count() >= 5);
    here.run("for input in package/data/*/*.in; do ./validator < $input; [ $? = 42 ] || exit 1; done")
        .exits(0);

    // The C++ validator agrees with `validate` on boards of every class, and on files with one byte changed.
    let mut source = Gen::from_size_and_seed(100, 1);
    for number in 0..300 {
        let Trial { boards, choices } = Trial::<P>::arbitrary(&mut source);
        let mut file = input_file(&boards[..boards.len().min(1 + number % 2)]).into_bytes();
        if let (0, &[at, byte, ..]) = (number % 3, &choices[..]) {
            let at = usize::from(at) % file.len();
            file.splice(at..at + number % 2, [b"\n\r .#SNTs0"[usize::from(byte) % 10]]);
        }
        here.write(&format!("trials/{number}"), file);
    }
    let statuses = |command: &str| {
        here.run(&format!("for input in trials/*; do {command} < $input; echo $input $?; done")).out
    };
    let ours = statuses(&format!("gridjudge validate {} --protocol icpc --max-memory 256", P::NAME));
    assert_eq!(statuses("./validator"), ours);
    assert!(ours.matches(" 42").count() > 20 && ours.matches(" 43").count() > 20);
}

#[test]
#[ignore = "slow"]
fn the_forest_package_judges_its_own_submissions_and_inputs() {
    needs!("g++");
    check_package::<Forest>();
}

#[test]
#[ignore = "slow"]
fn the_maze_package_judges_its_own_submissions_and_inputs() {
    needs!("g++");
    check_package::<Maze>();
}

#[test]
fn the_answer_validator_wants_one_plain_number_for_each_case() {
    needs!("g++");
    let here = Sandbox::new();
    here.compile(include_str!("../../src/export/answer_validator.cpp"));
    here.run("./solver nut.in < nut.ans").exits(42);
    here.run("./solver robot.in < robot.ans").exits(42);
    for answers in ["8\n", "8\n-1", "8\n-1\n3\n", "8 -1\n", "08\n-1\n", "8\r\n-1\r\n"] {
        here.write("odd", answers).run("./solver robot.in < odd").exits(43);
    }
}

#[test]
#[ignore = "slow"]
fn both_package_formats_have_what_domjudge_needs() {
    let here = Sandbox::new();
    here.run("gridjudge export robot old --format icpc && gridjudge export robot new --format icpc-2025")
        .exits(0);
    here.run("diff -r -x invalid_input old/data new/data && cmp {old/problem_,new/}statement/problem.en.tex")
        .exits(0);
    let (old, new) = (here.read("old/problem.yaml"), here.read("new/problem.yaml"));
    assert!(
        new.starts_with("problem_format_version: 2025-09\n") && new.contains("  time_limit: 1.0\n"),
        "{new}"
    );
    assert!(!new.contains("validation") && !old.contains("version") && !here.path("new/.timelimit").exists());
    assert!([old, new].iter().all(|settings| settings.contains("  memory: 256\n")));
    assert_eq!(here.read("old/problem.html"), here.read("new/problem.html"));
    here.run("gridjudge export nut forest --format icpc-2025").exits(0);
    assert!(
        here.read("forest/.bapctools.yaml").contains("whitespace")
            && !here.path("new/.bapctools.yaml").exists()
    );
    for (package, puzzle) in [("new", "robot"), ("forest", "nut")] {
        let page = here.read(&format!("{package}/problem.html"));
        assert!(!page.contains(['\\', '$', '{', '}']), "LaTeX is left in {page}");
        assert!(page.contains("<h2>Input</h2>") && page.contains("<code>#</code>"), "{page}");
        assert!(page.contains(&format!("<pre>\n{}</pre>", here.read(&format!("{puzzle}.in")))), "{page}");
        let validate = format!("gridjudge validate {puzzle} --protocol icpc");
        let ran = here
            .run(&format!("for it in {package}/data/invalid_input/*; do {validate} < $it; echo $?; done"));
        assert_eq!(ran.out, "43\n43\n43\n");
    }
}
