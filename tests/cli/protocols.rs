//! Tests the messages and exit statuses of `validate`, `verify` and `certify`, both on their own and when they act as
//! the validator or checker of another judging system (testlib, ICPC or `oj`).

use crate::sandbox::{Sandbox, needs};
use serde_json::json;

fn with_outputs() -> Sandbox {
    let here = Sandbox::new();
    here.write("right", "8 -1")
        .write("wrong", "9\n-1\n")
        .write("garbled", "8\nnone\n")
        .write("marked", "\u{feff}8\n-1\n")
        .write("spaced", "8\u{a0}-1\n")
        .write("huge", "8 -99999999999999999999")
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
        ("robot.in right robot.ans", 0, "ok 2 cases"),
        ("robot.in marked robot.ans", 0, "ok 2 cases"),
        ("robot.in wrong robot.ans", 1, "wrong answer "),
        ("robot.in garbled robot.ans", 2, "wrong output format "),
        ("robot.in spaced robot.ans", 2, "wrong output format "),
        ("robot.in huge robot.ans", 2, "wrong output format "),
        ("robot.in missing robot.ans", 2, "wrong output format "),
        ("robot.in missing wrong", 3, "FAIL "),
        ("robot.in right wrong", 3, "FAIL"),
        ("cut.in wrong robot.ans", 3, "FAIL"),
        ("robot.in wrong missing", 3, "FAIL"),
    ];
    for (files, status, opening) in calls {
        let ran =
            here.run(&format!("gridjudge verify robot --protocol testlib {files} report")).exits(status);
        assert!(ran.err.starts_with(opening) && ran.out.is_empty(), "{ran:?}");
        let grade = ["ok", "wrong answer", "wrong output format", "FAIL"][status as usize];
        assert!(ran.err.starts_with(&format!("{grade} {}\n", here.read("report"))), "{ran:?}");
    }
    for files in ["robot.in", "robot.in right robot.ans report -xml", "robot.in right robot.ans right"] {
        assert!(
            here.run(&format!("gridjudge verify robot --protocol testlib {files}"))
                .exits(3)
                .err
                .starts_with("FAIL ")
        );
    }
}

/// Outputs for the sample of I, Robot, and the statuses that a checker on testlib 0.9.44 and problemtools'
/// default validator gave them.
const ODD_OUTPUTS: [(&[u8], i32, i32); 24] = [
    (b"8\r\n-1\r\n", 0, 42),
    (b"\n\n 8\t-1 \n\n", 0, 42),
    (b"8\r-1\r", 0, 42),
    (b"", 2, 43),
    (b"8", 2, 43),
    (b"9", 1, 43),
    (b"9 x", 1, 43),
    (b"8 -1 3", 2, 43),
    (b"9 -1 3", 1, 43),
    (b"08 -1", 2, 43),
    (b"+8 -1", 2, 43),
    (b"-0 -1", 2, 43),
    (b"8.0 -1", 2, 43),
    (b"4294967304 -1", 1, 43),
    (b"9223372036854775807 -1", 1, 43),
    (b"9223372036854775808 -1", 2, 43),
    (b"\xef\xbb\xbf\n8 -1", 0, 43),
    (b"\xef\xbb\xbf\xef\xbb\xbf8 -1", 2, 43),
    (b"8\n\xef\xbb\xbf-1", 2, 43),
    (b"\xff\xfe8\0\n\0-\x001\0\n\0", 2, 43),
    (b"8\n-1\n\x1a", 2, 43),
    (b"8\x0b-1", 2, 42),
    (b"8 -1\n\x0c", 2, 42),
    (b"8\xc2\x85-1", 2, 43),
];

#[test]
fn odd_outputs_get_the_statuses_of_the_real_checkers() {
    let here = Sandbox::new();
    for (output, testlib, icpc) in ODD_OUTPUTS {
        here.write("odd", output);
        let status = |call| here.run(&format!("gridjudge verify robot --protocol {call}")).status;
        let statuses = (status("testlib robot.in odd robot.ans"), status("icpc robot.in robot.ans . < odd"));
        assert_eq!(statuses, (testlib, icpc), "{}", output.escape_ascii());
    }
}

#[test]
fn appes_makes_the_report_xml() {
    let here = with_outputs();
    here.write("markup", "<é&\"");
    let report = |output, flag, status| {
        let line = format!(
            "gridjudge verify robot --protocol testlib --group 1 robot.in {output} robot.ans xml {flag}"
        );
        here.run(&line).exits(status);
        here.read("xml").replace(r#"<?xml version="1.0" encoding="windows-1251"?>"#, "")
    };
    assert_eq!(report("right", "-appes", 0), "<result outcome = \"accepted\">2 cases</result>\n");
    assert!(report("wrong", "-APPES", 1).starts_with("<result outcome = \"wrong-answer\">case 1"));
    let odd = report("markup", "-appes", 2);
    assert!(odd.contains("\"presentation-error\"") && odd.contains("got: &#60;&#233;&#38;&#34;\n"), "{odd}");
}

#[test]
fn a_testlib_validator_writes_what_polygon_asks_for() {
    let here = with_outputs();
    here.write("two.in", "2\n1 2\nST\n2 1\nS\nT\n");
    let validate = |rest: &str| here.run(&format!("gridjudge validate robot --protocol testlib {rest}"));
    validate("--testOverviewLogFileName log --testMarkupFileName marks --testCase 2 --testCaseFileName case < two.in").exits(0);
    assert!(
        here.read("log").starts_with("\"cases\":\n\"columns\": min-value-hit\n\"rows\": min-value-hit\n")
    );
    assert!(here.read("log").contains("constant-bounds \"rows\": 1 100\n"));
    assert_eq!(std::fs::read(here.path("marks")).unwrap(), b"MU\xf3\x012\n!c1;1 2\nST\n!c2;2 1\nS\nT\n");
    assert_eq!(here.read("case"), "2 1\nS\nT\n");
    assert_eq!(validate("--testCase 1 --unknown < two.in").exits(0).out, "1 2\nST\n");
    assert_eq!(validate("--testCase 3 < two.in").exits(0).out, "");
    let rejected = validate("--testOverviewLogFileName never < bad.in").exits(3);
    assert!(rejected.err.starts_with("FAIL case 1") && !here.path("never").exists());
}

#[test]
fn an_icpc_input_validator_takes_further_arguments() {
    let here = with_outputs();
    let validate = |rest: &str| here.run(&format!("gridjudge validate nut --protocol icpc {rest}"));
    for further in ["small", "n=100 -v", "--max_n 5 --constraints_file bounds"] {
        validate(&format!("{further} < nut.in")).exits(42);
        validate(&format!("{further} < bad.in")).exits(43);
    }
    assert!(here.read("bounds").ends_with("moves moves 0 0 4 15 1 30\n"));
    validate("nut.in --max_n 5").exits(42);
    validate("missing.in").exits(2);
    here.run("gridjudge validate nut nut.in --max_n 5").exits(2);
}

#[test]
fn verify_has_the_statuses_of_an_icpc_output_validator() {
    let here = with_outputs();
    let calls = [
        ("robot.in robot.ans . < right", 42, "ok"),
        ("robot.in robot.ans . < wrong", 43, "wrong answer"),
        ("robot.in robot.ans . < garbled", 43, "not a plain integer"),
        ("robot.in robot.ans . < marked", 43, "EF BB BF"),
        ("robot.in robot.ans . < spaced", 43, "C2 A0"),
        ("robot.in robot.ans . case_sensitive --constraints_file x -v < right", 42, "ok"),
        ("robot.in robot.ans . space_change_sensitive < right", 43, "spacing"),
        ("robot.in robot.ans . space_change_sensitive < robot.ans", 42, "ok"),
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
#[ignore = "slow"]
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
