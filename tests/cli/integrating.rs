//! Tests the use of gridjudge in continuous integration. The reports from `--junit` are read back with Python's XML
//! parser, and the commands of the manual's job for GitHub Actions are run.

use crate::sandbox::{ON_SAMPLE, Sandbox, needs, solver_source};
use serde_json::{Value, json};

const READER: &str = "import json, sys, xml.etree.ElementTree as tree
[suite] = tree.parse(sys.argv[1]).getroot()
cases = [{'name': case.get('name'), 'kind': next((part.tag for part in case), None),
          'message': next((part.get('message') for part in case), None), 'text': ''.join(case.itertext())} for case in suite]
print(json.dumps({**suite.attrib, 'cases': cases}))";

fn suite(here: &Sandbox, file: &str) -> Value {
    here.write("reader", READER).run(&format!("python3 reader {file}")).exits(0).json()
}

fn column(suite: &Value, field: &str) -> Value {
    suite["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

#[test]
#[ignore = "slow"]
fn each_solver_is_a_test_case_and_its_text_stays_text() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.write("class/a <&\"\u{ffff}.py", "print('8 -1')").write("class/c.py", "(");
    here.write("class/b.py", "print(']]></failure>\\x00\\x1b[1m\\ufffe')");
    here.run(&format!("{ON_SAMPLE} class --junit out.xml")).exits(1);
    let suite = suite(&here, "out.xml");
    assert_eq!([&suite["name"], &suite["tests"], &suite["failures"]], ["gridjudge.judge.robot", "3", "2"]);
    assert_eq!(column(&suite, "name"), json!(["class/a <&\"\\u{ffff}.py", "class/b.py", "class/c.py"]));
    assert_eq!(column(&suite, "kind"), json!(["system-out", "failure", "failure"]));
    assert_eq!(suite["cases"][2]["message"], "CE: the source file does not build");
    let text = suite["cases"][1]["text"].as_str().unwrap();
    assert!(text.contains("]]></failure>") && text.contains("replay: gridjudge judge"), "{text}");
}

#[test]
fn a_run_that_could_not_be_finished_is_an_error_and_never_a_pass() {
    needs!("python3");
    let here = Sandbox::with_sample();
    for line in [ON_SAMPLE, "gridjudge test robot"] {
        here.run(&format!("rm -f out.xml; {line} --junit out.xml -- ./missing")).exits(2);
        let suite = suite(&here, "out.xml");
        assert_eq!(column(&suite, "kind"), json!(["error"]));
        assert!(suite["cases"][0]["message"].as_str().unwrap().contains("missing"), "{suite}");
    }
}

#[test]
fn each_case_file_is_a_test_case() {
    needs!("python3");
    let here = Sandbox::new();
    here.write("k/1.case", "answer: 2\n---\n1 2\nST\n").write("k/2.case", "answer: 3\n---\n1 3\nS.T\n");
    here.write("k/3.case", format!("answer: 2\n---\n1 101\nST{}\n", ".".repeat(99))).write("k/4.case", "?");
    // The second run replaces the first one's report, which is in a folder that it reads.
    for _ in 0..2 {
        here.run("CLICOLOR_FORCE=1 gridjudge test robot k --junit k/out.xml -- echo 2").exits(2);
    }
    let suite = suite(&here, "k/out.xml");
    assert_eq!(column(&suite, "name"), json!(["k/1.case", "k/2.case", "k/3.case", "k/4.case"]));
    assert_eq!(column(&suite, "kind"), json!([null, "failure", "skipped", "error"]));
    assert!(suite["cases"][1]["message"].as_str().unwrap().starts_with("WA"), "{suite}");
}

#[test]
fn a_report_replaces_no_other_kind_of_file() {
    let here = Sandbox::with_sample();
    here.write("notes", "mine");
    for line in [ON_SAMPLE, "gridjudge test robot"] {
        here.run(&format!("{line} --junit notes -- echo 8 -1")).exits(2).says("no JUnit report");
        here.run(&format!("{line} --junit report -- gridjudge solve robot")).exits(0);
    }
    assert_eq!(here.read("notes"), "mine");
}

#[test]
#[ignore = "slow"]
fn the_commands_of_the_manuals_job_pass_a_right_solver() {
    needs!("gcc", "python3");
    let here = Sandbox::new();
    here.write("sol.c", solver_source("robot.c"));
    here.run("mkdir tools; ln -s $(which gridjudge) tools; cp -r $ROOT/spec/cases/robot cases").exits(0);
    for command in include_str!("../../spec/ci.md").lines().filter_map(|line| line.split_once("- run: ")) {
        here.run(command.1).exits(0);
    }
    let [cases, judged] = ["results-cases.xml", "results-judge.xml"].map(|file| suite(&here, file));
    assert!(cases["cases"].as_array().unwrap().len() > 10 && cases["failures"] == "0", "{cases}");
    assert_eq!(column(&judged, "name"), json!(["sol.c"]));
}
