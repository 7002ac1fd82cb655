//! A board, and the plays that are shown on it side by side.

use super::steps::Steps;
use crate::base::counted;
use crate::model::Status;
use crate::solve::play::{Frame, Play};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::RefCell;

#[derive(serde::Serialize)]
#[serde(bound = "Frames: IntoIterator<Item = Frame> + Clone")]
pub struct Scene<'a, Frames = Vec<Frame>> {
    /// Its name in the page's address.
    id: String,
    title: String,
    terrain: &'a [String],
    plays: Vec<Shown<'a, Frames>>,
}

struct Shown<'a, Frames> {
    title: String,
    play: &'a Play<Frames>,
    /// The number of the first move that is on no shortest way.
    wrong: Option<usize>,
}

impl<'a, Frames> Scene<'a, Frames> {
    /// The play is called after its length, unless it has a `name`.
    pub fn new(id: String, title: String, name: Option<&str>, play: &'a Play<Frames>) -> Self {
        let length = |moves| format!("An optimal plan, {}", counted(moves, "move"));
        let name = name.map_or_else(|| play.moves.map_or("Nothing wins".into(), length), String::from);
        Scene { id, title, terrain: &play.terrain, plays: vec![Shown { title: name, play, wrong: None }] }
    }
}

impl<'a> Scene<'a> {
    /// Puts a solver's plan before the optimal one, which shares the longest start with it.
    pub fn against(mut self, solvers: &'a Play) -> Self {
        let optimal = self.plays[0].play;
        let shared =
            solvers.frames.iter().zip(&optimal.frames).take_while(|(one, other)| one.chosen == other.chosen);
        let parting = shared.count();
        let wrong = match optimal.moves {
            Some(_) => (Some(parting) <= solvers.moves).then_some(parting),
            // Where nothing wins, no move is worse than another until one ends the game.
            None => solvers.frames.iter().position(|frame| frame.status != Status::Playing),
        };
        self.plays.insert(0, Shown { title: "The solver's plan".into(), play: solvers, wrong });
        self
    }
}

impl<Frames: IntoIterator<Item = Frame> + Clone> Serialize for Shown<'_, Frames> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let steps = RefCell::new(Steps::default());
        map.serialize_entry("runs", &Runs { play: self.play, steps: &steps })?;
        let steps = steps.into_inner();
        map.serialize_entry("steps", &steps.distinct())?;
        map.serialize_entry("title", &self.title)?;
        map.serialize_entry("wrong", &self.wrong)?;
        map.serialize_entry("unplayed", &self.play.unplayed)?;
        map.serialize_entry("ending", &steps.last.map(|last| ending(self.play, &last)))?;
        map.end()
    }
}

/// Pairs of a step's number and how often it comes in a row. They are written as the frames are made.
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
