//! The columns and cells of a table.

use super::tone::Tone;
use serde::Serialize;

#[derive(Serialize)]
pub struct Column {
    pub title: &'static str,
    /// A terminal sets numbers to the right, in at least so many characters.
    #[serde(skip)]
    pub number_width: Option<usize>,
}

impl Column {
    pub fn of_words(title: &'static str) -> Column {
        Column { title, number_width: None }
    }
}

/// A cell of a table.
#[derive(Default, Serialize)]
pub struct Entry {
    pub text: String,
    pub tone: Option<Tone>,
    /// Texts that follow it, each with the id of the block that it leads to.
    pub links: Vec<(String, String)>,
    /// The cases that were passed, those that were failed, and all that were planned. The page draws a bar.
    pub share: Option<[u64; 3]>,
    /// A few more words, for which only the page has room.
    pub aside: Option<String>,
}

impl Entry {
    pub fn of(text: impl ToString) -> Entry {
        Entry { text: text.to_string(), ..Entry::default() }
    }

    /// The cell in one line, which has room for its first link alone.
    pub fn line(&self) -> String {
        match &self.links[..] {
            [] => self.text.clone(),
            [(link, _)] => format!("{}{link}", self.text),
            [(link, _), others @ ..] => format!("{}{link} (and {} more)", self.text, others.len()),
        }
    }
}
