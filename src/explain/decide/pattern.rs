//! Picks up to three facts, such as "the robot turns left", that together best separate the boards on which a solver
//! fails from those on which it is right.
//!
//! Each set of facts splits the boards into those that have all of them and the rest. The split is scored by its
//! log-likelihood, with one rate of failure for each side, less a penalty for each fact.

use super::thresholds::PRICE_OF_A_FACT;
use crate::base::ones;
use crate::explain::claim::Share;

/// One board that was tried.
#[derive(Clone, Copy)]
pub struct Point {
    /// A bit for each of the candidate facts that holds on the board.
    pub facts: u64,
    pub fails: bool,
}

/// The bits for those of the `candidates` that are among `facts`.
pub fn bits<F: PartialEq>(candidates: &[F], facts: &[F]) -> u64 {
    (0..64).zip(candidates).map(|(bit, fact)| u64::from(facts.contains(fact)) << bit).sum()
}

/// The shares of failures among the points that have all of `facts`, and among the rest.
pub fn split(points: &[Point], facts: u64) -> [Share; 2] {
    let side =
        |holds| points.iter().filter(|it| (it.facts & facts == facts) == holds).map(|it| it.fails).collect();
    [side(true), side(false)]
}

/// The log-likelihood of these results, if all of the boards fail at one and the same rate.
fn log_likelihood(Share { failed, all }: Share) -> f64 {
    let term = |count: usize| if count == 0 { 0.0 } else { count as f64 * (count as f64 / all as f64).ln() };
    term(failed) + term(all - failed)
}

/// The best set of at most three candidates. Of two sets that fit equally well, the earlier is taken.
pub fn best<F: Copy + PartialEq>(candidates: &[F], points: &[Point]) -> Vec<F> {
    let varying = points.iter().fold(0, |varying, point| varying | (point.facts ^ points[0].facts));
    let choices: Vec<u64> = [0].into_iter().chain(ones(varying).map(|bit| 1 << bit)).collect();
    let mut best = (log_likelihood(split(points, 0)[0]), 0);
    for (index, first) in choices.iter().enumerate() {
        for (later, second) in choices.iter().enumerate().skip(index) {
            for facts in choices[later..].iter().map(|third| first | second | third) {
                let [inside, outside] = split(points, facts);
                let price = PRICE_OF_A_FACT * f64::from(facts.count_ones());
                let score = log_likelihood(inside) + log_likelihood(outside) - price;
                if inside.rate() > outside.rate() && score > best.0 + 1e-9 {
                    best = (score, facts);
                }
            }
        }
    }
    ones(best.1).map(|bit| candidates[bit]).collect()
}
