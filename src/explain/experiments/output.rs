//! Helps to explain output that has the wrong form, such as extra text or a missing answer. It runs the solver on a few
//! small boards, to see whether the form is always wrong or only on the failing input. It does nothing if the failing
//! input has more than two cases.

use crate::cases::Case;
use crate::explain::ask::{Asked, Asker};
use crate::explain::log::Sample;
use crate::model::Puzzle;

const SMALLEST: usize = 8;

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>, light: &[Case<P>]) -> Asked {
    if asker.log.failure.outcome.is_in_step() {
        return Ok(());
    }
    let own = asker.log.failure.boards.clone();
    // A failure of two cases is compared with another file of two.
    let others = match own.len() {
        1 => light[..SMALLEST].to_vec(),
        2 => vec![light[0].clone(), light[light.len() / 2].clone()],
        _ => return Ok(()),
    };
    let ids = Vec::from_iter(others.iter().map(|case| asker.log.enter(case)));
    others.chunks(own.len()).try_for_each(|file| asker.file(file, asker.short_limits()).map(drop))?;
    asker.log.add_to(Sample::Smallest, ids);
    own.into_iter().try_for_each(|id| asker.alone(id))
}
