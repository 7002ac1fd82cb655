//! A campaign's report as blocks.

use super::block::{Block, Entry, Tone};
use super::scene::Scene;
use crate::base::counted;
use crate::judge::{Counterexample, Report, RuleScore};

/// `prefix` keeps the ids apart where a page has several reports.
pub fn blocks(report: &Report, replay: Option<&str>, prefix: &str) -> Vec<Block> {
    let text = report.to_string();
    let mut blocks =
        vec![Block::text(text.lines().next().unwrap_or_default(), Tone::of(report.is_accepted()))];
    if let Some(failure) = &report.counterexample {
        for diagnosis in &report.diagnosis {
            blocks.push(Block::text(&diagnosis.text, Tone::Plain));
            blocks.extend(diagnosis.rule.map(|name| Block::Rule { name }));
        }
        blocks.extend(counterexample(failure, &format!("{prefix}failure-1")));
        blocks.extend(replay.map(|line| Block::Source { label: "Replay", text: line.into() }));
        blocks.extend(scores("Probes right", &report.probes));
    }
    let figures = vec![("Passed", format!("{} of {}", report.passed, counted(report.cases, "case")))];
    let run = [Block::Figures { figures }].into_iter().chain(scores("Cases right", &report.rules)).collect();
    blocks.push(Block::Section { id: format!("{prefix}cases"), title: "The cases".into(), blocks: run });
    let terminal = Block::Listing { label: String::new(), text, marked: None };
    blocks.push(Block::Folded { title: "The report as text".into(), blocks: vec![terminal] });
    blocks
}

fn counterexample(failure: &Counterexample, id: &str) -> Vec<Block> {
    let listing = |label: &str, text: &String, tone| Block::Listing {
        label: label.into(),
        text: text.clone(),
        marked: (failure.cases > 1).then_some((failure.case as usize - 1, tone)),
    };
    let outputs =
        vec![listing("Expected", &failure.expected, Tone::Good), listing("Got", &failure.got, Tone::Bad)];
    let title = format!("Case {} of {}", failure.case, failure.cases);
    let mut scene = Scene::new(format!("{id}-plan"), title, None, &failure.optimal_play);
    if let Some(solvers) = &failure.solvers_play {
        scene = scene.against(solvers);
    }
    let errors =
        Block::Listing { label: "Standard error".into(), text: failure.standard_error.clone(), marked: None };
    vec![
        Block::Row { blocks: outputs },
        errors,
        Block::player(&scene),
        Block::Source { label: "Input", text: failure.input.clone() },
    ]
}

fn scores(what: &'static str, scores: &[RuleScore]) -> Option<Block> {
    let row = |&RuleScore { rule, passed, total }: &RuleScore| {
        let score = Entry { share: Some((passed, total)), ..Entry::of(format!("{passed} of {total}")) };
        vec![Entry::of(rule), score]
    };
    (!scores.is_empty())
        .then(|| Block::Table { head: vec!["Rule", what], rows: scores.iter().map(row).collect() })
}
