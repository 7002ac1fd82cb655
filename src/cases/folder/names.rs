//! Recognises test data by its file names. From a name such as `3.in`, `01.a` or `output1.txt`, it tells whether
//! the file is an input or an answer file, and which test it belongs to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The names that are recognised, in words, for the message about a folder that has no tests.
pub const LOOKED_FOR: &str = "NAME.in with NAME.ans or NAME.out, 01 with 01.a, input1.txt with output1.txt, \
    and CPH's NAME.prob, at any depth but not in hidden folders; in an ICPC package, only below data/";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Naming {
    /// `NAME.in`, with `NAME.ans` or `NAME.out`.
    Endings,
    /// Polygon's `01` and `01.a`.
    Numbers,
    /// `input1.txt` and `output1.txt`, or `in1.txt` and `ans1.txt`; perhaps in folders `input` and `output`.
    Openings,
}

/// What the files of one test have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub naming: Naming,
    pub folder: PathBuf,
    pub label: OsString,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answers,
}

const OPENINGS: [(&str, Role); 6] = [
    ("input", Role::Input),
    ("in", Role::Input),
    ("output", Role::Answers),
    ("out", Role::Answers),
    ("answer", Role::Answers),
    ("ans", Role::Answers),
];

pub fn recognise(path: &Path) -> Option<(Key, Role)> {
    let (folder, stem) = (path.parent()?, path.file_stem()?);
    let key = |naming, folder: &Path, label| Key { naming, folder: folder.into(), label };
    let is_number = stem.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    match lowered(path.extension()).as_str() {
        "in" => Some((key(Naming::Endings, folder, stem.into()), Role::Input)),
        "ans" | "out" => Some((key(Naming::Endings, folder, stem.into()), Role::Answers)),
        "" if is_number => Some((key(Naming::Numbers, folder, stem.into()), Role::Input)),
        "a" if is_number => Some((key(Naming::Numbers, folder, stem.into()), Role::Answers)),
        "txt" => {
            let stem = lowered(Some(stem));
            let opening =
                stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_-. ".contains(letter));
            let &(_, role) = OPENINGS.iter().find(|&&(known, _)| known == opening)?;
            let is_set_apart = lowered(folder.file_name()) == opening;
            let folder = folder.parent().filter(|_| is_set_apart).unwrap_or(folder);
            Some((key(Naming::Openings, folder, stem[opening.len()..].into()), role))
        }
        _ => None,
    }
}

pub fn is_named_as_input(path: &Path) -> bool {
    recognise(path).is_some_and(|(_, role)| role == Role::Input)
}

pub fn lowered(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}
