//! The experiment that sends mirrored and shifted copies of a failing board. A copy has the same answer, so a solver
//! that is right on it probably treats one direction, or one side of the board, differently from the others.

use crate::base::{Dice, Seeded};
use crate::explain::ask::{Asked, Asker};
use crate::model::{Puzzle, varied};

/// A change that cures the counterexample is also tried on this many other failing boards.
const OTHERS: usize = 8;

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>) -> Asked {
    let board = asker.log.cases(&asker.log.failure).remove(0).board;
    // A mirror image of a legal board is legal, but a change of the board need not be.
    asker.sends_hopeless = false;
    asker.boards(P::IMAGES.iter().filter_map(|image| (image.of)(&board)))?;
    for image in P::IMAGES {
        let cured =
            (image.of)(&board).and_then(|it| Some(asker.log.seen_board(&it).filter(|it| it.is_right())?.id));
        if let Some(cured) = cured {
            asker.alone(cured)?;
            let others = other_failures(asker, &board)?;
            asker.boards(others.iter().filter_map(image.of))?;
        }
    }
    Ok(())
}

/// Picks other failing boards from across the log. If there are few, it first looks for more among variations of
/// `board`.
fn other_failures<P: Puzzle>(asker: &mut Asker<'_, P>, board: &P) -> Asked<Vec<P>> {
    let dice: &mut dyn Dice = &mut Seeded::new(0, 1);
    let failures = |asker: &Asker<'_, P>| {
        let failed = asker.log.legal().filter(|seen| seen.fails && seen.case.board != *board);
        Vec::from_iter(failed.map(|seen| seen.case.board.clone()))
    };
    for _ in 0..OTHERS {
        if failures(asker).len() < OTHERS {
            asker.boards(
                [(); 12].map(|()| (0..3).fold(varied(board, dice), |board, _| board.mutated(dice))),
            )?;
        }
    }
    let failures = failures(asker);
    Ok(failures.iter().step_by((failures.len() / OTHERS).max(1)).take(OTHERS).cloned().collect())
}
