//! Checks the expectations in a case file (`NAME.case`), and lists those that do not hold. It replays the file's
//! moves on the reference simulator, and solves its board with both the reference and the fast engine.

use super::CaseFile;
use crate::base::{BudgetExceeded, counted};
use crate::model::{Answer, Event, Game, Puzzle, Status, length, printed};
use crate::solve::replay::{drawn, replay};
use crate::solve::{Engine, Search};
use std::collections::{BTreeSet, HashSet};

/// An expectation that does not hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Difference {
    Answer {
        expected: String,
        actual: String,
    },
    Ending {
        expected: String,
        actual: String,
    },
    Rows {
        expected: Vec<String>,
        actual: Vec<String>,
    },
    /// A named rule that never fires.
    Silent(String),
    /// The game ends before all the moves of `play` are made. Changing an expectation cannot mend this.
    EndsEarly(String),
}

impl Difference {
    /// Whether the file has only a `?` for this expectation.
    pub fn is_a_blank(&self) -> bool {
        matches!(self, Self::Answer { expected, .. } | Self::Ending { expected, .. } if expected == super::UNKNOWN)
    }
}

pub struct Comparison<P: Puzzle> {
    /// The case file as it would pass. It has the same kinds of expectation, with the reference's values.
    pub actual: CaseFile<P>,
    pub differences: Vec<Difference>,
    /// The rules that the last move of `play` fires.
    pub last_events: Vec<Event>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unchecked {
    #[error(transparent)]
    Budget(#[from] BudgetExceeded),
    #[error("the reference answers {} and the fast engine {}, which is a bug in gridjudge", printed(*.0), printed(*.1))]
    EnginesDiffer(Answer, Answer),
}

impl<P: Puzzle> CaseFile<P> {
    pub fn check(&self) -> Result<Comparison<P>, Unchecked> {
        let (board, mut fired, mut last) = (&self.board, BTreeSet::new(), None);
        for step in replay(board, &self.play) {
            fired.extend(names(&step.events));
            last = Some(step);
        }
        let last = last.expect("a play has a start");
        let mut actual = CaseFile {
            ending: self.ending.as_ref().map(|_| last.status.name().into()),
            after: self.after.as_ref().map(|_| drawn(board, &last.position)),
            ..self.clone()
        };
        let all_fire = |fired: &BTreeSet<&str>| self.rules.iter().all(|rule| fired.contains(rule.as_str()));
        // A case file that is only about its moves needs no search, so its board may be of any size.
        if self.answer.is_some() || !all_fire(&fired) {
            let answer = length(Search::new().engine(Engine::Reference).plan(board)?.as_deref());
            let fast = Search::new().answer(board)?;
            if fast != answer {
                return Err(Unchecked::EnginesDiffer(answer, fast));
            }
            actual.answer = self.answer.as_ref().map(|_| printed(answer).to_string());
            fired.insert(P::RULES.of_answer(answer.is_some()).name);
            if let Some(moves) = answer.filter(|_| !all_fire(&fired)) {
                fired.extend(fired_in_shortest_plans(board, moves));
            }
        }
        actual.rules.retain(|rule| fired.contains(rule.as_str()));
        let mut differences = self.differences(&actual);
        if actual.rules.is_empty() && !self.rules.is_empty() {
            actual.rules = fired.into_iter().map(String::from).collect();
        }
        if last.number < self.play.len() {
            let (status, later) = (last.status.name(), counted(self.play.len() - last.number, "later move"));
            differences
                .push(Difference::EndsEarly(format!("{status} at move {}, with {later}", last.number)));
        }
        Ok(Comparison { actual, differences, last_events: last.events })
    }

    fn differences(&self, actual: &Self) -> Vec<Difference> {
        let differing = |expected: &Option<String>, actual: &Option<String>| {
            expected.clone().zip(actual.clone()).filter(|(expected, actual)| expected != actual)
        };
        let rows = self.after.clone().zip(actual.after.clone());
        let rows =
            rows.filter(|(expected, actual)| !expected.join(" ").eq_ignore_ascii_case(&actual.join(" ")));
        let stated = [
            differing(&self.answer, &actual.answer)
                .map(|(expected, actual)| Difference::Answer { expected, actual }),
            differing(&self.ending, &actual.ending)
                .map(|(expected, actual)| Difference::Ending { expected, actual }),
            rows.map(|(expected, actual)| Difference::Rows { expected, actual }),
        ];
        let silent = self.rules.iter().filter(|rule| !actual.rules.contains(rule));
        stated.into_iter().flatten().chain(silent.cloned().map(Difference::Silent)).collect()
    }
}

fn names(events: &[Event]) -> impl Iterator<Item = &'static str> {
    events.iter().map(|event| event.rule.name)
}

/// The rules that fire in any winning plan of `moves` moves, since the author of a case file may have any
/// shortest plan in mind.
fn fired_in_shortest_plans<P: Game>(board: &P, moves: u32) -> BTreeSet<&'static str> {
    let (mut levels, mut seen) = (vec![vec![board.start()]], HashSet::from([board.start()]));
    while levels.len() < moves as usize {
        let from = |position| board.moves(position).map(move |chosen| board.play(position, chosen));
        let reached = levels[levels.len() - 1].iter().flat_map(from);
        let playing = reached.filter(|played| played.status == Status::Playing).map(|played| played.position);
        levels.push(playing.filter(|position| seen.insert(position.clone())).collect());
    }
    // The levels are visited from the last to the first. `on_a_plan` holds the positions of the next deeper level
    // that lie on a shortest plan.
    let (mut fired, mut on_a_plan) = (BTreeSet::new(), HashSet::new());
    for level in levels.iter().rev() {
        let mut leading = HashSet::new();
        for position in level {
            for chosen in board.moves(position) {
                let played = board.play(position, chosen);
                if played.status == Status::Won
                    || played.status == Status::Playing && on_a_plan.contains(&played.position)
                {
                    fired.extend(names(&board.events(position, Some((chosen, &played)))));
                    leading.insert(position);
                }
            }
        }
        on_a_plan = leading;
    }
    fired
}
