//! Lays out one piece of evidence about a solver's bug for a report: its sentences, and the boards or the chart that
//! illustrate it.

use crate::base::{counted, joined};
use crate::explain::{Evidence, EvidenceKind, Figure};
use crate::render::document::{Block, Board, Boards, Chart, Finding, Moves, Tone};

pub fn finding(evidence: &Evidence) -> Finding {
    let Evidence { kind, claim, more, guess, .. } = evidence.clone();
    Finding { label: kind.name(), claim, more, guess, blocks: drawings(evidence) }
}

fn drawings(Evidence { kind, figures, .. }: &Evidence) -> Vec<Block> {
    match kind {
        EvidenceKind::Move { .. } => figures.iter().map(misplayed).collect(),
        EvidenceKind::Place { .. } if !figures.is_empty() => {
            vec![pair("the same game in two places", figures, [(Tone::Bad, ""), (Tone::Good, "")])]
        }
        EvidenceKind::EarlierCase => {
            let looks = [(Tone::Plain, ""), (Tone::Bad, ": right alone, but not in this file")];
            vec![pair("the two cases", figures, looks).only_on_the_page()]
        }
        &EvidenceKind::Limit { measure, wrong_from, right_up_to, ref right_at, ref wrong_at } => {
            let (right_at, wrong_at) = (right_at.clone(), wrong_at.clone());
            vec![Block::Chart {
                chart: Chart::Scale { measure, right_up_to, wrong_from, right_at, wrong_at },
            }]
        }
        &EvidenceKind::Search { too_high, too_low, probes }
        | &EvidenceKind::Answers { too_high, too_low, probes } => {
            let parts = vec![
                ("right", probes.saturating_sub(too_high + too_low), Tone::Good),
                ("too high, or no way found", too_high, Tone::Bad),
                ("too low", too_low, Tone::Bad),
            ];
            let title = format!("Its answers on {}", counted(probes, "board"));
            vec![Block::Chart { chart: Chart::Shares { title, total: probes, parts } }]
        }
        // The other kinds need no picture beyond the input and the outputs, which follow every failure's findings.
        _ => Vec::new(),
    }
}

/// The position with the move marked, and then what the rules make of it.
fn misplayed(Figure { caption, play, lead }: &Figure) -> Block {
    let moves = joined(play.frames[lead + 1..].iter().flat_map(|frame| &frame.chosen), " ");
    let first_caption = format!("Before {moves}");
    Block::Moves(Moves { title: caption.clone(), first_caption, play: play.clone(), lead: *lead })
}

/// Two boards side by side, each with a tone and a text to append to its caption.
fn pair(title: &'static str, figures: &[Figure], looks: [(Tone, &str); 2]) -> Block {
    let board = |(figure, (tone, end)): (&Figure, (Tone, &str))| Board {
        caption: figure.caption.clone() + end,
        tone,
        play: figure.play.clone(),
    };
    Block::Boards(Boards { title, boards: figures.iter().zip(looks).map(board).collect() })
}
