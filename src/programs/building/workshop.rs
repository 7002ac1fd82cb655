//! Defines `Workshop`, which each language uses to build a solver. It finds the compiler, runs it under time and memory
//! limits, and provides the build cache and a scratch folder for copies of the source. It also tells a failure of the
//! machine, such as a full disk, from an error in the source.

use super::cache::Cache;
use super::error::BuildError;
use super::flags;
use crate::base::printable;
use crate::grading::{Ending, Limits, Run};
use crate::programs::digest::Digest;
use crate::programs::launch::Launcher;
use crate::programs::listing::shown;
use crate::programs::locate::locate;
use crate::programs::wire::Launch;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tempfile::TempDir;

/// What one call of a compiler may use.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(30), wall: Duration::from_secs(30), memory: 2 << 30, output: 64 << 20 };
/// Phrases, in lower case, that the system or a compiler prints when the machine is at fault and not the source.
const MACHINE_TROUBLE: [&str; 15] = [
    "no space left on device",
    "disk quota exceeded",
    "file too large",
    "file size limit exceeded",
    "cpu time limit exceeded",
    "too many open files",
    "resource temporarily unavailable",
    "input/output error",
    "cannot allocate memory",
    "out of memory",
    "memory exhausted",
    "killed signal",
    "internal compiler error",
    "failed due to signal",
    "terminated with signal",
];

/// Describes how to find a language's compiler or interpreter.
pub struct Wanted {
    /// The environment variable with which the user can name a different command, such as `CXX`.
    pub variable: &'static str,
    pub commands: &'static [&'static str],
    /// The arguments that make the tool print its version. It is usable if it then exits successfully.
    pub asking: &'static [&'static str],
    pub to_install: &'static str,
}

/// A command line that is being put together.
#[derive(Clone)]
pub struct Call(pub Vec<OsString>);

impl Call {
    pub fn with(&self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Call {
        Call(self.0.iter().cloned().chain(words.into_iter().map(|word| word.as_ref().into())).collect())
    }
}

#[derive(Clone)]
pub struct Tool {
    pub call: Call,
    /// What the tool printed when it was asked for its version.
    pub version: String,
    /// A hash that changes when the tool does.
    pub identity: Digest,
}

pub struct Workshop<'a> {
    launcher: Launcher<'a>,
    scratch: TempDir,
    pub cache: Cache,
}

impl<'a> Workshop<'a> {
    /// With `keeps_builds`, builds go into the user's cache. Otherwise they are deleted with the workshop.
    pub fn new(keeps_builds: bool, interrupted: &'a AtomicBool) -> Result<Self, BuildError> {
        let scratch = TempDir::with_prefix("gridjudge-build-")?;
        let cache = if keeps_builds { Cache::open(scratch.path()) } else { Cache::within(scratch.path()) };
        Ok(Workshop { launcher: Launcher::new(interrupted), cache, scratch })
    }

    pub fn interrupted(&self) -> &'a AtomicBool {
        self.launcher.interrupted
    }

    /// A path in the scratch folder. It is one folder down, so that `..` in a source leads to no one else's files.
    pub fn path(&self, name: impl AsRef<Path>) -> Result<PathBuf, BuildError> {
        let path = self.scratch.path().join("source").join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(path)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf, BuildError> {
        let path = self.path(name)?;
        std::fs::write(&path, contents)?;
        Ok(path)
    }

    pub fn find(&self, wanted: &Wanted) -> Result<Tool, BuildError> {
        let chosen = std::env::var_os(wanted.variable).filter(|command| !command.is_empty());
        let commands =
            chosen.clone().map_or(wanted.commands.iter().map(OsString::from).collect(), |it| vec![it]);
        let mut trouble = String::new();
        for command in commands {
            let call = match command.to_str().filter(|_| !Path::new(&command).is_file()) {
                Some(words) => Call(Vec::new()).with(flags::split(words).unwrap_or_default()),
                None => Call(vec![command]),
            };
            let Some(program) = call.0.first().and_then(|first| locate(first)) else { continue };
            let run = self.launcher.run(self.launch(call.with(wanted.asking)), "", LIMITS)?;
            let version = String::from_utf8_lossy(&[run.output, run.errors].concat()).into_owned();
            if run.ending == Ending::Finished {
                let stamp = program.metadata().map(|it| (it.len(), it.modified().ok())).ok();
                let identity =
                    Digest::default().with_words(&call.0).with(&version).with(format!("{stamp:?}"));
                return Ok(Tool { call, version, identity });
            }
            let how = match (version.lines().next(), run.ending) {
                (Some(line), _) => format!("failed, and said: {}", shown(line)),
                (None, Ending::Crashed(how)) => how,
                (None, _) => "exceeded a limit".into(),
            };
            trouble = format!(" ({} {how})", crate::base::shown(&program));
        }
        let Wanted { variable, commands, to_install, .. } = wanted;
        Err(BuildError::CannotBuild(match chosen {
            Some(command) => format!(
                "cannot run `{}`, which {variable} names{trouble}; install {to_install}, or change {variable}",
                printable(command.as_encoded_bytes())
            ),
            None => format!(
                "cannot {} `{}`{trouble}; install {to_install}, or name one in {variable}",
                if trouble.is_empty() { "find" } else { "run" },
                commands[0]
            ),
        }))
    }

    /// Prepares a compiler's command line for running.
    pub fn launch(&self, call: Call) -> Launch {
        // Its messages are parsed, so they must be in English. Its temporary files are deleted with the workshop.
        let variables = vec![("LANGUAGE".into(), "en".into()), ("TMPDIR".into(), self.scratch.path().into())];
        Launch { words: call.0, variables, ..Launch::default() }
    }

    /// Runs a tool with no input. Exceeding a build's time limit or memory limit counts as a compile error.
    pub fn start(&self, launch: Launch) -> Result<Run, BuildError> {
        let run = self.launcher.run(launch, "", LIMITS)?;
        let too_much = match run.ending {
            Ending::OutOfCpuTime | Ending::OutOfWallTime => format!("{} seconds", LIMITS.cpu.as_secs()),
            Ending::OutOfMemory => format!("{} MiB of memory", LIMITS.memory >> 20),
            _ => return Ok(run),
        };
        Err(BuildError::Compile(format!("the build took more than {too_much}")))
    }

    /// Runs a program that was built here in the way that a solver is run: in an empty folder, with a large stack.
    #[cfg(feature = "repair")]
    pub fn run_apart(
        &self,
        call: Call,
        variables: Vec<(String, OsString)>,
        limits: Limits,
    ) -> Result<Run, BuildError> {
        let stack = Some(crate::programs::language::SMALLEST_STACK);
        Ok(self.launcher.run(Launch { words: call.0, variables, is_isolated: true, stack }, "", limits)?)
    }

    /// Runs a compiler. The inner result is its standard output if it succeeded, and otherwise its error messages.
    pub fn compile(&self, call: Call) -> Result<Result<String, String>, BuildError> {
        self.compile_as(self.launch(call))
    }

    pub fn compile_as(&self, launch: Launch) -> Result<Result<String, String>, BuildError> {
        let name = printable(launch.words[0].as_encoded_bytes());
        let run = self.start(launch)?;
        let [output, errors] = [&run.output, &run.errors].map(|it| String::from_utf8_lossy(it).into_owned());
        match (run.ending, machine_trouble(&errors)) {
            (Ending::Finished, _) => Ok(Ok(output)),
            (_, Some(line)) => Err(BuildError::CannotBuild(format!("{name} failed: {}", shown(line)))),
            (Ending::Crashed(how), _) if errors.trim().is_empty() => {
                Err(BuildError::CannotBuild(format!("{name} {how}")))
            }
            _ => Ok(Err(errors)),
        }
    }
}

/// The line, if any, which shows that a compiler failed because of the machine, even if it names a source line.
fn machine_trouble(complaints: &str) -> Option<&str> {
    // Quotes of the source are skipped: a line that is indented, has a margin, or is underlined by the next.
    let lines = Vec::from_iter(complaints.lines());
    let is_quoted = |index: usize| {
        lines[index].starts_with(char::is_whitespace)
            || lines[index].contains(" | ")
            || lines.get(index + 1).is_some_and(|next| next.trim_start().starts_with(['^', '~']))
    };
    let is_trouble = |line: &str| {
        !line.contains("#error") && MACHINE_TROUBLE.iter().any(|it| line.to_lowercase().contains(it))
    };
    (0..lines.len()).find(|&index| !is_quoted(index) && is_trouble(lines[index])).map(|index| lines[index])
}
