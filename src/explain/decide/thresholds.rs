//! The thresholds that decide whether there is enough evidence to make a claim about a solver's bug, such as how many
//! boards must have failed. They affect only which claims are made, and never the counts that a claim reports.

use crate::explain::claim::Share;

/// The shares of boards that are meant by "nearly always", "often" and "now and then".
pub const MOSTLY: f64 = 0.75;
pub const OFTEN: f64 = 0.5;
pub const SOMETIMES: f64 = 0.125;
/// No claim rests on fewer boards than this.
pub const ENOUGH: usize = 4;
/// Moves are studied only on searches of up to this many positions, where no array or queue runs out.
pub const SMALL_SEARCH: usize = 2000;
/// On a search of up to this many positions, hundreds of known bugs can be simulated in no time.
pub const TINY_SEARCH: usize = 150;
/// How unlikely it must be that the failures cluster by chance, as a negative natural logarithm: about 1 in 150.
const SURPRISE: f64 = 5.0;
/// Each fact that is picked from a list makes a chance fit likelier, so it raises the required surprise by this much.
pub const PRICE_OF_A_FACT: f64 = 3.0;

/// Whether it is too unlikely to be chance that all failures fell among the `inside` boards, when `outside` other
/// boards were tried as well. `facts` is the number of facts that were picked to define the inside.
pub fn is_telling(inside: Share, outside: usize, facts: usize) -> bool {
    let surprise = inside.failed as f64 * ((inside.all + outside) as f64 / inside.all.max(1) as f64).ln();
    inside.failed >= ENOUGH
        && inside.rate() >= SOMETIMES
        && surprise >= SURPRISE + PRICE_OF_A_FACT * facts as f64
}
