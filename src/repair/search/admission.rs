//! Decides whether `judge --repair` may edit a source file at all. It refuses a file that is in an unsupported
//! language, has changed since it was judged, is too large, cannot be parsed, or could do harm when edited. Each
//! refusal is a sentence for the report.

use super::job::Job;
use crate::base::joined;
use crate::programs::listing::SourceFile;
use crate::repair::rewrite::languages::{self, Language, Role};
use crate::repair::rewrite::{SavedFile, Tree, Variables, hazard};

/// A larger file is no contest solution, and listing its edits would take all of the time.
const MOST_BYTES: usize = 40_000;

/// A source that may be edited.
pub struct Admitted {
    pub language: &'static Language,
    pub file: SavedFile,
    /// A sentence about the part that could not be parsed and so is not edited, if there is one.
    pub note: Option<String>,
}

/// Whether it is worth offering a repair for a solver in this language.
pub fn can_be_edited(language: &str) -> bool {
    editable(language).is_ok()
}

fn editable(language: &str) -> Result<&'static Language, String> {
    if cfg!(windows) {
        return Err("The search for a repair does not work on Windows, because it needs `fork`.".into());
    }
    languages::named(language).ok_or_else(|| {
        let [others @ .., last] = languages::ALL.map(|(name, _)| name);
        format!("Only source files in {} or {last} are edited.", joined(others, ", "))
    })
}

pub fn admit<P>(job: &Job<'_, P>) -> Result<Admitted, String> {
    let refusal = |why: &str| format!("The source was not edited, because {why}.");
    let (language, judged) = (editable(job.language)?, &job.origin.files);
    let bytes = std::fs::read(job.path).unwrap_or_default();
    if SourceFile::new(job.path, &bytes).bytes != judged[0].bytes {
        return Err(refusal("the file has changed since it was judged"));
    }
    let file = SavedFile::new(bytes);
    if file.text.len() > MOST_BYTES {
        return Err(refusal(&format!("it has more than {MOST_BYTES} bytes")));
    }
    // The user's own headers and modules are not edited, but their code runs too.
    for source in judged {
        let tree = Tree::parse(language, &source.text);
        if let Some((what, line)) = hazard(&tree, &Variables::of(&tree)) {
            let name = &source.name;
            return Err(refusal(&format!(
                "it can {what} ({name}:{line}), and an edit could make that do harm"
            )));
        }
    }
    let tree = Tree::parse(language, &file.text);
    if !tree.sound_nodes().any(|node| node.is_statement() && !node.is(Role::Declaration)) {
        return Err(refusal(
            "it could not be parsed. Macros that stand for keywords or brackets are a usual cause",
        ));
    }
    let unread = tree.root().walk().filter(|node| node.has_error()).last();
    let note = unread.map(|node| {
        format!("The code around line {} could not be parsed, so it was not edited.", node.line())
    });
    Ok(Admitted { language, file, note })
}
