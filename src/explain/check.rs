//! Checks each claim about a solver before a report prints it. It counts every number in the claim again from the
//! logged runs, and rejects a claim that any run contradicts.
//!
//! To be an independent check, it shares no code or thresholds with `decide/`, which makes the claims. It reads only
//! the boards of each run and the words that were printed, and not the log's own summary for each board. It cannot tell
//! whether a guess at the cause is good.

use super::catalogue::{KnownBug, matches, said_by};
use super::claim::{Claim, Need, Range, Shape, Share, Shown, Tally, Trials};
use super::log::{Log, Reply, Sample, Sent};
use crate::base::integer;
use crate::cases::Case;
use crate::grading::Verdict::{self, Accepted, TimeLimit, WrongAnswer};
use crate::model::{Measure, Puzzle, Segment, printed};
use crate::solve::Search;
use crate::solve::replay::replay;
use crate::verify::Fault;
use std::collections::{BTreeMap, BTreeSet};

/// A named misreading must match the solver only on searches of up to this many positions, as the manual says.
const MOST_REPLAYED: usize = 2000;

pub fn holds<P: Puzzle>(claim: &Claim<P>, log: &Log<P>) -> bool {
    claim.rests_on().is_none_or(|experiment| log.has_finished(experiment)) && Record::of(log).bears_out(claim)
}

struct Record<'a, P: Puzzle> {
    log: &'a Log<P>,
    /// Every reply in order, each after its board's id, its run, and its index in that run's file.
    replies: Vec<(usize, &'a Sent, usize, Reply)>,
    /// The reply that counts for each board: the latest one to a file of that board alone. If there is none, and no
    /// board ever got two different replies, it is the reply from a file shared with other boards.
    counted: BTreeMap<usize, Reply>,
}

impl<'a, P: Puzzle> Record<'a, P> {
    fn of(log: &'a Log<P>) -> Self {
        let mut replies = Vec::new();
        for sent @ Sent { boards, outcome, words } in &log.runs {
            let is_cut_short = outcome.verdict == TimeLimit && log.verdict() != TimeLimit;
            for index in
                (0..boards.len()).filter(|_| !is_cut_short && (boards.len() == 1 || outcome.is_in_step()))
            {
                let verdict = if outcome.passed(index) { Accepted } else { outcome.verdict };
                replies.push((
                    boards[index],
                    sent,
                    index,
                    Reply { verdict, word: words.get(index).cloned() },
                ));
            }
        }
        let mut first = BTreeMap::new();
        let mut unlimited = replies.iter().filter(|(.., reply)| !reply.verdict.is_limit());
        let all_agree = unlimited.all(|(id, _, _, reply)| *first.entry(id).or_insert(reply) == reply);
        let shared = replies.iter().filter(|(_, sent, ..)| sent.boards.len() > 1 && all_agree);
        let alone = replies.iter().filter(|(_, sent, ..)| sent.boards.len() == 1);
        let mut counted = BTreeMap::new();
        counted.extend(shared.chain(alone).map(|(id, _, _, reply)| (*id, reply.clone())));
        Record { log, replies, counted }
    }

    fn legal(&self) -> impl Iterator<Item = (&Case<P>, &Reply)> + Clone {
        let legal = self.counted.iter().filter(|&(&id, _)| self.log.entries[id].is_legal);
        legal.map(|(&id, reply)| (self.log.case(id), reply))
    }

    fn verdict_on(&self, board: &P) -> Option<Verdict> {
        Some(self.counted.get(&self.log.id(board)?)?.verdict)
    }

    fn verdict_on_file(&self, boards: &[usize]) -> Option<Verdict> {
        Some(self.log.runs.iter().rfind(|sent| sent.boards == boards)?.outcome.verdict)
    }

    /// Whether the latest file of just this board got this reply, with this verdict.
    fn shows(&self, Shown { case, reply }: &Shown<P>, verdict: Verdict) -> bool {
        let alone =
            self.replies.iter().rfind(|it| it.1.boards.len() == 1 && self.log.case(it.0).board == case.board);
        alone.is_some_and(|it| it.3 == *reply && self.log.case(it.0).answer == case.answer)
            && reply.verdict == verdict
    }

    fn bears_out(&self, claim: &Claim<P>) -> bool {
        let (log, failing) = (self.log, self.log.verdict());
        match claim {
            Claim::Known(bugs) => self.gives_all_answers(bugs),
            Claim::Output(shape) => self.has_shape(shape),
            Claim::Varies { case, replies, in_the_same_file } => {
                let id = log.id(&case.board);
                let places = |reply| {
                    Vec::from_iter(self.replies.iter().filter(|it| Some(it.0) == id && it.3 == reply))
                };
                let [one, other] = replies.clone().map(places);
                let fit = |one: &(_, &Sent, usize, _), other: &(_, &Sent, usize, _)| {
                    !in_the_same_file || (&one.1.boards, one.2) == (&other.1.boards, other.2)
                };
                replies[0].word != replies[1].word
                    && one.iter().any(|one| other.iter().any(|other| fit(one, other)))
            }
            Claim::FirstCase { shown, first, later } => {
                let answered =
                    self.replies.iter().filter(|it| it.1.outcome.is_in_step() && log.entries[it.0].is_legal);
                let share = |is_first| {
                    answered
                        .clone()
                        .filter(|it| (it.2 == 0) == is_first)
                        .map(|it| it.3.verdict != Accepted)
                        .collect()
                };
                let mut own = answered.clone().filter(|it| log.case(it.0).board == shown.case.board);
                let is_cured =
                    own.clone().any(|it| it.2 > 0) && own.all(|it| (it.3.verdict == Accepted) == (it.2 > 0));
                self.shows(shown, failing) && is_cured && [*first, *later] == [share(true), share(false)]
            }
            Claim::EarlierCase { file, index, twice } => {
                let boards = Vec::from_iter(file.iter().filter_map(|case| log.id(&case.board)));
                let is_the_first_to_fail = match log.failure.outcome.faults.first() {
                    Some((wrong, _)) => wrong == index,
                    None => {
                        index + 1 == boards.len() && self.verdict_on_file(&boards[..*index]) == Some(Accepted)
                    }
                };
                boards == log.failure.boards
                    && is_the_first_to_fail
                    && self.verdict_on_file(&[boards[*index]]) == Some(Accepted)
                    && twice.is_none_or(|twice| self.verdict_on_file(&[boards[*index]; 2]) == Some(twice))
            }
            Claim::ManyCases(range) => {
                let runs =
                    log.runs.iter().filter(|sent| sent.outcome.verdict != TimeLimit || failing == TimeLimit);
                self.has_range(range, runs.map(|sent| (sent.boards.len(), sent.outcome.verdict)).collect())
            }
            Claim::Sized(scale, range) => {
                let size = |&Case { ref board, answer, positions, .. }: &Case<P>| {
                    (P::SCALES[*scale].of)(board, Measure { answer, positions })
                };
                self.has_range(range, self.legal().map(|(case, reply)| (size(case), reply.verdict)).collect())
            }
            Claim::Condition { facts, inside, outside } => {
                let boards = self.legal().map(|(case, reply)| (case.board.facts(case.answer), reply.verdict));
                self.splits(boards.collect(), facts) == [*inside, *outside]
                    && inside.failed > 0
                    && outside.failed == 0
            }
            Claim::Step { shown, segment, rest, trials, .. } => {
                self.shows(shown, WrongAnswer)
                    && is_part_of_a_shortest_plan(&shown.case, segment, rest.as_ref().map(|rest| &rest.case))
                    && rest.iter().all(|rest| self.shows(rest, Accepted))
                    && trials.iter().all(|trials| self.has_trials(trials, segment))
            }
            Claim::Shortcut { shown, suspects, tally } => {
                let is_too_low =
                    |said| said >= 1 && shown.case.answer.is_none_or(|answer| said < i64::from(answer));
                let is_playable = |lead: &[P::Move]| {
                    replay(&shown.case.board, lead).all(|step| step.status == crate::model::Status::Playing)
                };
                self.shows(shown, WrongAnswer)
                    && number(&shown.reply).is_some_and(is_too_low)
                    && suspects.iter().all(|suspect| is_playable(&suspect.lead))
                    && *tally == self.tally()
            }
            Claim::Place { wrong, right, image, cured, tried } => {
                let image = P::IMAGES[*image].of;
                let others = self
                    .legal()
                    .filter(|(case, reply)| reply.verdict == failing && case.board != wrong.case.board);
                let images =
                    Vec::from_iter(others.filter_map(|(case, _)| self.verdict_on(&image(&case.board)?)));
                self.shows(wrong, failing)
                    && self.shows(right, Accepted)
                    && image(&wrong.case.board).as_ref() == Some(&right.case.board)
                    && (*cured, *tried) == (images.iter().filter(|&&it| it == Accepted).count(), images.len())
            }
            Claim::Search(tally) => {
                let is_too_short = |(case, reply): (&Case<P>, &Reply)| match (number(reply), case.answer) {
                    (Some(said), Some(answer)) => 0 < said && said < i64::from(answer),
                    (said, _) => said.is_some_and(|said| said >= 0),
                };
                *tally == self.tally() && tally.wrong() > 0 && !self.legal().any(is_too_short)
            }
            Claim::Answers(tally) => *tally == self.tally() && tally.wrong() > 0,
            Claim::Cost { here, hardest } => {
                let hardest_board = || Vec::from_iter(P::ladder().last().and_then(|board| log.id(board)));
                self.has_need(here, &log.failure.boards)
                    && hardest.iter().all(|it| self.has_need(it, &hardest_board()))
            }
            Claim::Unanswered(runs) => {
                *runs == log.runs.iter().filter(|it| it.outcome.verdict == TimeLimit).count()
            }
        }
    }

    fn gives_all_answers(&self, bugs: &[(KnownBug<P>, usize)]) -> bool {
        let bugs = Vec::from_iter(bugs.iter().map(|(bug, flavour)| (bug, *flavour)));
        let most = if bugs.iter().all(|(bug, _)| bug.is_slip()) { usize::MAX } else { MOST_REPLAYED };
        let goes_by_case = bugs.iter().all(|(bug, _)| !bug.spans_cases());
        // A set, so that the same boards with the same output are simulated only once.
        let mut files = BTreeSet::new();
        for Sent { boards, outcome, words } in &self.log.runs {
            let is_legal = boards.iter().all(|&id| self.log.entries[id].is_legal);
            match outcome.verdict {
                Accepted | WrongAnswer if is_legal && goes_by_case && outcome.is_in_step() => {
                    files.extend(boards.chunks(1).zip(words.chunks(1)));
                }
                Accepted | WrongAnswer if is_legal => _ = files.insert((boards, words)),
                _ => {}
            }
        }
        let right = |&id: &usize| printed(self.log.case(id).answer).to_string();
        let has_a_wrong_answer =
            files.iter().any(|(boards, words)| !boards.iter().map(right).eq(words.iter().cloned()));
        has_a_wrong_answer
            && files.into_iter().all(|(boards, words)| {
                let cases = Vec::from_iter(boards.iter().map(|&id| self.log.case(id).clone()));
                cases.iter().any(|case| case.positions > most)
                    || said_by(&bugs, &cases).is_some_and(|it| matches(&it, words))
            })
    }

    fn has_shape(&self, shape: &Shape) -> bool {
        let Sent { boards, outcome, words } = &self.log.failure;
        let answers = Vec::from_iter(boards.iter().map(|&id| printed(self.log.case(id).answer).to_string()));
        let is_text = |word: &String| words.contains(word) && integer(word.as_bytes()).is_none();
        let has_answers = answers.iter().all(|answer| words.iter().any(|word| word.contains(answer)));
        match shape {
            Shape::NeverReads => outcome.run.input_read == Some(0),
            Shape::NoMoves => matches!(outcome.faults[..], [(_, Fault::CountMismatch { listed: 0 }), ..]),
            Shape::BadMove(word) => {
                is_text(word) && matches!(outcome.faults[..], [(_, Fault::UnreadableMove { .. }), ..])
            }
            Shape::RunTogether => words.len() < answers.len() && words.concat() == answers.concat(),
            Shape::StrayText(word) => is_text(word) && has_answers,
            Shape::StrayNumbers { words: count, come_first } => {
                *count == words.len()
                    && *count > answers.len()
                    && has_answers
                    && *come_first == words.starts_with(&answers)
            }
            Shape::NeverPlain { words: count, stray, tried } => {
                let is_garbled = |id| self.replies.iter().any(|it| it.0 == id && !it.1.outcome.is_in_step());
                let garbled = self.log.members(Sample::Smallest).map(is_garbled).collect::<Share>();
                *count == words.len()
                    && stray.iter().all(is_text)
                    && garbled == Share { failed: *tried, all: *tried }
            }
            Shape::StopsEarly { words: count } => {
                let is_right_alone = boards.chunks(1).all(|one| self.verdict_on_file(one) == Some(Accepted));
                *count == words.len()
                    && *count < answers.len()
                    && answers.starts_with(words)
                    && is_right_alone
            }
        }
    }

    fn has_range(&self, range: &Range, tried: Vec<(usize, Verdict)>) -> bool {
        let sizes = |wanted| BTreeSet::from_iter(tried.iter().filter(|it| it.1 == wanted).map(|it| it.0));
        let (right_at, wrong_at) = (sizes(Accepted), sizes(self.log.verdict()));
        let within = range.from..=range.to.unwrap_or(usize::MAX);
        let inside: Share =
            tried.iter().filter(|it| within.contains(&it.0)).map(|it| it.1 == self.log.verdict()).collect();
        let (largest_right, largest_wrong) = (right_at.last().unwrap_or(&0), wrong_at.last().unwrap_or(&0));
        // A size threshold is false if the failures stop again, more than a tenth below the largest size that was
        // right.
        let ends_rightly = range.to.map_or(10 * largest_wrong >= 9 * largest_right, |to| {
            to == *largest_wrong && to < *largest_right
        });
        (inside, tried.len() - inside.all, wrong_at.first())
            == (range.inside, range.outside, Some(&range.from))
            && ends_rightly
            && (range.to.is_some() || right_at.first() < Some(&range.from) && !right_at.is_empty())
            && right_at.iter().eq(&range.right_at)
            && wrong_at.iter().eq(&range.wrong_at)
    }

    /// The shares of failures among the boards that have all of the wanted facts, and among the other boards.
    fn splits(&self, boards: Vec<(Vec<P::Fact>, Verdict)>, wanted: &[P::Fact]) -> [Share; 2] {
        [true, false].map(|has_them| {
            let side =
                boards.iter().filter(|(facts, _)| wanted.iter().all(|it| facts.contains(it)) == has_them);
            side.map(|&(_, verdict)| verdict == self.log.verdict()).collect()
        })
    }

    fn has_trials(&self, trials: &Trials<P>, suspected: &Segment<P, P::Fact>) -> bool {
        let scratch = &mut Search::<P>::new().scratch;
        let tests_one_move = |id| {
            let board = &self.log.case(id).board;
            let (verdict, segment) = (self.verdict_on(board)?, board.segment(scratch)?);
            let is_rest_right = segment.rest.is_none_or(|rest| self.verdict_on(&rest) == Some(Accepted));
            let counts = verdict == Accepted || verdict == WrongAnswer && is_rest_right;
            (counts && board.needs_segment(scratch)).then_some((segment.facts, verdict))
        };
        let boards = self.log.members(Sample::Trials).filter_map(tests_one_move).collect();
        trials.facts.iter().all(|fact| suspected.facts.contains(fact))
            && self.splits(boards, &trials.facts) == [trials.inside, trials.outside]
    }

    fn tally(&self) -> Tally {
        let (mut tally, mut words, mut excesses, mut searches) =
            (Tally::default(), BTreeSet::new(), BTreeSet::new(), Vec::new());
        for (case, reply) in self.legal().filter(|(_, reply)| matches!(reply.verdict, Accepted | WrongAnswer))
        {
            let (said, right) = (number(reply), printed(case.answer));
            tally.boards += 1;
            *match said {
                Some(said) if said == right => continue,
                Some(-1) => &mut tally.no_way,
                Some(0..) if right == -1 => &mut tally.invented,
                Some(said @ 0..) if said < right => &mut tally.too_low,
                Some(0..) => &mut tally.too_high,
                _ => &mut tally.no_answer,
            } += 1;
            tally.highest = tally.highest.max(said);
            words.insert(reply.word.clone());
            excesses.insert(said.and_then(|said| said.checked_sub(right)));
            searches.push(case.positions);
        }
        Tally {
            always: words.pop_first().flatten().filter(|_| words.is_empty()),
            off_by: excesses.pop_first().flatten().filter(|_| excesses.is_empty()),
            smallest_search: searches.into_iter().min().unwrap_or(0),
            ..tally
        }
    }

    fn has_need(&self, need: &Need, boards: &[usize]) -> bool {
        self.log.runs.iter().filter(|sent| sent.boards == boards).any(|Sent { outcome, .. }| match *need {
            Need::Finished { seconds, memory, is_right } => {
                outcome.verdict == if is_right { Accepted } else { WrongAnswer }
                    && [outcome.run.cpu, outcome.run.wall].iter().any(|time| time.as_secs_f64() == seconds)
                    && outcome.run.memory == memory
            }
            Need::MoreTimeThan(seconds) => {
                outcome.verdict == TimeLimit && outcome.limits.cpu.as_secs_f64() == seconds
            }
            Need::MoreMemoryThan(bytes) => {
                outcome.verdict == Verdict::MemoryLimit && outcome.limits.memory == bytes
            }
        })
    }
}

fn number(reply: &Reply) -> Option<i64> {
    integer(reply.word.as_ref()?.as_bytes())
}

/// Whether the segment's moves are legal, and their number plus the answer for `rest` is the answer for `case`.
fn is_part_of_a_shortest_plan<P: Puzzle>(
    case: &Case<P>,
    segment: &Segment<P, P::Fact>,
    rest: Option<&Case<P>>,
) -> bool {
    let moves = [&segment.lead[..], &segment.moves].concat();
    let left = rest.map_or(Some(0), |rest| rest.answer);
    replay(&case.board, &moves).count() == moves.len() + 1
        && segment.rest.as_ref() == rest.map(|rest| &rest.board)
        && left.map(|left| left + segment.moves.len() as u32) == case.answer
}
