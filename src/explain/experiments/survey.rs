//! Two experiments that send a failing solver many small boards. The *probes* are fixed boards that tell the known bugs
//! apart. The *survey* is a varied set that shows how often the solver fails, and on what sort of board.

use crate::cases::suite::Suite;
use crate::cases::{Case, TestFile};
use crate::explain::ask::{Asked, Asker};
use crate::explain::catalogue::KnownBug;
use crate::explain::decide::{boards, known};
use crate::explain::log::Sample;
use crate::grading::{Ending, Verdict};
use crate::model::Puzzle;

/// About how many boards the survey has when each needs its own run, and when each failure runs until it hits a limit.
const WITHOUT_SHARED_FILES: usize = 90;
const UNDER_A_LIMIT: usize = 30;

/// A solver that crashes or exceeds a limit on this many unlike boards, and finishes none, is taken to do so on all.
const ALL_ALIKE: usize = 4;

/// Whether the solver seems to crash or exceed a limit whatever the board. Such runs are slow, and more of them would
/// show nothing.
pub fn never_finishes<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>) -> Asked<bool> {
    let has_always_failed = |asker: &Asker<'_, P>| {
        asker.log.verdict() != Verdict::WrongAnswer && asker.log.legal().all(|seen| seen.fails)
    };
    if !has_always_failed(asker) {
        return Ok(false);
    }
    let assorted = suite.assorted();
    for case in assorted.iter().step_by(assorted.len().div_ceil(ALL_ALIKE)) {
        asker.file(std::slice::from_ref(case), asker.short_limits())?;
        if !has_always_failed(asker) {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn probes<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>, catalogue: &[KnownBug<P>]) -> Asked {
    together(asker, &suite.probes)?;
    let ids = Vec::from_iter(suite.probes.iter().map(|probe| asker.log.enter(probe)));
    asker.log.add_to(Sample::Probes, ids);
    // A faulty search can mimic a misreading on the probes, which are too small to give it much choice. Near ties,
    // where a longer way looks almost as good, tell the two apart.
    if known::likely(&asker.log, catalogue).iter().any(|bug| !bug.is_slip()) {
        together(asker, &suite.ties)?;
    }
    Ok(())
}

/// Sends the cases in shared files, which are split only if a run does not finish. Some known bugs show only in files
/// of several cases.
fn together<P: Puzzle>(asker: &mut Asker<'_, P>, cases: &[Case<P>]) -> Asked {
    for file in TestFile::split("", cases.into()) {
        asker
            .in_parts(&file.cases, |outcome| outcome.run.ending == Ending::Finished, &mut |_, _| Ok(false))?;
    }
    Ok(())
}

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>, suite: &Suite<P>) -> Asked {
    let assorted = suite.assorted();
    let most = match asker.log.verdict() {
        Verdict::WrongAnswer if asker.can_share_files() => assorted.len(),
        verdict if verdict.is_limit() => UNDER_A_LIMIT,
        _ => WITHOUT_SHARED_FILES,
    };
    let survey = |asker: &mut Asker<'_, P>, cases: Vec<&Case<P>>, most: usize| {
        let spread = cases.iter().step_by(cases.len().div_ceil(most).max(1)).map(|&case| case.clone());
        let ids = asker.cases(&Vec::from_iter(spread))?;
        asker.log.add_to(Sample::Survey, ids);
        Ok(())
    };
    survey(asker, assorted.iter().collect(), most)?;
    // If the failures so far share some facts, a short survey needs more boards with and without them to show it.
    let common = boards::common_facts(&asker.log);
    let has_them = |case: &&Case<P>| {
        let facts = case.board.facts(case.answer);
        common.iter().all(|fact| facts.contains(fact))
    };
    if most < assorted.len() && !common.is_empty() {
        let (inside, outside) = assorted.iter().partition(has_them);
        survey(asker, inside, UNDER_A_LIMIT / 4)?;
        survey(asker, outside, WITHOUT_SHARED_FILES)?;
    }
    Ok(())
}
