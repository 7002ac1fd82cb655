//! Defines the columns and cells of a table in a report, such as the table of solvers. A cell has text, and may also
//! have links and a bar for the web page.

use super::tone::Tone;
use serde::Serialize;

#[derive(Serialize)]
pub struct Column {
    pub title: &'static str,
    /// For a column of numbers, its least width. A terminal aligns such a column to the right.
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
    /// Links that follow the text, each as its own text and the id of the block that it leads to.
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

    /// The cell as one line of text, which has room for only the first link.
    pub fn line(&self) -> String {
        match &self.links[..] {
            [] => self.text.clone(),
            [(link, _)] => format!("{}{link}", self.text),
            [(link, _), others @ ..] => format!("{}{link} (and {} more)", self.text, others.len()),
        }
    }
}
