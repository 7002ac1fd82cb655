//! Puts together, for each language, the commands that compile and start a *schema* (a solver that holds many candidate
//! edits) along with the harness that runs it. The user's own compiler and flags are used.
//!
//! Optimisation is off, since a schema is large and its runs are short.

use super::headers::Dialect;
use crate::repair::rewrite::languages::Harness;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// How closely a schema in C or C++ is watched for bad memory accesses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    None,
    /// Checks the indexes of arrays and containers, which costs next to nothing.
    Bounds,
    /// Checks all memory accesses, which makes each run several times slower.
    Addresses,
}

/// How the solver itself was built, which its schemas follow.
#[derive(Clone)]
pub struct Toolchain {
    pub harness: Harness,
    pub compiler: Vec<OsString>,
    pub is_clang: bool,
    /// The user's own flags.
    pub flags: Vec<String>,
    /// The words that start the solver.
    pub start: Vec<OsString>,
    /// The name under which the solver's file was built.
    pub file_name: String,
    /// The folder with the solver's own headers.
    pub folder: PathBuf,
    pub dialect: Dialect,
    pub checks: Checks,
    /// A file that holds the source's [`prelude`](super::prelude).
    pub prelude: Option<PathBuf>,
}

/// How to build one schema, and how to start it.
pub struct Recipe {
    /// Where the schema is to be written.
    pub schema: PathBuf,
    /// Where the harness is to be written, and its text.
    pub harness: (PathBuf, &'static str),
    /// The command that builds the schema. It is empty if there is nothing to build.
    pub build: Vec<OsString>,
    pub start: Vec<OsString>,
}

fn words<const N: usize>(pieces: [&dyn AsRef<OsStr>; N]) -> Vec<OsString> {
    pieces.iter().map(|it| it.as_ref().into()).collect()
}

fn split(options: &str) -> Vec<OsString> {
    options.split_whitespace().map(OsString::from).collect()
}

impl Toolchain {
    /// A toolchain with no compiler, no flags and no checks.
    pub fn new(harness: Harness, file_name: &str) -> Toolchain {
        let (compiler, flags, start) = Default::default();
        let (file_name, folder) = (file_name.into(), ".".into());
        Toolchain {
            harness,
            compiler,
            is_clang: false,
            flags,
            start,
            file_name,
            folder,
            dialect: Dialect::default(),
            checks: Checks::None,
            prelude: None,
        }
    }

    /// The command that precompiles the prelude, the file that it writes, and the name that later builds look for.
    pub fn precompilation(&self) -> Option<(Vec<OsString>, PathBuf, PathBuf)> {
        let prelude = self.prelude.as_ref()?;
        let (draft, header) = (prelude.with_extension("draft"), prelude.with_added_extension("gch"));
        let files = words([&"-c", &"-x", &"c++-header", prelude, &"-o", &draft]);
        Some(([self.compiler.clone(), self.c_options(), files].concat(), draft, header))
    }

    pub fn recipe(&self, folder: &Path) -> Recipe {
        match self.harness {
            Harness::C => self.for_c(folder, "schema.c"),
            Harness::Cpp => self.for_c(folder, "schema.cpp"),
            Harness::Java => self.for_java(folder),
            Harness::Python => self.for_python(folder),
            Harness::Rust => self.for_rust(folder),
        }
    }

    fn user_flags(&self) -> Vec<OsString> {
        self.flags.iter().map(OsString::from).collect()
    }

    fn c_options(&self) -> Vec<OsString> {
        let standard = self.dialect.standard.map_or(String::new(), |standard| format!("-std={standard}"));
        let headers = self.dialect.headers.iter().flat_map(|folder| words([&"-I", folder])).collect();
        let all_errors = if self.is_clang { "-ferror-limit=0" } else { "-fno-diagnostics-show-caret" };
        let checks = match self.checks {
            Checks::None => "",
            Checks::Bounds => "-fsanitize=bounds -fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS",
            Checks::Addresses => "-fsanitize=address,bounds -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS",
        };
        [
            split(&standard),
            headers,
            self.user_flags(),
            split(&format!("-DONLINE_JUDGE -O0 -w -pipe {all_errors} {checks}")),
        ]
        .concat()
    }

    fn for_c(&self, folder: &Path, name: &str) -> Recipe {
        let (program, schema, harness) = (folder.join("schema"), folder.join(name), native_harness(folder));
        let prelude = self.prelude.iter().flat_map(|prelude| words([&"-include", prelude])).collect();
        let files = words([&"-iquote", &self.folder, &schema, &harness.0, &"-o", &program]);
        let build = [self.compiler.clone(), prelude, files, self.c_options(), split("-lm")].concat();
        Recipe { schema, harness, build, start: vec![program.into()] }
    }

    fn for_rust(&self, folder: &Path) -> Recipe {
        let (program, schema, harness) =
            (folder.join("schema"), folder.join("schema.rs"), native_harness(folder));
        let edition =
            if self.flags.iter().any(|it| it.starts_with("--edition")) { "" } else { "--edition=2021" };
        let options = "--cfg=ONLINE_JUDGE --cap-lints=allow -Cdebug-assertions=off -Cpanic=abort -Cstrip=debuginfo \
            -Ccodegen-units=1";
        // The linker is a C compiler, so it can take the harness as source.
        let mut linked = OsString::from("-Clink-arg=");
        linked.push(&harness.0);
        let files = words([&linked, &schema, &"-o", &program]);
        let build =
            [self.compiler.clone(), split(edition), split(options), self.user_flags(), files].concat();
        Recipe { schema, harness, build, start: vec![program.into()] }
    }

    fn for_java(&self, folder: &Path) -> Recipe {
        let (schema, classes) = (folder.join("solver").join(&self.file_name), folder.join("classes"));
        let harness = (folder.join("Harness.java"), include_str!("Harness.java"));
        let options = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Xss64m -J-Duser.language=en -encoding UTF-8 \
            -nowarn -proc:none -g:none -Xmaxerrs 100000 -XDstringConcat=inline -XDshould-stop.ifError=FLOW";
        let files = words([&"-d", &classes, &schema, &harness.0]);
        let build = [self.compiler.clone(), split(options), self.user_flags(), files].concat();
        let options = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xmx768m -DONLINE_JUDGE=true \
            -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -XX:-PrintWarnings";
        let (java, main) = (&self.start[0], &self.start[self.start.len() - 1]);
        let start =
            [words([java]), split(options), words([&"-cp", &classes, &"gridjudge.Harness", &classes, main])];
        Recipe { schema, harness, build, start: start.concat() }
    }

    fn for_python(&self, folder: &Path) -> Recipe {
        let (schema, harness) =
            (folder.join("schema.txt"), (folder.join("harness.py"), include_str!("harness.py")));
        let start = [&self.start[..self.start.len() - 1], &words([&harness.0, &schema])].concat();
        Recipe { schema, harness, build: Vec::new(), start }
    }
}

fn native_harness(folder: &Path) -> (PathBuf, &'static str) {
    (folder.join("harness.c"), include_str!("harness.c"))
}
