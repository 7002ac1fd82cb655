//! Makes *mutants* of a right solver, which are copies with one of the small edits that `judge --repair` tries. The
//! tool `tests/tools/mutants.rs` uses them to look for bugs that the fixed cases miss.

use super::rewriter::with_edits;
use super::workbench::Workbench;
use crate::repair::rewrite::harness::{Effort, Reply};
use crate::repair::rewrite::{Choices, Edit, Slots};
use rayon::prelude::*;
use std::ops::Range;

/// What the unedited solver may take on a file. A mutant gets `MARGIN` times the steps that it took.
const AMPLE: Effort = Effort { steps: 1_000_000_000, micros: 2_000_000 };
const MARGIN: u64 = 10;
const EDITS_IN_A_SCHEMA: usize = 1000;

pub struct Mutant {
    /// The source line, and what was changed there.
    pub change: String,
    pub source: String,
    /// How many of the files it passed before it failed one.
    pub files_passed: usize,
}

/// Runs the `count` plainest edits of a source on some small files, each given as its input and the right output.
/// Edits that do not compile, or that need a build of their own, are left out.
pub fn mutants(language: &str, source: &str, count: usize, files: &[(String, String)]) -> Vec<Mutant> {
    // A tree cannot be shared among threads, so each share parses the source and lists its edits again.
    let try_a_share = |first: usize| {
        with_edits(language, source, |slots, edits| {
            tried(slots, edits, first..(first + EDITS_IN_A_SCHEMA).min(count).min(edits.len()), files)
        })
    };
    (0..count).into_par_iter().step_by(EDITS_IN_A_SCHEMA).flat_map_iter(try_a_share).collect()
}

fn tried(slots: &Slots<'_>, edits: &[Edit], share: Range<usize>, files: &[(String, String)]) -> Vec<Mutant> {
    let (tree, bench, mut mutants) = (slots.tree, Workbench::new(slots, edits, share.collect()), Vec::new());
    for (schema, recipe) in &bench.built {
        let mut scores = Vec::from_iter(schema.choices.iter().map(|(&edit, choices)| (edit, choices, 0)));
        for (index, (input, output)) in files.iter().enumerate() {
            let living = Vec::from_iter(scores.iter_mut().filter(|(.., passed)| *passed == index));
            let unedited = bench.run(recipe, input, AMPLE, [&Choices::new()]).remove(0).used;
            let allowance = Effort { steps: MARGIN * unedited.steps, ..AMPLE };
            let replies = bench.run(recipe, input, allowance, living.iter().map(|it| it.1));
            for ((.., passed), Reply { output: printed, .. }) in living.into_iter().zip(replies) {
                *passed += usize::from(printed == output.as_bytes());
            }
        }
        mutants.extend(scores.into_iter().map(|(edit, _, files_passed)| Mutant {
            change: format!("line {}: {}", edits[edit].line(tree), edits[edit].described(tree)),
            source: edits[edit].applied(tree),
            files_passed,
        }));
    }
    mutants
}
