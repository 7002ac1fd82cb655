//! Measures the time and memory that the `gridjudge` program needs for each form of output, such as JSON, HTML or
//! a certificate, on ever larger mazes. Run it with `cargo bench --bench outputs`.
//!
//! No figure should grow faster than the area, and `--json` and `--html` should need at most twice the memory of `--plan`.

mod corners;

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use wait4::Wait4;

/// The side lengths of the mazes. Each maze has ten times the area of the one before.
const SIDES: [usize; 3] = [301, 949, 3001];
/// Certificates list every position, so a larger maze would take minutes and gigabytes.
const MOST_CERTIFIED: usize = 949;
/// Each command, with its arguments after the puzzle and the file. The last checks the certificate that the one
/// before it wrote.
const FORMS: [(&str, &[&str]); 6] = [
    ("solve", &["--plan"]),
    ("solve", &["--json"]),
    ("solve", &["--html", "page.html"]),
    ("solve", &["--trace"]),
    ("certify", &[]),
    ("verify", &["--certificate", "proof"]),
];

/// The CPU seconds and the peak MiB of one run.
fn cost(folder: &Path, command: &str, options: &[&str]) -> (f64, f64) {
    let out = match command {
        "certify" => File::create(folder.join("proof")).unwrap().into(),
        _ => Stdio::null(),
    };
    let mut program = Command::new(env!("CARGO_BIN_EXE_gridjudge"));
    program.args([command, "robot", "maze.in"]).args(options).current_dir(folder).stdout(out);
    let ended = program.spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{command} {options:?}");
    ((ended.rusage.utime + ended.rusage.stime).as_secs_f64(), ended.rusage.maxrss as f64 / f64::from(1 << 20))
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    println!("{:14} {:22} {:>8} {:>8}", "maze", "form", "seconds", "MiB");
    for (side, kind) in SIDES.into_iter().flat_map(|side| [(side, "open"), (side, "winding")]) {
        // A child process's peak memory starts at its parent's, so this process never holds the whole maze.
        let mut file = File::create(scratch.path().join("maze.in")).unwrap();
        corners::lines(kind, side).for_each(|line| file.write_all(line.as_bytes()).unwrap());
        for (command, options) in FORMS.into_iter().filter(|form| form.0 == "solve" || side <= MOST_CERTIFIED)
        {
            let (seconds, memory) = cost(scratch.path(), command, options);
            let form =
                if command == "certify" { command.into() } else { format!("{command} {}", options[0]) };
            println!("{:14} {form:22} {seconds:8.3} {memory:8.1}", format!("{kind} {side}"));
        }
    }
}
