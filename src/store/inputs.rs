//! Keeps the list of files that a command reads, so that no output can overwrite one of them. Besides the files named
//! directly, it covers the contents of folders, headers that a source may include, files that a solver's command
//! mentions, and standard input.

use super::kinds::ends_in;
use super::sameness::{is_same_as, is_same_file};
use crate::base::shown;
use same_file::Handle;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// No command reads files with these endings from a folder, so a report that was left in one may be overwritten.
const REPORT_EXTENSIONS: [&str; 4] = ["html", "htm", "csv", "xml"];
/// Standard output may not be appended to a file with one of these endings in an input folder. Other files there, such
/// as a log, are fair to append to.
const DATA_EXTENSIONS: [&str; 4] = ["in", "ans", "case", "prob"];
/// Only a compiler knows which headers a source file includes, so every file with one of these endings is protected.
const HEADER_EXTENSIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "rs"];

/// The files that a command reads. Standard input is always among them.
#[derive(Default)]
pub struct Inputs {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    words: Vec<PathBuf>,
    has_sources: bool,
}

impl Inputs {
    pub fn new() -> Inputs {
        Inputs::default()
    }

    /// Adds files, and folders with all that is below them. `-` is standard input.
    pub fn paths(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Inputs {
        for path in paths.into_iter().filter(|path| path.as_ref() != "-") {
            let path = path.as_ref();
            if path.is_dir() { &mut self.folders } else { &mut self.files }.push(path.into());
        }
        self
    }

    /// Adds source files, and whatever they may include.
    pub fn sources(mut self, files: &[PathBuf]) -> Inputs {
        self.has_sources |= !files.is_empty();
        self.paths(files)
    }

    /// Adds each file that a solver's command may name: as a word, inside one (`--script=s.py`,
    /// `sh -c 'python3 s.py'`), or as a program on the `PATH`.
    pub fn command(mut self, words: &[impl AsRef<OsStr>]) -> Inputs {
        let search_path =
            Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
        for word in words.iter().map(AsRef::as_ref) {
            let text = word.to_string_lossy();
            let bare = text.split(|c: char| c.is_whitespace() || "=<>|;&()'\"`@".contains(c));
            let quoted = text.split(['=', '\'', '"']);
            for name in bare.chain(quoted).map(OsStr::new).chain([word]) {
                self.words.push(name.into());
                self.words.extend(search_path.iter().map(|folder| folder.join(name)));
            }
        }
        self
    }

    /// Fails if standard output is redirected to one of the input files.
    pub(super) fn ensure_apart_from_standard_output(&self) -> anyhow::Result<()> {
        // If the shell has just made or emptied the file, there is nothing left to protect, so folders are not walked.
        let is_appended =
            Handle::stdout().is_ok_and(|it| it.as_file().metadata().is_ok_and(|it| it.len() > 0));
        let data =
            self.in_folders().take_while(|_| is_appended).filter(|path| ends_in(path, &DATA_EXTENSIONS));
        if let Some(file) = self.files.iter().cloned().chain(data).find(|it| is_same_as(it, Handle::stdout()))
        {
            anyhow::bail!("standard output would write over the input file {}", shown(&file));
        }
        // A word of the command may match a new file's name by chance, so only a file with contents is refused.
        if is_appended && let Some(word) = self.words.iter().find(|it| is_same_as(it, Handle::stdout())) {
            anyhow::bail!(
                "standard output would write over {}, which the solver's command names",
                shown(word)
            );
        }
        let is_file = |stream: &Handle| stream.as_file().metadata().is_ok_and(|found| found.is_file());
        if Handle::stdin()
            .is_ok_and(|read| is_file(&read) && Handle::stdout().is_ok_and(|written| written == read))
        {
            anyhow::bail!("standard output would write over the input file that is standard input");
        }
        Ok(())
    }

    /// If the path `output` is one of the inputs, describes that input for an error message.
    pub(super) fn find(&self, output: &Path) -> Option<String> {
        if !output.is_file() {
            return None;
        }
        let is_output = |input: &PathBuf| is_same_file(input, output);
        if let Some(file) = self.files.iter().cloned().chain(self.in_folders()).find(is_output) {
            return Some(format!("the input file {}", shown(&file)));
        }
        if let Some(word) = self.words.iter().find(|word| is_output(word)) {
            return Some(format!("{}, which the solver's command names", shown(word)));
        }
        if self.has_sources && output.canonicalize().is_ok_and(|real| ends_in(&real, &HEADER_EXTENSIONS)) {
            return Some(format!("{}, which a source file may include", shown(output)));
        }
        is_same_as(output, Handle::stdin()).then(|| "the input file that is standard input".into())
    }

    fn in_folders(&self) -> impl Iterator<Item = PathBuf> {
        // A folder that cannot be listed is skipped here. The code that reads it reports the error.
        let entries = self.folders.iter().flat_map(|folder| walkdir::WalkDir::new(folder).follow_links(true));
        entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| !ends_in(path, &REPORT_EXTENSIONS))
    }
}
