//! Makes *images* of a board: mirrored, shifted or padded copies that have the same answer. They add variety to
//! the generated cases, and they expose a solver that treats one direction or border differently from the others.

use super::Material;
use crate::base::Dice;

/// One way to move or mirror a board.
pub struct Image<P> {
    /// The words that follow "the same board" in a report.
    pub how: &'static str,
    /// Makes the image. Gives `None` if the changed board would not fit in the grid or in the statement's limits.
    pub of: fn(&P) -> Option<P>,
    /// Chooses how often [`varied`] makes this change. A mirror has `None`, since at most one mirror is used.
    times: Option<fn(&mut dyn Dice) -> usize>,
}

impl<P> Image<P> {
    pub const fn mirror(how: &'static str, of: fn(&P) -> Option<P>) -> Self {
        Image { how, of, times: None }
    }

    pub const fn change(
        how: &'static str,
        of: fn(&P) -> Option<P>,
        times: fn(&mut dyn Dice) -> usize,
    ) -> Self {
        Image { how, of, times: Some(times) }
    }
}

/// Every mirror image of the board that its puzzle allows.
pub fn mirrors<P: Material>(board: &P) -> Vec<P> {
    P::IMAGES.iter().filter(|image| image.times.is_none()).filter_map(|image| (image.of)(board)).collect()
}

/// A random image of the board, which may be both shifted and mirrored.
pub fn varied<P: Material>(board: &P, dice: &mut dyn Dice) -> P {
    let mut board = board.clone();
    for image in P::IMAGES {
        for _ in 0..image.times.map_or(0, |times| times(dice)) {
            board = (image.of)(&board).unwrap_or(board);
        }
    }
    let mirrors = mirrors(&board);
    let chosen = dice.below(mirrors.len() + 1);
    mirrors.into_iter().nth(chosen).unwrap_or(board)
}
