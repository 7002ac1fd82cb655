//! Finding the program among things that look like it.

use super::{JAVA, judge};
use crate::sandbox::{ON_SAMPLE, Sandbox, needs};

#[test]
fn a_folder_or_a_plain_file_with_a_commands_name_is_no_rival_to_it() {
    let here = Sandbox::with_sample();
    here.write("echo/notes.txt", "").write("printf", "");
    here.run(&format!("{ON_SAMPLE} -- echo 8 -1 && {ON_SAMPLE} -- printf '8 -1'")).exits(0);
}

#[test]
#[ignore = "javac is slow"]
fn the_usual_main_is_chosen_before_one_that_java_cannot_start() {
    needs!("javac");
    judge("Drill.java", format!("{JAVA} class Drill {{ public static void main() {{}} }}")).exits(0);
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
