//! Defines `Palette`, the set of colours and styles for terminal output, such as those for headings and for good and
//! bad results. A plain palette turns them all off.

use super::document::Tone;
use anstyle::Style;

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub heading: Style,
    pub faint: Style,
    pub rule: Style,
    pub good: Style,
    pub bad: Style,
    pub piece: Style,
}

impl Palette {
    pub const PLAIN: Palette = {
        let none = Style::new();
        Palette { heading: none, faint: none, rule: none, good: none, bad: none, piece: none }
    };

    pub(super) fn of(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::new(),
            Tone::Good => self.good,
            Tone::Bad => self.bad,
        }
    }
}

pub fn painted(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
