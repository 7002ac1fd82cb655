//! What a page is made of. The script has one way to draw each kind, and knows nothing of reports.

use super::scene::Scene;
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
}

impl Block {
    pub fn text(text: impl Into<String>, tone: Tone) -> Block {
        Block::Text { text: text.into(), tone }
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
}
