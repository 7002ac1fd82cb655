//! Whether the solver is right up to some size and fails from there on, and which size that is.
//!
//! For each dimension it is asked about boards that have as much of it as the counterexample, and any amount of the
//! others. The true one is that above whose smallest failure it is least often right. That one is then narrowed.

use super::{LONG_SIDE, SMALL_SEARCH};
use crate::base::Seeded;
use crate::explain::oracle::{Oracle, Reply};
use crate::explain::{Evidence, EvidenceKind};
use crate::grading::Verdict;
use crate::model::{Dimension, Measure, Puzzle};
use std::collections::{BTreeSet, HashSet};

/// Nearly every bug needs two of something.
const LEAST_LIMIT: usize = 3;
/// The boards on each side of a limit on which the claim rests.
const WITNESSES: usize = 12;
const WIDE_FRONTIER: usize = 100;

pub struct Limit {
    pub evidence: Evidence,
    /// Whether it fails on nearly everything just past the limit, which leaves no room for another cause.
    pub is_sharp: bool,
    /// Whether the failures are enough to tell this dimension from the others.
    is_firm: bool,
}

struct Point {
    /// By the place of each dimension in the puzzle's list.
    sizes: Vec<usize>,
    fails: bool,
    /// The dimension that it was drawn for. Only such boards are fair samples.
    drawn_for: Option<usize>,
}

struct Survey<'o, 'a, P: Puzzle> {
    oracle: &'o mut Oracle<'a, P>,
    dice: Seeded,
    points: Vec<Point>,
    seen: HashSet<P>,
}

pub fn find<P: Puzzle>(oracle: &mut Oracle<'_, P>, culprit: &Reply<P>) -> Option<Limit> {
    let mut survey = Survey { oracle, dice: Seeded::new(0, 0), points: Vec::new(), seen: HashSet::new() };
    survey.add(culprit, None);
    for reply in Vec::from_iter(survey.oracle.legal_replies().cloned()) {
        survey.add(&reply, None);
    }
    let dimensions = 0..P::DIMENSIONS.len();
    for _ in 0..2 {
        for dimension in dimensions.clone() {
            if survey.is_candidate(dimension) {
                survey.draw(dimension, &[survey.wrong_from(dimension); 3]);
            }
        }
    }
    // Narrowing one dimension may show that another fits better.
    let mut narrowed = Vec::new();
    loop {
        let candidates = dimensions.clone().rev().filter(|&dimension| survey.is_candidate(dimension));
        let best = candidates.max_by(|&one, &other| survey.fit(one).total_cmp(&survey.fit(other)))?;
        if narrowed.contains(&best) || survey.fit(best) < 0.08 || !survey.oracle.has_time() {
            // Where failures are too rare to tell, the sizes of the search go first: shrinking could not lower them.
            let mut large = dimensions.rev().filter(|&dimension| survey.is_large(dimension));
            let firm = survey.limit(best).filter(|limit| limit.is_firm);
            return firm.or_else(|| large.find_map(|dimension| survey.limit(dimension)));
        }
        survey.narrow(best);
        narrowed.push(best);
    }
}

impl<P: Puzzle> Survey<'_, '_, P> {
    /// Another verdict is another bug, or the short clock, and says nothing here.
    fn add(&mut self, reply: &Reply<P>, drawn_for: Option<usize>) {
        let (case, fails) = (&reply.case, reply.verdict == self.oracle.verdict);
        if reply.is_legal
            && (fails || reply.verdict == Verdict::Accepted)
            && self.seen.insert(case.board.clone())
        {
            let measure = Measure { answer: case.answer, positions: case.positions };
            let sizes =
                P::DIMENSIONS.iter().map(|&dimension| case.board.dimension(dimension, measure)).collect();
            self.points.push(Point { sizes, fails, drawn_for });
        }
    }

    /// Asks about a new board for each value.
    fn draw(&mut self, dimension: usize, values: &[usize]) {
        let mut boards = Vec::new();
        for &value in values {
            if value > 0 && self.oracle.has_time() {
                boards.extend(P::sized(
                    P::DIMENSIONS[dimension],
                    value,
                    &mut self.dice,
                    &mut self.oracle.search.scratch,
                ));
            }
        }
        self.oracle.ask(&boards).iter().flatten().for_each(|reply| self.add(reply, Some(dimension)));
    }

    fn values(&self, dimension: usize, fails: bool) -> impl Iterator<Item = usize> {
        self.points.iter().filter(move |point| point.fails == fails).map(move |point| point.sizes[dimension])
    }

    fn wrong_from(&self, dimension: usize) -> usize {
        self.values(dimension, true).min().unwrap_or(0)
    }

    fn is_candidate(&self, dimension: usize) -> bool {
        self.wrong_from(dimension) >= LEAST_LIMIT
    }

    /// Whether even the smallest failure is too large to be the work of a misplayed move.
    fn is_large(&self, dimension: usize) -> bool {
        match P::DIMENSIONS[dimension] {
            Dimension::Positions => self.wrong_from(dimension) >= SMALL_SEARCH,
            Dimension::Frontier => self.wrong_from(dimension) >= WIDE_FRONTIER,
            Dimension::Rows | Dimension::Columns => self.wrong_from(dimension) >= LONG_SIDE,
            _ => false,
        }
    }

    /// The share of failures among all boards that have at least as much as the smallest failure.
    fn fit(&self, dimension: usize) -> f64 {
        let from = self.wrong_from(dimension);
        let (wrong, right) = (
            self.values(dimension, true).count(),
            self.values(dimension, false).filter(|&value| value >= from).count(),
        );
        wrong as f64 / (wrong + right) as f64
    }

    /// The fair samples on one side of the limit, the nearest first, as whether each failed.
    fn samples(&self, dimension: usize, is_above: bool) -> Vec<bool> {
        let from = self.wrong_from(dimension);
        let is_wanted = |point: &&Point| {
            point.drawn_for == Some(dimension) && (point.sizes[dimension] >= from) == is_above
        };
        let mut points: Vec<_> = self.points.iter().filter(is_wanted).collect();
        points.sort_by_key(|point| point.sizes[dimension].abs_diff(from));
        points.iter().map(|point| point.fails).collect()
    }

    fn narrow(&mut self, dimension: usize) {
        let is_exact = !matches!(P::DIMENSIONS[dimension], Dimension::Positions | Dimension::Frontier);
        let mut right = 0;
        for round in 0..24 {
            let from = self.wrong_from(dimension);
            // A board drawn for the size of a search comes out a little larger.
            let grain = if is_exact { 1 } else { from / 32 + 1 };
            right = if right < from { right } else { from / 2 };
            // Shrinking has often found the very limit, so that is tried first.
            let value =
                if round == 0 || from - right <= 2 * grain { from - grain } else { right.midpoint(from) };
            self.draw(dimension, &[value; WITNESSES / 3]);
            if self.wrong_from(dimension) == from {
                right = value;
            }
            if !self.is_candidate(dimension) || !self.oracle.has_time() {
                return;
            }
            if right + grain >= from && self.wrong_from(dimension) == from && self.holds_at(dimension, grain)
            {
                return;
            }
        }
    }

    /// Samples both sides of the limit, and more if failures are rare. False if one shows below it.
    fn holds_at(&mut self, dimension: usize, grain: usize) -> bool {
        let from = self.wrong_from(dimension);
        for _ in 0..4 {
            self.draw(dimension, &[from, from, from, from + grain].repeat(WITNESSES / 4));
            self.draw(dimension, &[from - grain; WITNESSES]);
            let failures = self.samples(dimension, true).iter().filter(|&&fails| fails).count();
            if self.wrong_from(dimension) < from || !(1..8).contains(&failures) {
                break;
            }
        }
        self.wrong_from(dimension) == from
    }

    fn limit(&self, dimension: usize) -> Option<Limit> {
        let (kind, from) = (P::DIMENSIONS[dimension], self.wrong_from(dimension));
        let up_to = self.values(dimension, false).filter(|&value| value < from).max()?;
        let (above, below) = (self.samples(dimension, true), self.samples(dimension, false).len());
        let failures = |samples: &[bool]| samples.iter().filter(|&&fails| fails).count();
        let (wrong, nearest) = (failures(&above), &above[..above.len().min(WITNESSES)]);
        // The odds that failures which do not care about the dimension would all fall above the limit.
        let chance = (above.len() as f64 / (above.len() + below) as f64).powi(wrong as i32);
        let is_common = wrong >= 3 && 2 * wrong >= above.len() && below > 0 && self.fit(dimension) >= 0.4;
        let is_sharp = is_common && 4 * failures(nearest) >= 3 * nearest.len() && self.fit(dimension) >= 0.7;
        // A lossy search, too, fails more often as it grows. So a search's size is blamed only for common failures,
        // or for those that no small search shows.
        let is_of_the_board = !matches!(kind, Dimension::Answer | Dimension::Positions | Dimension::Frontier);
        let is_firm = is_common || is_of_the_board && chance < 0.01;
        (is_firm || self.is_large(dimension)).then_some(())?;

        let (measure, unit, mut hint) = words::<P>(kind);
        if self.oracle.verdict == Verdict::RuntimeError && !is_of_the_board {
            hint = "an array or a queue that is too small, or a recursion that goes too deep";
        }
        let fails = match self.oracle.verdict {
            Verdict::WrongAnswer => "wrong".into(),
            Verdict::TimeLimit => format!("runs for over {:.2} s", self.oracle.clock().as_secs_f64()),
            verdict => format!("gives {}", <&str>::from(verdict)),
        };
        let count = |fails, is_above| {
            self.values(dimension, fails).filter(|&value| (value >= from) == is_above).count()
        };
        let (right_below, wrong_above, right_above) =
            (count(false, false), count(true, true), count(false, true));
        // Where failures are rare, more runs would find a smaller one.
        let claim = match is_firm {
            true => format!("It is right up to {up_to} {unit}, and {fails} from {from}"),
            false => format!("It was seen to fail only from {from} {unit}"),
        };
        let text = format!(
            "{claim}. It passed all {right_below} boards below that, \
             and failed {wrong_above} of {} from there on. Look for {hint}.",
            wrong_above + right_above
        );
        let at = |fails| {
            Vec::from_iter(BTreeSet::from_iter(self.values(dimension, fails).map(|value| value as u64)))
        };
        let (wrong_from, right_up_to) = (from as u64, up_to as u64);
        let kind =
            EvidenceKind::Limit { measure, wrong_from, right_up_to, right_at: at(false), wrong_at: at(true) };
        Some(Limit { evidence: Evidence::new(kind, text), is_sharp, is_firm })
    }
}

/// A dimension's name in JSON, its unit, and what in a program it outgrows.
fn words<P: Puzzle>(dimension: Dimension) -> (&'static str, String, &'static str) {
    let (array, key) = (
        "an array, a buffer or a field of the key that is too short",
        "an array or a key with too little room",
    );
    let (measure, unit, hint) = match dimension {
        Dimension::Answer => {
            return (
                "answer",
                format!("{}s", P::MOVE),
                "a narrow integer, a cap on the depth, or an infinity that is too small",
            );
        }
        Dimension::Rows => ("rows", "rows", array),
        Dimension::Columns => ("columns", "columns", array),
        Dimension::Animals => ("animals", "animals", key),
        Dimension::Mice => ("mice", "mice", key),
        Dimension::Pigs => ("pigs", "pigs", key),
        Dimension::OpenCells => (
            "open-cells",
            "open cells",
            "cell numbers that outgrow their array or bits, or clash with a marker",
        ),
        Dimension::Positions => {
            ("positions", "positions in a plain search", "a queue, table, hash or counter that is too small")
        }
        Dimension::Frontier => (
            "frontier",
            "positions at one depth of a plain search",
            "a queue, such as a ring, or a level's array that is too small",
        ),
    };
    (measure, unit.into(), hint)
}
