//! Tests that gridjudge finds the right things to build and run: the program that a command names, a Rust file's
//! modules, and the submissions in a folder, including those in languages that it cannot build.

use crate::sandbox::{ON_SAMPLE, Sandbox, needs};

#[test]
fn a_folder_or_a_plain_file_with_a_commands_name_is_no_rival_to_it() {
    let here = Sandbox::with_sample();
    here.write("echo/notes.txt", "").write("printf", "");
    here.run(&format!("{ON_SAMPLE} -- echo 8 -1 && {ON_SAMPLE} -- printf '8 -1'")).exits(0);
}

#[test]
fn a_rust_module_far_above_the_source_is_copied_into_the_snapshot() {
    let here = Sandbox::with_sample();
    here.write("answers.rs", "pub const TEXT: &str = \"8 -1\";");
    here.write(
        "a/b/c/sol.rs",
        "#[path = \"../../../answers.rs\"] mod answers; fn main() { println!(\"{}\", answers::TEXT); }",
    );
    here.run(&format!("mkdir -p t/m/p; TMPDIR=$PWD/t/m/p {ON_SAMPLE} --no-sanitize a/b/c/sol.rs")).exits(0);
    assert_eq!(here.run("find t -type f").out, "");
}

#[test]
#[ignore = "slow"]
fn judge_and_audit_find_the_same_sources_in_a_folder() {
    needs!("python3");
    let here = Sandbox::with_sample();
    for name in ["all/a.py", "all/.hidden/b.py", "elsewhere/c.py"] {
        here.write(name, "print(0)");
    }
    here.run("ln -s ../elsewhere all/linked; ln -s . all/circle; ln -s gone all/d.py").exits(0);
    let expected = ["all/a.py", "all/linked/c.py"];
    let reports = here.run(&format!("{ON_SAMPLE} --json all")).exits(1).out;
    let solver = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["solver"].clone();
    assert_eq!(Vec::from_iter(reports.lines().map(solver)), expected);
    let audit = here.run("gridjudge audit robot sample all --json").json();
    assert_eq!(
        Vec::from_iter(audit["solutions"].as_array().unwrap().iter().map(|it| it["file"].clone())),
        expected
    );
}

#[test]
#[ignore = "slow"]
fn a_submission_in_another_language_gets_a_row_that_says_it_was_not_judged() {
    needs!("python3");
    let here = Sandbox::with_sample();
    let others = ["b.PAS", "c.cs", "d.odin", "e.cpp.txt", "f", "g.zip"].map(|name| format!("class/{name}"));
    for name in &others {
        here.write(name, "#!/bin/sh\nmain() { solve(); }");
    }
    here.write("class/notes.txt", "f(x) = 1;")
        .write("class/own.h", "int f();")
        .write("class/LICENSE", "(c); me");
    let table = here.write("class/a.py", "print(8, -1)").run(&format!("{ON_SAMPLE} class")).exits(2).out;
    let rows = Vec::from_iter(table.lines().filter(|row| row.starts_with("class/")));
    assert!(rows.len() == 1 + others.len() && rows[0].contains(" AC "), "{table}");
    for (row, name) in rows[1..].iter().zip(&others) {
        assert!(row.starts_with(name) && row.contains(" JE ") && row.contains("was not judged"), "{row}");
    }
    here.run(&format!("{ON_SAMPLE} class/a.py class/c.cs")).exits(2).says(" JE ");
    here.write("class/a.py", "print(0)").run(&format!("{ON_SAMPLE} class")).exits(1).says(" JE ");
}

#[test]
fn alone_it_gets_the_command_to_type() {
    let here = Sandbox::with_sample();
    here.write("sol.rb", "puts 8, -1").run("gridjudge judge robot sol.rb").exits(2).says("-- ruby sol.rb");
    here.write("sol.pas", "").run("gridjudge judge robot sol.pas").exits(2).says("build it yourself");
    let advice = here.write("my sol.sh", "echo 8 -1").run("gridjudge judge robot 'my sol.sh'").exits(2).err;
    here.run(&format!("{ON_SAMPLE} -- {}", advice.rsplit_once("with -- ").unwrap().1)).exits(0);
    here.run("cp /bin/true a.out; gridjudge judge robot a.out").exits(2).says("-- ./a.out");
}
