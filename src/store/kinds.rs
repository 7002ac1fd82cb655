//! Lists the kinds of result file that a user can ask for, such as a web page or a CSV table, and recognises an
//! existing file of each kind.
//!
//! No list of a command's inputs can be complete. So a result replaces only a file of its own kind, which keeps a slip
//! such as `--csv class/*.c` from destroying a source file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub struct Kind {
    /// The option that asks for it.
    pub option: &'static str,
    /// What a message calls it.
    pub name: &'static str,
    endings: &'static [&'static str],
    /// How each such file starts.
    opening: &'static str,
}

pub const PAGE: Kind =
    Kind { option: "--html", name: "page", endings: &["html", "htm"], opening: "<!doctype html>" };
pub const TABLE: Kind =
    Kind { option: "--csv", name: "table of solvers", endings: &["csv"], opening: "solver,verdict," };
pub const TIMINGS: Kind =
    Kind { option: "--timings", name: "table of timings", endings: &["csv"], opening: "solver,positions," };
pub const JUNIT: Kind = Kind {
    option: "--junit",
    name: "JUnit report",
    endings: &["xml"],
    opening: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites",
};

impl Kind {
    /// Whether `file` is missing, empty, or of this kind by its ending or its first bytes. `file` must not be a link.
    pub(super) fn may_replace(&self, file: &Path) -> bool {
        if ends_in(file, self.endings) {
            return true;
        }
        let mut start = Vec::new();
        match File::open(file).and_then(|file| file.take(256).read_to_end(&mut start)) {
            // A spreadsheet or an editor may have saved it again, with a byte-order mark.
            Ok(_) => start.is_empty() || encoding_rs::UTF_8.decode(&start).0.starts_with(self.opening),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }
}

pub(super) fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|one| own.eq_ignore_ascii_case(one)))
}
