//! Turns the checked claims about a solver's bug into the sentences of a report. It also writes the transcript of the
//! experiments that is saved with a failure. No other code parses these sentences, so they are free to change.
//!
//! What was observed goes into an entry's `text`. Advice on what to look at goes into its `guess`.

mod boards;
mod cost;
mod files;
mod moves;
mod phrases;

use super::claim::Claim;
use super::log::Log;
use super::{Diagnosis, Evidence, Explanation};
use crate::base::{counted, printable};
use crate::cases::input_of;
use crate::grading::Verdict;
use crate::model::{Puzzle, printed};
use std::slice;

/// The transcript of boards and replies is cut at about this length.
const TRANSCRIPT_BYTES: usize = 4 << 20;

/// Words each claim, and adds it to the explanation as a diagnosis, a note or evidence.
pub fn fill_in<P: Puzzle>(known: &mut Explanation, claims: &[Claim<P>], log: &Log<P>) {
    let (verdict, shown_input) = (log.verdict(), known.counterexample.input.clone());
    let context =
        phrases::Context { verdict, shown_input: &shown_input, counts_only_alone: log.replies_vary };
    let has_move = claims.iter().any(|claim| matches!(claim, Claim::Step { .. } | Claim::Shortcut { .. }));
    for claim in claims {
        let evidence = match claim {
            Claim::Known(bugs) => {
                let diagnoses = bugs
                    .iter()
                    .map(|(bug, _)| Diagnosis { is_one_of_two: bugs.len() == 2, ..bug.diagnosis() });
                known.diagnosis.extend(diagnoses);
                continue;
            }
            Claim::Varies { case, replies, in_the_same_file } => {
                known.notes.insert(0, files::varies(case, replies, *in_the_same_file, context));
                continue;
            }
            Claim::Unanswered(runs) => {
                known.notes.push(format!("In {runs} of our experiments, your solver did not answer in the short time that we gave it. \
                     So it may also hang on some boards."));
                continue;
            }
            Claim::Output(shape) => files::output::<P>(shape, log.failure.boards.len()),
            Claim::FirstCase { shown, first, later } => files::first_case(shown, *first, *later, context),
            Claim::EarlierCase { file, index, twice } => files::earlier_case(file, *index, *twice, context),
            Claim::ManyCases(range) => files::many_cases(range, context),
            Claim::Sized(scale, range) => boards::sized(&P::SCALES[*scale], range, context),
            Claim::Condition { facts, inside, outside } => {
                boards::condition(facts, *inside, *outside, context)
            }
            Claim::Search(tally) => boards::search::<P>(tally, context),
            Claim::Answers(tally) => boards::answers(tally, context),
            Claim::Step { shown, segment, rest, trials, as_if } => {
                moves::step(shown, segment, rest.as_ref(), trials.as_ref(), *as_if, context)
            }
            Claim::Shortcut { shown, suspects, tally } => {
                let is_legal = log.entries[&shown.case.board].is_legal;
                moves::shortcut(shown, suspects, tally, is_legal, context)
            }
            Claim::Place { wrong, right, image, cured, tried } => {
                let place = boards::place(wrong, right, P::IMAGES[*image].how, [*cured, *tried], context);
                // Beside the picture of a move, two more boards would add nothing.
                if has_move { Evidence { figures: Vec::new(), ..place } } else { place }
            }
            Claim::Cost { here, hardest } => {
                known.counterexample.needed = cost::needed(*here);
                cost::evidence(*here, *hardest, log)
            }
        };
        known.evidence.push(evidence);
    }
    if log.runs.len() > 1 {
        known.counterexample.attachments.push(("experiments.txt", transcript(log).into()));
    }
}

/// The note that shrinking or the experiments ran out of time. `setting` names the option or method that gives more.
pub fn out_of_time(were_experiments_finished: bool, setting: &str) -> String {
    let what = match were_experiments_finished {
        true => "The time for shrinking ran out, so there may be a smaller input that fails.",
        false => "The time for experiments ran out, so some of them were not made.",
    };
    format!("{what} Use {setting} to give a slow solver more time.")
}

/// Each board with what the solver printed, failures first, so that a user can repeat any run.
fn transcript<P: Puzzle>(log: &Log<P>) -> String {
    let mut boards = Vec::from_iter((0..log.entries.len()).filter_map(|id| log.seen(id)));
    boards.sort_by_key(|seen| seen.reply.verdict == Verdict::Accepted);
    let mut text = format!("{}, {}\n\n", counted(log.runs.len(), "run"), counted(boards.len(), "board"));
    for seen in boards {
        let class = if log.entries[seen.id].is_legal { "" } else { ", beyond the statement" };
        let (verdict, said) =
            (<&str>::from(seen.reply.verdict), seen.reply.word.as_ref().map_or("nothing".into(), printable));
        let (right, input) = (printed(seen.case.answer), input_of(slice::from_ref(seen.case)));
        text += &format!("== {verdict}: said {said}, right {right}{class}\n{}\n", input.trim_start());
        if text.len() > TRANSCRIPT_BYTES {
            break;
        }
    }
    text
}
