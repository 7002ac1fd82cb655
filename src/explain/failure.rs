//! Holds the cases and the run of a failure while it is being shrunk, and turns them into the `Counterexample` that a
//! report shows. Before a wrong answer is reported, the reference solver confirms the right one here.

use super::{Counterexample, plans};
use crate::base::{Budget, counted, printable_lines};
use crate::cases::case_file::CaseFile;
use crate::cases::{Case, answers_of, input_of};
use crate::grading::{Ending, Outcome, Stop, Terms, Verdict};
use crate::model::{Measure, OPEN_CELLS, Puzzle, plan_line};
use crate::solve::{Search, play};
use crate::verify::Fault;
use crate::verify::reply::confirm;
use crate::verify::words::{judged_reason, judged_words};

/// How much output a report keeps: this many bytes of an output that exceeded the output limit, this many beyond twice
/// the right length of any other output, and this many from the end of standard error.
const KEPT_BYTES: usize = 4096;

#[derive(Clone)]
pub struct Failure<P: Puzzle> {
    origin: String,
    pub cases: Vec<Case<P>>,
    pub outcome: Outcome,
}

impl<P: Puzzle> Failure<P> {
    pub fn new(origin: &str, cases: &[Case<P>], outcome: Outcome) -> Self {
        Failure { origin: origin.into(), cases: cases.into(), outcome }
    }

    /// The index of the case to show: the first wrong one, or else the last.
    pub fn culprit(&self) -> usize {
        self.outcome.faults.first().map_or(self.cases.len() - 1, |&(index, _)| index)
    }

    fn reason(&self, terms: &Terms) -> String {
        let Outcome { run, limits, faults, .. } = &self.outcome;
        let passed = match &run.ending {
            Ending::Finished => {
                let reason = |(_, fault): &(usize, _)| judged_reason::<P>(fault, &run.output, terms.plans);
                return faults.first().map(reason).unwrap_or_default();
            }
            Ending::Crashed(how) => return format!("the solver {how}"),
            // The time that the solver had used only shows when it was stopped, so the time limit is given instead.
            Ending::OutOfCpuTime => format!("stopped at the limit of {} s of CPU time", rounded(limits.cpu)),
            Ending::OutOfWallTime => format!(
                "still running after {} s, having used {:.2} s of CPU time",
                rounded(limits.wall),
                run.cpu.as_secs_f64()
            ),
            Ending::OutOfMemory => format!("more than {} MiB of memory", limits.memory >> 20),
            Ending::TooMuchOutput => format!("more than {} MiB of output", limits.output >> 20),
        };
        let positions = counted(crate::cases::positions(&self.cases), "position");
        match self.cases.len() {
            1 => format!("{passed}, on a search of {positions}"),
            cases => format!("{passed}, on {cases} cases with {positions} in all"),
        }
    }

    /// Describes the failure for a report. Fails if the reference does not confirm the answer that the solver missed.
    pub fn counterexample(&self, terms: &Terms) -> Result<Counterexample, Stop> {
        let (culprit, run) = (self.culprit(), &self.outcome.run);
        let Case { board, answer, positions, .. } = &self.cases[culprit];
        let (is_wrong_answer, mut search) = (self.outcome.verdict == Verdict::WrongAnswer, Search::new());
        let mut plan = match is_wrong_answer {
            true => confirm(board, *answer, culprit as u64 + 1, Budget::default())?,
            false => search.plan(board).unwrap_or_default(),
        };
        let words =
            if is_wrong_answer && terms.plans { judged_words(&run.output).collect() } else { Vec::new() };
        let reply = plans::reply(&words, culprit, true);
        if let [_, moves @ ..] = reply {
            plan = plans::closest(board, &Vec::from_iter(moves.iter().map_while(|word| word.parse().ok())))
                .or(plan);
        }
        let line = |(index, case): (usize, &Case<P>)| {
            let own =
                if index == culprit { plan.clone() } else { search.plan(&case.board).unwrap_or_default() };
            plan_line(own.as_deref()) + "\n"
        };
        let all_plans: String = self.cases.iter().enumerate().map(line).collect();
        let expected = if terms.plans { all_plans.clone() } else { answers_of(&self.cases) };
        let (is_flood, reason) = (run.ending == Ending::TooMuchOutput, self.reason(terms));
        let shown =
            &run.output[..run.output.len().min(KEPT_BYTES + if is_flood { 0 } else { 2 * expected.len() })];
        let errors = &run.errors[run.errors.len().saturating_sub(KEPT_BYTES)..];
        let mut attachments =
            vec![("got", if is_flood { shown } else { &run.output }.into()), ("plan", all_plans.into())];
        attachments.extend(
            (!errors.is_empty()).then(|| ("err", if is_flood { errors } else { &run.errors }.into())),
        );
        if self.cases.len() == 1 {
            let about = format!("{}: {reason}", <&str>::from(self.outcome.verdict));
            attachments.push(("case", CaseFile::new(board.clone(), *answer, &about).to_string().into()));
        }
        // With extra output every answer is right, so the line to mark is the one after the last answer.
        let goes_on = matches!(self.outcome.faults.first(), Some((_, Fault::ExtraOutput)));
        let wrong_reply = if goes_on { self.cases.len() } else { culprit };
        let scale = P::SCALES.iter().find(|scale| scale.name == OPEN_CELLS);
        let open_cells =
            scale.map_or(0, |it| (it.of)(board, Measure { answer: *answer, positions: *positions }));
        Ok(Counterexample {
            input: input_of(&self.cases),
            expected,
            got: printable_lines(shown),
            cases: self.cases.len() as u64,
            case: culprit as u64 + 1,
            reason,
            standard_error: printable_lines(errors),
            origin: self.origin.clone(),
            cause: run.cause.clone(),
            place: run.place.clone(),
            positions: *positions as u64,
            needed: None,
            open_cells,
            attachments,
            wrong_line: is_wrong_answer.then(|| line_of_reply(shown, wrong_reply, terms.plans)).flatten(),
            optimal_play: play::optimal_with_reach(board, plan.as_deref()).stored(),
            solvers_play: (is_wrong_answer && terms.plans).then(|| play::printed(board, reply)),
        })
    }
}

fn rounded(time: std::time::Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

fn line_of_reply(output: &[u8], case: usize, plans: bool) -> Option<usize> {
    let mut replies = 0;
    output.split(|&byte| byte == b'\n').position(|line| {
        replies += plans::reply_starts(&Vec::from_iter(judged_words(line)), plans).count();
        replies > case
    })
}
