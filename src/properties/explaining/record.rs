//! The oracle for testing the explainer. It checks the sentences and the JSON of an explanation against the
//! record that a deliberately wrong test solver kept of its own runs.
//!
//! The explainer's claims are used only to learn which boards and facts a sentence is about. Every number is
//! counted again here.

use super::drawn::Noted;
use crate::base::integer;
use crate::cases::Case;
use crate::explain::claim::{Claim, Shape, Shown};
use crate::explain::log::{Log, Sample};
use crate::explain::{Evidence, EvidenceKind, Explanation};
use crate::grading::Verdict;
use crate::model::{Class, Measure, Puzzle, class_of, input_file, parse, printed};
use crate::solve::Search;
use indexmap::IndexMap;
use std::collections::BTreeSet;
use std::slice;

/// The result of one case in a run: the verdict, and the word that the solver printed as its answer.
type Heard = (Verdict, Option<String>);

pub struct Record<'a, P> {
    runs: Vec<Noted<P>>,
    failing: Verdict,
    context: &'a str,
    /// The one reply that counts for each board, chosen as `spec/explaining.md` says. It is the latest reply to a
    /// file of that board alone. Failing that, it is a reply from a shared file, provided that no board got two
    /// different replies.
    counted: IndexMap<P, (Case<P>, Heard)>,
}

fn is_in_step<P>((cases, words): &Noted<P>) -> bool {
    words
        .as_ref()
        .is_some_and(|it| it.len() == cases.len() && it.iter().all(|word| integer(word.as_bytes()).is_some()))
}

fn heard<P>((cases, words): &Noted<P>, index: usize) -> Heard {
    let Some(words) = words else { return (Verdict::RuntimeError, None) };
    let is_right = words.get(index) == Some(&printed(cases[index].answer).to_string());
    (if is_right { Verdict::Accepted } else { Verdict::WrongAnswer }, words.get(index).cloned())
}

fn verdict<P>(run: &Noted<P>) -> Verdict {
    (0..run.0.len())
        .map(|index| heard(run, index).0)
        .find(|&it| it != Verdict::Accepted)
        .unwrap_or(Verdict::Accepted)
}

/// The integers that stand as words of their own.
fn numbers(text: &str) -> Vec<i64> {
    text.split(' ').filter_map(|word| word.trim_end_matches(['.', ',', ';']).parse().ok()).collect()
}

impl<'a, P: Puzzle> Record<'a, P> {
    pub fn new(runs: Vec<Noted<P>>, failing: Verdict, context: &'a str) -> Self {
        let (mut alone, mut shared, mut all) =
            (IndexMap::new(), IndexMap::new(), IndexMap::<P, Heard>::new());
        let mut all_agree = true;
        for run in runs.iter().filter(|run| run.0.len() == 1 || is_in_step(run)) {
            for (index, case) in run.0.iter().enumerate() {
                let reply = heard(run, index);
                all_agree &= *all.entry(case.board.clone()).or_insert(reply.clone()) == reply;
                if run.0.len() == 1 { &mut alone } else { &mut shared }
                    .insert(case.board.clone(), (case.clone(), reply));
            }
        }
        let counted = shared.into_iter().filter(|_| all_agree).chain(alone).collect();
        Record { runs, failing, context, counted }
    }

    fn legal(&self) -> impl Iterator<Item = &(Case<P>, Heard)> + Clone {
        self.counted.values().filter(|(case, _)| class_of(&case.board, case.answer) == Class::Contest)
    }

    /// How many of these verdicts are the failing one, and how many there are.
    fn share(&self, verdicts: impl Iterator<Item = Verdict>) -> [i64; 2] {
        verdicts.fold([0, 0], |[failed, all], it| [failed + i64::from(it == self.failing), all + 1])
    }

    fn file(&self, boards: &[P]) -> Option<&Noted<P>> {
        self.runs.iter().rfind(|run| run.0.iter().map(|case| &case.board).eq(boards))
    }

    /// The numbers in "it printed 4, but the right answer is 2", from the board's run alone.
    fn told(&self, Shown { case, .. }: &Shown<P>) -> Vec<i64> {
        let (verdict, word) = heard(self.file(slice::from_ref(&case.board)).expect("it was sent alone"), 0);
        let right = case.answer.filter(|_| verdict == Verdict::WrongAnswer).map(i64::from);
        word.and_then(|word| word.parse().ok()).into_iter().chain(right).collect()
    }

    pub fn assert_true(&self, known: &Explanation, claims: &[Claim<P>], log: &Log<P>) {
        let example = &known.counterexample;
        let boards = parse::<P>(&example.input).expect("a well-formed input");
        let got = Vec::from_iter(example.got.split_whitespace().map(String::from));
        let is_shown = |run: &&Noted<P>| {
            run.0.iter().map(|case| &case.board).eq(&boards) && verdict(run) == self.failing
        };
        let was_seen =
            self.runs.iter().filter(is_shown).any(|run| {
                run.1.as_ref().is_none_or(|words| got.starts_with(words) || words.starts_with(&got))
            });
        assert!(was_seen, "{example} was never seen of {}", self.context);

        let mut evidence = known.evidence.iter();
        for claim in claims {
            let mut entry =
                || evidence.next().unwrap_or_else(|| panic!("a claim was dropped about {}", self.context));
            let (text, is_true) = match claim {
                Claim::Known(_) => (format!("{:?}", known.diagnosis), self.names_are_true(claim)),
                Claim::Varies { case, in_the_same_file, .. } => {
                    (known.notes[0].clone(), self.varies(case, *in_the_same_file, &known.notes[0]))
                }
                Claim::Unanswered(_) | Claim::Cost { .. } => ("a claim about time".into(), false),
                _ => {
                    let entry = entry();
                    (format!("{:?}: {}", entry.kind, entry.text), self.is_true(claim, entry, log))
                }
            };
            assert!(is_true, "this is false of {}:\n{text}\n{example}", self.context);
        }
    }

    fn names_are_true(&self, claim: &Claim<P>) -> bool {
        use crate::explain::catalogue::{matches, said_by};
        let Claim::Known(bugs) = claim else { return false };
        let bugs = Vec::from_iter(bugs.iter().map(|(bug, flavour)| (bug, *flavour)));
        let is_small =
            |case: &Case<P>| case.positions <= 2000 && class_of(&case.board, case.answer) == Class::Contest;
        let mut small = self.runs.iter().filter(|run| run.0.iter().all(is_small));
        small.all(|(cases, words)| {
            words.iter().all(|words| said_by(&bugs, cases).is_some_and(|it| matches(&it, words)))
        })
    }

    fn varies(&self, case: &Case<P>, in_the_same_file: bool, text: &str) -> bool {
        let &[one, other, right] = &numbers(text)[..] else { return false };
        let places = |word: i64| {
            let places = self.runs.iter().flat_map(|run| (0..run.0.len()).map(move |index| (run, index)));
            let said = places.filter(move |&(run, index)| {
                run.0[index].board == case.board && heard(run, index).1 == Some(word.to_string())
            });
            BTreeSet::from_iter(
                said.map(|(run, index)| in_the_same_file.then(|| (crate::cases::input_of(&run.0), index))),
            )
        };
        one != other && right == printed(case.answer) && !places(one).is_disjoint(&places(other))
    }

    fn is_true(&self, claim: &Claim<P>, Evidence { kind, text, .. }: &Evidence, log: &Log<P>) -> bool {
        let without = |facts: &[P::Fact]| {
            numbers(&facts.iter().fold(text.clone(), |text, fact| text.replace(&fact.to_string(), "")))
        };
        let has_all = |facts: &[P::Fact], wanted: &[P::Fact]| wanted.iter().all(|fact| facts.contains(fact));
        match claim {
            Claim::Sized(scale, _) => {
                let size = |it: &Case<P>| {
                    (P::SCALES[*scale].of)(&it.board, Measure { answer: it.answer, positions: it.positions })
                };
                self.range_is_true(
                    kind,
                    text,
                    self.legal().map(|(case, reply)| (size(case) as u64, reply.0)).collect(),
                )
            }
            Claim::ManyCases(_) => self.range_is_true(
                kind,
                text,
                self.runs.iter().map(|run| (run.0.len() as u64, verdict(run))).collect(),
            ),
            Claim::Condition { facts, .. } => {
                let side = |holds| {
                    self.legal()
                        .filter(move |(case, _)| has_all(&case.board.facts(case.answer), facts) == holds)
                };
                let [[failed, all], [failed_outside, outside]] =
                    [true, false].map(|holds| self.share(side(holds).map(|it| it.1.0)));
                failed_outside == 0
                    && without(facts) == [failed, all, outside]
                    && *kind == EvidenceKind::Condition { failed: failed as u64, probes: all as u64 }
            }
            Claim::Search(_) | Claim::Answers(_) => self.tally_is_true(kind, text),
            Claim::FirstCase { shown, .. } => {
                let cases = self
                    .runs
                    .iter()
                    .filter(|run| is_in_step(run))
                    .flat_map(|run| (0..run.0.len()).map(move |index| (run, index)));
                let cases = cases.filter(|&(run, index)| {
                    class_of(&run.0[index].board, run.0[index].answer) == Class::Contest
                });
                let share = |is_first| {
                    self.share(
                        cases
                            .clone()
                            .filter(|it| (it.1 == 0) == is_first)
                            .map(|(run, index)| heard(run, index).0),
                    )
                };
                let mut later =
                    cases.clone().filter(|&(run, index)| index > 0 && run.0[index].board == shown.case.board);
                let told = self.told(shown);
                let is_too_low = matches!(told[..], [said, right] if 0 <= said && said < right);
                later.all(|(run, index)| heard(run, index).0 == Verdict::Accepted)
                    && text.contains("too low") == is_too_low
                    && numbers(text) == [&told[..], &share(true), &share(false)].concat()
            }
            Claim::EarlierCase { file, index, .. } => {
                let boards = Vec::from_iter(file.iter().map(|case| case.board.clone()));
                let twice = self.file(&[boards[*index].clone(), boards[*index].clone()]).map(verdict);
                self.file(&boards[*index..=*index]).map(verdict) == Some(Verdict::Accepted)
                    && self.runs.iter().any(|run| {
                        run.0.iter().map(|it| &it.board).eq(&boards) && verdict(run) == self.failing
                    })
                    && numbers(text)[0] == *index as i64 + 1
                    && (!text.contains("It was right on a file") || twice == Some(Verdict::Accepted))
                    && (!text.contains("It failed even") || twice == Some(self.failing))
            }
            Claim::Step { shown, segment, rest, trials, .. } => {
                let (scratch, mut counts) = (&mut Search::<P>::new().scratch, Vec::new());
                let facts = trials.as_ref().map_or(&[][..], |trials| &trials.facts);
                let is_right =
                    |board: &P| self.counted.get(board).is_some_and(|it| it.1.0 == Verdict::Accepted);
                for holds in [true, false].into_iter().filter(|_| trials.is_some()) {
                    let tested =
                        log.members(Sample::Trials).filter_map(|id| self.counted.get(&log.case(id).board));
                    let tests_such_a_move = |(case, reply): &&(Case<P>, Heard)| {
                        let its = case.board.segment(scratch).expect("a trial has a solution");
                        let counts = reply.0 == Verdict::Accepted
                            || reply.0 == self.failing && its.rest.iter().all(is_right);
                        counts && has_all(&its.facts, facts) == holds
                    };
                    counts.extend(self.share(tested.filter(tests_such_a_move).map(|it| it.1.0)));
                }
                let told = [self.told(shown), rest.iter().flat_map(|rest| self.told(rest)).collect(), counts]
                    .concat();
                !is_right(&shown.case.board) && segment.rest.iter().all(is_right) && without(facts) == told
            }
            Claim::Shortcut { shown, .. } => {
                let said = |(_, reply): &(Case<P>, Heard)| {
                    reply.1.as_ref().and_then(|word| word.parse::<u32>().ok())
                };
                let low = self
                    .legal()
                    .filter(|it| said(it).is_some_and(|said| it.0.answer.is_none_or(|right| said < right)))
                    .count();
                let finished = self.legal().filter(|it| it.1.0 != Verdict::RuntimeError).count();
                let (told, counts) =
                    (self.told(shown), if low > 0 { vec![low as i64, finished as i64] } else { Vec::new() });
                told[0] > 0
                    && told.get(1).is_none_or(|&right| told[0] < right)
                    && numbers(text) == [told, counts].concat()
            }
            Claim::Place { wrong, right, image, .. } => {
                let others = self
                    .legal()
                    .filter(|(case, reply)| reply.0 == self.failing && case.board != wrong.case.board);
                let images = Vec::from_iter(
                    others.filter_map(|(case, _)| self.counted.get(&(P::IMAGES[*image].of)(&case.board)?)),
                );
                let cured = images.iter().filter(|it| it.1.0 == Verdict::Accepted).count();
                let shown = slice::from_ref(&right.case.board);
                self.file(shown).map(verdict) == Some(Verdict::Accepted)
                    && *kind == EvidenceKind::Place { input: input_file(shown) }
                    && numbers(text) == [cured as i64, images.len() as i64]
            }
            Claim::Output(shape) => {
                let boards = Vec::from_iter(log.cases(&log.failure).into_iter().map(|case| case.board));
                let words = |run: &Noted<P>| run.1.clone().unwrap_or_default();
                self.runs.iter().filter(|run| run.0.iter().map(|it| &it.board).eq(&boards)).any(|run| {
                    match shape {
                        Shape::NeverPlain { stray: Some(stray), .. } => words(run).contains(stray),
                        Shape::NeverPlain { .. } | Shape::StopsEarly { .. } => {
                            numbers(text)[..2] == [words(run).len() as i64, boards.len() as i64]
                        }
                        Shape::RunTogether => {
                            words(run).concat() == crate::cases::answers_of(&run.0).replace('\n', "")
                        }
                        // No drawn solver prints more than one word for a case, or leaves its input unread.
                        _ => false,
                    }
                })
            }
            Claim::Known(_) | Claim::Varies { .. } | Claim::Unanswered(_) | Claim::Cost { .. } => false,
        }
    }

    fn range_is_true(&self, kind: &EvidenceKind, text: &str, tried: Vec<(u64, Verdict)>) -> bool {
        let sizes = |wanted| {
            Vec::from_iter(BTreeSet::from_iter(tried.iter().filter(|it| it.1 == wanted).map(|it| it.0)))
        };
        let (right_at, wrong_at) = (sizes(Verdict::Accepted), sizes(self.failing));
        let (from, last, top) = (wrong_at[0], wrong_at[wrong_at.len() - 1], right_at[right_at.len() - 1]);
        let (expected, to, mut told) = match *kind {
            EvidenceKind::Limit { measure, .. } if 10 * last >= 9 * top => {
                let right_up_to = right_at.iter().copied().rfind(|&size| size < from).unwrap_or(u64::MAX);
                (
                    EvidenceKind::Limit { measure, wrong_from: from, right_up_to, right_at, wrong_at },
                    u64::MAX,
                    vec![from as i64],
                )
            }
            EvidenceKind::Size { measure, .. } if last < top => {
                let kind =
                    EvidenceKind::Size { measure, wrong_from: from, wrong_up_to: last, right_at, wrong_at };
                (kind, last, Vec::from_iter(BTreeSet::from([from as i64, last as i64])))
            }
            _ => return false,
        };
        let [failed, all] = self.share(tried.iter().filter(|it| (from..=to).contains(&it.0)).map(|it| it.1));
        told.extend([failed, all, tried.len() as i64 - all]);
        *kind == expected && numbers(text) == told
    }

    fn tally_is_true(&self, kind: &EvidenceKind, text: &str) -> bool {
        let finished = self.legal().filter(|it| it.1.0 != Verdict::RuntimeError);
        let wrong = finished.clone().filter(|it| it.1.0 == Verdict::WrongAnswer);
        let said = wrong.clone().map(|(case, reply)| {
            (reply.1.as_ref().and_then(|it| it.parse::<i64>().ok()), printed(case.answer))
        });
        let count = |holds: fn(i64, i64) -> bool| {
            said.clone().filter(|&(said, right)| holds(said.unwrap_or(-2), right)).count()
        };
        let ways = [
            ("a number that is too high for", count(|said, right| right > 0 && said > right)),
            ("a number that is too low for", count(|said, right| 0 <= said && said < right)),
            ("-1, though there is a solution, for", count(|said, _| said == -1)),
            ("a number in the place of -1 for", count(|said, right| right == -1 && said >= 0)),
            ("no answer for", count(|said, _| said < -1)),
        ];
        let after = |phrase| text.split_once(phrase).and_then(|(_, rest)| numbers(rest).first().copied());
        let [high, low, no_way, invented, no_answer] = ways.map(|(_, count)| count as u64);
        let (EvidenceKind::Search { too_high, too_low, probes }
        | EvidenceKind::Answers { too_high, too_low, probes }) = *kind
        else {
            return false;
        };
        let is_every = |holds: &dyn Fn(i64, i64) -> bool| {
            said.clone().all(|(said, right)| said.is_none_or(|said| holds(said, right)))
        };
        let every_wrong_answer = match after("Every wrong answer was exactly") {
            Some(by) => {
                is_every(&|said, right| said - right == if text.contains("too high.") { by } else { -by })
            }
            None => {
                text.contains("was `")
                    || after("Every wrong answer was")
                        .is_none_or(|always| is_every(&|said, _| said == always))
            }
        };
        ways.iter().all(|&(phrase, count)| after(phrase).unwrap_or(0) == count as i64)
            && [too_high, too_low, probes]
                == [high + no_way + no_answer, low + invented, finished.count() as u64]
            && numbers(text)[..2] == [wrong.clone().count() as i64, probes as i64]
            && after("search visits")
                .is_none_or(|least| wrong.clone().all(|it| it.0.positions as i64 >= least))
            && after("largest wrong answer was")
                .is_none_or(|most| said.clone().filter_map(|it| it.0).max() == Some(most))
            && every_wrong_answer
    }
}
