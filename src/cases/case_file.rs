//! Case files, and the samples.

use crate::model::{Answer, Puzzle, parse, parse_answer};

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
    P::TEXTS.case_files.iter().map(example).collect()
}

pub fn samples<P: Puzzle>() -> Vec<P> {
    parse(P::TEXTS.sample).expect("the sample is well formed")
}
