//! The log of every input file that was sent to a solver while one of its failures was being explained, and of what the
//! solver printed.
//!
//! Shrinking and the experiments only add to the log. Every claim in a report is derived from it and checked against
//! it.

use crate::base::integer;
use crate::cases::Case;
use crate::grading::{Ending, Outcome, Terms, Verdict};
use crate::model::{Puzzle, class_of, most_plausible};
use crate::verify::words::judged_words;
use indexmap::{IndexMap, IndexSet};

/// The log keeps this many words of output for each case of a run, which leaves room for a label before each answer.
const WORDS_PER_CASE: usize = 4;

pub struct Log<P: Puzzle> {
    pub terms: Terms,
    /// The run that is being explained, with all of its words.
    pub failure: Sent,
    pub runs: Vec<Sent>,
    /// Every board seen so far. A board's id is its index in this map.
    pub entries: IndexMap<P, Entry<P>>,
    /// Whether some board got two different replies. From then on only replies to files of one case count.
    pub replies_vary: bool,
    samples: IndexMap<Sample, IndexSet<usize>>,
    finished: Vec<Experiment>,
}

/// One run of the solver.
#[derive(Clone)]
pub struct Sent {
    pub boards: Vec<usize>,
    /// The outcome, with standard output and standard error removed, since they may be huge.
    pub outcome: Outcome,
    /// The words of the output, without the moves of any plans.
    pub words: Vec<String>,
}

pub struct Entry<P> {
    pub case: Case<P>,
    /// Whether the campaign could have sent this board. Any other board only helps to explain, and fails no solver.
    pub is_legal: bool,
    /// The latest reply to a file of just this board, and the latest from a file that it shared with other boards.
    pub alone: Option<Reply>,
    pub among_others: Option<Reply>,
}

/// The solver's result on one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub verdict: Verdict,
    /// The word that stands where the answer belongs. `None` if there is none, or the run did not finish.
    pub word: Option<String>,
}

/// The kinds of experiment. One that was cut short supports no claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Experiment {
    Cost,
    Probes,
    Output,
    Files,
    Repeats,
    Survey,
    Sizes,
    Moves,
    Place,
}

/// A named group of boards in the log, which an experiment chose for one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sample {
    /// The smallest boards, each sent alone to see the shape of the output.
    Smallest,
    /// The small boards that between them catch every bug of the catalogue.
    Probes,
    /// Small boards of all sorts.
    Survey,
    /// Boards that were made to have a chosen size on the scale with this index.
    Sized(usize),
    /// Boards that the solver gets wrong, though it is right once one move is taken off.
    Suspects,
    /// Boards that each test one move, because every shortest plan needs it.
    Trials,
    /// The trials that were made afresh to confirm the suspicion about the board with this id.
    Fresh(usize),
    /// Boards without a solution, to see whether the solver then makes up a number.
    Hopeless,
    /// The simplest boards that were found to get an answer that is too low.
    Shortcut,
}

/// How a number that was printed differs from the right answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    TooHigh,
    /// From 0 up to one less than the right answer.
    TooLow,
    /// It is -1, though there is a solution.
    NoWay,
    /// It is 0 or more, though there is no solution.
    Invented,
    /// It is no integer, is below -1, or is missing.
    NoAnswer,
}

/// A board with the reply that counts for it, as chosen by `Log::seen`.
pub struct Seen<'a, P> {
    pub id: usize,
    pub case: &'a Case<P>,
    pub reply: &'a Reply,
    /// Whether the reply has the verdict that is being explained.
    pub fails: bool,
}

impl Reply {
    pub fn number(&self) -> Option<i64> {
        integer(self.word.as_ref()?.as_bytes())
    }

    pub fn has_finished(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
    }
}

impl<P: Puzzle> Seen<'_, P> {
    pub fn is_right(&self) -> bool {
        self.reply.verdict == Verdict::Accepted
    }

    /// How the printed number is wrong. `None` if it is right, or the run did not finish.
    pub fn miss(&self) -> Option<Miss> {
        self.reply.has_finished().then_some(())?;
        match (self.reply.number(), self.case.answer.map(i64::from)) {
            (None | Some(..-1), _) => Some(Miss::NoAnswer),
            (Some(-1), answer) => answer.map(|_| Miss::NoWay),
            (Some(_), None) => Some(Miss::Invented),
            (Some(said), Some(answer)) if said > answer => Some(Miss::TooHigh),
            (Some(said), Some(answer)) => (said < answer).then_some(Miss::TooLow),
        }
    }

    /// The number of moves that the solver claims, if no legal way is that short.
    ///
    /// No search over the right moves can give such a number. A 0 or a huge number does not count, since it stands for
    /// "not found".
    pub fn shortcut(&self) -> Option<u32> {
        let said = u32::try_from(self.reply.number()?).ok()?;
        let is_low = matches!(self.miss()?, Miss::TooLow | Miss::Invented);
        (is_low && (1..=most_plausible(&self.case.board)).contains(&said)).then_some(said)
    }
}

impl<P: Puzzle> Log<P> {
    /// A log whose first run is the failure.
    pub fn new(terms: &Terms, cases: &[Case<P>], outcome: &Outcome) -> Self {
        let failure = Sent { boards: Vec::new(), outcome: outcome.clone(), words: Vec::new() };
        let (runs, entries, samples, finished) = Default::default();
        let mut log =
            Log { terms: terms.clone(), failure, runs, entries, replies_vary: false, samples, finished };
        log.set_failure(cases, outcome);
        log.add(cases, outcome);
        log
    }

    /// The verdict that is being explained.
    pub fn verdict(&self) -> Verdict {
        self.failure.outcome.verdict
    }

    pub fn set_failure(&mut self, cases: &[Case<P>], outcome: &Outcome) {
        self.failure = self.sent(cases, outcome, usize::MAX);
    }

    pub fn add(&mut self, cases: &[Case<P>], outcome: &Outcome) {
        let sent = self.sent(cases, outcome, WORDS_PER_CASE * (cases.len() + 1));
        // The experiments' time limit is short, so exceeding it means nothing unless a TLE is being explained.
        let is_cut_short = outcome.verdict == Verdict::TimeLimit && self.verdict() != Verdict::TimeLimit;
        if !is_cut_short && (cases.len() == 1 || outcome.is_in_step()) {
            for (index, &id) in sent.boards.iter().enumerate() {
                let verdict = if outcome.passed(index) { Verdict::Accepted } else { outcome.verdict };
                let reply = Reply { verdict, word: sent.words.get(index).cloned() };
                let Entry { alone, among_others, .. } = &mut self.entries[id];
                let differs = |old: &Reply| *old != reply && !old.verdict.is_limit() && !verdict.is_limit();
                self.replies_vary |= alone.iter().chain(&*among_others).any(differs);
                *(if cases.len() == 1 { alone } else { among_others }) = Some(reply);
            }
        }
        self.runs.push(sent);
    }

    fn sent(&mut self, cases: &[Case<P>], outcome: &Outcome, most_words: usize) -> Sent {
        let mut outcome = outcome.clone();
        let (output, _) = (std::mem::take(&mut outcome.run.output), std::mem::take(&mut outcome.run.errors));
        let output = if outcome.run.ending == Ending::Finished { &output[..] } else { &[] };
        let is_no_move = |word: &String| !self.terms.plans || word.parse::<P::Move>().is_err();
        let words = judged_words(output).filter(is_no_move).take(most_words).collect();
        Sent { boards: cases.iter().map(|case| self.enter(case)).collect(), outcome, words }
    }

    /// Returns the id of a case's board, and adds the board if it is new.
    pub fn enter(&mut self, case: &Case<P>) -> usize {
        self.id(&case.board).unwrap_or_else(|| {
            let is_legal = class_of(&case.board, case.answer) <= self.terms.class;
            let entry = Entry { case: case.clone(), is_legal, alone: None, among_others: None };
            self.entries.insert_full(case.board.clone(), entry).0
        })
    }

    pub fn add_to(&mut self, sample: Sample, boards: impl IntoIterator<Item = usize>) {
        self.samples.entry(sample).or_default().extend(boards);
    }

    pub fn finish(&mut self, experiment: Experiment) {
        self.finished.push(experiment);
    }

    pub fn has_finished(&self, experiment: Experiment) -> bool {
        self.finished.contains(&experiment)
    }

    pub fn id(&self, board: &P) -> Option<usize> {
        self.entries.get_index_of(board)
    }

    pub fn case(&self, id: usize) -> &Case<P> {
        &self.entries[id].case
    }

    pub fn cases(&self, sent: &Sent) -> Vec<Case<P>> {
        sent.boards.iter().map(|&id| self.case(id).clone()).collect()
    }

    /// Each legal case whose answer can be told from its run's output, as that run and the case's index in the file.
    pub fn answered(&self) -> impl DoubleEndedIterator<Item = (&Sent, usize)> + Clone {
        let in_step = self.runs.iter().filter(|sent| sent.outcome.is_in_step());
        let cases = in_step.flat_map(|sent| (0..sent.boards.len()).map(move |index| (sent, index)));
        cases.filter(|&(sent, index)| self.entries[sent.boards[index]].is_legal)
    }

    /// The latest run of exactly this file.
    pub fn run_of(&self, boards: &[usize]) -> Option<&Sent> {
        self.runs.iter().rfind(|sent| sent.boards == boards)
    }

    /// The reply to a file of just this board, which is how a user would repeat the run.
    pub fn alone(&self, id: usize) -> Option<Seen<'_, P>> {
        self.entries[id].alone.as_ref().map(|reply| self.with(id, reply))
    }

    /// The reply that counts for a board: the one to a file of its own, or else, unless replies vary, one from a shared
    /// file.
    pub fn seen(&self, id: usize) -> Option<Seen<'_, P>> {
        let shared = self.entries[id].among_others.as_ref().filter(|_| !self.replies_vary);
        self.alone(id).or(shared.map(|reply| self.with(id, reply)))
    }

    pub fn seen_board(&self, board: &P) -> Option<Seen<'_, P>> {
        self.seen(self.id(board)?)
    }

    fn with<'a>(&'a self, id: usize, reply: &'a Reply) -> Seen<'a, P> {
        Seen { id, case: self.case(id), reply, fails: reply.verdict == self.verdict() }
    }

    /// Every legal board that has a reply.
    pub fn legal(&self) -> impl Iterator<Item = Seen<'_, P>> + Clone {
        (0..self.entries.len()).filter(|&id| self.entries[id].is_legal).filter_map(|id| self.seen(id))
    }

    pub fn members(&self, sample: Sample) -> impl Iterator<Item = usize> + Clone {
        self.samples.get(&sample).into_iter().flatten().copied()
    }

    /// The boards of a sample that have a reply.
    pub fn sample(&self, sample: Sample) -> impl Iterator<Item = Seen<'_, P>> + Clone {
        self.members(sample).filter_map(|id| self.seen(id))
    }

    /// The failing board with its reply, if the failure has only one case.
    pub fn culprit(&self) -> Option<Seen<'_, P>> {
        let [only] = self.failure.boards[..] else { return None };
        self.alone(only)
    }
}
