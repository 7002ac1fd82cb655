//! The parts of `spec/` that are built in: the text of each rule, and the example cases.

use crate::answer::parse_answer;
use crate::input::parse;
use crate::puzzle::{Answer, Manual, Puzzle};

/// Each rule's name and text, in the order of the puzzle's page.
pub fn rule_texts<P: Manual>() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = P::RULES_PAGE.split("\n### `").skip(1);
    sections.filter_map(|section| section.split_once('`')).map(|(name, text)| (name, text.trim()))
}

/// One file of `spec/cases/`.
#[derive(Debug)]
pub struct Example<P: Puzzle> {
    pub name: &'static str,
    pub rules: Vec<String>,
    pub about: String,
    pub answer: Answer,
    /// Moves that show a rule which a shortest plan avoids, and how they end.
    pub play: Option<(Vec<P::Move>, String)>,
    pub board: P,
}

impl<P: Puzzle> Example<P> {
    pub fn parse(name: &'static str, text: &str) -> Result<Self, String> {
        let (header, input) = text.trim_start_matches('\u{feff}').split_once("---").ok_or("no `---` line")?;
        let (mut rules, mut about, mut answer, mut play) = (Vec::new(), String::new(), None, None);
        for line in header.lines().filter(|line| !line.trim().is_empty()) {
            let (key, value) = line.split_once(':').ok_or(format!("no `:` in `{line}`"))?;
            match key.trim().to_lowercase().as_str() {
                "rules" => rules = value.split_whitespace().map(str::to_lowercase).collect(),
                "about" => about = value.trim().into(),
                "answer" => answer = parse_answer(value.trim().as_bytes()),
                "play" => {
                    let (moves, ending) = value.split_once("=>").ok_or("no `=>` in the play")?;
                    let moves = moves.split_whitespace().map(str::parse).collect::<Result<Vec<P::Move>, _>>();
                    play = Some((moves.map_err(|error| error.to_string())?, ending.trim().to_lowercase()));
                }
                other => return Err(format!("unknown field `{other}`")),
            }
        }
        let boards = parse::<P>(input).map_err(|error| error.to_string())?;
        let [board] = <[P; 1]>::try_from(boards).map_err(|_| "more or less than one case")?;
        Ok(Example { name, rules, about, answer: answer.ok_or("no answer")?, play, board })
    }
}

pub fn examples<P: Puzzle>() -> Vec<Example<P>> {
    let example = |&(name, text): &(&'static str, &str)| {
        Example::parse(name, text).unwrap_or_else(|why| panic!("spec/cases/{}/{name}.case: {why}", P::NAME))
    };
    P::CASE_FILES.iter().map(example).collect()
}

pub fn samples<P: Puzzle>() -> Vec<P> {
    parse(P::SAMPLE).expect("the sample is well formed")
}
