//! A cache on disk for built solvers, so that an unchanged source file is not compiled again. Each entry is a folder
//! named by a hash of all that went into the build. Damaged entries are rebuilt, and those unused for 30 days are
//! removed.

use super::error::BuildError;
use crate::programs::digest::Digest;
use crate::programs::platform;
use etcetera::BaseStrategy;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// The last part of the cache's path. Change it whenever the layout of an entry changes.
const VERSION: &str = "builds-1";
/// The file in each entry that holds a hash of the entry's other files. Its date is that of the entry's last use.
const SEAL: &str = "seal";
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);

pub struct Cache(PathBuf);

impl Cache {
    /// Opens the user's cache, or uses the folder `spare` if the user's cannot be written.
    pub fn open(spare: &Path) -> Cache {
        let chosen = std::env::var_os("GRIDJUDGE_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("gridjudge"));
        let folder = chosen.or_else(usual).and_then(|folder| std::path::absolute(folder.join(VERSION)).ok());
        let is_writable =
            |folder: &PathBuf| fs::create_dir_all(folder).and_then(|()| TempDir::new_in(folder)).is_ok();
        Cache(folder.filter(is_writable).unwrap_or_else(|| spare.into()))
    }

    /// A cache in a folder of the caller's, for builds that will not be wanted again.
    pub fn within(folder: &Path) -> Cache {
        Cache(folder.into())
    }

    /// Returns the folder of the entry for `key`. If it is missing or damaged, `fill` makes it in an empty folder.
    pub fn entry(
        &self,
        key: &Digest,
        fill: impl FnOnce(&Path) -> Result<(), BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let entry = self.0.join(key.hex());
        let is_sound = || fs::read_to_string(entry.join(SEAL)).is_ok_and(|seal| seal == seal_of(&entry));
        if is_sound() {
            let seal = fs::File::options().write(true).open(entry.join(SEAL));
            let _ = seal.and_then(|seal| seal.set_modified(std::time::SystemTime::now()));
            return Ok(entry);
        }
        self.forget_old_entries();
        let fresh = TempDir::with_prefix_in("new-", &self.0)?;
        fill(fresh.path())?;
        fs::write(fresh.path().join(SEAL), seal_of(fresh.path()))?;
        // An entry that is in the way is replaced only if it is damaged. Another campaign may be running a sound one.
        if fs::rename(&fresh, &entry).is_err() && !is_sound() {
            fs::remove_dir_all(&entry)?;
            fs::rename(&fresh, &entry)?;
        }
        Ok(entry)
    }

    fn forget_old_entries(&self) {
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let used =
                entry.path().join(SEAL).metadata().or_else(|_| entry.metadata()).and_then(|it| it.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|unused| unused > KEPT_UNUSED)) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }
}

fn seal_of(entry: &Path) -> String {
    let files = walkdir::WalkDir::new(entry).min_depth(1).sort_by_file_name().into_iter().flatten();
    let files = files.filter(|file| file.file_name() != SEAL);
    // The hash covers the permission to run, which a copy from a backup or another file system may have lost.
    let can_run = |file: &Path| [u8::from(platform::executable(file).is_some())];
    files
        .fold(Digest::default(), |digest, file| digest.with_file(file.path()).with(can_run(file.path())))
        .hex()
}
