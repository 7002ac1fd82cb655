//! The command-line side of `judge --repair`. After a solver has failed, it starts the search for a small edit that
//! makes the source pass, and saves the patch and a repaired copy in the failure's folder.

use super::solvers::Entrant;
use super::turn::Turn;
use crate::base::shown;
use crate::cli::options::seconds;
use crate::judge::{Judge, Report};
use crate::model::Puzzle;
use crate::programs::Program;
use crate::repair::{Found, Job, can_be_edited, repair};
use crate::store;
use crate::store::failures::{FOUND, REPORT};
use std::path::Path;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const PATCH: &str = "repair.patch";
/// The subfolder for the repaired copy. The copy keeps the source file's name, because Java needs that.
const COPY: &str = "repaired";

#[derive(clap::Args)]
pub struct RepairOptions {
    /// After a failure, look for a small edit that makes the source file pass. Your file is not changed: the edit is
    /// saved as a patch
    #[arg(long, conflicts_with = "command")]
    repair: bool,
    /// The longest time to look for a repair, for each source file [default: 60]
    #[arg(long, value_name = "TIME", value_parser = seconds, requires = "repair")]
    repair_seconds: Option<Duration>,
}

impl RepairOptions {
    pub fn is_wanted(&self) -> bool {
        self.repair
    }
}

impl Turn<'_> {
    /// Adds a repair or suspect lines to the report on a source file that failed. Without `--repair`, it only notes
    /// whether the report should suggest that option. `folder` is where the first failure was saved.
    pub(super) fn advise<P: Puzzle>(
        &self,
        program: &Program<'_>,
        judge: &Judge<P>,
        report: &mut Report,
        folder: Option<&Path>,
    ) {
        let (Entrant::Source(path), false) = (self.entrant, report.failures.is_empty()) else { return };
        let Some((language, origin)) = program.language().zip(program.origin.as_ref()) else { return };
        let RepairOptions { repair: is_wanted, repair_seconds } = self.arguments.repair;
        if !is_wanted {
            report.advice.is_on_offer = can_be_edited(language.name);
            return;
        }
        let found = folder.and_then(|folder| std::fs::read(folder.join(FOUND).with_extension("in")).ok());
        let Found { advice, files } = repair(&Job {
            path,
            program,
            language: language.name,
            origin,
            options: self.options,
            judge,
            report,
            found: found.unwrap_or_default(),
            time: repair_seconds.unwrap_or(DEFAULT_TIME).min(self.time_left()),
            interrupted: self.interrupted,
            progress: &|doing| self.line.set_message(format!("{}repair: {doing}", self.label)),
        });
        report.advice = advice;
        if let Some(folder) = folder {
            self.warn_of(save(report, files, path, folder));
        }
    }
}

/// Writes the patch and the repaired copy, if there are any, and then rewrites the saved report to include them.
fn save(
    report: &mut Report,
    files: Option<(Vec<u8>, Vec<u8>)>,
    source: &Path,
    folder: &Path,
) -> anyhow::Result<()> {
    if let Some((repair, (patch, copy))) = report.advice.repair.as_mut().zip(files) {
        let patch_file = folder.join(PATCH);
        store::write(&patch_file, patch)?;
        repair.patch_file = Some(shown(&patch_file));
        let copy_file = folder.join(COPY).join(source.file_name().unwrap_or_default());
        std::fs::create_dir_all(folder.join(COPY))?;
        store::write(&copy_file, copy)?;
        repair.source = Some(shown(&copy_file));
    }
    store::write(&folder.join(REPORT), serde_json::to_string(report)? + "\n")
}
