//! `validate`, `verify` and `certify`: each exit status of each protocol.

use crate::sandbox::{Sandbox, needs};
use serde_json::json;

fn with_outputs() -> Sandbox {
    let here = Sandbox::new();
    here.write("right", "8 -1")
        .write("wrong", "9\n-1\n")
        .write("garbled", "8\nnone\n")
        .write("bad.in", "1\r\n1 2\r\nST\r\n")
        .write("cut.in", "2\n1 2\nST\n");
    here
}

#[test]
fn validate_has_the_statuses_of_each_protocol() {
    let here = with_outputs();
    for (protocol, valid, invalid) in
        [("", 0, 1), ("--protocol testlib --testset tests --group 1", 0, 3), ("--protocol icpc", 42, 43)]
    {
        here.run(&format!("gridjudge validate robot {protocol} < robot.in")).exits(valid);
        here.run(&format!("gridjudge validate robot {protocol} < bad.in"))
            .exits(invalid)
            .says("case 1, line 1: a carriage return");
        here.run(&format!("gridjudge validate robot {protocol} < cut.in"))
            .exits(invalid)
            .says("it ends after 1");
    }
    here.run("gridjudge validate robot missing.in").exits(2);
    let problem = &here.run("gridjudge validate robot cut.in --json").exits(1).json()["problems"][0];
    assert_eq!((&problem["case"], &problem["line"]), (&json!(2), &json!(3)));
}

#[test]
fn plain_verify_blames_the_output_only_if_the_rest_is_right() {
    let here = with_outputs();
    here.run("gridjudge verify robot robot.in right").exits(0).says("ok: 2 cases");
    here.run("gridjudge verify robot robot.in - robot.ans < wrong")
        .exits(1)
        .says("expected: 8\ngot: 9\nan optimal plan: 8 G G R");
    here.run("gridjudge verify robot robot.in right wrong")
        .exits(2)
        .says("the answer file has `9` where 8 belongs");
    here.run("gridjudge verify robot cut.in wrong").exits(2).says("cut.in: case 2");
    here.run("gridjudge solve robot robot.in --plan | gridjudge verify robot robot.in -")
        .exits(1)
        .says("needs --plan");
    here.run("gridjudge verify robot - -").exits(2).says("only one file");
    here.run("gridjudge verify robot robot.in right right right").exits(2);
    let lost = here.run("echo 2 3,4:U 1,4:R | gridjudge verify nut nut.in - --plan --json").exits(1).json();
    let fault = &lost["rejection"]["fault"];
    assert_eq!([&lost["verdict"], &fault["kind"], &fault["rule"]], ["WA", "lost", "mouse-takes-nut"]);
}

#[test]
fn verify_has_the_statuses_of_a_testlib_checker() {
    let here = with_outputs();
    let calls = [
        ("robot.in right robot.ans", 0, "ok"),
        ("robot.in wrong robot.ans", 1, "wrong answer"),
        ("robot.in garbled robot.ans", 2, "wrong output format"),
        ("robot.in right wrong", 3, "FAIL"),
        ("cut.in wrong robot.ans", 3, "FAIL"),
        ("robot.in wrong missing", 3, "FAIL"),
    ];
    for (files, status, opening) in calls {
        let ran =
            here.run(&format!("gridjudge verify robot --protocol testlib {files} report")).exits(status);
        assert!(
            ran.err.starts_with(opening) && ran.out.is_empty() && here.read("report").starts_with(opening),
            "{ran:?}"
        );
    }
    here.run("gridjudge verify robot --protocol testlib robot.in").exits(3);
}

#[test]
fn verify_has_the_statuses_of_an_icpc_output_validator() {
    let here = with_outputs();
    let calls = [
        ("robot.in robot.ans . < right", 42, "ok"),
        ("robot.in robot.ans . < wrong", 43, "wrong answer"),
        ("robot.in robot.ans . < garbled", 43, "not a plain integer"),
        ("robot.in wrong . < right", 2, "judge error"),
        ("cut.in robot.ans . < right", 2, "judge error"),
    ];
    for (files, status, message) in calls {
        here.run(&format!("gridjudge verify robot --protocol icpc {files}")).exits(status);
        assert!(here.read("judgemessage.txt").contains(message), "{files}");
    }
    here.run("gridjudge verify robot --protocol icpc robot.in robot.ans").exits(2);
}

#[test]
fn verify_serves_as_the_judge_command_of_oj() {
    needs!("oj", "python3");
    let here = Sandbox::new();
    here.run("gridjudge export robot tests --format oj && rm tests/*{limits,deep,open,large,pillars}*")
        .exits(0);
    let test = |solver: &str| {
        here.run(&format!("oj test -d tests --judge-command 'gridjudge verify robot' -c \"python3 $ROOT/tests/solvers/{solver}\""))
    };
    test("robot.py").exits(0);
    test("robot_free_turn.py").exits(1).says("[FAILURE] WA");
}

#[test]
fn a_certificate_is_written_and_checked() {
    let here = Sandbox::new();
    here.run("gridjudge certify nut nut.in | tee proof | gridjudge verify nut nut.in --certificate -")
        .exits(0)
        .says("case 4: 15 is proved");
    let forged =
        here.run("grep -v '^7 ' proof | gridjudge verify nut nut.in --certificate - --json").exits(1).json();
    assert_eq!(
        (&forged["answers"], &forged["refutation"]["condition"]),
        (&json!([4, 4, 5]), &json!("closed"))
    );
}
