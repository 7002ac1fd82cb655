//! Creates the folders in which failures are saved, and reads earlier failures back from them. The command line and the
//! library share this layout.
//!
//! Each failure gets a new numbered folder, such as `nut-1`, so no earlier one is ever overwritten.

use super::conditions::Conditions;
use super::earlier::Earlier;
use crate::base::shown;
use crate::model::{Class, Puzzle};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// The base names of the files that hold a failure as it was found, and after shrinking. The shrunk one sorts first, so
/// a replay sends it first.
pub const FOUND: &str = "found";
pub const SHRUNK: &str = "counterexample";
pub const CONDITIONS: &str = "conditions.json";
/// The most saved failures that are retried. The latest ones are chosen.
const MOST_EARLIER: usize = 20;

/// Creates the next free numbered folder for a failure.
pub fn new_folder(root: &Path, puzzle: &str) -> io::Result<PathBuf> {
    first_free(root, |number| format!("{puzzle}-{number}"), |folder| fs::create_dir(folder))
}

/// Creates a file or a folder in `root` under the first numbered name that is free. `create` must fail if its path
/// exists. Creating thus claims the number, so campaigns that run at once do not collide.
pub fn first_free(
    root: &Path,
    name: impl Fn(u64) -> String,
    create: impl Fn(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    fs::create_dir_all(root)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = root.join(name(number));
        match create(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return created.map(|()| path),
        }
    }
}

pub fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(&fs::read(path).ok()?).0).ok()
}

/// Reads the latest different failures under `root`, the latest first. `conditions` reads the conditions saved in a
/// folder, or returns `None` to skip that folder.
pub fn earlier<P: Puzzle>(
    root: &Path,
    class: Class,
    conditions: impl Fn(&Path) -> Option<Conditions>,
) -> Vec<Earlier<P>> {
    let number = |path: &Path| {
        path.file_name()?.to_str()?.strip_prefix(P::NAME)?.strip_prefix('-')?.parse::<u64>().ok()
    };
    let mut folders = Vec::from_iter(fs::read_dir(root).into_iter().flatten().flatten().map(|it| it.path()));
    folders.retain(|folder| number(folder).is_some());
    folders.sort_by_key(|folder| std::cmp::Reverse(number(folder)));
    let mut seen = HashSet::new();
    let read = |folder: PathBuf| {
        let conditions = conditions(&folder)?;
        let input = |name| fs::read(folder.join(name).with_extension("in")).ok();
        let inputs = Vec::from_iter([SHRUNK, FOUND].into_iter().filter_map(input));
        let name = shown(&folder);
        seen.insert(inputs.first()?.clone()).then(|| Earlier::new(name, &inputs, conditions, class))
    };
    folders.into_iter().filter_map(read).take(MOST_EARLIER).collect()
}
