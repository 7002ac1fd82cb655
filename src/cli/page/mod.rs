//! The page that `--html` writes: one file that works offline.
//!
//! Everything on it is data from here, and every frame comes from the reference. The script only draws, and
//! sets text only as text.

mod frames;

use super::files;
use crate::answer::{length, printed};
use crate::judge::{Counterexample, Report, Verdict};
use crate::manual::rule_texts;
use crate::text::{integer, joined};
use crate::{Puzzle, Search};
use frames::{Play, Scene};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::path::Path;

#[derive(serde::Serialize)]
pub struct Page<P> {
    title: String,
    /// Labelled texts above the boards.
    facts: Vec<(&'static str, String)>,
    scenes: Vec<Scene>,
    rules: BTreeMap<&'static str, &'static str>,
    #[serde(skip)]
    puzzle: PhantomData<P>,
}

impl<P: Puzzle> Page<P> {
    pub fn new() -> Self {
        Page {
            title: P::TITLE.into(),
            facts: Vec::new(),
            scenes: Vec::new(),
            rules: rule_texts::<P>().collect(),
            puzzle: PhantomData,
        }
    }

    pub fn add_solution(&mut self, case: u64, board: &P, plan: Option<&[P::Move]>) {
        let title = format!("Case {case}: answer {}", printed(length(plan)));
        self.scenes.push(Scene::new(title, board, vec![Play::optimal(board, plan)]));
    }

    pub fn of_play(board: &P, moves: &[P::Move]) -> Self {
        Page {
            scenes: vec![Scene::new(
                "Replay".into(),
                board,
                vec![Play::new("The given moves", board, moves)],
            )],
            ..Page::new()
        }
    }

    pub fn of_report(report: &Report, replay: Option<&str>, has_plans: bool) -> Self {
        let mut page = Page { title: format!("{}: {}", P::TITLE, report.verdict), ..Page::new() };
        let Some(failure) = &report.counterexample else {
            page.facts.push(("Report", anstream::adapter::strip_str(&report.to_string()).to_string()));
            return page;
        };
        let flaky = if report.flaky { " (flaky: the same file does not always fail)" } else { "" };
        let diagnosis = joined(report.diagnosis.iter().map(|diagnosis| &diagnosis.text), "\n");
        let is_unexplained = diagnosis.is_empty() && !report.probes.is_empty();
        let misread =
            report.diagnosis.iter().filter_map(|diagnosis| page.rules.get_key_value(diagnosis.rule?));
        let misread =
            joined(misread.map(|(name, text)| format!("{name}. {}", text.replace('\n', " "))), "\n");
        page.facts = vec![
            ("Failure", format!("{}{flaky}", failure.reason)),
            ("Expected", failure.expected.clone()),
            ("Got", if failure.got.is_empty() { "(nothing)".into() } else { failure.got.clone() }),
            (
                "Diagnosis",
                if is_unexplained {
                    "No known misreading explains all of its answers.".into()
                } else {
                    diagnosis
                },
            ),
            ("Rule", misread),
            ("Standard error", failure.standard_error.clone()),
            ("Replay", replay.unwrap_or_default().into()),
            ("Input", failure.input.trim_start().into()),
        ];
        page.facts.retain(|(_, text)| !text.is_empty());
        let board =
            crate::read::<P>(failure.input.as_bytes()).nth(failure.case as usize - 1).and_then(Result::ok);
        page.scenes.extend(board.map(|board| {
            let mut plays =
                vec![Play::optimal(&board, Search::new().plan(&board).unwrap_or_default().as_deref())];
            if has_plans && report.verdict == Verdict::WrongAnswer {
                plays.insert(0, Play::new("The solver's plan", &board, &solvers_moves::<P>(failure)));
            }
            Scene::new(format!("Case {} of {}", failure.case, failure.cases), &board, plays)
        }));
        page
    }

    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        // With no `<` in it, no text can close the element that holds the data.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let page = include_str!("page.html")
            .replace("/*style*/", include_str!("page.css"))
            .replace("/*script*/", include_str!("page.js"));
        files::write(path, page.replace("/*data*/", &data))
    }
}

/// The wrong case's plan, as far as it can be read.
fn solvers_moves<P: Puzzle>(failure: &Counterexample) -> Vec<P::Move> {
    let words: Vec<&str> = failure.got.split_whitespace().collect();
    let plan = words.split(|word| integer(word.as_bytes()).is_some()).nth(failure.case as usize);
    plan.unwrap_or_default().iter().map_while(|word| word.parse().ok()).collect()
}
