//! Replaces a file in one step, so that it is never left half written. The bytes first go to a scratch file with no
//! name, which vanishes however the program ends. The scratch file gets the real name only when it is complete.

use std::fs::File;
use std::io;
use std::path::Path;

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub fn scratch_in(folder: &Path) -> io::Result<File> {
    // The crate's message may name a scratch file, which means nothing to the user.
    tempfile::tempfile_in(folder).map_err(|error| error.kind().into())
}

/// Replaces `file` with `scratch`, which must be rewound, and keeps the old file's permissions.
pub fn replace(file: &Path, mut scratch: &File) -> io::Result<()> {
    let named = tempfile::Builder::new().prefix(".gridjudge-").make_in(folder_of(file), |name| {
        // If the system cannot give a name to an open file, its contents are copied to a new file instead.
        link(scratch, name).map(|()| None).or_else(|_| File::create_new(name).map(Some))
    })?;
    let (copy, name) = named.into_parts();
    if let Some(mut copy) = copy {
        io::copy(&mut scratch, &mut copy)?;
    }
    if let Ok(old) = file.metadata() {
        // Some file systems have no permissions to set.
        let _ = std::fs::set_permissions(&name, old.permissions());
    }
    name.persist(file).map_err(|failed| failed.error)
}

#[cfg(target_os = "linux")]
fn link(scratch: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(scratch));
    Ok(linkat(CWD, descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
