//! Saves the new tests that `gridjudge audit` suggests, as `.in` and `.ans` files. Each one catches a wrong solution or
//! a known bug that the audited tests let through.

use super::findings::Findings;
use crate::audit::solution::Finding;
use crate::base::shown;
use crate::export::plain_name;
use crate::store;
use anyhow::Context;
use std::fs;
use std::path::{Path, PathBuf};

pub fn save(findings: &mut Findings, folder: &Path, with_known_bugs: bool) -> anyhow::Result<()> {
    for solution in &mut findings.solutions {
        if let Finding::LetThrough { input, answers, .. } = &solution.finding {
            solution.saved = Some(shown(&save_test(folder, &plain_name(&solution.file), input, answers)?));
        }
    }
    for gap in findings.let_through.iter().filter(|gap| with_known_bugs && !gap.answers.is_empty()) {
        save_test(folder, gap.diagnosis.name, &gap.input, &gap.answers)?;
    }
    Ok(())
}

/// Saves a test under the first name that is free or already holds this same test. Returns the input's path.
fn save_test(folder: &Path, name: &str, input: &str, answers: &str) -> anyhow::Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", shown(folder)))?;
    let mut stem = format!("stops-{name}");
    for number in 2.. {
        let files = [("ans", answers), ("in", input)]
            .map(|(ending, text)| (folder.join(format!("{stem}.{ending}")), text));
        if files.iter().all(|(path, text)| fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())) {
            break;
        }
        if files.iter().all(|(path, _)| path.symlink_metadata().is_err()) {
            files.iter().try_for_each(|(path, text)| store::write(path, text))?;
            break;
        }
        stem = format!("stops-{name}-{number}");
    }
    Ok(folder.join(stem + ".in"))
}
