//! Tests whether a solver gives meaningful answers on *hopeless* boards, which have no solution although the statement
//! promises one. If so, later experiments may use them. They are valuable because a solver that finds a way on one must
//! have played a move that the rules do not allow.

use crate::cases::Case;
use crate::explain::ask::{Asked, Asker};
use crate::explain::decide::shortcut::believes_hopeless;
use crate::explain::log::Sample;
use crate::grading::Ending;
use crate::model::Puzzle;

const SAMPLED: usize = 12;

/// Lets the experiments send hopeless boards, if the solver finishes on a sample of them and does not just make up
/// numbers.
pub fn allow<P: Puzzle>(asker: &mut Asker<'_, P>, probes: &[Case<P>]) -> Asked {
    // A Rust function that deepens its search until it wins would never return, and could not be stopped.
    if !asker.runner.solver.can_be_stopped() || P::FORMAT.most_moves.is_none() {
        return Ok(());
    }
    asker.sends_hopeless = true;
    let near = |probe: &Case<P>| {
        probe
            .board
            .smaller()
            .take(60)
            .filter_map(|board| asker.case(board))
            .find(|case| case.answer.is_none())
    };
    let sample = Vec::from_iter(probes.iter().step_by(probes.len() / SAMPLED + 1).filter_map(near));
    if !sample.is_empty() && asker.file(&sample, asker.short_limits())?.run.ending == Ending::Finished {
        let ids = asker.cases(&sample)?;
        asker.log.add_to(Sample::Hopeless, ids);
    }
    asker.sends_hopeless = believes_hopeless(&asker.log);
    Ok(())
}
