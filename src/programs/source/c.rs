//! C and C++. The snapshot is the preprocessor's output, which holds every header.

use super::executable::linked_stack;
use super::workshop::{Call, Tool, Wanted};
use super::{Build, BuildError, Executable, Order, Recipe, Workshop, with_source_line};
use crate::grading::{Ending, Limits};
use crate::programs::listing::{SourceFile, first_place, shown};
use std::env::consts::EXE_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};

/// The stem of the source's copy. No header of the user's has that name.
const COPY: &str = "gridjudge-copy";
/// The file in a cache entry that holds the compiler's complaints, in place of a program.
const COMPLAINTS: &str = "complaints";
const PLAIN: &[&str] = &["-O2"];
const SANITIZERS: &str = "-fsanitize=address,undefined";
const CHECKED: &[&str] = &["-O1", "-g1", SANITIZERS, "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS"];

pub struct Dialect {
    compiler: Wanted,
    /// In the order in which they are tried.
    standards: &'static [&'static str],
    /// Of a source file, and of the preprocessor's output.
    extensions: [&'static str; 2],
}

pub static C: Dialect = Dialect {
    compiler: Wanted {
        variable: "CC",
        commands: &["gcc", "clang", "cc"],
        asking: &["--version"],
        to_install: "a C compiler (the package gcc, or MinGW-w64 on Windows)",
    },
    standards: &["gnu17", "gnu11", "gnu89", "gnu2x"],
    extensions: ["c", "i"],
};

pub static CPP: Dialect = Dialect {
    compiler: Wanted {
        variable: "CXX",
        commands: &["g++", "clang++", "c++"],
        asking: &["--version"],
        to_install: "a C++ compiler (the package g++, or MinGW-w64 on Windows)",
    },
    standards: &["gnu++20", "gnu++17", "gnu++14", "gnu++11", "gnu++98", "gnu++23"],
    extensions: ["cpp", "ii"],
};

/// The preprocessor's output, with the call that compiles it.
struct Unit {
    call: Call,
    path: PathBuf,
    text: Vec<u8>,
}

#[derive(Clone)]
struct Compiler {
    dialect: &'static Dialect,
    tool: Tool,
    /// Where the source's own headers are.
    folder: PathBuf,
    flags: Vec<String>,
    limits: Limits,
}

impl Dialect {
    pub(super) fn build(&'static self, workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
        let (tool, flags) = (workshop.find(&self.compiler)?, order.options.flags.clone());
        let is_chosen = flags.iter().any(|flag| flag.starts_with("-std="));
        let compiler =
            Compiler { dialect: self, tool, folder: order.folder().into(), flags, limits: order.limits };
        let name = order.file.name.replace('\\', "\\\\").replace('"', "\\\"");
        let source = format!("#line 1 \"{name}\"\n{}\n", order.file.text);
        let mut failures: Vec<Rejection> = Vec::new();
        for standard in self.standards.iter().map(|&it| (!is_chosen).then_some(it)).take(if is_chosen {
            1
        } else {
            usize::MAX
        }) {
            let mut files = vec![order.file.clone()];
            let built = match compiler.preprocess(workshop, "plain", &source, standard, PLAIN)? {
                Ok(unit) => {
                    files.extend(own_headers(&unit.text, &order.file.name));
                    compiler.compile(workshop, &unit)?
                }
                Err(complaints) => Err(complaints),
            };
            match built {
                Ok(program) => {
                    let checked =
                        order.options.sanitize.then(|| compiler.recipe(workshop, &source, standard));
                    let notes = standard.zip(failures.first()).map(|(standard, first)| {
                        let why = first.message.lines().next().unwrap_or_default();
                        format!("built with -std={standard}, since {} gave: {why}", first.standard)
                    });
                    let executable = Executable::Plain(vec![program.into()]);
                    return Ok(Build {
                        executable,
                        files,
                        notes: Vec::from_iter(notes),
                        checked: checked.transpose()?,
                    });
                }
                Err(complaints) if standard.is_some() && is_unknown_standard(&complaints) => {}
                Err(complaints) => failures.push(Rejection::new(standard, &complaints, &files)),
            }
        }
        // The standard that gets furthest is the one that the program was written in.
        let furthest = failures.into_iter().rev().max_by_key(|failure| failure.line);
        Err(furthest.map_or(
            BuildError::CannotBuild("the compiler takes no -std option".into()),
            Rejection::into_error,
        ))
    }
}

impl Compiler {
    fn preprocess(
        &self,
        workshop: &Workshop,
        label: &str,
        source: &str,
        standard: Option<&str>,
        options: &[&str],
    ) -> Result<Result<Unit, String>, BuildError> {
        let [copy, path] = self.dialect.extensions.map(|extension| format!("{COPY}-{label}.{extension}"));
        let (copy, path) = (workshop.write(copy, source)?, workshop.path(path)?);
        let call = self.tool.call.with(options).with(["-DONLINE_JUDGE", "-w", "-Wfatal-errors"]);
        let call = call.with(standard.map(|standard| format!("-std={standard}")));
        let preprocess = call.with(["-E", "-iquote"]).with([&self.folder, &copy]).with(&self.flags);
        match workshop.compile(preprocess.with(["-o"]).with([&path]))? {
            Ok(_) => Ok(Ok(Unit { call, text: fs::read(&path)?, path })),
            Err(complaints) => Ok(Err(complaints)),
        }
    }

    fn compile(&self, workshop: &Workshop, unit: &Unit) -> Result<Result<PathBuf, String>, BuildError> {
        let stack = linked_stack(self.limits).map(|bytes| format!("-Wl,--stack,{bytes}"));
        // On Windows the compiler's DLLs may not be on the path. The sanitizers cannot do without theirs.
        let is_static = stack.is_some() && !unit.call.0.iter().any(|word| word == SANITIZERS);
        let last = Call(Vec::new()).with(stack).with(is_static.then_some("-static"));
        let last = last.with(&self.flags).with(["-lm"]);
        // The copy's path is different each time.
        let text = String::from_utf8_lossy(&unit.text);
        let lines = text.lines().filter(|line| !(line.starts_with('#') && line.contains(COPY)));
        let key = lines.fold(self.tool.identity.clone(), |key, line| key.with(line));
        let program = |entry: &Path| entry.join("solver").with_extension(EXE_EXTENSION);
        let mut passing = None;
        let entry = workshop.cache.entry(&key.with_words(&unit.call.0).with_words(&last.0), |entry| {
            match workshop
                .compile(unit.call.with([&unit.path]).with(["-o"]).with([program(entry)]).with(&last.0))?
            {
                Ok(_) => Ok(()),
                // What the linker misses may be installed later, so its complaints are not kept.
                Err(complaints) if is_from_linker(&complaints) => {
                    passing = Some(complaints);
                    Err(BuildError::Compile(String::new()))
                }
                Err(complaints) => Ok(fs::write(entry.join(COMPLAINTS), complaints)?),
            }
        });
        if let Some(complaints) = passing {
            return Ok(Err(complaints));
        }
        let entry = entry?;
        Ok(fs::read_to_string(entry.join(COMPLAINTS)).map_or(Ok(program(&entry)), Err))
    }

    /// Takes the snapshot now, and leaves the slow part for when it is needed.
    fn recipe(
        &self,
        workshop: &Workshop,
        source: &str,
        standard: Option<&'static str>,
    ) -> Result<Recipe, BuildError> {
        let (compiler, unit) =
            (self.clone(), self.preprocess(workshop, "checked", source, standard, CHECKED)?);
        Ok(Box::new(move |workshop| {
            let build = |unit: &Result<Unit, String>| {
                let built = unit
                    .as_ref()
                    .map_or_else(|it| Ok(Err(it.clone())), |it| compiler.compile(workshop, it))?;
                built.map(Executable::Sanitized).map_err(|complaints| {
                    BuildError::CannotBuild(format!(
                        "the sanitizers cannot be built in: {}",
                        shown(first_error(&complaints))
                    ))
                })
            };
            // A program that does nothing shows whether sanitizers work here at all.
            let idle = build(&compiler.preprocess(
                workshop,
                "idle",
                "int main() { return 0; }\n",
                standard,
                CHECKED,
            )?)?;
            let run = workshop.start(idle.launch(compiler.limits).0)?;
            if run.ending != Ending::Finished {
                let said =
                    String::from_utf8_lossy(&run.errors).lines().next().map_or("no message".into(), shown);
                return Err(BuildError::CannotBuild(format!("the sanitizers cannot start: {said}")));
            }
            build(&unit)
        }))
    }
}

/// The files that the preprocessor entered, but for the system's. It marks them `# 1 "path" 1`.
fn own_headers(preprocessed: &[u8], source: &str) -> Vec<SourceFile> {
    let text = String::from_utf8_lossy(preprocessed);
    let paths = text.lines().filter_map(|line| line.strip_prefix("# 1 \"")?.strip_suffix("\" 1"));
    let paths: indexmap::IndexSet<_> =
        paths.map(|path| path.replace("\\\\", "\\").replace("\\\"", "\"")).collect();
    paths
        .iter()
        .filter_map(|path| SourceFile::read(Path::new(path)).ok())
        .filter(|it| it.name != source)
        .collect()
}

fn is_unknown_standard(complaints: &str) -> bool {
    let line = first_error(complaints);
    line.contains("-std=") && (line.contains("unrecognized") || line.contains("invalid value"))
}

fn is_from_linker(complaints: &str) -> bool {
    complaints.contains("ld returned") || complaints.contains("linker command failed")
}

fn first_error(complaints: &str) -> &str {
    let marks = [
        "error: ",
        "Error: ",
        "undefined reference",
        "multiple definition",
        "cannot find",
        "relocation truncated",
    ];
    let mut lines = complaints.lines();
    lines
        .clone()
        .find(|line| marks.iter().any(|mark| line.contains(mark)))
        .or(lines.next())
        .unwrap_or_default()
}

/// Why the source did not build under one standard.
struct Rejection {
    standard: &'static str,
    message: String,
    /// How far it got.
    line: usize,
    is_about_options: bool,
}

impl Rejection {
    fn new(standard: Option<&'static str>, complaints: &str, files: &[SourceFile]) -> Rejection {
        let error = first_error(complaints);
        let lines = || [error].into_iter().chain(complaints.lines());
        let linked = error
            .find("undefined reference")
            .map(|start| format!("{}: error: {}", files[0].name, &error[start..]));
        let place = first_place(&files[..1], lines());
        Rejection {
            standard: standard.unwrap_or_default(),
            message: with_source_line(linked.as_deref().unwrap_or(error), lines(), files),
            is_about_options: place.is_none()
                && ["unrecognized", "unknown argument", "cannot execute", "cannot find"]
                    .iter()
                    .any(|it| error.contains(it)),
            line: if is_from_linker(complaints) { usize::MAX } else { place.map_or(0, |place| place.line) },
        }
    }

    fn into_error(self) -> BuildError {
        if self.is_about_options {
            BuildError::CannotBuild(self.message)
        } else {
            BuildError::Compile(self.message)
        }
    }
}
