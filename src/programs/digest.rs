//! Defines `Digest`, a hash of texts, files and command lines that stays the same in every release. It names the
//! entries of the build cache, and shows whether a solver has changed since an earlier run.

use std::ffi::OsStr;
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

#[derive(Clone, Default)]
pub struct Digest(Xxh3);

impl Digest {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> Digest {
        self.0.update(&(part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part.as_ref());
        self
    }

    /// Adds a file's contents. A device or a pipe is never opened.
    pub fn with_file(self, path: &Path) -> Digest {
        self.with(if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() })
    }

    /// Adds the words of a command line, and the files that they name.
    pub fn with_words(self, words: &[impl AsRef<OsStr>]) -> Digest {
        let add =
            |digest: Digest, word: &OsStr| digest.with(word.as_encoded_bytes()).with_file(word.as_ref());
        words.iter().map(AsRef::as_ref).fold(self, add)
    }

    /// Adds the contents of each file.
    pub fn with_files(self, paths: &[impl AsRef<Path>]) -> Digest {
        paths.iter().fold(self, |digest, path| digest.with_file(path.as_ref()))
    }

    pub fn hex(&self) -> String {
        format!("{:032x}", self.0.digest128())
    }
}
