//! Writes a set of files into a folder so that either all of them appear or none do. `gridjudge export` uses it, so
//! that an error or Ctrl-C never leaves half a set of tests.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::{fs, io};

/// Writes the files in a scratch folder and then renames them, so that a failure leaves nothing half written.
/// From here on Ctrl-C no longer ends the program at once, so this should be a command's last work.
pub fn put_in_place(files: &[(String, String)], dir: &Path, exists: bool) -> anyhow::Result<()> {
    let interrupted = crate::programs::interrupt_flag()?;
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGQUIT, signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ] {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    let absolute = std::path::absolute(dir)?;
    let home = if exists { &absolute } else { absolute.parent().unwrap_or(&absolute) };
    fs::create_dir_all(home)?;
    let scratch = tempfile::Builder::new().prefix(".gridjudge-").tempdir_in(home)?;
    let staged = scratch.path().join("export");
    for (name, contents) in files {
        let path = staged.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        fs::write(&path, contents).map_err(|error| anyhow::anyhow!("cannot write {name}: {error}"))?;
        anyhow::ensure!(!interrupted.load(Relaxed), "interrupted");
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
