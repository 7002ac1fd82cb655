//! Defines `Program`, the [`Solver`] for a command or a source file. It builds the source if there is one, runs the
//! result, offers the build with run-time checks, and computes a fingerprint that shows when the solver has changed.

use super::building::{BuildError, Workshop, flags};
use super::built::Built;
use super::checked::Checked;
use super::digest::Digest;
use super::language::{BuildOptions, Executable, Language, Order};
use super::launch::Launcher;
use super::listing::SourceFile;
use super::locate::locate;
use super::origin::Origin;
use super::wire::Launch;
use super::{clock, command, languages};
use crate::base::shown;
use crate::grading::{Limits, Run, Solver, Stop};
use regex_lite::Regex;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub struct Program<'a> {
    plain: Arc<Built<'a>>,
    /// The reason why the command must not be started, if there is one.
    refusal: Option<String>,
    fingerprint: OnceLock<String>,
    notes: Vec<String>,
    /// `None` for a command. For a source file it also keeps the workshop alive, since the plain build may be in it.
    checked: Option<Checked<'a>>,
    input_file: OnceLock<Option<String>>,
    /// How the source was built, or `None` for a command.
    #[cfg_attr(
        all(feature = "cli", not(feature = "repair")),
        expect(dead_code, reason = "only a repair builds a second time")
    )]
    pub origin: Option<Origin>,
}

impl<'a> Program<'a> {
    /// A solver that is a command. It runs unchanged, in the working folder.
    pub fn new(command: &[OsString], interrupted: &'a AtomicBool) -> Self {
        let (mut words, mut refusal) = (command.to_vec(), None);
        if let Some(first) = words.first_mut() {
            match command::meant_by(first) {
                Ok(program) => *first = program.into(),
                Err(why) => refusal = Some(why),
            }
        }
        let mut checks = OsString::from("detect_leaks=0:");
        checks.push(std::env::var_os("ASAN_OPTIONS").unwrap_or_default());
        let launch = Launch { words, variables: vec![("ASAN_OPTIONS".into(), checks)], ..Launch::default() };
        let (launcher, executable) = (Launcher::new(interrupted), Executable { launch, runtime_memory: 0 });
        let plain =
            Built { launcher, executable, language: None, listing: languages::listing_of_a_command() };
        Program { refusal, ..Program::of(plain) }
    }

    /// Builds a source file, or finds its build in the cache.
    pub fn build(
        path: &Path,
        options: &BuildOptions,
        limits: Limits,
        interrupted: &'a AtomicBool,
    ) -> Result<Self, BuildError> {
        let file = SourceFile::read(path).map_err(|error| {
            let name = shown(path);
            BuildError::CannotBuild(format!("cannot read {name}: {error}"))
        })?;
        Program::build_in(Workshop::new(true, interrupted)?, path, file, options, limits)
    }

    /// Builds `file` as if it lay at `path`, beside that file's headers and modules.
    pub fn build_in(
        workshop: Workshop<'a>,
        path: &Path,
        file: SourceFile,
        options: &BuildOptions,
        limits: Limits,
    ) -> Result<Self, BuildError> {
        let language =
            languages::of(path).ok_or_else(|| BuildError::CannotBuild(languages::why_not_judged(path)))?;
        let (tool, libraries) = (workshop.find(&language.tool)?, flags::libraries(&options.flags));
        let key = tool.identity.clone().with(&file.name).with(&file.bytes);
        let key = key.with_words(&options.flags).with_files(&libraries);
        let (call, version) = (tool.call.0.clone(), tool.version.clone());
        let order = Order { language, tool, path: std::path::absolute(path)?, file, options, limits, key };
        let build = (language.build)(&workshop, order).map_err(|error| match error {
            BuildError::Compile(text) => match language.advice_on(&text) {
                Some(advice) => BuildError::Compile(format!("{text}\n{advice}")),
                None => BuildError::Compile(text),
            },
            other => other,
        })?;
        // Saved campaigns store this hash, so a part that is added to it must be empty for most solvers.
        let texts =
            build.listing.files.iter().fold(Digest::default(), |digest, file| digest.with(&file.text));
        let fingerprint = texts.with_words(&options.flags).with_files(&libraries).hex();
        let origin = Some(Origin {
            tool: call,
            version,
            standard: build.standard,
            start: build.executable.launch.words.clone(),
            files: build.listing.files.clone(),
            has_checks: options.sanitize && !build.checked.is_empty(),
        });
        let (launcher, executable) = (Launcher::new(workshop.interrupted()), build.executable);
        let program =
            Program::of(Built { launcher, executable, language: Some(language), listing: build.listing });
        let recipes = if options.sanitize { build.checked } else { Vec::new() };
        let checked = Some(Checked::new(program.plain.clone(), workshop, recipes));
        Ok(Program { fingerprint: fingerprint.into(), notes: build.notes, checked, origin, ..program })
    }

    fn of(plain: Built<'a>) -> Self {
        Program {
            plain: Arc::new(plain),
            refusal: None,
            fingerprint: OnceLock::new(),
            notes: Vec::new(),
            checked: None,
            input_file: OnceLock::new(),
            origin: None,
        }
    }

    /// What the user should know about the builds. The checked build adds its notes once it has been asked for.
    pub fn notes(&self) -> Vec<String> {
        self.notes.iter().cloned().chain(self.checked.iter().flat_map(Checked::notes)).collect()
    }

    /// Whether Ctrl-C or a deadline stopped the checked build from being made.
    pub fn has_lost_its_checks(&self) -> bool {
        self.checked.as_ref().is_some_and(Checked::was_stopped)
    }

    /// A hash of the source with its includes and flags, or of a command's words and the files that they name.
    pub fn fingerprint(&self) -> String {
        let of_command = || {
            let words = self.command();
            let program = words.first().and_then(|first| locate(first)).unwrap_or_default();
            let digest = Digest::default().with_words(words).with_file(&program);
            digest.with_files(&command::programs_within(words)).hex()
        };
        self.fingerprint.get_or_init(of_command).clone()
    }

    /// The solver's language, or `None` for a command.
    pub fn language(&self) -> Option<&'static Language> {
        self.plain.language
    }

    /// The limits on the solver's process, which leave room for a runtime such as Java's.
    pub fn enforced(&self, limits: Limits) -> Limits {
        self.plain.enforced(limits)
    }

    /// The user's own words, if it is a command.
    fn command(&self) -> &[OsString] {
        if self.language().is_none() { &self.plain.executable.launch.words } else { &[] }
    }

    /// The name of a file that the solver seems to read instead of standard input, going by its string literals.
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
        let mut named = self.command().iter().filter(is_small);
        let in_sources = self.plain.listing.files.iter().find_map(|file| find(&file.text));
        in_sources
            .or_else(|| named.find_map(|word| find(&String::from_utf8_lossy(&std::fs::read(word).ok()?))))
    }
}

impl Solver for Program<'_> {
    fn run(&self, input: &str, limits: Limits) -> Result<Run, Stop> {
        if let Some(why) = &self.refusal {
            return Err(Stop::CannotRun(why.clone()));
        }
        let (mut run, _) = self.plain.run(input, limits)?;
        if run.input_read == Some(0)
            && let Some(name) = self.input_file.get_or_init(|| self.input_file())
        {
            run.cause
                .push(format!("it read nothing from standard input, and seems to open {name} in its place"));
        }
        Ok(run)
    }

    /// The first call makes the checked build, and other calls wait for it.
    fn checked(&self) -> Option<&dyn Solver> {
        Some(self.checked.as_ref().filter(|checked| checked.can_run())?)
    }

    fn clock(&self) -> Duration {
        clock::time_awake()
    }
}
