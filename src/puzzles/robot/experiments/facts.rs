//! Lists facts about a maze or about one step of the robot, such as "there are more rows than columns" or "the
//! robot turns left", and words them for a report. A step is any turns followed by one GO. The explainer looks
//! for the facts that a wrong solver's failures have in common.

use crate::base::{Direction, Size};
use crate::model::Answer;
use crate::puzzles::robot::board::Maze;
use crate::puzzles::robot::reference::Robot;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The robot turns by this many quarters clockwise before it goes.
    TurnsBy(usize),
    Goes(Direction),
    Faces(Direction),
    Turns,
    /// The robot turns, and the flag says whether the cell that it faced before was open.
    TurnsAway(bool),
    /// Whether the step is the robot's first.
    IsFirst(bool),
    /// The step enters a row whose number is above the number of columns. A solver that swaps the two sizes takes
    /// such a row to be outside the maze. The next variant is the same for a column.
    RowPastColumns,
    ColumnPastRows,
    StartsInRim(Direction),
    EndsInRim(Direction),
    // The rest are about the whole maze.
    NothingWins,
    NotSquare,
    Tall,
    Wide,
    TargetIsFurther(Direction),
    EndsShareARow,
    EndsShareAColumn,
    /// The letter is `S` or `T`.
    LetterInRim(char, Direction),
}

/// How the robot turns, and which way it then goes.
pub fn gist(before: Robot, after: Robot) -> [Fact; 2] {
    [Fact::TurnsBy((4 + after.heading as usize - before.heading as usize) % 4), Fact::Goes(after.heading)]
}

pub fn of_step(maze: &Maze, before: Robot, after: Robot) -> Vec<Fact> {
    let (size @ Size { rows, cols }, turns) = (maze.size, before.heading != after.heading);
    let is_open_ahead = size.step(before.at, before.heading).is_some_and(|cell| maze.is_open(cell));
    let mut facts = Vec::from(gist(before, after));
    facts.extend(holding([
        (true, Fact::Faces(before.heading)),
        (turns, Fact::Turns),
        (turns, Fact::TurnsAway(is_open_ahead)),
        (true, Fact::IsFirst(before.at == maze.start)),
        (after.at.row() >= cols, Fact::RowPastColumns),
        (after.at.col() >= rows, Fact::ColumnPastRows),
    ]));
    facts.extend(size.rims(before.at).map(Fact::StartsInRim).chain(size.rims(after.at).map(Fact::EndsInRim)));
    facts
}

pub fn of_board(&Maze { size, start, target, .. }: &Maze, answer: Answer) -> Vec<Fact> {
    let mut facts = Vec::from_iter(holding([
        (answer.is_none(), Fact::NothingWins),
        (size.rows != size.cols, Fact::NotSquare),
        (size.rows > size.cols, Fact::Tall),
        (size.cols > size.rows, Fact::Wide),
        (target.row() < start.row(), Fact::TargetIsFurther(Direction::Up)),
        (target.col() > start.col(), Fact::TargetIsFurther(Direction::Right)),
        (target.row() > start.row(), Fact::TargetIsFurther(Direction::Down)),
        (target.col() < start.col(), Fact::TargetIsFurther(Direction::Left)),
        (target.row() == start.row(), Fact::EndsShareARow),
        (target.col() == start.col(), Fact::EndsShareAColumn),
    ]));
    for (cell, letter) in [(start, 'S'), (target, 'T')] {
        facts.extend(size.rims(cell).map(|side| Fact::LetterInRim(letter, side)));
    }
    facts
}

fn holding<const N: usize>(facts: [(bool, Fact); N]) -> impl Iterator<Item = Fact> {
    facts.into_iter().filter_map(|(holds, fact)| holds.then_some(fact))
}

impl crate::model::Fact for Fact {
    fn advice(self) -> Option<&'static str> {
        match self {
            Fact::NothingWins => Some(
                "Look at what your solver does when its search ends without reaching T. It must print -1.",
            ),
            Fact::NotSquare | Fact::Tall | Fact::Wide | Fact::RowPastColumns | Fact::ColumnPastRows => Some(
                "The two sizes may be swapped somewhere. The first number is the rows, and the second is the \
                 columns. Look at where you read them, test the border, clear an array or compute an index.",
            ),
            Fact::LetterInRim(..) => {
                Some("Look at how your solver finds the S and the T, and at its tests for the border.")
            }
            Fact::StartsInRim(_) | Fact::EndsInRim(_) => Some("Look at your tests for the border."),
            _ => None,
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compass = |way: Direction| ["north", "east", "south", "west"][way as usize];
        match *self {
            Fact::TurnsBy(quarters) => {
                write!(
                    f,
                    "the robot {}",
                    ["goes straight on", "turns right", "turns round", "turns left"][quarters]
                )
            }
            Fact::Goes(way) => write!(f, "the step goes {}", compass(way)),
            Fact::Faces(way) => write!(f, "the robot faces {} before the step", compass(way)),
            Fact::Turns => write!(f, "the robot turns"),
            Fact::TurnsAway(true) => write!(f, "the robot turns although the cell ahead is open"),
            Fact::TurnsAway(false) => write!(f, "the robot turns in front of a wall or the border"),
            Fact::IsFirst(true) => write!(f, "the robot is still on S"),
            Fact::IsFirst(false) => write!(f, "the robot has left S"),
            Fact::RowPastColumns => {
                write!(f, "the robot enters a row whose number is above the number of columns")
            }
            Fact::ColumnPastRows => {
                write!(f, "the robot enters a column whose number is above the number of rows")
            }
            Fact::StartsInRim(side) => write!(f, "the step starts in {}", side.rim()),
            Fact::EndsInRim(side) => write!(f, "the step ends in {}", side.rim()),
            Fact::NothingWins => write!(f, "T cannot be reached"),
            Fact::NotSquare => write!(f, "the numbers of rows and columns differ"),
            Fact::Tall => write!(f, "there are more rows than columns"),
            Fact::Wide => write!(f, "there are more columns than rows"),
            Fact::TargetIsFurther(way) => write!(f, "T is further {} than S", compass(way)),
            Fact::EndsShareARow => write!(f, "S and T are in the same row"),
            Fact::EndsShareAColumn => write!(f, "S and T are in the same column"),
            Fact::LetterInRim(letter, side) => write!(f, "{letter} is in {}", side.rim()),
        }
    }
}
