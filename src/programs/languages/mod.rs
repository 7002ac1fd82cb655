//! Lists the languages in which gridjudge can build a solver, and picks one by a file's ending. Solvers are built as
//! contest judges build them, with the compilers on the user's machine.
//!
//! All that is particular to a language is in its own file. To add one, write its [`Language`] and list it in [`ALL`].

mod c;
mod go;
mod java;
mod javascript;
mod others;
mod python;
mod rust;

use super::language::Language;
use super::listing::Listing;
use super::platform::quoted;
use crate::base::{joined, shown};
use std::path::Path;

pub static ALL: [&Language; 7] =
    [&c::C, &c::CPP, &go::GO, &java::JAVA, &javascript::JAVASCRIPT, &python::PYTHON, &rust::RUST];

/// The language of a source file, by the ending of its name.
pub fn of(path: &Path) -> Option<&'static Language> {
    let ending = path.extension()?.to_str()?;
    let with_ending = |ending: &str| ALL.into_iter().find(|language| language.endings.contains(&ending));
    with_ending(ending).or_else(|| with_ending(&ending.to_ascii_lowercase()))
}

/// Whether the path has the ending of a source file in one of these languages.
pub fn is_source(path: impl AsRef<Path>) -> bool {
    of(path.as_ref()).is_some()
}

/// Whether the file seems to be someone's solver, in one of the languages or in any other.
pub fn is_submission(path: &Path) -> bool {
    is_source(path) || misnamed(path).is_some() || others::looks_like_a_submission(path)
}

/// The language of a file such as `sol.cpp.txt`, which an editor or a mail program has renamed.
fn misnamed(path: &Path) -> Option<&'static Language> {
    of(Path::new(path.file_stem()?))
        .filter(|_| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")))
}

/// The languages' names as a phrase: `C, C++, Go, ... or Rust`.
pub fn names() -> String {
    let [others @ .., last] = ALL.map(|language| language.name);
    format!("{} or {last}", joined(others, ", "))
}

/// The message for a file in none of these languages, with advice on what to do.
pub fn why_not_judged(path: &Path) -> String {
    let name = shown(path);
    let what = format!("{name} was not judged, since it is no source file in {}", names());
    if let Some(language) = misnamed(path) {
        return format!("{what}; if it is {}, take `.txt` off its name", language.name);
    }
    let here = if path.components().count() > 1 { path.into() } else { Path::new(".").join(path) };
    format!("{what}; {}", others::what_to_do(path, &quoted(path), &quoted(here)))
}

/// The listing for a solver given as a command. Its files are unknown, so its traces may name a file in any language.
pub fn listing_of_a_command() -> Listing {
    let endings = ALL.iter().flat_map(|language| language.endings.iter().copied());
    Listing {
        files: Vec::new(),
        libraries: ALL.iter().flat_map(|language| language.libraries.iter().copied()).collect(),
        endings: endings.chain(others::endings()).chain(["h", "hpp"]).collect(),
    }
}
