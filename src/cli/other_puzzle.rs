//! Detects a common slip: naming one puzzle but giving a file of the other, such as a maze to `solve nut`. After any
//! command has failed, this looks at the start of its input files and words a hint if that is what happened.

use crate::base::shown;
use crate::cases::case_file::CaseFile;
use crate::cases::folder::is_named_as_input;
use crate::model::{Puzzle, read};
use clap::ArgMatches;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The arguments, of any command, that name an input file or a folder of them.
const INPUTS: [&str; 6] = ["file", "input", "dir", "cases", "from", "paths"];
/// How many bytes at the start of a file are looked at. It is more than the largest case of either contest.
const HEAD: usize = 64 << 10;
/// How many entries of a folder are looked at.
const MOST_ENTRIES: usize = 1000;

static STDIN_HEAD: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Reads standard input, and keeps a copy of its beginning for the hint, since it cannot be read twice.
pub struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = io::stdin().read(buffer)?;
        let mut head = STDIN_HEAD.lock().unwrap_or_else(PoisonError::into_inner);
        let room = HEAD - head.len();
        head.extend_from_slice(&buffer[..count.min(room)]);
        Ok(count)
    }
}

/// Names the first of a command's inputs that parses as the puzzle `Other`. No file parses as both puzzles.
pub fn hint<Asked: Puzzle, Other: Puzzle>(arguments: &ArgMatches) -> Option<String> {
    let paths = INPUTS.iter().filter_map(|id| arguments.try_get_many::<PathBuf>(id).ok()?).flatten();
    let stdin = ("<stdin>".into(), STDIN_HEAD.lock().unwrap_or_else(PoisonError::into_inner).clone());
    let heads = paths.flat_map(|path| files(path)).filter_map(|file| Some((shown(&file), head(&file).ok()?)));
    let (name, _) = [stdin].into_iter().chain(heads).find(|(_, head)| {
        read::<Other>(&head[..]).next().is_some_and(|board| board.is_ok())
            || CaseFile::<Other>::parse(head).is_ok()
    })?;
    Some(format!("{name} is for {}: put `{}` in place of `{}`", Other::TEXTS.title, Other::NAME, Asked::NAME))
}

/// The file itself, or a folder's input files and case files. Pipes and devices are left out, as they cannot be reread.
fn files(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().take(MOST_ENTRIES).flatten();
    let is_input = |entry: &walkdir::DirEntry| {
        let is_case = crate::cases::case_file::stored::is_named_as_case(entry.path());
        (entry.depth() == 0 || is_case || is_named_as_input(entry.path())) && entry.path().is_file()
    };
    entries.filter(is_input).map(walkdir::DirEntry::into_path)
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD as u64).read_to_end(&mut head)?;
    Ok(head)
}
