//! Defines `Case`, one board with its right answer, and `TestFile`, the cases that are sent to a solver as one
//! input file. The submodules supply the cases: fixed ones, generated ones, and those from the user's own files.

mod age;
pub mod case_file;
mod climb;
#[cfg(feature = "__json")]
pub mod cph;
pub mod drawing;
#[cfg(feature = "cli")]
pub mod folder;
pub mod generator;
#[cfg(feature = "cli")]
pub mod hunt;
mod rule_set;
pub mod situation;
pub mod solved;
pub mod suite;
pub mod witness;

pub use rule_set::RuleSet;

use crate::model::{
    Answer, Class, Event, Measure, Puzzle, Status, case_text, class_of, file_header, printed,
};
use crate::solve::Search;
use situation::{Situation, situations};

/// The most positions that the search for a user's case may have. This is well within the default memory budget
/// of either engine.
pub const MOST_POSITIONS: usize = 18_000_000;

/// A board with its answer from the fast engine.
#[derive(Clone, Debug)]
pub struct Case<P> {
    pub board: P,
    pub answer: Answer,
    /// The number of positions that a plain breadth-first search visits.
    pub positions: usize,
    /// The rules that the case was made for.
    pub made_for: RuleSet,
    /// The rules in `made_for`. Once [`find_rules`](Case::find_rules) has run, it has every rule that the case
    /// exercises.
    pub rules: RuleSet,
    /// The codes of the situations in the moves that `find_rules` examined, if it was asked to note them.
    pub situations: Option<Vec<u64>>,
    /// Whether the case came from a climb. Finding the plan of such a case would cost more than the solver's whole run.
    pub is_from_a_climb: bool,
}

impl<P: Puzzle> Case<P> {
    /// `None` if the board is outside `class`, or its search has more than `most` positions.
    pub fn new(board: P, search: &mut Search<P>, class: Class, most: usize) -> Option<Case<P>> {
        if board.is_unsettled() || class == Class::Contest && !board.broken_promises().is_empty() {
            return None;
        }
        let measure =
            search.measure(&board, most).filter(|measure| class_of(&board, measure.answer) <= class)?;
        Some(Case::measured(board, measure))
    }

    /// Like [`Case::new`], for one of the built-in hard cases, which may have been [solved] in advance.
    pub fn shipped(board: P, search: &mut Search<P>, class: Class, most: usize) -> Option<Case<P>> {
        match solved::look_up(&board) {
            Some((measure, _)) => (measure.positions <= most).then(|| Case::measured(board, measure)),
            None => Case::new(board, search, class, most),
        }
    }

    fn measured(board: P, Measure { answer, positions }: Measure) -> Case<P> {
        let (made_for, rules) = Default::default();
        Case { board, answer, positions, made_for, rules, situations: None, is_from_a_climb: false }
    }

    /// A shortest plan, unless nothing wins or the search is past its budget.
    fn plan(&self, search: &mut Search<P>) -> Option<Vec<P::Move>> {
        let shipped =
            (self.positions > P::GENERATED_POSITIONS).then(|| solved::look_up(&self.board)).flatten();
        shipped.map(|(_, plan)| plan).or_else(|| self.answer.and_then(|_| search.plan(&self.board).ok()?))
    }

    pub fn made_for<'a>(mut self, rules: impl IntoIterator<Item = &'a str>) -> Self {
        rules.into_iter().for_each(|name| self.made_for.add::<P>(name));
        Case { rules: self.made_for, ..self }
    }

    /// Fills in the rules that the case exercises. They are the rules that fire along a shortest plan, and those
    /// that make another move from the plan's positions lose or go nowhere. For a case from a climb, the plan is
    /// followed only if `notes_situations` is set.
    pub fn find_rules(&mut self, search: &mut Search<P>, notes_situations: bool) {
        let mut codes = Vec::new();
        // Rule names are compared by address, which is far quicker than by text. At worst a name is listed twice,
        // which does no harm.
        let mut fired = vec![P::RULES.of_answer(self.answer.is_some()).name];
        let mut log = |events: Vec<Event>| {
            for Event { rule, .. } in events {
                if !fired.iter().any(|&name| std::ptr::eq(name, rule.name)) {
                    fired.push(rule.name);
                }
            }
        };
        let (board, mut position) = (&self.board, self.board.start());
        log(board.events(&position, None));
        let follows_a_plan = self.answer.is_some() && (notes_situations || !self.is_from_a_climb);
        for chosen in follows_a_plan.then(|| self.plan(search)).flatten().unwrap_or_default() {
            for other in board.moves(&position) {
                let played = board.play(&position, other);
                if other == chosen || played.status == Status::Lost || played.position == position {
                    log(board.events(&position, Some((other, &played))));
                    if notes_situations {
                        codes.extend(situations(board, &position, other).into_iter().map(Situation::code));
                    }
                }
            }
            position = board.play(&position, chosen).position;
        }
        fired.into_iter().for_each(|name| self.rules.add::<P>(name));
        codes.sort_unstable();
        codes.dedup();
        self.situations = notes_situations.then_some(codes);
    }
}

/// Cases that go into one input file.
#[derive(Clone, Debug)]
pub struct TestFile<P> {
    /// What the cases are for, in a form that can serve as a file name.
    pub name: String,
    pub cases: Vec<Case<P>>,
}

impl<P: Puzzle> TestFile<P> {
    /// Puts a user's cases into as few input files as `class` allows.
    pub fn legal_files(name: &str, cases: &[Case<P>], class: Class) -> Vec<TestFile<P>> {
        let most = P::FORMAT.most_cases.filter(|_| class == Class::Contest).unwrap_or(usize::MAX);
        cases.chunks(most).map(|cases| TestFile { name: name.into(), cases: cases.into() }).collect()
    }

    /// Splits cases into input files that are legal, and small enough for a slow solver to get through.
    pub fn split(name: &str, cases: Vec<Case<P>>) -> Vec<TestFile<P>> {
        let (mut files, mut positions) = (Vec::<TestFile<P>>::new(), 0);
        for case in cases {
            positions += case.positions;
            let has_room = |file: &&mut TestFile<P>| {
                file.cases.len() < P::FORMAT.most_cases.unwrap_or(usize::MAX)
                    && positions <= 15 * P::GENERATED_POSITIONS
            };
            match files.last_mut().filter(has_room) {
                Some(file) => file.cases.push(case),
                None => {
                    positions = case.positions;
                    let name =
                        if files.is_empty() { name.into() } else { format!("{name}-{}", files.len() + 1) };
                    files.push(TestFile { name, cases: vec![case] });
                }
            }
        }
        files
    }
}

pub fn input_of<P: Puzzle>(cases: &[Case<P>]) -> String {
    let mut file = file_header::<P>(cases.len());
    file.extend(cases.iter().map(|case| case_text(&case.board)));
    file
}

pub fn answers_of<P>(cases: &[Case<P>]) -> String {
    cases.iter().map(|case| format!("{}\n", printed(case.answer))).collect()
}

/// The size of all the searches of these cases together.
pub fn positions<P>(cases: &[Case<P>]) -> usize {
    cases.iter().map(|case| case.positions).sum()
}
