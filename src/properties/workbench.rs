//! Builds and runs *schemas*, the programs that hold many edits of a solver, for gridjudge's tests of itself. Unlike
//! `judge --repair`, it calls the compilers directly and supervises nothing.

use crate::repair::rewrite::harness::{self, Effort, Recipe, Reply, Request, Toolchain};
use crate::repair::rewrite::languages::Harness;
use crate::repair::rewrite::{Choices, Edit, Schema, Slots, build_schemas};
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

pub struct Workbench {
    /// Holds the builds, and the latest input as the file `0`.
    pub folder: TempDir,
    pub built: Vec<(Schema, Recipe)>,
    /// How often the compiler was run.
    pub builds: usize,
}

impl Workbench {
    /// Builds the `chosen` edits, and leaves out those that do not compile.
    pub fn new(slots: &Slots<'_>, edits: &[Edit], chosen: Vec<usize>) -> Workbench {
        let (folder, mut builds) = (tempfile::tempdir().expect("there is a folder for temporary files"), 0);
        let build = |schema: &Schema| {
            builds += 1;
            let recipe =
                toolchain(slots.tree.language.harness).recipe(&folder.path().join(format!("build-{builds}")));
            write(&recipe.schema, &schema.text);
            write(&recipe.harness.0, recipe.harness.1);
            Ok::<_, ()>(match compile(&recipe.build) {
                Ok(()) => Ok(recipe),
                Err(errors) => Err(recipe.complaints(&errors)),
            })
        };
        let built = build_schemas(slots, edits, chosen, build).expect("nothing stops a build");
        Workbench { folder, built, builds }
    }

    /// Runs a schema on one input, once with each of the `edits` switched on.
    pub fn run<'a>(
        &self,
        recipe: &Recipe,
        input: &str,
        most: Effort,
        edits: impl IntoIterator<Item = &'a Choices>,
    ) -> Vec<Reply> {
        let (folder, runs) = (self.folder.path(), self.folder.path().join("runs"));
        let request = |choices| {
            Request { input: 0, most, most_output: 1 << 16, wants_slots: false, choices }.to_string()
        };
        write(&folder.join("0"), input);
        write(&runs, &String::from_iter(edits.into_iter().map(request)));
        let mut command = Command::new(&recipe.start[0]);
        command.args(&recipe.start[1..]).env(harness::RUNS, runs).env(harness::INPUTS, folder);
        harness::replies(&command.output().expect("the harness starts").stdout)
    }
}

pub fn toolchain(harness: Harness) -> Toolchain {
    let (compiler, start, file_name): (_, &[&str], _) = match harness {
        Harness::C => ("gcc", &[], "solver.c"),
        Harness::Cpp => ("g++", &[], "solver.cpp"),
        Harness::Java => ("javac", &["java", "Main"], "Main.java"),
        Harness::Python => ("python3", &["python3", "solver.py"], "solver.py"),
        Harness::Rust => ("rustc", &[], "solver.rs"),
    };
    let start = start.iter().map(OsString::from).collect();
    Toolchain { compiler: vec![compiler.into()], start, ..Toolchain::new(harness, file_name) }
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().expect("it is in a folder"))
        .and_then(|()| fs::write(path, text))
        .expect("it can be written");
}

pub fn compile(words: &[OsString]) -> Result<(), String> {
    let Some((compiler, arguments)) = words.split_first() else { return Ok(()) };
    let output = Command::new(compiler).args(arguments).output().expect("the compiler is installed");
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}
