//! Tells whether two paths, or a path and a standard stream, lead to the same file, even through links. This is how an
//! output is kept from overwriting an input that has another name.

use same_file::Handle;
use std::io;
use std::path::Path;

/// Only regular files are compared, because opening a pipe could wait for ever.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let has_same_name = |_| one.canonicalize().ok() == other.canonicalize().ok();
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or_else(has_same_name)
}

/// Whether `path` is the regular file that a standard stream was redirected to or from.
pub fn is_same_as(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}
