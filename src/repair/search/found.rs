//! Packages the result of a search for a repair. For a repaired source it makes the patch, the repaired copy and the
//! list of changed lines that go into the report.

use crate::judge::advice::{Advice, Repair, Suspect};
use crate::repair::rewrite::SavedFile;
use std::path::{Component, Path};

#[derive(Default)]
pub struct Found {
    pub advice: Advice,
    /// The patch and the repaired copy, in the encoding and with the line ends of the user's file.
    pub files: Option<(Vec<u8>, Vec<u8>)>,
}

/// An edited source that has passed its campaign.
pub struct Repaired {
    pub text: String,
    pub cases: u64,
    pub left_out: Vec<String>,
    /// Other lines at which an edit does as well on the quick tests.
    pub suspects: Vec<Suspect>,
}

impl Found {
    pub fn of(
        path: &Path,
        file: &SavedFile,
        Repaired { text, cases, left_out, suspects }: Repaired,
    ) -> Found {
        let name = name_in_a_patch(path);
        let patch = file.patch(&text, &name);
        let shown = String::from_utf8_lossy(&SavedFile::new(file.text.clone().into()).patch(&text, &name))
            .into_owned();
        let repair = Repair {
            // JSON cannot hold the bytes of another encoding.
            patch: String::from_utf8(patch.clone()).unwrap_or_else(|_| shown.clone()),
            shown,
            lines: file.changed_lines(&text),
            source: None,
            patch_file: None,
            cases,
            left_out,
        };
        Found {
            advice: Advice { repair: Some(repair), suspects, ..Advice::default() },
            files: Some((patch, file.holding(&text))),
        }
    }
}

/// The path to put in a patch. A patch can name only a file below the folder in which it is applied, so any other file
/// gets just its file name.
fn name_in_a_patch(path: &Path) -> String {
    let is_below = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    let parts = Vec::from_iter(parts.map(|part| part.as_os_str().to_string_lossy()));
    parts[if is_below { 0 } else { parts.len() - 1 }..].join("/")
}
