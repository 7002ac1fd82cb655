//! Finding the program among things that look like it.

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
