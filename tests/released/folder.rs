//! A helper for the compatibility tests: a scratch folder in which shell command lines run as they would for a user,
//! and their exit statuses and JSON can be checked.

use serde_json::Value;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

pub const PUZZLES: [&str; 2] = ["nut", "robot"];

/// Whether a test that needs this program has to be skipped, which in CI is a failure.
pub fn lacks(program: &str) -> bool {
    let is_there = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).is_file());
    assert!(is_there || env::var_os("CI").is_none(), "CI must install {program}");
    if !is_there {
        // The test harness would hide what `eprintln!` prints in a test that passes.
        io::stderr().write_all(format!("skipped a check that needs {program}\n").as_bytes()).unwrap();
    }
    !is_there
}

/// Holds a copy of what is in `stored/`, the `solvers/`, and the small files below.
pub struct Folder(tempfile::TempDir);

const FILES: [(&str, &str); 9] = [
    // Its only shortest plan is `R G G`.
    ("one/maze.in", "1\n1 3\nS.T\n"),
    ("three", "3\n"),
    ("four", "4\n"),
    ("garbled", "none\n"),
    // The squirrel is eaten if it rolls right before the pig has left.
    ("forest.in", "\nS..N####\n##P#####\n##.#####\n########\n########\n########\n"),
    ("unsettled.in", "\n.#######\nM#.S.###\nMMP.####\n###N####\n########\n########\n"),
    // Its search takes far more than 1 MiB.
    ("large.in", "\nP.....M#\n...##..#\nP..##..#\n.###...#\n..N#...#\n.###..S#\n"),
    ("untidy.in", "1\n1 3\nS.T \n"),
    ("cut.in", "2\n1 3\nS.T\n"),
];

impl Folder {
    pub fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
        let mut copy = Command::new("cp");
        copy.arg("-R").args([source.join("stored/."), source.join("solvers")]).arg(folder.0.path());
        assert!(copy.status().unwrap().success());
        for (name, text) in FILES {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs a line that has to exit with `status`, and gives its standard output.
    #[track_caller]
    pub fn run(&self, status: i32, line: &str) -> String {
        let program = Path::new(env!("CARGO_BIN_EXE_gridjudge"));
        let mut path = vec![program.parent().unwrap().to_owned()];
        path.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).env("PATH", env::join_paths(path).unwrap());
        shell.env("GRIDJUDGE_CACHE", self.path("cache"));
        let Output { status: ended, stdout, stderr } =
            shell.current_dir(self.0.path()).stdin(Stdio::null()).output().unwrap();
        let (out, err) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
        assert_eq!(ended.code(), Some(status), "{line}\n{out}{err}");
        out.into_owned()
    }

    /// Runs each line in turn, so a row can check what the one before it wrote.
    #[track_caller]
    pub fn table(&self, rows: &[(i32, &str)]) {
        for &(status, line) in rows {
            self.run(status, line);
        }
    }

    /// The same, once with each puzzle as `$P`.
    #[track_caller]
    pub fn table_for_both(rows: &[(i32, &str)]) {
        for puzzle in PUZZLES {
            let here = Folder::new();
            for &(status, line) in rows {
                here.run(status, &line.replace("$P", puzzle));
            }
        }
    }

    /// Runs a line that has to print one object on one line.
    #[track_caller]
    pub fn json(&self, status: i32, line: &str) -> Value {
        let out = self.run(status, line);
        assert_eq!(out.lines().count(), 1, "{line}\n{out}");
        serde_json::from_str(&out).unwrap_or_else(|error| panic!("{line}: {error}\n{out}"))
    }
}
