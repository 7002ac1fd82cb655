//! One failure as blocks: what the solver does wrong, then the input that shows it.

use super::block::{Block, Entry, Tone};
use super::evidence::drawings;
use super::scene::Scene;
use crate::base::counted;
use crate::judge::{Counterexample, EvidenceKind, Explanation, RuleScore, Verdict};

/// `id` is that of the section that will hold them.
pub fn blocks(failure: &Explanation, id: &str) -> Vec<Block> {
    let example = &failure.counterexample;
    let mut blocks = Vec::new();
    if !example.cause.is_empty() {
        blocks.push(Block::listing("How the run ended", example.cause.join("\n")));
    }
    blocks.extend(findings(failure));
    let title = match (example.cases, failure.verdict) {
        (1, _) => "An input that it fails".into(),
        (cases, Verdict::WrongAnswer) => format!("A file that it fails, at case {} of {cases}", example.case),
        (cases, _) => format!("A file of {cases} cases that it fails"),
    };
    blocks.push(Block::Section { id: format!("{id}-input"), title, blocks: run(failure, id) });
    if let Some(table) = scores("Probes right", &failure.probes) {
        let title = "How it did on small probes for each rule".into();
        // Once the bug has a name, they add little.
        blocks.push(match failure.diagnosis.is_empty() {
            true => Block::Section { id: format!("{id}-probes"), title, blocks: vec![table] },
            false => Block::Folded { title, blocks: vec![table] },
        });
    }
    blocks
}

/// Each of the terminal's findings, followed by its rule or its drawing.
fn findings(failure: &Explanation) -> Vec<Block> {
    // The drawing of a move has the texts of its own rules.
    let is_told = |rule: &&str| {
        let mut kinds = failure.evidence.iter().map(|evidence| &evidence.kind);
        kinds.any(|kind| matches!(kind, EvidenceKind::Move { rules, .. } if rules.contains(rule)))
    };
    let mut blocks = Vec::new();
    for (label, text) in failure.findings() {
        let named = failure.diagnosis.iter().find(|diagnosis| text.starts_with(&diagnosis.text));
        blocks.push(Block::Finding { label, text, leads: label != "note" });
        let rule = named.and_then(|diagnosis| diagnosis.rule);
        blocks.extend(rule.filter(|rule| !is_told(rule)).map(|name| Block::Rule { name }));
        blocks.extend(failure.evidence.iter().filter(|it| it.kind.name() == label).flat_map(drawings));
    }
    blocks
}

fn run(failure: &Explanation, id: &str) -> Vec<Block> {
    let example = &failure.counterexample;
    let mut blocks = Vec::new();
    // A right answer that came with a crash or too late would only mislead.
    if failure.verdict == Verdict::WrongAnswer {
        blocks.push(outputs(example));
    }
    if !example.standard_error.is_empty() {
        let errors = |label| Block::listing(label, &example.standard_error);
        blocks.push(match example.cause.is_empty() {
            true => errors("The end of standard error"),
            false => Block::Folded { title: "The end of standard error".into(), blocks: vec![errors("")] },
        });
    }
    let size = example.optimal_play.size();
    let which = if example.cases > 1 { format!("Case {}", example.case) } else { "The board".into() };
    let search = counted(example.positions, "position");
    let facts =
        format!("{which} is {} x {}, and a plain search of it stores {search}.", size.rows, size.cols);
    let is_in_doubt = example.cases > 1 && failure.verdict != Verdict::WrongAnswer;
    let doubt = if is_in_doubt { " The run does not show which case is at fault." } else { "" };
    blocks.push(Block::text(facts + doubt, Tone::Plain));
    let mut scene = Scene::new(format!("{id}-plan"), which, None, &example.optimal_play);
    if let Some(solvers) = &example.solvers_play {
        scene = scene.against(solvers);
    }
    blocks.push(Block::player(&scene));
    blocks.push(Block::Source { label: "Input", text: example.input.clone() });
    blocks.extend(failure.replay.clone().map(|text| Block::Source { label: "Replay", text }));
    blocks.extend(failure.saved.iter().map(|saved| Block::text(format!("Saved in {saved}"), Tone::Plain)));
    blocks
}

fn outputs(example: &Counterexample) -> Block {
    let listing = |label: &str, text: &String, line: Option<usize>, tone| Block::Listing {
        label: label.into(),
        text: text.clone(),
        marked: line.map(|line| (line, tone)),
    };
    Block::Row {
        blocks: vec![
            listing("Expected", &example.expected, Some(example.case as usize - 1), Tone::Good),
            listing("Got", &example.got, example.wrong_line, Tone::Bad),
        ],
    }
}

pub fn scores(what: &'static str, scores: &[RuleScore]) -> Option<Block> {
    let row = |&RuleScore { rule, passed, total }: &RuleScore| {
        let score = if total == 0 { Entry::of("not exercised") } else { Entry::share(passed, total) };
        vec![Entry::of(rule), score]
    };
    (!scores.is_empty())
        .then(|| Block::Table { head: vec!["Rule", what], rows: scores.iter().map(row).collect() })
}
