//! The experiment that sends random boards of chosen sizes, such as a given number of columns or a given answer. It
//! bisects to the size at which a solver's failures begin, and then checks whether they go on at larger sizes.

use crate::base::Seeded;
use crate::explain::ask::{Asked, Asker};
use crate::explain::claim::Claim;
use crate::explain::decide::sizes::{claim, likeliest, range_on, span};
use crate::explain::decide::thresholds::ENOUGH;
use crate::explain::log::Sample;
use crate::model::{Puzzle, ScaleKind};

/// The most rounds of bisection, which is enough for any legal size.
const ROUNDS: usize = 20;
/// Large searches are costly, so the size at which they begin to fail is found to within a third first, and only later
/// to within a 32nd.
const ROUGHLY: usize = 3;
const CLOSELY: usize = 32;

struct Sizer<'s, 'a, P: Puzzle> {
    asker: &'s mut Asker<'a, P>,
    dice: Seeded,
}

pub fn run<P: Puzzle>(asker: &mut Asker<'_, P>) -> Asked {
    let mut sizer = Sizer { asker, dice: Seeded::new(0, 0) };
    for scale in (0..2).flat_map(|_| 0..P::SCALES.len()) {
        if let Some((from, _)) = span(&sizer.asker.log, scale) {
            sizer.draw(scale, from, if P::SCALES[scale].kind == ScaleKind::Board { 6 } else { 3 })?;
        }
    }
    // A closer look at one scale may show that another fits better.
    let mut studied = Vec::new();
    while let Some(scale) = likeliest(&sizer.asker.log).filter(|scale| !studied.contains(scale)) {
        studied.push(scale);
        sizer.find_the_start(scale, ROUGHLY)?;
        sizer.look_above(scale)?;
    }
    Ok(())
}

/// Makes a threshold on the size of the search more exact. The rough one stands if there is no time for this.
pub fn narrow<P: Puzzle>(asker: &mut Asker<'_, P>) -> Asked {
    match claim(&asker.log) {
        Some((Claim::Sized(scale, _), _)) if P::SCALES[scale].kind == ScaleKind::Search => {
            Sizer { asker, dice: Seeded::new(0, 3) }.find_the_start(scale, CLOSELY)
        }
        _ => Ok(()),
    }
}

impl<P: Puzzle> Sizer<'_, '_, P> {
    fn draw(&mut self, scale: usize, amount: usize, count: usize) -> Asked {
        let mut boards = Vec::new();
        for _ in (0..count).filter(|_| amount > 0) {
            self.asker.check_time()?;
            boards.extend((P::SCALES[scale].draw)(amount, &mut self.dice, &mut self.asker.search.scratch));
        }
        self.asker.sample(Sample::Sized(scale), boards)
    }

    fn start(&self, scale: usize) -> Option<usize> {
        span(&self.asker.log, scale).map(|(from, _)| from)
    }

    /// Bisects down to the smallest size that fails, and samples both sides of it.
    fn find_the_start(&mut self, scale: usize, fraction: usize) -> Asked {
        let is_rough = P::SCALES[scale].kind == ScaleKind::Search;
        let mut right = None;
        for _ in 0..ROUNDS {
            let Some(from) = self.start(scale) else { break };
            // A board cannot be made with an exact size of search, so that scale is bisected in coarser steps.
            let grain = if is_rough { from / fraction + 1 } else { 1 };
            // Shrinking has often found the exact threshold, so the size just below it is tried first.
            let amount = match right.map(|right| if right < from { right } else { from / 2 }) {
                Some(right) if right + 2 * grain < from => right.midpoint(from),
                _ => from - grain,
            };
            self.draw(scale, amount, ENOUGH)?;
            if self.start(scale) != Some(from) {
                right = right.or(Some(0));
                continue;
            }
            right = Some(amount);
            // A rough threshold is not sampled further, since `narrow` does that if there is time.
            let is_for_now = is_rough && fraction == ROUGHLY;
            if amount + grain >= from && (is_for_now || self.holds_at(scale, from, grain)?) {
                break;
            }
        }
        Ok(())
    }

    /// Sends more boards, and returns whether the failures still begin at `from`. If they are rare, that takes many.
    fn holds_at(&mut self, scale: usize, from: usize, grain: usize) -> Asked<bool> {
        let is_cheap = P::SCALES[scale].kind == ScaleKind::Board;
        // There may be only one way to make a board with a very long answer, so nearby answers are tried as well.
        for step in (1..ENOUGH).filter(|_| P::SCALES[scale].kind == ScaleKind::Answer) {
            self.draw(scale, (from + 3 * step).min(P::SCALES[scale].most), 1)?;
            self.draw(scale, from.saturating_sub(3 * step + 1), 1)?;
        }
        for _ in 0..if is_cheap { 4 } else { 1 } {
            self.draw(scale, from, if is_cheap { 3 * ENOUGH } else { ENOUGH })?;
            self.draw(scale, from - grain, if is_cheap { 3 * ENOUGH } else { ENOUGH })?;
            let failures = self.asker.log.sample(Sample::Sized(scale)).filter(|seen| seen.fails).count();
            if self.start(scale) != Some(from) || failures >= 3 * ENOUGH {
                break;
            }
        }
        Ok(self.start(scale) == Some(from))
    }

    /// Tries larger sizes, up to the largest legal one. If the failures stop, it bisects to where they do.
    fn look_above(&mut self, scale: usize) -> Asked {
        let (Some(from), kind) = (self.start(scale), P::SCALES[scale].kind) else { return Ok(()) };
        // The largest searches would take a slow solver minutes, so searches go only to twice the threshold.
        let top = P::SCALES[scale].most.min(if kind == ScaleKind::Search { 2 * from } else { usize::MAX });
        let mut amounts = Vec::from([from + 1, from * 4 / 3 + 1, 3 * from + 1, top].map(|it| it.min(top)));
        amounts.dedup();
        amounts.into_iter().try_for_each(|amount| self.draw(scale, amount, ENOUGH / 2))?;
        for round in 0..if kind == ScaleKind::Search { 0 } else { ROUNDS / 2 } {
            let Some(range) = range_on(&self.asker.log, scale) else { break };
            let Some(last) = range.to else { break };
            let mut above = range.right_at.iter().copied().filter(|&size| size > last);
            match (above.clone().next_back(), above.next()) {
                // Rare failures may have missed the largest size by chance, so it gets more boards.
                (Some(largest), _) if round < 2 => self.draw(scale, largest, 2 * ENOUGH)?,
                (_, Some(next)) if next > last + 1 => self.draw(scale, last.midpoint(next), ENOUGH)?,
                _ => break,
            }
        }
        Ok(())
    }
}
