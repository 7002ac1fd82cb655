//! Prints, for `gridjudge test`, how a case file's expectations differ from what the reference gives: a wrong answer, a
//! wrong ending, or two boards side by side with the differing cells marked.

use super::style::{Palette, painted};
use crate::cases::case_file::check::{Comparison, Difference};
use crate::model::Puzzle;

/// At most `MOST_ROWS` differing rows are drawn, each with the `NEAR` rows around it. Other rows are left out.
const MOST_ROWS: usize = 30;
const NEAR: usize = 5;

/// A few lines for each difference. `sides` has the labels for the case file's value and for the reference's.
pub fn differences<P: Puzzle>(checked: &Comparison<P>, sides: [&str; 2], palette: Palette) -> String {
    let values = |name: &str, expected: &str, actual: &str| {
        let [expected, actual] = [painted(palette.bad, expected), painted(palette.good, actual)];
        format!("{name}: {} {expected}, {} {actual}\n", sides[0], sides[1])
    };
    let lines = |difference: &Difference| match difference {
        Difference::Answer { expected, actual } => values("answer", expected, actual),
        Difference::Ending { expected, actual } => values("play", expected, actual),
        Difference::Rows { expected, actual } => side_by_side([expected, actual], sides, palette),
        Difference::Silent(rule) => {
            format!("rules: {} fires neither in a shortest plan nor in `play`\n", painted(palette.rule, rule))
        }
        Difference::EndsEarly(how) => format!("play: {how}; remove what comes after it\n"),
    };
    let mut text: String = checked.differences.iter().map(lines).collect();
    let is_about_play =
        |difference: &Difference| !matches!(difference, Difference::Answer { .. } | Difference::Silent(_));
    if checked.differences.iter().any(is_about_play) {
        text += "in the last move:\n";
        for event in &checked.last_events {
            text += &format!("  {} [{}]\n", event.sentence(), painted(palette.rule, event.rule.name));
        }
    }
    text
}

/// Two boards, with a `^` under each cell that differs, so that the marks need no colour.
fn side_by_side(boards: [&Vec<String>; 2], sides: [&str; 2], palette: Palette) -> String {
    let height = boards[0].len().max(boards[1].len());
    let row = |number: usize| {
        boards.map(|rows| Vec::from_iter(rows.get(number).map_or("", String::as_str).chars()))
    };
    let differs = |[left, right]: &[Vec<char>; 2], col: usize| {
        left.get(col).map(char::to_ascii_uppercase) != right.get(col).map(char::to_ascii_uppercase)
    };
    let marks = |rows: &[Vec<char>; 2]| -> String {
        (0..rows[0].len().max(rows[1].len())).map(|col| if differs(rows, col) { '^' } else { ' ' }).collect()
    };
    let differing =
        Vec::from_iter((0..height).filter(|&number| marks(&row(number)).contains('^')).take(MOST_ROWS));
    let widths = boards.iter().flat_map(|rows| rows.iter().map(|row| row.chars().count()));
    let (width, margin) = (widths.fold(sides[0].len(), usize::max), height.to_string().len() + 2);
    let line = |number: &str, left: &str, cells: usize, right: &str| {
        let line = format!("{number:>margin$} {left}{}   {right}", " ".repeat(width - cells));
        line.trim_end().to_string() + "\n"
    };

    let mut text = line("", sides[0], sides[0].len(), sides[1]);
    for number in (0..height).filter(|number| differing.iter().any(|other| number.abs_diff(*other) <= NEAR)) {
        let rows = row(number);
        let [left, right] = [(&rows[0], palette.bad), (&rows[1], palette.good)].map(|(cells, style)| {
            let cell = |(col, cell): (usize, &char)| {
                if differs(&rows, col) { painted(style, cell) } else { cell.to_string() }
            };
            cells.iter().enumerate().map(cell).collect::<String>()
        });
        text += &line(&(number + 1).to_string(), &left, rows[0].len(), &right);
        let marks = marks(&rows);
        if marks.contains('^') {
            text += &line("", &marks, marks.len(), &marks);
        }
    }
    text
}
