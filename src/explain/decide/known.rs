//! Names a solver's bug by comparing its logged output with what each known bug in the catalogue would print. A bug is
//! named only if it reproduces every answer that the solver gave. If no single bug does, pairs are tried.

use super::thresholds::{SMALL_SEARCH, TINY_SEARCH};
use crate::cases::Case;
use crate::explain::catalogue::{KnownBug, matches, said_by};
use crate::explain::log::{Experiment, Log, Sample, Sent};
use crate::grading::{Ending, RuleScore, Scores};
use crate::model::{Puzzle, printed};
use indexmap::IndexSet;

/// Pairs are formed from the `PAIRED` bugs that reproduce the most wrong answers in a sample of `RANKED_ON`.
const PAIRED: usize = 40;
const RANKED_ON: usize = 16;

type Flavoured<'a, P> = (&'a KnownBug<P>, usize);

/// A file, and the words that the solver printed for it.
struct Observation<'a, P> {
    cases: Vec<Case<P>>,
    words: &'a [String],
}

struct Matcher<'a, P> {
    /// Each answer as if its case had been a file of its own, which is fair to any bug that treats cases separately.
    /// The answers that refute a bug most cheaply come first: those to the probes (small boards made to tell the known
    /// bugs apart) and the wrong ones on tiny searches, simplest board first.
    answers: Vec<Observation<'a, P>>,
    /// How many answers at the start of `answers` are those cheap ones.
    cheap: usize,
    /// The answers to the probes that were wrong.
    wrong_probes: Vec<Observation<'a, P>>,
    /// The whole files: first the `out_of_step` ones whose output had the wrong form, and then the others.
    files: Vec<Observation<'a, P>>,
    out_of_step: usize,
    /// Whether the solver failed a probe. The probes catch every misreading, so a solver that passes them all has none.
    may_misread: bool,
}

/// The explanations that fit all answers. Each is one bug, or two that fit only together, with their flavours.
pub fn fitting<P: Puzzle>(log: &Log<P>, catalogue: &[KnownBug<P>]) -> Vec<Vec<(KnownBug<P>, usize)>> {
    let Some(mut matcher) = Matcher::of(log) else { return Vec::new() };
    let pool = matcher.pool(catalogue);
    let mut found = matcher.singles(&pool);
    if found.is_empty() && log.culprit().is_some() {
        found.extend(matcher.pair(&pool));
    }
    let owned =
        |bugs: Vec<Flavoured<'_, P>>| bugs.into_iter().map(|(bug, flavour)| (bug.clone(), flavour)).collect();
    found.into_iter().map(owned).collect()
}

/// The single bugs that reproduce the cheap answers and a sample of the others. This is a quick test, which only steers
/// the experiments.
pub fn likely<'a, P: Puzzle>(log: &Log<P>, catalogue: &'a [KnownBug<P>]) -> Vec<&'a KnownBug<P>> {
    let Some(mut matcher) = Matcher::of(log) else { return Vec::new() };
    let (pool, others) = (matcher.pool(catalogue), matcher.answers.split_off(matcher.cheap));
    let stride = others.len() / 100 + 1;
    matcher.answers.extend(others.into_iter().step_by(stride));
    matcher.singles(&pool).into_iter().map(|bugs| bugs[0].0).collect()
}

/// For each rule, how the solver did on the probes that were made for it.
pub fn scores<P: Puzzle>(log: &Log<P>, probes: &[Case<P>]) -> Vec<RuleScore> {
    let mut scores = Scores::new::<P>();
    for probe in probes.iter().filter(|_| log.has_finished(Experiment::Probes)) {
        let entry = log.entries.get(&probe.board);
        if let Some(reply) = entry.and_then(|entry| entry.alone.as_ref().or(entry.among_others.as_ref())) {
            scores.add(probe.made_for, reply.verdict == crate::grading::Verdict::Accepted);
        }
    }
    scores.into_list().into_iter().filter(|score| score.total > 0).collect()
}

impl<P: Puzzle> Observation<'_, P> {
    fn is_given_by(&self, bugs: &[Flavoured<'_, P>]) -> bool {
        said_by(bugs, &self.cases).is_some_and(|said| matches(&said, self.words))
    }
}

impl<'a, P: Puzzle> Matcher<'a, P> {
    /// Returns `None` unless the probes have been sent, since they are needed to tell the known bugs apart.
    ///
    /// It is also `None` if every number was right and only plans were wrong. Two bugs that cancel out would fit then.
    fn of(log: &'a Log<P>) -> Option<Self> {
        let has_right_numbers = |sent: &Sent| {
            let right = sent.boards.iter().map(|&id| printed(log.case(id).answer).to_string());
            right.eq(sent.words.iter().cloned())
        };
        (log.has_finished(Experiment::Probes) && !log.runs.iter().all(has_right_numbers)).then_some(())?;
        let is_legal = |boards: &[usize]| boards.iter().all(|&id| log.entries[id].is_legal);
        let finished =
            log.runs.iter().filter(|it| it.outcome.run.ending == Ending::Finished && is_legal(&it.boards));
        let (in_step, out_of_step): (Vec<_>, Vec<_>) = finished.partition(|sent| sent.outcome.is_in_step());
        let mut answers = IndexSet::new();
        for sent in &in_step {
            let words = sent.boards.iter().zip(sent.words.chunks(1)).enumerate();
            answers.extend(words.map(|(index, (&id, word))| (sent.outcome.passed(index), id, word)));
        }
        let probes = IndexSet::<usize>::from_iter(log.members(Sample::Probes));
        let is_cheap = |&(is_right, id, _): &(bool, usize, _)| {
            probes.contains(&id) || !is_right && log.case(id).positions <= TINY_SEARCH
        };
        answers.sort_by_cached_key(|it @ &(_, id, _)| {
            let case = log.case(id);
            (!is_cheap(it), case.positions > TINY_SEARCH, case.board.weight())
        });
        let answer =
            |&(_, id, words): &(_, usize, _)| Observation { cases: vec![log.case(id).clone()], words };
        let files = out_of_step.iter().chain(&in_step);
        let is_right = |id| answers.iter().filter(|it| it.1 == id).map(|it| it.0).min() == Some(true);
        Some(Matcher {
            may_misread: !probes.iter().copied().all(is_right),
            wrong_probes: answers.iter().filter(|it| !it.0 && probes.contains(&it.1)).map(answer).collect(),
            cheap: answers.partition_point(is_cheap),
            answers: answers.iter().map(answer).collect(),
            files: files.map(|sent| Observation { cases: log.cases(sent), words: &sent.words }).collect(),
            out_of_step: out_of_step.len(),
        })
    }

    /// Every flavour of every known bug that is still possible.
    fn pool<'c>(&self, catalogue: &'c [KnownBug<P>]) -> Vec<Flavoured<'c, P>> {
        let bugs = catalogue.iter().filter(|bug| self.may_misread || bug.is_slip());
        bugs.flat_map(|bug| (0..bug.flavours).map(move |flavour| (bug, flavour))).collect()
    }

    fn fits(&mut self, bugs: &[Flavoured<'_, P>]) -> bool {
        // It would take too long to play a misreading on a large search.
        let is_slip = bugs.iter().all(|(bug, _)| bug.is_slip());
        let refutes =
            |seen: &Observation<'_, P>| (is_slip || is_small(&seen.cases)) && !seen.is_given_by(bugs);
        if bugs.iter().any(|(bug, _)| bug.spans_cases()) {
            return !self.files.iter().any(refutes);
        }
        if let Some(refuting) = self.answers.iter().position(refutes) {
            // An answer that has refuted one bug often refutes the next, so it moves to the front.
            if is_tiny(&self.answers[refuting].cases) {
                self.answers[..=refuting].rotate_right(1);
            }
            return false;
        }
        !self.files[..self.out_of_step].iter().any(refutes)
    }

    /// Each known bug that fits alone, in the first of its flavours that does.
    fn singles<'c>(&mut self, pool: &[Flavoured<'c, P>]) -> Vec<Vec<Flavoured<'c, P>>> {
        let entries = pool.chunk_by(|one, other| one.0.name == other.0.name);
        entries
            .filter_map(|flavours| flavours.iter().map(|&bug| vec![bug]).find(|bug| self.fits(bug)))
            .collect()
    }

    fn pair<'c>(&mut self, pool: &[Flavoured<'c, P>]) -> Option<Vec<Flavoured<'c, P>>> {
        let wrong = self.wrong_probes.iter().filter(|seen| is_tiny(&seen.cases));
        // Two misreadings together always spoil a tiny probe, so with no such failure the slow search is skipped.
        let wrong = Some(Vec::from_iter(wrong)).filter(|wrong| !wrong.is_empty())?;
        let stride = wrong.len().div_ceil(RANKED_ON).max(1);
        let given = |&bug: &_| wrong.iter().step_by(stride).filter(|seen| seen.is_given_by(&[bug])).count();
        let (mut likely, mut slips): (Vec<_>, Vec<_>) =
            pool.iter().copied().partition(|(bug, _)| !bug.is_slip());
        likely.sort_by_cached_key(|bug| std::cmp::Reverse(given(bug)));
        let few = &likely[..likely.len().min(PAIRED)];
        let of_rules =
            (0..few.len()).flat_map(|index| few[..index].iter().map(move |&other| [other, few[index]]));
        // A slip can hide every answer of the other bug, so it is paired with all misreadings, whatever their rank.
        slips.retain(|&(bug, flavour)| flavour == 0 && !bug.spans_cases());
        let with_slips = slips.iter().flat_map(|&slip| likely.iter().map(move |&other| [other, slip]));
        let mut pairs = of_rules.chain(with_slips).filter(|[one, other]| one.0.name != other.0.name);
        pairs.find(|pair| self.fits(pair)).map(Vec::from)
    }
}

fn is_tiny<P>(cases: &[Case<P>]) -> bool {
    cases.iter().all(|case| case.positions <= TINY_SEARCH)
}

fn is_small<P>(cases: &[Case<P>]) -> bool {
    cases.iter().all(|case| case.positions <= SMALL_SEARCH)
}
