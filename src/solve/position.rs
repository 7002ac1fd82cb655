//! The public API for playing a game one move at a time. A `Position` lists its legal moves, plays one on the
//! reference simulator to give a `Step`, and finds how many more moves it takes to win. Users can test their own
//! simulator against it.

use super::Search;
use super::plain::explore_from;
use super::replay::drawn;
use crate::base::{Budget, BudgetExceeded};
use crate::model::{Puzzle, Status, length};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::fmt;
use std::hash::{Hash, Hasher};

/// Where the animals stand, or the robot, in a game that goes on. It prints as its rows.
///
/// ```
/// use gridjudge::{Position, Status, nut::Forest};
///
/// let forest = &gridjudge::parse::<Forest>("S.M..N## #...P### ######## ######## ######## ########")?[0];
/// let step = Position::start(forest).step("2,5:L".parse()?);
/// assert_eq!(step.status, Status::Playing);
/// assert_eq!(step.rules, ["any-animal-rolls", "pig-catches-mouse", "eaten-cell-is-free"]);
/// assert_eq!(step.after.unwrap().rows()[..2], ["S....N##", "#.P..###"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Testing your own step function
///
/// This walks about a board, and compares every move on the way. It needs the feature `quickcheck`.
///
/// ```
/// # mod my_crate {
/// #     pub fn step(rows: &[String], chosen: &str) -> Option<Vec<String>> {
/// #         let (width, mut cells) = (rows[0].len() + 1, (rows.join("#") + "#").into_bytes());
/// #         let at = cells.iter().position(|cell| b"^>v<".contains(cell)).unwrap();
/// #         let heading = b"^>v<".iter().position(|&arrow| arrow == cells[at]).unwrap();
/// #         let ahead = [at.wrapping_sub(width), at + 1, at + width, at.wrapping_sub(1)][heading];
/// #         match (chosen, cells.get(ahead)) {
/// #             ("G", Some(b'T')) => return None,
/// #             ("G", Some(b'.')) => cells.swap(at, ahead),
/// #             ("G", _) => {}
/// #             _ => cells[at] = b"^>v<"[(heading + if chosen == "R" { 1 } else { 3 }) % 4],
/// #         }
/// #         Some(cells.chunks(width).map(|row| String::from_utf8_lossy(&row[..width - 1]).into()).collect())
/// #     }
/// # }
/// use gridjudge::{Position, robot::Maze};
///
/// fn agrees((maze, choices): (Maze, Vec<u8>)) {
///     let mut position = Position::start(&maze);
///     for choice in choices {
///         let moves = position.moves();
///         let Some(&chosen) = moves.iter().cycle().nth(choice.into()) else { return };
///         let after = position.step(chosen).after;
///         let mine = my_crate::step(&position.rows(), &chosen.to_string());
///         assert_eq!(mine, after.as_ref().map(Position::rows), "{chosen} from\n{position}");
///         position = after.unwrap_or(position);
///     }
/// }
///
/// quickcheck::quickcheck(agrees as fn(_));
/// ```
///
/// With the feature `arbitrary`, the same function is a cargo-fuzz target:
///
/// ```no_run
/// #![no_main]
/// # use gridjudge::robot::Maze;
/// # fn agrees(_: (Maze, Vec<u8>)) {}
/// libfuzzer_sys::fuzz_target!(|walk: (Maze, Vec<u8>)| agrees(walk));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position<'a, P: Puzzle> {
    pub(crate) pieces: P::Position,
    pub(crate) board: &'a P,
}

/// A move and what came of it. With serde it is a step as `gridjudge replay --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<'a, P: Puzzle> {
    /// Where the move was made.
    pub before: Position<'a, P>,
    /// The move.
    pub chosen: P::Move,
    /// How the game stands after it.
    pub status: Status,
    /// `None` unless the status is [`Playing`](Status::Playing).
    pub after: Option<Position<'a, P>>,
    /// The names of the rules that fired, in order and each once.
    pub rules: Vec<&'static str>,
}

impl<'a, P: Puzzle> Position<'a, P> {
    /// The position before the first move.
    pub fn start(board: &'a P) -> Self {
        Position { pieces: board.start(), board }
    }

    /// The rows, in the letters of an input file. The robot is `^`, `>`, `v` or `<`.
    pub fn rows(&self) -> Vec<String> {
        drawn(self.board, &self.pieces)
    }

    /// The legal moves, those that lose included.
    pub fn moves(&self) -> Vec<P::Move> {
        let is_legal = |&chosen: &P::Move| self.board.play(&self.pieces, chosen).status != Status::Illegal;
        self.board.moves(&self.pieces).filter(is_legal).collect()
    }

    /// Plays any move, legal or not, by the reference.
    pub fn step(&self, chosen: P::Move) -> Step<'a, P> {
        let (played, mut rules) = (self.board.play(&self.pieces, chosen), Vec::new());
        for event in self.board.events(&self.pieces, Some((chosen, &played))) {
            if !rules.contains(&event.rule.name) {
                rules.push(event.rule.name);
            }
        }
        let after =
            (played.status == Status::Playing).then_some(Position { pieces: played.position, ..*self });
        Step { before: self.clone(), chosen, status: played.status, after, rules }
    }

    /// The fewest moves that win from here, or `None` if nothing wins.
    ///
    /// ```
    /// use gridjudge::{Budget, Position, robot::Maze};
    ///
    /// let (maze, budget) = (&gridjudge::parse::<Maze>("1  2 1  S T")?[0], Budget::default());
    /// let start = Position::start(maze);
    /// assert_eq!(start.remaining(budget)?, Some(3));
    /// let best = start.moves().into_iter().filter(|&chosen| start.step(chosen).remaining(budget) == Ok(Some(2)));
    /// assert_eq!(Vec::from_iter(best.map(|chosen| chosen.to_string())), ["L", "R"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn remaining(&self, budget: Budget) -> Result<Option<u32>, BudgetExceeded> {
        match self.board.starting_at(&self.pieces) {
            Some(board) => Search::new().budget(budget).answer(&board),
            None => Ok(length(self.plan(budget)?.as_deref())),
        }
    }

    /// A shortest winning list of moves from here, or `None` if nothing wins.
    pub fn plan(&self, budget: Budget) -> Result<Option<Vec<P::Move>>, BudgetExceeded> {
        // The fast engine can search only from a board's start. No maze starts with the robot facing east, south
        // or west, so those positions go to the reference engine.
        match self.board.starting_at(&self.pieces) {
            Some(board) => Search::new().budget(budget).plan(&board),
            None => Ok(explore_from(self.board, self.pieces.clone(), budget)?.plan),
        }
    }
}

impl<P: Puzzle> Step<'_, P> {
    /// The fewest moves that win after this one: 0 if it won, and `None` if it lost or nothing wins.
    ///
    /// An illegal move leaves the position as it was.
    pub fn remaining(&self, budget: Budget) -> Result<Option<u32>, BudgetExceeded> {
        match self.status {
            Status::Won => Ok(Some(0)),
            Status::Lost => Ok(None),
            Status::Playing | Status::Illegal => {
                self.after.as_ref().unwrap_or(&self.before).remaining(budget)
            }
        }
    }
}

/// The board is left out, since it may be large and is the same throughout a search.
impl<P: Puzzle> Hash for Position<'_, P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.pieces.hash(state);
    }
}

impl<P: Puzzle> fmt::Display for Position<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl<P: Puzzle> fmt::Debug for Position<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl<P: Puzzle> Serialize for Step<'_, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut step = serializer.serialize_struct("Step", 5)?;
        step.serialize_field("before", &self.before.rows())?;
        step.serialize_field("move", &self.chosen.to_string())?;
        step.serialize_field("status", &self.status)?;
        step.serialize_field("after", &self.after.as_ref().map(Position::rows))?;
        step.serialize_field("rules", &self.rules)?;
        step.end()
    }
}
