//! Defines `Scene`, the data that the web page's player steps through: one board, and one or two *plays* (lists of
//! moves, played out) shown side by side. It also decides which move to mark as wrong, and words how each play ends.

use super::steps::Steps;
use crate::base::counted;
use crate::model::Status;
use crate::solve::play::{Frame, Play};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::RefCell;

#[derive(serde::Serialize)]
#[serde(bound = "Frames: IntoIterator<Item = Frame> + Clone")]
pub struct Scene<'a, Frames = Vec<Frame>> {
    /// The scene's name in links to the page.
    id: String,
    title: String,
    terrain: &'a [String],
    /// The cells to shade as reachable, each as its index in reading order.
    reach: Vec<usize>,
    plays: Vec<Shown<'a, Frames>>,
}

struct Shown<'a, Frames> {
    title: String,
    play: &'a Play<Frames>,
    /// The number of the move to mark, and what to say of it.
    wrong: Option<(usize, &'static str)>,
}

impl<'a, Frames> Scene<'a, Frames> {
    /// A scene with one play, which is titled as the right answer.
    pub fn new(id: String, title: String, play: &'a Play<Frames>) -> Self {
        let length = |moves| format!("The right answer: {}", counted(moves, "move"));
        let name = play.moves.map_or("The right answer: nothing wins".into(), length);
        let reach = play.reach.iter().map(|&cell| play.size().index(cell)).collect();
        Scene {
            id,
            title,
            terrain: &play.terrain,
            reach,
            plays: vec![Shown { title: name, play, wrong: None }],
        }
    }
}

impl<'a> Scene<'a> {
    /// A scene of moves that a user gave, with a mark on the move that makes `replay` exit with status 1.
    #[cfg(feature = "cli")]
    pub fn replayed(id: String, play: &'a Play) -> Self {
        let plays = vec![Shown { title: "The given moves".into(), play, wrong: first_fault(play) }];
        Scene { plays, ..Scene::new(id, String::new(), play) }
    }

    /// Adds a solver's plan before the optimal one, and marks the move at which they part. The optimal plan must be the
    /// one that shares the longest start with the solver's.
    pub fn against(mut self, solvers: &'a Play) -> Self {
        let optimal = self.plays[0].play;
        let shared =
            solvers.frames.iter().zip(&optimal.frames).take_while(|(one, other)| one.chosen == other.chosen);
        let parting = shared.count();
        let wrong = match optimal.moves {
            Some(_) => (Some(parting) <= solvers.moves).then_some((parting, "the first wrong move")),
            // Where nothing wins, no move is worse than another until one goes nowhere or ends the game.
            None => first_blocked(solvers).or(first_fault(solvers)),
        };
        self.plays.insert(0, Shown { title: "The solver's plan".into(), play: solvers, wrong });
        self
    }
}

/// The first move that loses, is illegal, or could not be played.
fn first_fault(play: &Play) -> Option<(usize, &'static str)> {
    let last = play.frames.last()?;
    match last.status {
        Status::Lost => Some((last.number, "this move loses")),
        Status::Illegal => Some((last.number, "this move cannot be made")),
        _ if play.unplayed.is_empty() => None,
        Status::Won => Some((last.number + 1, "the game is already won")),
        Status::Playing => Some((last.number + 1, "this is not a move")),
    }
}

/// The first legal move that leaves every piece as it was, as walking into a wall does.
fn first_blocked(play: &Play) -> Option<(usize, &'static str)> {
    let is_blocked =
        |[before, after]: &&[Frame; 2]| after.status == Status::Playing && after.pieces == before.pieces;
    play.frames.array_windows().find(is_blocked).map(|[_, after]| (after.number, "this move is blocked"))
}

impl<Frames: IntoIterator<Item = Frame> + Clone> Serialize for Shown<'_, Frames> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let steps = RefCell::new(Steps::default());
        map.serialize_entry("runs", &Runs { play: self.play, steps: &steps })?;
        let steps = steps.into_inner();
        map.serialize_entry("steps", &steps.distinct())?;
        map.serialize_entry("title", &self.title)?;
        map.serialize_entry("wrong", &self.wrong.map(|(number, _)| number))?;
        map.serialize_entry("why", &self.wrong.map(|(_, why)| why))?;
        map.serialize_entry("unplayed", &self.play.unplayed)?;
        // A shortest plan gets no ending, since "Won" below it would read as if the solver had won.
        let is_plain = self.play.optimal.is_some() && self.play.moves.is_some();
        map.serialize_entry(
            "ending",
            &steps.last.filter(|_| !is_plain).map(|last| ending(self.play, &last)),
        )?;
        map.end()
    }
}

/// Serialises a play as pairs of a step's number and how often it repeats, without storing all of the frames.
struct Runs<'a, Frames> {
    play: &'a Play<Frames>,
    steps: &'a RefCell<Steps>,
}

impl<Frames: IntoIterator<Item = Frame> + Clone> Serialize for Runs<'_, Frames> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut steps = self.steps.borrow_mut();
        let mut numbers = self.play.frames.clone().into_iter().map(|frame| steps.number(frame)).peekable();
        serializer.collect_seq(std::iter::from_fn(|| {
            let number = numbers.next()?;
            Some((number, 1 + std::iter::from_fn(|| numbers.next_if_eq(&number)).count()))
        }))
    }
}

/// How a play ends, in words.
fn ending<Frames>(play: &Play<Frames>, last: &Frame) -> String {
    let Some(moves) = play.moves else {
        return match play.optimal {
            Some(_) => "No list of moves wins, so the answer is -1.".into(),
            None => "It says -1, that nothing wins, and gives no moves.".into(),
        };
    };
    let (number, later) = (last.number, moves - last.number);
    let end = match (last.status, play.unplayed.first()) {
        (Status::Won, _) => format!("Won in {}", counted(number, "move")),
        (Status::Lost, _) => format!("Lost on move {number}"),
        (Status::Illegal, _) => format!("Move {number} is illegal"),
        (Status::Playing, Some(word)) => format!("Move {}, “{word}”, cannot be read", number + 1),
        (Status::Playing, None) => format!("Not won after {}", counted(number, "move")),
    };
    if later > 0 { format!("{end}; {} not played.", counted(later, "move")) } else { end + "." }
}
