//! The cases that are sent to solvers: fixed ones, generated ones, and folders of the user's own.

pub mod folder;
pub mod generator;
pub mod shipped;
pub mod suite;

use crate::answer::printed;
use crate::class::{Class, class_of};
use crate::input::{case_text, file_header};
use crate::puzzle::{Answer, Puzzle};
use crate::rule::{Event, Status};
use crate::solve::Search;

/// A set of one puzzle's rules, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet(u64);

impl RuleSet {
    pub fn add<P: Puzzle>(&mut self, name: &str) {
        self.0 |= P::RULES.iter().position(|rule| rule.name == name).map_or(0, |index| 1 << index);
    }

    /// The places of the rules in their puzzle's list.
    pub fn indexes(self) -> impl Iterator<Item = usize> {
        crate::bits::ones(self.0)
    }
}

/// A board with its answer from the fast engine.
#[derive(Clone, Debug)]
pub struct Case<P> {
    pub board: P,
    pub answer: Answer,
    /// The size of a plain search.
    pub positions: usize,
    /// The rules that the case was made for.
    pub made_for: RuleSet,
    /// Those, and once [`with_rules`](Case::with_rules) has run, all that it exercises.
    pub rules: RuleSet,
}

impl<P: Puzzle> Case<P> {
    /// `None` if the board is outside `class`, or its search has more than `most` positions.
    pub fn new(board: P, search: &mut Search<P>, class: Class, most: usize) -> Option<Case<P>> {
        if board.is_unsettled() || class == Class::Contest && !board.broken_promises().is_empty() {
            return None;
        }
        let measure =
            search.measure(&board, most).filter(|measure| class_of(&board, measure.answer) <= class)?;
        let (made_for, rules) = Default::default();
        Some(Case { board, answer: measure.answer, positions: measure.positions, made_for, rules })
    }

    pub fn made_for<'a>(mut self, rules: impl IntoIterator<Item = &'a str>) -> Self {
        rules.into_iter().for_each(|name| self.made_for.add::<P>(name));
        Case { rules: self.made_for, ..self }
    }

    /// A case exercises the rules that fire along a shortest plan, and those that make another move from
    /// the plan's positions lose or go nowhere.
    pub fn with_rules(mut self, search: &mut Search<P>) -> Self {
        // Names are compared by address here, which is far quicker and at worst leaves a repeat.
        let mut fired = vec![if self.answer.is_some() { P::SOLVABLE.name } else { P::UNSOLVABLE.name }];
        let mut log = |event: Event| {
            if !fired.iter().any(|&name| std::ptr::eq(name, event.rule.name)) {
                fired.push(event.rule.name);
            }
        };
        let (board, mut position) = (&self.board, self.board.start(&mut log));
        let plan = self.answer.and_then(|_| search.plan(board).ok()?).unwrap_or_default();
        for chosen in plan {
            for other in board.moves(&position) {
                let (after, status) = board.play(&position, other, &mut |_| {});
                if status == Status::Lost || after == position {
                    board.play(&position, other, &mut log);
                }
            }
            position = board.play(&position, chosen, &mut log).0;
        }
        fired.into_iter().for_each(|name| self.rules.add::<P>(name));
        self
    }
}

/// Cases that go into one input file.
#[derive(Clone, Debug)]
pub struct Batch<P> {
    /// What they are for, as a file name.
    pub name: String,
    pub cases: Vec<Case<P>>,
}

impl<P: Puzzle> Batch<P> {
    /// Cuts a user's file only where `class` allows no more cases.
    pub fn legal_files(name: &str, cases: &[Case<P>], class: Class) -> Vec<Batch<P>> {
        let most = P::CASE_COUNT.filter(|_| class == Class::Contest).unwrap_or(usize::MAX);
        cases.chunks(most).map(|cases| Batch { name: name.into(), cases: cases.into() }).collect()
    }

    /// Cuts cases into files that are legal, and that a slow solver can still get through.
    pub fn split(name: &str, cases: Vec<Case<P>>) -> Vec<Batch<P>> {
        let (mut batches, mut positions) = (Vec::<Batch<P>>::new(), 0);
        for case in cases {
            positions += case.positions;
            let has_room = |batch: &&mut Batch<P>| {
                batch.cases.len() < P::CASE_COUNT.unwrap_or(usize::MAX)
                    && positions <= 15 * P::GENERATED_POSITIONS
            };
            match batches.last_mut().filter(has_room) {
                Some(batch) => batch.cases.push(case),
                None => {
                    positions = case.positions;
                    let name = if batches.is_empty() {
                        name.into()
                    } else {
                        format!("{name}-{}", batches.len() + 1)
                    };
                    batches.push(Batch { name, cases: vec![case] });
                }
            }
        }
        batches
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
