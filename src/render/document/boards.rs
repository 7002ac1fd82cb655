//! Defines the parts of a report that show boards: a few moves drawn one by one, boards side by side, and whole plans.
//! Each also has a JSON form, which the web page's script draws.

use super::scene::Scene;
use super::tone::Tone;
use crate::base::joined;
use crate::solve::play::Play;
use serde::{Serialize, Serializer};

/// A position, and what the rules make of some moves from it.
pub struct Moves {
    /// What a terminal writes above the boards.
    pub title: String,
    /// What the page writes above the first board, on which it marks the first move.
    pub first_caption: String,
    pub play: Play,
    /// The number of moves at the start of the play that only lead up to the position.
    pub lead: usize,
}

/// The starting positions of several boards, side by side.
#[derive(Serialize)]
pub struct Boards {
    /// The title, which only a terminal shows.
    #[serde(skip)]
    pub title: &'static str,
    pub boards: Vec<Board>,
}

#[derive(Serialize)]
pub struct Board {
    pub caption: String,
    pub tone: Tone,
    #[serde(rename = "scene", serialize_with = "as_scene")]
    pub play: Play,
}

/// A shortest plan, and perhaps the solver's own. The page steps through them, and a terminal sums them up.
pub struct Plans {
    /// The name of this plan's player in links to the page.
    pub id: String,
    pub optimal: Play,
    pub solvers: Option<Play>,
}

fn scene(play: &Play) -> Scene<'_> {
    Scene::new(String::new(), String::new(), play)
}

fn as_scene<S: Serializer>(play: &Play, serializer: S) -> Result<S::Ok, S::Error> {
    scene(play).serialize(serializer)
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// There is a caption for each frame from `lead` on.
        #[derive(Serialize)]
        struct Data<'a> {
            scene: Scene<'a>,
            lead: usize,
            captions: Vec<String>,
        }
        let moves = Vec::from_iter(self.play.frames[self.lead + 1..].iter().flat_map(|frame| &frame.chosen));
        let later =
            (1..=moves.len()).map(|made| format!("By the rules, after {}", joined(&moves[..made], " ")));
        let captions = [self.first_caption.clone()].into_iter().chain(later).collect();
        Data { scene: scene(&self.play), lead: self.lead, captions }.serialize(serializer)
    }
}

impl Serialize for Plans {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let scene = Scene::new(self.id.clone(), String::new(), &self.optimal);
        self.solvers.iter().fold(scene, Scene::against).serialize(serializer)
    }
}
