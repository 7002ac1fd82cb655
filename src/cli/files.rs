//! Opens the files that are named on the command line, and finds the source files in a folder. It also turns a mistake
//! in an input file into an error message that shows the faulty line.

use crate::base::{InputError, Malformed, printable, shown};
use crate::programs::languages::is_submission;
use crate::verify::VerifyError;
use annotate_snippets::{AnnotationKind, Level, Renderer};
use anyhow::Context;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The name of an input in messages.
pub struct Name(pub String);

impl Name {
    pub fn of(path: &Path) -> Name {
        Name(if path == "-" { "<stdin>".into() } else { shown(path) })
    }

    pub fn input_error(&self, error: InputError) -> anyhow::Error {
        match error {
            InputError::Malformed(fault) => Snippet { file: self.0.clone(), fault }.into(),
            InputError::Io(error) => anyhow::Error::new(error).context(format!("cannot read {}", self.0)),
        }
    }

    pub fn verify_error(&self, error: VerifyError) -> anyhow::Error {
        match error {
            VerifyError::Input(error) => self.input_error(error),
            VerifyError::Io(error) => error.into(),
            _ => anyhow::anyhow!("{}: {error}", self.0),
        }
    }

    /// Like [`verify_error`](Self::verify_error), when `self` names an answer file.
    pub fn answers_error(&self, error: VerifyError) -> anyhow::Error {
        match error {
            VerifyError::Io(error) => self.input_error(error.into()),
            _ => self.verify_error(error),
        }
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(super::other_puzzle::Stdin));
    }
    let file = File::open(path).and_then(|file| {
        if file.metadata()?.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(file) }
    });
    Ok(Box::new(file.with_context(|| format!("cannot read {}", shown(path)))?))
}

/// Reads the whole of a file, or of standard input for `-`.
pub fn contents(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map_err(|error| Name::of(path).input_error(error.into()))?;
    Ok(bytes)
}

/// Reads the boards of an input file, one at a time.
pub fn boards<P: crate::model::Puzzle>(
    path: &Path,
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<P>>> {
    let name = Name::of(path);
    Ok(crate::model::read(open(path)?).map(move |board| board.map_err(|error| name.input_error(error))))
}

/// Lists the submission at `path`, or those in and below that folder, in any language and sorted by name. Links are
/// followed, and hidden names are left out.
pub fn submissions_in(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_hidden =
        |it: &walkdir::DirEntry| it.depth() > 0 && it.file_name().as_encoded_bytes().starts_with(b".");
    let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut sources = Vec::new();
    for entry in walk.filter_entry(|it| !is_hidden(it)) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_submission(entry.path()) => {
                sources.push(entry.into_path())
            }
            Ok(_) => {}
            // A link that loops or leads nowhere is skipped. An unreadable folder is an error, as it may hold sources.
            Err(error) if error.loop_ancestor().is_some() || error.path().is_some_and(|it| !it.exists()) => {}
            Err(error) => anyhow::bail!(printable(error.to_string())),
        }
    }
    Ok(sources)
}

/// A fault in a file, which is shown with its line.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct Snippet {
    file: String,
    fault: Box<Malformed>,
}

impl Snippet {
    pub fn rendered(&self) -> String {
        let Malformed { line, excerpt, excerpt_offset: offset, .. } = &*self.fault;
        let width = excerpt[*offset..].chars().next().map_or(0, char::len_utf8);
        let source = annotate_snippets::Snippet::source(excerpt).line_start(*line as usize).fold(false);
        let source = source.annotation(AnnotationKind::Primary.span(*offset..offset + width));
        Renderer::styled().render(&[Level::ERROR.primary_title(self.to_string()).element(source)])
    }
}
