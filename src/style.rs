//! The colours of text meant for people.

use anstyle::{AnsiColor, Style};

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

    pub const COLOURED: Palette = Palette {
        heading: Style::new().bold(),
        faint: Style::new().dimmed(),
        rule: AnsiColor::Cyan.on_default(),
        good: AnsiColor::Green.on_default().bold(),
        bad: AnsiColor::Red.on_default().bold(),
        piece: AnsiColor::Yellow.on_default().bold(),
    };
}

pub fn painted(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
