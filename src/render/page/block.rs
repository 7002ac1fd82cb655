//! What a page is made of. The script has one way to draw each kind, and knows nothing of reports.

use super::scene::Scene;
use crate::solve::play::Play;
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub fn of(is_good: bool) -> Tone {
        if is_good { Tone::Good } else { Tone::Bad }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Block {
    /// A link may lead to its `id`.
    Section {
        id: String,
        title: String,
        blocks: Vec<Block>,
    },
    /// Closed until it is clicked.
    Folded {
        title: String,
        blocks: Vec<Block>,
    },
    /// Side by side.
    Row {
        blocks: Vec<Block>,
    },
    Text {
        text: String,
        tone: Tone,
    },
    /// One thing that is known of a solver. If it `leads`, its first sentence stands out.
    Finding {
        label: &'static str,
        text: String,
        leads: bool,
    },
    /// A rule's name and text.
    Rule {
        name: &'static str,
    },
    /// Labelled values.
    Figures {
        figures: Vec<(&'static str, String)>,
    },
    /// Text that keeps its layout, perhaps with one line marked. Lines are counted from 0.
    Listing {
        label: String,
        text: String,
        marked: Option<(usize, Tone)>,
    },
    /// Text to copy, byte for byte.
    Source {
        label: &'static str,
        text: String,
    },
    Table {
        head: Vec<&'static str>,
        rows: Vec<Vec<Entry>>,
    },
    /// Steps through a scene.
    Player {
        scene: Value,
    },
    /// Still boards, side by side.
    Pictures {
        scenes: Vec<Value>,
        pictures: Vec<Picture>,
    },
    /// The values of one measure at which a solver was right and wrong.
    #[serde(rename_all = "camelCase")]
    Scale {
        measure: &'static str,
        right_up_to: u64,
        wrong_from: u64,
        right_at: Vec<u64>,
        wrong_at: Vec<u64>,
    },
    /// A bar for each labelled count, out of `total`.
    Shares {
        title: String,
        total: u64,
        parts: Vec<(&'static str, u64, Tone)>,
    },
    /// Seconds against positions, with the seconds that are `allowed`.
    Plot {
        series: Vec<Series>,
        allowed: f64,
    },
}

/// One frame of one of the scenes.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    pub scene: usize,
    pub frame: usize,
    pub caption: String,
    pub tone: Tone,
    /// Whether the frame's own move is drawn and told.
    pub tells_move: bool,
    /// Whether the move to the next frame is marked.
    pub marks_next: bool,
}

#[derive(Serialize)]
pub struct Series {
    pub name: String,
    pub points: Vec<(u64, f64)>,
}

impl Block {
    pub fn text(text: impl Into<String>, tone: Tone) -> Block {
        Block::Text { text: text.into(), tone }
    }

    pub fn listing(label: &str, text: impl Into<String>) -> Block {
        Block::Listing { label: label.into(), text: text.into(), marked: None }
    }

    pub fn pictures<'a>(plays: impl IntoIterator<Item = &'a Play>, pictures: Vec<Picture>) -> Block {
        let scene = |play| serde_json::json!(Scene::new(String::new(), String::new(), None, play));
        Block::Pictures { scenes: plays.into_iter().map(scene).collect(), pictures }
    }

    pub fn player(scene: &Scene<'_>) -> Block {
        Block::Player { scene: serde_json::json!(scene) }
    }
}

/// A cell of a table.
#[derive(Default, Serialize)]
pub struct Entry {
    pub text: String,
    pub tone: Option<Tone>,
    /// Texts, each with the id of the section that it leads to.
    pub links: Vec<(String, String)>,
    /// Drawn as a bar: so many of so many.
    pub share: Option<(u64, u64)>,
}

impl Entry {
    pub fn of(text: impl ToString) -> Entry {
        Entry { text: text.to_string(), ..Entry::default() }
    }

    pub fn share(part: u64, total: u64) -> Entry {
        Entry { share: (total > 0).then_some((part, total)), ..Entry::of(format!("{part} of {total}")) }
    }
}
