//! Helpers for the end-to-end tests. `Sandbox` is a scratch folder in which a test writes files, runs shell commands
//! and checks their output. Other helpers load the example solvers, and skip a test whose tools are not installed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Judges on nothing but the sample, in [`Sandbox::with_sample`]. To print `8 -1` is to pass.
pub const ON_SAMPLE: &str = "gridjudge judge robot --cases sample --only-cases --shrink-seconds 0";

/// Whether a program is installed. A test that needs a missing one is skipped, except in CI, where it fails.
pub fn has(program: &str) -> bool {
    let is_there = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).is_file());
    assert!(is_there || env::var_os("CI").is_none(), "CI must install {program}");
    if !is_there {
        // Written past the test harness, which hides the output of tests that pass.
        let note =
            format!("skipped {}: it needs {program}\n", std::thread::current().name().unwrap_or("a test"));
        std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    }
    is_there
}

/// Ends the test early unless all of these programs are installed.
macro_rules! needs {
    ($($program:literal),*) => {
        if $(!crate::sandbox::has($program))||* {
            return;
        }
    };
}
pub(crate) use needs;

/// The right C++ solvers ship in problem packages, so they live with the puzzles.
pub fn solver_source(name: &str) -> String {
    let path = match name.strip_suffix(".cpp").filter(|stem| ["nut", "robot"].contains(stem)) {
        Some(puzzle) => format!("src/puzzles/{puzzle}/data/solution.cpp"),
        None => format!("tests/solvers/{name}"),
    };
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// An example solver with one bug from `planted.json` put in.
pub fn planted_source(name: &str) -> String {
    let bugs: Vec<serde_json::Value> = serde_json::from_str(&solver_source("planted.json")).unwrap();
    let bug = bugs.iter().find(|bug| bug["name"] == name).expect(name);
    let mut source = solver_source(bug["file"].as_str().unwrap());
    for edit in bug["edits"].as_array().unwrap() {
        assert!(source.contains(edit[0].as_str().unwrap()), "{name} no longer applies");
        source = source.replacen(edit[0].as_str().unwrap(), edit[1].as_str().unwrap(), 1);
    }
    source
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    /// Asserts that standard output or standard error has `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        // A report wraps its sentences, so a phrase may be broken at any of its spaces.
        let has_it = |said: &String| said.contains(text) || said.replace("\n    ", " ").contains(text);
        assert!(has_it(&self.out) || has_it(&self.err), "no `{text}` in:\n{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Holds `nut.in`, `nut.ans`, `robot.in` and `robot.ans`: the samples.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        for name in ["nut.in", "nut.ans", "robot.in", "robot.ans"] {
            fs::copy(Path::new(ROOT).join("spec/samples").join(name), sandbox.path(name)).unwrap();
        }
        sandbox
    }

    pub fn with_sample() -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("sample/robot.in", sandbox.read("robot.in"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Sandbox {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A bash command line, with this build of gridjudge on the path and the checkout in `$ROOT`.
    pub fn command(&self, line: &str) -> Command {
        let folder = Path::new(env!("CARGO_BIN_EXE_gridjudge")).parent().unwrap();
        let path = env::join_paths(
            [folder.into()].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
        )
        .unwrap();
        let mut command = Command::new("bash");
        command.args(["-o", "pipefail", "-c", line]).current_dir(self.0.path()).stdin(Stdio::null());
        // Tests share their builds, and leave the user's cache alone.
        command.env("GRIDJUDGE_CACHE", env!("CARGO_TARGET_TMPDIR"));
        command.env("PATH", path).env("ROOT", ROOT).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).expect("the output is UTF-8"));
        Ran { status: output.status.code().unwrap_or(-1), out, err }
    }

    /// Builds C++ source as `./solver`.
    pub fn compile(&self, source: &str) -> &Sandbox {
        self.write("solver.cpp", source).run("g++ -O2 -w -o solver solver.cpp").exits(0);
        self
    }
}
