//! The numbers that decide whether a claim is made. None of them can make a count false.

use crate::explain::claim::Share;

/// The shares of boards that are meant by "nearly always", "often" and "now and then".
pub const MOSTLY: f64 = 0.75;
pub const OFTEN: f64 = 0.5;
pub const SOMETIMES: f64 = 0.125;
/// No claim rests on fewer boards than this.
pub const ENOUGH: usize = 4;
/// Moves are studied only on searches of up to so many positions, where no array or queue runs out.
pub const SMALL_SEARCH: usize = 2000;
/// On a search of up to so many positions, hundreds of wrong solvers can be tried in no time.
pub const TINY_SEARCH: usize = 150;
/// Failures must be so unlikely to fall together by chance, as a natural logarithm. It is about 1 in 150.
const SURPRISE: f64 = 5.0;
/// Each fact that is picked from a list makes chance likelier, so it has to earn this much more.
pub const PRICE_OF_A_FACT: f64 = 3.0;

/// Whether it is no accident that all failures are inside, when `outside` other boards were tried as well.
pub fn is_telling(inside: Share, outside: usize, facts: usize) -> bool {
    let surprise = inside.failed as f64 * ((inside.all + outside) as f64 / inside.all.max(1) as f64).ln();
    inside.failed >= ENOUGH
        && inside.rate() >= SOMETIMES
        && surprise >= SURPRISE + PRICE_OF_A_FACT * facts as f64
}
