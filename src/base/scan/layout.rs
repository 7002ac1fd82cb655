//! Records where an input file departs from the exact layout that the statement prescribes, for example by a tab
//! or an extra blank line. Other commands forgive such departures, so only `validate` keeps this record.

/// One kind of departure: where it first happens, and how often.
#[derive(Clone, Debug)]
pub struct Departure {
    pub what: String,
    pub case: u64,
    pub line: u64,
    pub times: u64,
}

#[derive(Default)]
pub struct Layout {
    pub departures: Vec<Departure>,
    /// A gap is the whitespace between two words. These fields count the line breaks and spaces in the current
    /// gap, and keep the line of its first space.
    breaks: usize,
    spaces: usize,
    space_line: u64,
    past_first_gap: bool,
}

impl Layout {
    pub fn note(&mut self, what: &str, case: u64, line: u64) {
        match self.departures.iter_mut().find(|departure| departure.what == what) {
            Some(departure) => departure.times += 1,
            None => self.departures.push(Departure { what: what.into(), case, line, times: 1 }),
        }
    }

    /// Records the next whitespace character of the current gap.
    pub fn space(&mut self, space: char, ends_line: bool, case: u64, line: u64) {
        self.breaks += usize::from(ends_line);
        match space {
            '\n' => {}
            ' ' => {
                if self.spaces == 0 {
                    self.space_line = line;
                }
                self.spaces += 1;
            }
            '\r' => self.note("a carriage return (lines must end with a line feed alone)", case, line),
            '\t' => self.note("a tab", case, line),
            '\u{a0}' => self.note("a no-break space", case, line),
            _ => self.note(&format!("the invisible character U+{:04X}", u32::from(space)), case, line),
        }
    }

    /// Ends the current gap, and notes how it differs from the `expected` whitespace.
    pub fn end_gap(&mut self, expected: &str, at_end: bool, case: u64, line: u64) {
        let (breaks, spaces) = (std::mem::take(&mut self.breaks), std::mem::take(&mut self.spaces));
        let wanted = if at_end { 1 } else { expected.matches('\n').count() };
        if spaces > usize::from(expected == " ") {
            self.note("a stray space", case, self.space_line);
        }
        if breaks > wanted {
            let what =
                if expected == " " { "a line break between two numbers" } else { "an extra blank line" };
            self.note(what, case, line - 1);
        } else if breaks < wanted {
            let what = if at_end {
                "no line feed after the last line"
            } else if breaks == 0 && self.past_first_gap {
                "a missing line break"
            } else {
                "no blank line before the case"
            };
            // A blank line belongs to the case after it, which has not been counted yet.
            self.note(what, case + u64::from(wanted == 2), line);
        }
        self.past_first_gap = true;
    }
}
