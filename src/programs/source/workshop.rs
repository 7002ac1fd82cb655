//! Where a build happens: finding compilers, running them under limits, and a folder for snapshots.

use super::BuildError;
use super::cache::Cache;
use crate::base::printable;
use crate::grading::{Ending, Limits, Run};
use crate::programs::command::locate;
use crate::programs::digest::Digest;
use crate::programs::launch::Launcher;
use crate::programs::listing::shown;
use crate::programs::wire::Launch;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tempfile::TempDir;

/// What one call of a compiler may use.
const LIMITS: Limits =
    Limits { cpu: Duration::from_secs(30), wall: Duration::from_secs(30), memory: 2 << 30, output: 16 << 20 };

/// A compiler or an interpreter that is looked for.
pub struct Wanted {
    /// The environment variable that names another one.
    pub variable: &'static str,
    pub commands: &'static [&'static str],
    /// Arguments on which it prints its version, and succeeds if it will do.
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
    /// What it printed when it was asked.
    pub version: String,
    /// Changes when the tool does.
    pub identity: Digest,
}

pub struct Workshop<'a> {
    launcher: Launcher<'a>,
    scratch: TempDir,
    pub(super) cache: Cache,
}

impl<'a> Workshop<'a> {
    pub fn new(interrupted: &'a AtomicBool) -> Result<Self, BuildError> {
        let scratch = TempDir::with_prefix("gridjudge-build-")?;
        Ok(Workshop { launcher: Launcher::new(interrupted), cache: Cache::open(scratch.path()), scratch })
    }

    /// A path that lasts as long as the workshop. It is one folder down, so that `..` leads to nothing foreign.
    pub(super) fn path(&self, name: impl AsRef<Path>) -> Result<PathBuf, BuildError> {
        let path = self.scratch.path().join("source").join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(path)
    }

    pub(super) fn write(
        &self,
        name: impl AsRef<Path>,
        contents: impl AsRef<[u8]>,
    ) -> Result<PathBuf, BuildError> {
        let path = self.path(name)?;
        std::fs::write(&path, contents)?;
        Ok(path)
    }

    pub(super) fn find(&self, wanted: &Wanted) -> Result<Tool, BuildError> {
        let chosen = std::env::var_os(wanted.variable).filter(|command| !command.is_empty());
        let commands =
            chosen.clone().map_or(wanted.commands.iter().map(OsString::from).collect(), |it| vec![it]);
        let mut trouble = String::new();
        for command in commands {
            let call = match command.to_str().filter(|_| !Path::new(&command).is_file()) {
                Some(words) => Call(words.split_whitespace().map(OsString::from).collect()),
                None => Call(vec![command]),
            };
            let Some(program) = call.0.first().and_then(|first| locate(first)) else { continue };
            let run = self.run(call.with(wanted.asking))?;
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
            trouble = format!(" ({} {how})", printable(program.as_os_str().as_encoded_bytes()));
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

    fn run(&self, call: Call) -> Result<Run, BuildError> {
        // Messages are read, so they have to be in English. What a compiler leaves behind goes with the workshop.
        let variables = vec![("LANGUAGE".into(), "en".into()), ("TMPDIR".into(), self.scratch.path().into())];
        self.start(Launch { words: call.0, variables, ..Launch::default() })
    }

    pub(super) fn start(&self, launch: Launch) -> Result<Run, BuildError> {
        Ok(self.launcher.run(launch, "", LIMITS)?)
    }

    /// Runs a compiler, with no input. It gives its standard output, or its complaints.
    pub(super) fn compile(&self, call: Call) -> Result<Result<String, String>, BuildError> {
        let name = printable(call.0[0].as_encoded_bytes());
        let run = self.run(call)?;
        let [output, errors] = [&run.output, &run.errors].map(|it| String::from_utf8_lossy(it).into_owned());
        let is_our_trouble = |line: &&str| {
            [
                "No space left on device",
                "Killed signal",
                "Cannot allocate memory",
                "linker `cc` not found",
                "linker `link.exe` not found",
            ]
            .iter()
            .any(|it| line.contains(it) && !line.contains(" | "))
        };
        if let Some(line) = errors.lines().find(is_our_trouble) {
            return Err(BuildError::CannotBuild(format!("{name} failed: {}", shown(line))));
        }
        let too_much = |what: String| Err(BuildError::Compile(format!("the build took more than {what}")));
        match run.ending {
            Ending::Finished => Ok(Ok(output)),
            Ending::Crashed(how) if errors.trim().is_empty() => {
                Err(BuildError::CannotBuild(format!("{name} {how}")))
            }
            Ending::Crashed(_) | Ending::TooMuchOutput => Ok(Err(errors)),
            Ending::OutOfCpuTime | Ending::OutOfWallTime => {
                too_much(format!("{} seconds", LIMITS.cpu.as_secs()))
            }
            Ending::OutOfMemory => too_much(format!("{} MiB of memory", LIMITS.memory >> 20)),
        }
    }
}
