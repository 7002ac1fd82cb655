//! Helpers for a solver that is given as a command after `--`. They find the program files that the command refers to,
//! refuse a name that could mean two programs, and word a helpful error when the command cannot start.

use super::languages::is_source;
use super::locate::{is_bare, locate};
use super::platform;
use crate::base::printable;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

/// Program files that the command names indirectly: inside a line for a shell, or as a class, as in `java Main`.
pub fn programs_within(words: &[OsString]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for word in words.iter().filter_map(|word| word.to_str()) {
        for piece in word.split(|letter: char| letter.is_whitespace() || "|&;()'\"".contains(letter)) {
            let path = Path::new(piece);
            let is_a_program = is_source(path) || platform::executable(path).is_some();
            files.extend((piece != word && is_a_program).then(|| path.into()));
            files.push(format!("{piece}.class").into());
        }
    }
    files.retain(|file: &PathBuf| file.is_file());
    files
}

/// The program to start for a command's first word. It is an error if the word could mean either of two programs.
pub fn meant_by(program: &OsStr) -> Result<PathBuf, String> {
    let here = platform::executable(&Path::new(".").join(program)).filter(|_| is_bare(program));
    match (here, locate(program)) {
        (Some(here), _) if platform::STARTS_PROGRAMS_HERE => Ok(here),
        (Some(here), Some(other)) if !same_file::is_same_file(&here, &other).unwrap_or(true) => {
            let [name, here, other] = [program, here.as_os_str(), other.as_os_str()].map(platform::quoted);
            Err(format!(
                "`{name}` would start {other}; write `-- {here}` for the program in this folder, or `-- {other}`"
            ))
        }
        _ => Ok(program.into()),
    }
}

pub fn cannot_start(program: &OsStr, error: &io::Error) -> String {
    let (name, is_here) = (printable(program.as_encoded_bytes()), Path::new(program).is_file());
    let word = platform::quoted(program);
    let hint = match error.kind() {
        _ if is_here && is_source(Path::new(program)) => {
            format!("; it is source code, so leave out the `--` before {word}, and it is built for you")
        }
        _ if platform::is_no_program(error) => format!(
            "; it is no program for this system. If it is a script, begin it with a line such as `#!/bin/sh`, or name its interpreter: `-- sh {word}`"
        ),
        io::ErrorKind::NotFound if is_here && is_bare(program) => {
            format!("; a program in this folder needs ./ before its name: `-- ./{word}`")
        }
        io::ErrorKind::NotFound if is_here => {
            "; the file is there, so look at the interpreter on its first line, and at that line's end".into()
        }
        io::ErrorKind::NotFound if name.contains(' ') => {
            "; give the command and its arguments as separate words".into()
        }
        io::ErrorKind::PermissionDenied => {
            "; it is not an executable file, so compile it, or name its interpreter first".into()
        }
        _ => String::new(),
    };
    format!("cannot start `{name}`: {error}{hint}")
}
