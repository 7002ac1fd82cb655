//! Describes a single move of either puzzle by its *situations*, such as "a pig rolls left and ends with a mouse
//! above it". Each situation is something that a simulator could get wrong. `export` uses them to pick a small
//! set of moves that covers them all, and `judge` uses them to report how much its cases covered.

use crate::base::{Cell, Direction, Size};
use crate::cases::rule_set::RuleSet;
use crate::model::{Puzzle, Status};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// One respect in which a simulator could get a move wrong.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    /// The animal or the robot's heading, and the move's letter. Together they say who goes which way.
    manner: (&'static str, char),
    detail: Detail,
}

/// What a situation says about its move. Arrays are indexed by direction, and a side's letter is `None` past the
/// border.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Detail {
    /// These rules fire together, and the move ends at these borders.
    AtBorders(RuleSet, [bool; 4]),
    /// These rules fire together, and the flag says whether the cell on this side of the move's end is free.
    Room(RuleSet, Direction, bool),
    /// The pieces and the goal that are beside the move's end.
    Beside([Option<char>; 4]),
    /// The game goes on, and this letter is in the cell that has this index among the [`lookalikes`].
    Near(usize, char),
    /// The game goes on, with one piece or goal on this side of the move's end and another behind it.
    InLine(Direction, [char; 2]),
    /// The move goes on past this piece.
    Passes(Direction, char),
    Length(usize),
    Pieces(usize),
    /// The larger of the row and the column in which the move ends.
    Far(usize),
}

impl Situation {
    /// A hash that identifies the situation. It is also saved in a campaign's stored state.
    pub fn code(self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

/// Whether a board may be used in the exported steps. It must be settled and within the statement's size limits,
/// so that any right simulator passes.
pub fn is_within_the_statement<P: Puzzle>(board: &P) -> bool {
    !board.is_unsettled() && board.broken_promises().is_empty()
}

/// The codes of the situations in the exported steps, except for those that no search meets, such as a tree that
/// is told to roll.
pub fn in_steps<P: Puzzle>() -> FxHashSet<u64> {
    let mut codes = FxHashSet::default();
    for (board, position, chosen) in P::scenes() {
        let shown = Vec::from_iter(situations(&board, &position, chosen).into_iter().map(Situation::code));
        let is_new = shown.iter().any(|code| !codes.contains(code));
        if is_new && is_within_the_statement(&board) && board.moves(&position).any(|tried| tried == chosen) {
            codes.extend(shown);
        }
    }
    codes
}

pub fn situations<P: Puzzle>(board: &P, before: &P::Position, chosen: P::Move) -> Vec<Situation> {
    let (played, pieces, size) = (board.play(before, chosen), board.pieces(before), board.size());
    let events = board.events(before, Some((chosen, &played)));
    let (from, at, mut rules) = (events[0].at, played.at, RuleSet::default());
    events.iter().for_each(|event| rules.add::<P>(event.rule.name));
    let letter = |cell| match pieces.iter().find(|piece| piece.at == cell && cell != from) {
        Some(piece) => piece.letter,
        None => board.terrain(cell),
    };
    let thing = |cell, side| size.step(cell, side).map(letter).filter(|letter| !matches!(letter, '.' | '#'));

    let mut details =
        vec![Detail::AtBorders(rules, Direction::ALL.map(|side| size.step(at, side).is_none()))];
    details.extend(
        Direction::ALL.map(|side| Detail::Room(rules, side, size.step(at, side).map(letter) == Some('.'))),
    );
    if played.status != Status::Illegal {
        details.push(Detail::Beside(Direction::ALL.map(|side| thing(at, side))));
        details.push(Detail::Length(from.row().abs_diff(at.row()) + from.col().abs_diff(at.col())));
        details.extend([Detail::Pieces(pieces.len()), Detail::Far(at.row().max(at.col()))]);
        for cell in between(from, at) {
            details.extend(
                Direction::ALL.iter().filter_map(|&side| Some(Detail::Passes(side, thing(cell, side)?))),
            );
        }
    }
    if played.status == Status::Playing {
        let near = lookalikes(size, at).enumerate();
        details.extend(near.filter_map(|(kind, cell)| Some(Detail::Near(kind, letter(cell?)))));
        let in_line =
            |side| Some(Detail::InLine(side, [thing(at, side)?, thing(size.step(at, side)?, side)?]));
        details.extend(Direction::ALL.into_iter().filter_map(in_line));
    }

    let manner = (events[0].who, chosen.to_string().pop().unwrap_or_default());
    let mut situations = Vec::with_capacity(details.len());
    for situation in details.into_iter().map(|detail| Situation { manner, detail }) {
        situations.extend((!situations.contains(&situation)).then_some(situation));
    }
    situations
}

/// The cells on a straight way, without its ends.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (first, last) = (from.min(to), from.max(to));
    let cells = (first.row()..=last.row())
        .flat_map(move |row| (first.col()..=last.col()).map(move |col| Cell::new(row, col)));
    cells.filter(move |&cell| cell != from && cell != to)
}

/// The cells that a buggy simulator may take for neighbours of `at`: across a corner, two steps away, on the
/// opposite border, or in the next row of a flat array. Each kind always has the same index in the list, and is
/// `None` where there is no such cell.
fn lookalikes(size: Size, at: Cell) -> impl Iterator<Item = Option<Cell>> {
    let (rows, cols) = (size.rows as isize, size.cols as isize);
    let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    let two_away = [(-2, 0), (0, 2), (2, 0), (0, -2)];
    let opposite = [(rows - 1, 0), (0, 1 - cols), (1 - rows, 0), (0, cols - 1)];
    let flat = [(1, 1 - cols), (-1, cols - 1)];
    let offsets = corners.into_iter().chain(two_away).chain(opposite).chain(flat);
    offsets.map(move |offset| size.shifted(at, offset))
}
