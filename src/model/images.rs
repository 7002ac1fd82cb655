//! The same board in another place or direction, which has the same answer.

use super::Material;
use crate::base::Dice;

/// One way to move or mirror a board.
pub struct Image<P> {
    /// Completes "the same board".
    pub how: &'static str,
    /// `None` if the board does not fit there.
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

/// The board in each of its puzzle's mirrors.
pub fn mirrors<P: Material>(board: &P) -> Vec<P> {
    P::IMAGES.iter().filter(|image| image.times.is_none()).filter_map(|image| (image.of)(board)).collect()
}

/// The board in a place and direction that the dice choose.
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
