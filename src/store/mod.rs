//! The one writer of files.

pub mod failures;

use crate::base::printable;
use std::path::Path;
use std::{fs, io};

pub fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
    // The cause is kept as text: only a closed standard output may end a command quietly.
    fs::write(path, contents).map_err(|error| anyhow::anyhow!("cannot write {}: {error}", shown(path)))
}

/// Writes the files in a scratch folder and then renames them, so that a failure leaves nothing half written.
pub fn put_in_place(files: &[(String, String)], dir: &Path, exists: bool) -> anyhow::Result<()> {
    let absolute = std::path::absolute(dir)?;
    let home = if exists { &absolute } else { absolute.parent().unwrap_or(&absolute) };
    fs::create_dir_all(home)?;
    let scratch = tempfile::tempdir_in(home)?;
    let staged = scratch.path().join("export");
    for (path, contents) in files {
        let path = staged.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        write(&path, contents)?;
    }
    if !exists {
        return Ok(fs::rename(staged, dir)?);
    }
    // A folder that is there already may be someone's working directory, so it is filled, not replaced.
    for entry in fs::read_dir(&staged)?.collect::<io::Result<Vec<_>>>()? {
        fs::rename(entry.path(), dir.join(entry.file_name()))?;
    }
    Ok(())
}
