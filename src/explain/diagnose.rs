//! Naming the bug: the solver is probed, and the catalogue is cited only where it explains every answer.

use super::Failure;
use super::catalogue::{KnownBug, matches, said_by};
use super::oracle::Oracle;
use crate::cases::suite::Suite;
use crate::cases::{Case, TestFile};
use crate::grading::{Ending, Outcome, RuleScore, Scores, Verdict};
use crate::model::Puzzle;
use crate::verify::words::judged_words;
use serde::Serialize;
use std::cell::RefCell;

/// The halves of a pair are ranked on so many wrong answers.
const TELLING: usize = 16;
/// Two at once are sought among so many bugs, those that reproduce the most wrong answers.
const PAIRED: usize = 40;

/// A known bug that explains the solver's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its name in the catalogue, such as `pig-eats-one`.
    pub name: &'static str,
    /// The rule that it misreads. `None` for a slip that misreads none.
    pub rule: Option<&'static str>,
    /// The failure as a sentence.
    pub text: String,
    /// What in a program most often has this effect.
    pub cause: &'static str,
    /// Whether it is one of two bugs that explain the answers together, and neither alone.
    pub is_one_of_two: bool,
}

/// A file, and the answers that the solver printed for it.
struct Observation<P> {
    cases: Vec<Case<P>>,
    words: Vec<String>,
}

type Flavoured<'a, P> = (&'a KnownBug<P>, usize);

struct Matcher<P> {
    /// Some wrong answers, each as if to a file of its own. That is fair to any bug that does not span cases.
    telling: Vec<Observation<P>>,
    /// All answers to small boards, likewise. The one that last refuted a guess goes first, as it often refutes the next.
    singles: RefCell<Vec<Observation<P>>>,
    files: Vec<Observation<P>>,
    scores: Scores,
}

/// The bugs that fit, and the scores by rule. Both are empty if the time ran out before the probes.
pub fn diagnose<P: Puzzle>(
    oracle: &mut Oracle<'_, P>,
    failure: &Failure<P>,
    suite: &Suite<P>,
    known: &[KnownBug<P>],
) -> (Vec<Diagnosis>, Vec<RuleScore>) {
    let mut matcher = Matcher {
        telling: Vec::new(),
        singles: RefCell::default(),
        files: Vec::new(),
        scores: Scores::new::<P>(),
    };
    if matcher.probe_all(oracle, suite.probes.clone()).is_none() {
        return Default::default();
    }
    oracle.spot_check(&suite.probes);
    let mut scores = std::mem::replace(&mut matcher.scores, Scores::new::<P>()).into_list();
    scores.retain(|score| score.total > 0);
    // The probes catch every misreading, so a solver that passes them has none.
    let has_failed = matcher.files.iter().any(|seen| !seen.is_reproduced_by(&[]));
    let known = known.iter().filter(|bug| bug.is_slip() || has_failed);
    let all: Vec<_> = known.flat_map(|bug| (0..bug.flavours).map(move |flavour| (bug, flavour))).collect();
    // It comes after them, since it may be large.
    matcher.observe(&failure.cases, &failure.outcome, oracle.runner.terms.plans);
    let mut fitting = Vec::from_iter(all.iter().map(|&bug| vec![bug]).filter(|bug| matcher.fits(bug)));
    if fitting.is_empty() && failure.cases.len() == 1 {
        fitting.extend(matcher.fitting_pair(&all, || oracle.has_time()).map(Vec::from));
    }
    // A wrong search can mimic a known bug on the probes, which are too small to give it much choice.
    let is_plain = |bugs: &Vec<Flavoured<'_, P>>| bugs.iter().all(|(bug, _)| bug.is_slip());
    if !fitting.iter().all(is_plain) {
        matcher.files.clear();
        matcher.probe_all(oracle, [suite.ties.clone(), suite.assorted()].concat());
        fitting.retain(|bugs| matcher.fits(bugs));
    }
    let named = |bugs: &Vec<Flavoured<'_, P>>| {
        Vec::from_iter(
            bugs.iter().map(|(bug, _)| Diagnosis { is_one_of_two: bugs.len() == 2, ..bug.diagnosis() }),
        )
    };
    let mut named: Vec<_> = fitting.iter().flat_map(named).collect();
    named.dedup();
    (named, scores)
}

impl<P: Puzzle> Observation<P> {
    fn is_reproduced_by(&self, bugs: &[Flavoured<'_, P>]) -> bool {
        said_by(bugs, &self.cases).is_some_and(|said| matches::<P>(&said, &self.words))
    }
}

impl<P: Puzzle> Matcher<P> {
    /// `None` if the time ran out.
    fn probe_all(&mut self, oracle: &mut Oracle<'_, P>, cases: Vec<Case<P>>) -> Option<()> {
        TestFile::split("", cases).iter().try_for_each(|file| self.probe(oracle, &file.cases))
    }

    fn probe(&mut self, oracle: &mut Oracle<'_, P>, cases: &[Case<P>]) -> Option<()> {
        let outcome = oracle.run(cases)?;
        if outcome.run.ending != Ending::Finished && cases.len() > 1 {
            return cases.chunks(cases.len().div_ceil(2)).try_for_each(|half| self.probe(oracle, half));
        }
        self.observe(cases, &outcome, oracle.runner.terms.plans);
        // The short clock is ours, so a probe that it ended has not been failed.
        let is_settled = outcome.is_in_step() || cases.len() == 1 && outcome.verdict != Verdict::TimeLimit;
        for (index, case) in cases.iter().enumerate().filter(|_| is_settled) {
            self.scores.add(case.made_for, outcome.passed(index));
        }
        Some(())
    }

    fn observe(&mut self, cases: &[Case<P>], outcome: &Outcome, plans: bool) {
        let mut words = judged_words(&outcome.run.output);
        words.retain(|word| !plans || word.parse::<P::Move>().is_err());
        if outcome.is_in_step() && words.len() == cases.len() {
            let small = (0..cases.len()).filter(|&index| cases[index].positions <= 1000);
            let single = |index: usize| Observation {
                cases: cases[index..=index].into(),
                words: words[index..=index].into(),
            };
            self.telling.extend(small.clone().filter(|&index| !outcome.passed(index)).map(single));
            let singles = self.singles.get_mut();
            singles.extend(small.map(single));
            singles.sort_by_cached_key(|seen| (seen.is_reproduced_by(&[]), seen.cases[0].positions));
        }
        self.files.push(Observation { cases: cases.into(), words });
    }

    fn telling(&self) -> impl Iterator<Item = &Observation<P>> {
        self.telling.iter().step_by(self.telling.len().div_ceil(TELLING).max(1))
    }

    fn fits(&self, bugs: &[Flavoured<'_, P>]) -> bool {
        let mut singles = self.singles.borrow_mut();
        if !bugs.iter().any(|(bug, _)| bug.spans_cases())
            && let Some(refuting) = singles.iter().position(|seen| !seen.is_reproduced_by(bugs))
        {
            singles[..=refuting].rotate_right(1);
            return false;
        }
        self.files.iter().all(|seen| seen.is_reproduced_by(bugs))
    }

    fn fitting_pair<'a>(
        &self,
        all: &[Flavoured<'a, P>],
        mut has_time: impl FnMut() -> bool,
    ) -> Option<[Flavoured<'a, P>; 2]> {
        let reproduced = |bug| self.telling().filter(|seen| seen.is_reproduced_by(&[bug])).count();
        let (slips, misreadings): (Vec<_>, Vec<_>) = all.iter().partition(|(bug, _)| bug.is_slip());
        let mut likely: Vec<_> = misreadings.into_iter().map(|&bug| (reproduced(bug), bug)).collect();
        likely.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let likely: Vec<_> = likely.into_iter().map(|(_, bug)| bug).collect();
        let few = &likely[..likely.len().min(PAIRED)];
        let of_rules =
            (0..few.len()).flat_map(|index| few[..index].iter().map(move |&other| [other, few[index]]));
        // A slip can hide every answer of the other bug, so it is tried with each. One that spans cases costs a whole file.
        let slips = slips
            .into_iter()
            .filter(|(bug, flavour): &&Flavoured<'a, P>| *flavour == 0 && !bug.spans_cases());
        let with_slips = slips.flat_map(|&slip| likely.iter().map(move |&other| [other, slip]));
        let mut pairs = of_rules.chain(with_slips).filter(|[one, other]| one.0.name != other.0.name);
        pairs.by_ref().take_while(|_| !self.telling.is_empty() && has_time()).find(|pair| self.fits(pair))
    }
}
