//! The [`Solver`] that a command or a source file makes.

use super::checked::Checked;
use super::digest::Digest;
use super::launch::Launcher;
use super::listing::SourceFile;
use super::source::{self, BuildError, BuildOptions, Executable, Recipe, Workshop};
use super::{clock, command, crash};
use crate::grading::{Ending, Limits, Run, Solver, Stop};
use regex_lite::Regex;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// One build of a solver, ready to run.
pub struct Built<'a> {
    launcher: Launcher<'a>,
    executable: Executable,
    /// Empty for a command.
    files: Vec<SourceFile>,
}

impl Built<'_> {
    pub fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        let (launch, limits) = self.executable.launch(limits);
        let mut run = self.launcher.run(launch, input, limits)?;
        if let Some(why) = self.executable.failure_to_start(&run) {
            return Err(Stop::CannotRun(why));
        }
        crash::explain(&mut run, &self.files);
        if self.executable.is_out_of_heap(&run) {
            run.ending = Ending::OutOfMemory;
        }
        Ok(run)
    }
}

pub struct Program<'a> {
    plain: Arc<Built<'a>>,
    /// Why it must not be started.
    refusal: Option<String>,
    fingerprint: OnceLock<String>,
    notes: Vec<String>,
    /// What holds a source file's snapshot, and how to make the checked build from that.
    workshop: Option<(Workshop<'a>, Option<Recipe>)>,
    /// The checked build, or all the notes with why there is none.
    checked: OnceLock<Result<Checked<'a>, Vec<String>>>,
    input_file: OnceLock<Option<String>>,
}

impl<'a> Program<'a> {
    /// A command, which runs in the working folder as it is.
    pub fn new(command: &[OsString], interrupted: &'a AtomicBool) -> Self {
        let (mut words, mut refusal) = (command.to_vec(), None);
        if let Some(first) = words.first_mut() {
            match command::meant_by(first) {
                Ok(program) => *first = program.into(),
                Err(why) => refusal = Some(why),
            }
        }
        Program { refusal, ..Program::of(Executable::Command(words), Vec::new(), interrupted) }
    }

    /// Builds a source file, or finds its build in the cache.
    pub fn build(
        path: &Path,
        options: &BuildOptions,
        limits: Limits,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, BuildError> {
        let workshop = Workshop::new(interrupted)?;
        let build = source::build(&workshop, path, options, limits)?;
        let texts = build.files.iter().fold(Digest::default(), |digest, file| digest.with(&file.text));
        Ok(Program {
            fingerprint: texts.with_words(&options.flags).hex().into(),
            notes: build.notes,
            workshop: Some((workshop, build.checked)),
            ..Program::of(build.executable, build.files, interrupted)
        })
    }

    fn of(executable: Executable, files: Vec<SourceFile>, interrupted: &'a AtomicBool) -> Self {
        // The first call starts that clock.
        clock::time_suspended();
        Program {
            plain: Arc::new(Built { launcher: Launcher::new(interrupted), executable, files }),
            refusal: None,
            fingerprint: OnceLock::new(),
            notes: Vec::new(),
            workshop: None,
            checked: OnceLock::new(),
            input_file: OnceLock::new(),
        }
    }

    /// What the user should know about the builds. The checked one adds to it, once that has been asked for.
    pub fn notes(&self) -> &[String] {
        self.checked.get().and_then(|checked| checked.as_ref().err()).unwrap_or(&self.notes)
    }

    /// A hash of the source with its includes and flags, or of a command's words and the files that they name.
    pub fn fingerprint(&self) -> String {
        let of_command = || {
            let words = self.plain.executable.command();
            let program = words.first().and_then(|first| command::locate(first)).unwrap_or_default();
            let digest = Digest::default().with_words(words).with_file(&program);
            command::programs_within(words).iter().fold(digest, |digest, file| digest.with_file(file)).hex()
        };
        self.fingerprint.get_or_init(of_command).clone()
    }

    pub fn is_java(&self) -> bool {
        matches!(self.plain.executable, Executable::Java { .. })
    }

    /// The limits on its process, which leave room for Java itself.
    pub fn enforced(&self, limits: Limits) -> Limits {
        self.plain.executable.launch(limits).1
    }

    /// The name of a file that the solver seems to read in place of its input.
    fn input_file(&self) -> Option<String> {
        let name =
            Regex::new(r"(?i)\b[\w-]*(?:(?:in|input|data|test)\d*\.txt|\.inp?)$").expect("it is valid");
        let find = |text: &str| {
            let literals = text.split(['"', '\'', '\0', '<', '\n']).filter(|piece| piece.len() < 200);
            let literals = literals.filter(|piece| piece.contains('.'));
            literals.filter_map(|piece| name.find(piece.trim())).map(|found| found.as_str().to_owned()).next()
        };
        let is_small =
            |word: &&OsString| Path::new(word).metadata().is_ok_and(|it| it.is_file() && it.len() < 4 << 20);
        let mut named = self.plain.executable.command().iter().filter(is_small);
        let in_sources = self.plain.files.iter().find_map(|file| find(&file.text));
        in_sources
            .or_else(|| named.find_map(|word| find(&String::from_utf8_lossy(&std::fs::read(word).ok()?))))
    }
}

impl Solver for Program<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        if let Some(why) = &self.refusal {
            return Err(Stop::CannotRun(why.clone()));
        }
        let mut run = self.plain.run(input, limits)?;
        if run.input_read == Some(0)
            && let Some(name) = self.input_file.get_or_init(|| self.input_file())
        {
            run.cause
                .push(format!("it read nothing from standard input, and seems to open {name} in its place"));
        }
        Ok(run)
    }

    /// The first call builds it, and other calls wait for that.
    fn checked(&self) -> Option<&dyn Solver> {
        let (workshop, recipe) = self.workshop.as_ref()?;
        let recipe = recipe.as_ref()?;
        let build = || {
            let launcher = Launcher::new(self.plain.launcher.interrupted);
            let executable = recipe(workshop).map_err(|error| {
                let note = (!matches!(error, BuildError::Interrupted)).then(|| {
                    format!("there is no checked build, so bad memory accesses may go unseen: {error}")
                });
                self.notes.iter().cloned().chain(note).collect::<Vec<_>>()
            })?;
            let checked = Built { launcher, executable, files: self.plain.files.clone() };
            Ok(Checked { checked, plain: self.plain.clone() })
        };
        Some(self.checked.get_or_init(build).as_ref().ok()?)
    }

    fn time_suspended(&self) -> Duration {
        clock::time_suspended()
    }
}
