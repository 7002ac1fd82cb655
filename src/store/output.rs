//! Writes one output file safely. A regular file is first written to a scratch file and then replaced in one step, so
//! it is never seen half written. Devices and pipes are written directly, and so is a file in a read-only folder.

use super::sameness::is_same_as;
use super::whole;
use crate::base::shown;
use same_file::Handle;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Component, Path, PathBuf, Prefix};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone)]
enum Way {
    /// A finished scratch file is given this name, which is not a link.
    Replace(PathBuf),
    /// The file is overwritten directly, because its folder is not writable, as in some judges' sandboxes.
    Rewrite(PathBuf),
    /// A device, a pipe or an open descriptor.
    Direct,
}

#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    way: Way,
}

impl Output {
    /// Works out how to write `path`, and fails if it cannot be written. Nothing on disk is changed yet.
    pub(super) fn at(path: &Path) -> anyhow::Result<Output> {
        let way = way_to(path).map_err(|error| cannot_write(path, error))?;
        Ok(Output { path: path.into(), way })
    }

    /// The file whose contents will be lost, by its real name.
    pub(super) fn overwrites(&self) -> Option<&Path> {
        match &self.way {
            Way::Replace(file) | Way::Rewrite(file) => Some(file),
            Way::Direct => None,
        }
    }

    pub fn write(&self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        if let Way::Replace(_) = self.way {
            let mut draft = self.draft()?;
            draft.write_all(contents.as_ref())?;
            return draft.finish();
        }
        Ok(self.pour(contents.as_ref()).map_err(|error| cannot_write(&self.path, error))?)
    }

    /// Starts a file whose contents come piece by piece. Nothing reaches the real file before [`Draft::finish`].
    pub fn draft(&self) -> anyhow::Result<Draft> {
        let scratch = match &self.way {
            Way::Replace(file) => whole::scratch_in(whole::folder_of(file)),
            _ => tempfile::tempfile(),
        };
        let scratch = scratch.map_err(|error| cannot_write(&self.path, error))?;
        Ok(Draft { output: self.clone(), scratch: BufWriter::with_capacity(1 << 16, scratch) })
    }

    fn pour(&self, mut contents: impl Read) -> io::Result<()> {
        // A redirected stream is written through our own descriptor, so that later output follows these bytes.
        let stream = |handle: io::Result<Handle>| handle?.as_file().try_clone();
        let mut sink = match &self.way {
            Way::Replace(file) | Way::Rewrite(file) => File::create(file)?,
            Way::Direct if is_same_as(&self.path, Handle::stdout()) => stream(Handle::stdout())?,
            Way::Direct if is_same_as(&self.path, Handle::stderr()) => stream(Handle::stderr())?,
            Way::Direct => File::options().append(true).open(&self.path)?,
        };
        match io::copy(&mut contents, &mut sink).and_then(|_| sink.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            poured => poured,
        }
    }
}

/// An output that is being written. If it is dropped, the file stays as it was.
pub struct Draft {
    output: Output,
    scratch: BufWriter<File>,
}

impl Draft {
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        let scratch = self.scratch.get_mut();
        let placed = scratch.rewind().and_then(|()| match &self.output.way {
            Way::Replace(file) => match whole::replace(file, scratch) {
                // A file that is a mount point, or is another user's in a shared folder, can only be overwritten.
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::ResourceBusy | io::ErrorKind::PermissionDenied
                    ) =>
                {
                    scratch.rewind().and_then(|()| self.output.pour(scratch))
                }
                replaced => replaced,
            },
            _ => self.output.pour(scratch),
        });
        Ok(placed.map_err(|error| cannot_write(&self.output.path, error))?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.scratch.write(bytes).map_err(|error| cannot_write(&self.output.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.scratch.flush().map_err(|error| cannot_write(&self.output.path, error))
    }
}

/// Keeps the cause only as text, so that it is never taken for a closed standard output, which ends a command quietly.
fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {error}", shown(path)))
}

fn way_to(path: &Path) -> io::Result<Way> {
    let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    if path.is_dir() || ends_as_folder {
        return Err(io::Error::other("it is a folder"));
    }
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Ok(Way::Direct);
    }
    let Some(file) = real_name(path)? else { return Ok(Way::Direct) };
    let exists = file.try_exists()?;
    if exists {
        File::options().write(true).open(&file)?;
    }
    match whole::scratch_in(whole::folder_of(&file)) {
        Ok(_) => Ok(Way::Replace(file)),
        Err(error)
            if exists
                && matches!(
                    error.kind(),
                    io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem
                ) =>
        {
            Ok(Way::Rewrite(file))
        }
        Err(error) => Err(error),
    }
}

/// Follows links to the file's real name, even if it does not exist yet. A descriptor or Windows device gives `None`.
fn real_name(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut name = std::path::absolute(path)?;
    if matches!(name.components().next(), Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)))
    {
        return Ok(None);
    }
    for _ in 0..MOST_LINKS {
        let folder = whole::folder_of(&name);
        let missing = |_| io::Error::other(format!("there is no folder {}", shown(folder)));
        let folder = folder.canonicalize().map_err(missing)?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return name.metadata().map(|_| None);
        }
        let file = folder.join(name.file_name().ok_or(io::ErrorKind::InvalidFilename)?);
        match file.read_link() {
            Ok(target) => name = folder.join(target),
            Err(_) => return Ok(Some(file)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}
