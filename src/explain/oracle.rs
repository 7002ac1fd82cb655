//! Asking the solver about boards, on a short clock, and remembering what it said.

use super::{Failure, plans};
use crate::base::{integer, printable};
use crate::cases::{Case, TestFile, input_of};
use crate::grading::{Deadline, Ending, Outcome, Runner, Stop, Verdict};
use crate::model::{Answer, Class, Puzzle, class_of, printed};
use crate::solve::Search;
use crate::verify::words::judged_words;
use indexmap::IndexMap;
use std::rc::Rc;
use std::slice;
use std::time::Duration;

/// So many wrong answers from shared files are asked for again alone, before the others are believed.
const SPOT_CHECKS: usize = 3;
const LOG_BYTES: usize = 4 << 20;

/// What the solver made of one board.
pub struct Reply<P> {
    pub case: Case<P>,
    /// Whether the campaign could have sent it. Any other board only helps to explain.
    pub is_legal: bool,
    pub verdict: Verdict,
    /// `None` if it did not finish. Any word that could not be an answer counts as "nothing wins".
    pub said: Option<Answer>,
    /// That word as it was printed.
    pub text: String,
    was_alone: bool,
}

impl<P> Reply<P> {
    pub fn is_right(&self) -> bool {
        self.said == Some(self.case.answer)
    }

    pub fn is_too_low(&self) -> bool {
        self.said.flatten().is_some_and(|said| self.case.answer.is_none_or(|truth| said < truth))
    }

    /// Whether it is too low, and lower than the other, which it would account for from one move away.
    pub fn undercuts(&self, other: &Reply<P>) -> bool {
        self.is_too_low() && self.said < other.said
    }

    pub fn is_too_high(&self) -> bool {
        self.said.is_some() && !self.is_right() && !self.is_too_low()
    }

    /// `says 4 instead of 3`.
    pub fn versus_truth(&self) -> String {
        match (self.verdict, self.case.answer) {
            (Verdict::Accepted, _) => format!("rightly says {}", self.text),
            (Verdict::WrongAnswer, None) => format!("says {}, though nothing wins", self.text),
            (Verdict::WrongAnswer, Some(truth)) => format!("says {} instead of {truth}", self.text),
            (verdict, _) => format!("gives {}", <&str>::from(verdict)),
        }
    }
}

pub struct Oracle<'a, P: Puzzle> {
    pub runner: Runner<'a>,
    pub search: Search<P>,
    /// The verdict that is being explained.
    pub verdict: Verdict,
    /// The widest class of board that may be asked about.
    pub class: Class,
    /// Whether it was seen to print likely numbers where nothing wins.
    pub makes_up_answers: bool,
    pub ran_out_of_time: bool,
    /// The runs that the short clock ended.
    pub cut_short: usize,
    /// Once this is set, nothing more is asked.
    pub stop: Option<Stop>,
    deadline: Deadline<'a>,
    most_positions: usize,
    slowest_run: Duration,
    replies: IndexMap<P, Rc<Reply<P>>>,
    /// False once an answer has been seen to depend on the other cases in its file.
    shares_files: bool,
    spot_checks: usize,
}

impl<'a, P: Puzzle> Oracle<'a, P> {
    pub fn new(runner: Runner<'a>, failure: &Failure<P>, start_up: Duration, deadline: Deadline<'a>) -> Self {
        let (verdict, culprit) = (failure.outcome.verdict, &failure.cases[failure.culprit()]);
        let mut oracle = Oracle {
            runner,
            search: Search::new(),
            verdict,
            class: runner.terms.class,
            makes_up_answers: false,
            ran_out_of_time: false,
            cut_short: 0,
            stop: None,
            deadline,
            most_positions: (4 * culprit.positions).max(50_000),
            slowest_run: if verdict == Verdict::TimeLimit {
                start_up
            } else {
                start_up.max(failure.outcome.run.wall)
            },
            replies: IndexMap::new(),
            shares_files: !verdict.is_limit(),
            spot_checks: 0,
        };
        oracle.remember(&failure.cases, &failure.outcome);
        oracle
    }

    pub fn has_time(&mut self) -> bool {
        self.ran_out_of_time |= self.deadline.has_passed();
        !self.ran_out_of_time && self.stop.is_none()
    }

    /// Ten times the slowest run that finished.
    pub fn clock(&self) -> Duration {
        (10 * self.slowest_run).max(Duration::from_millis(250)).min(self.runner.terms.limits.cpu)
    }

    /// The replies so far, to boards that the campaign could have sent.
    pub fn legal_replies(&self) -> impl Iterator<Item = &Rc<Reply<P>>> {
        self.replies.values().filter(|reply| reply.is_legal)
    }

    /// The replies that no search over the right moves could give.
    pub fn too_low(&self) -> impl Iterator<Item = &Rc<Reply<P>>> {
        let is_believed = |reply: &Reply<P>| {
            reply.is_legal || !self.makes_up_answers && reply.case.board.broken_promises().is_empty()
        };
        self.replies.values().filter(move |reply| reply.is_too_low() && is_believed(reply))
    }

    /// Sends one file as it is. `None` once the time is up.
    pub fn run(&mut self, cases: &[Case<P>]) -> Option<Outcome> {
        self.has_time().then_some(())?;
        let limits =
            crate::grading::Limits { cpu: self.clock(), wall: self.clock(), ..self.runner.terms.limits };
        let outcome = self.runner.run(cases, limits).map_err(|stop| self.stop = Some(stop)).ok()?;
        if outcome.run.ending == Ending::Finished {
            self.slowest_run = self.slowest_run.max(outcome.run.wall);
        }
        self.cut_short += usize::from(outcome.verdict == Verdict::TimeLimit);
        self.remember(cases, &outcome);
        Some(outcome)
    }

    fn remember(&mut self, cases: &[Case<P>], outcome: &Outcome) {
        let was_alone = cases.len() == 1;
        let is_telling = self.shares_files && outcome.is_in_step() || outcome.verdict == Verdict::Accepted;
        if !was_alone && !is_telling {
            return;
        }
        let has_finished = outcome.run.ending == Ending::Finished;
        let words = if has_finished { judged_words(&outcome.run.output) } else { Vec::new() };
        let mut answers = plans::reply_starts(&words, self.runner.terms.plans).map(|start| &words[start]);
        for (index, case) in cases.iter().enumerate() {
            let (word, most) =
                (answers.next(), P::FORMAT.most_moves.unwrap_or(4 * case.board.size().area() as u32));
            let number = word.and_then(|word| u32::try_from(integer(word.as_bytes())?).ok());
            let reply = Reply {
                case: case.clone(),
                is_legal: class_of(&case.board, case.answer) <= self.runner.terms.class,
                verdict: if outcome.passed(index) { Verdict::Accepted } else { outcome.verdict },
                said: has_finished
                    .then(|| number.filter(|&it| (1..=most).contains(&it) || number == case.answer)),
                text: word.map_or("nothing".into(), printable),
                was_alone,
            };
            if was_alone || !self.replies.contains_key(&case.board) {
                self.replies.insert(case.board.clone(), reply.into());
            }
        }
    }

    /// `None` for a board of the wrong class, or with too large a search.
    pub fn case(&mut self, board: P) -> Option<Case<P>> {
        Case::new(board, &mut self.search, self.class, self.most_positions)
    }

    /// A reply for each board that may be asked about, for as long as there is time.
    pub fn ask(&mut self, boards: &[P]) -> Vec<Option<Rc<Reply<P>>>> {
        let mut new = indexmap::IndexSet::<&P>::from_iter(boards);
        new.retain(|&board| !self.replies.contains_key(board));
        let cases = new.into_iter().filter_map(|board| self.case(board.clone())).collect();
        TestFile::split("", cases).iter().for_each(|file| self.send(&file.cases));
        boards.iter().map(|board| self.replies.get(board).cloned()).collect()
    }

    fn send(&mut self, cases: &[Case<P>]) {
        if self.shares_files && cases.len() > 1 {
            let Some(outcome) = self.run(cases) else { return };
            // Halving pays while few of the boards throw the output out of step, and none uses up the clock.
            if !outcome.is_in_step() && cases.len() > 6 && !outcome.verdict.is_limit() {
                return cases.chunks(cases.len().div_ceil(3)).for_each(|part| self.send(part));
            }
            self.spot_check(cases);
        }
        for case in cases {
            if !self.replies.contains_key(&case.board) {
                self.run(slice::from_ref(case));
            }
        }
    }

    /// Makes sure that these cases, if they were answered wrongly in a shared file, are so alone.
    pub fn spot_check(&mut self, cases: &[Case<P>]) {
        for case in cases {
            let doubted =
                self.replies.get(&case.board).filter(|it| !it.was_alone && it.verdict != Verdict::Accepted);
            let Some(shared) = doubted.filter(|_| self.spot_checks < SPOT_CHECKS).cloned() else { continue };
            self.spot_checks += 1;
            if self.alone(&case.board).is_some_and(|alone| alone.text != shared.text) {
                self.shares_files = false;
                self.replies.retain(|_, reply| reply.was_alone || reply.verdict == Verdict::Accepted);
            }
        }
    }

    /// The reply to a file of this one board, which is how a user would repeat it.
    pub fn alone(&mut self, board: &P) -> Option<Rc<Reply<P>>> {
        if !self.replies.get(board).is_some_and(|reply| reply.was_alone) {
            let case = self.case(board.clone())?;
            self.run(&[case])?;
        }
        self.replies.get(board).cloned()
    }

    /// Takes the lightest board that failed in an experiment, if it beats the failure's own at the full limits.
    pub fn improve(&self, failure: &mut Failure<P>) -> Result<bool, Stop> {
        let (weight, positions) = (failure.cases[0].board.weight(), failure.cases[0].positions);
        let is_better = |case: &Case<P>| case.board.weight() < weight && case.positions <= positions;
        let failed =
            self.legal_replies().filter(|reply| reply.verdict == self.verdict && is_better(&reply.case));
        let lightest = failed.min_by_key(|reply| reply.case.board.weight());
        let Some(lightest) = lightest.filter(|_| failure.cases.len() == 1 && self.stop.is_none()) else {
            return Ok(false);
        };
        let cases = vec![lightest.case.clone()];
        let outcome = self.runner.run(&cases, failure.outcome.limits)?;
        let fails = outcome.fails_like(&failure.outcome);
        if fails {
            (failure.cases, failure.outcome) = (cases, outcome);
        }
        Ok(fails)
    }

    /// Each board with what the solver said, failures first, so that a user can repeat any run.
    pub fn log(&self) -> String {
        let (mut log, mut replies) = (String::new(), Vec::from_iter(self.replies.values()));
        replies.sort_by_key(|reply| reply.verdict == Verdict::Accepted);
        for Reply { case, verdict, text, is_legal, .. } in replies.into_iter().map(Rc::as_ref) {
            if log.len() < LOG_BYTES {
                let (verdict, class) =
                    (<&str>::from(*verdict), if *is_legal { "" } else { ", beyond the statement" });
                let (truth, input) = (printed(case.answer), input_of(slice::from_ref(case)));
                log += &format!("== {verdict}: said {text}, right {truth}{class}\n{}\n", input.trim_start());
            }
        }
        log
    }
}
