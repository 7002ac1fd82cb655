//! The page that `--html` writes: one file that works offline.
//!
//! Everything on it is data from here, and every frame comes from the reference. The script only draws, and
//! sets text only as text.

mod frames;

use crate::base::joined;
use crate::judge::Report;
use crate::model::{Puzzle, length, printed};
use crate::solve::play;
use frames::Scene;
use std::collections::BTreeMap;
use std::marker::PhantomData;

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
            title: P::TEXTS.title.into(),
            facts: Vec::new(),
            scenes: Vec::new(),
            rules: P::TEXTS.rules().collect(),
            puzzle: PhantomData,
        }
    }

    pub fn add_solution(&mut self, case: u64, board: &P, plan: Option<&[P::Move]>) {
        let title = format!("Case {case}: answer {}", printed(length(plan)));
        self.scenes.push(Scene::new(title, &[(None, &play::optimal(board, plan).stored())]));
    }

    pub fn of_play(board: &P, moves: &[P::Move]) -> Self {
        Page {
            scenes: vec![Scene::new(
                "Replay".into(),
                &[(Some("The given moves"), &play::played(board, moves).stored())],
            )],
            ..Page::new()
        }
    }

    pub fn of_report(report: &Report, replay: Option<&str>) -> Self {
        let mut page = Page { title: format!("{}: {}", P::TEXTS.title, report.verdict), ..Page::new() };
        let Some(failure) = &report.counterexample else {
            page.facts.push(("Report", report.to_string()));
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
        let solvers = failure.solvers_play.iter().map(|play| (Some("The solver's plan"), play));
        let plays: Vec<_> = solvers.chain([(None, &failure.optimal_play)]).collect();
        page.scenes.push(Scene::new(format!("Case {} of {}", failure.case, failure.cases), &plays));
        page
    }

    pub fn html(&self) -> serde_json::Result<String> {
        // With no `<` in it, no text can close the element that holds the data.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let page = include_str!("page.html")
            .replace("/*style*/", include_str!("page.css"))
            .replace("/*script*/", include_str!("page.js"));
        Ok(page.replace("/*data*/", &data))
    }
}
