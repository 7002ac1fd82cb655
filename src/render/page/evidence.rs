//! A drawing for each kind of evidence.

use super::block::{Block, Picture, Tone};
use crate::base::counted;
use crate::explain::{Evidence, EvidenceKind, Figure};

pub fn drawings(Evidence { kind, figures, .. }: &Evidence) -> Vec<Block> {
    match kind {
        EvidenceKind::Move { .. } => figures.iter().map(misplayed).collect(),
        EvidenceKind::Place { .. } => vec![pair(figures, [(Tone::Bad, ""), (Tone::Good, "")])],
        EvidenceKind::EarlierCase => {
            vec![pair(figures, [(Tone::Plain, ""), (Tone::Bad, ": right alone, but not in this file")])]
        }
        &EvidenceKind::Limit { measure, wrong_from, right_up_to, ref right_at, ref wrong_at } => {
            let (right_at, wrong_at) = (right_at.clone(), wrong_at.clone());
            vec![Block::Scale { measure, right_up_to, wrong_from, right_at, wrong_at }]
        }
        &EvidenceKind::Search { too_high, too_low, probes } => vec![Block::Shares {
            title: format!("Its answers on {}", counted(probes, "board")),
            total: probes,
            parts: vec![
                ("right", probes.saturating_sub(too_high + too_low), Tone::Good),
                ("too high, or no way found", too_high, Tone::Bad),
                ("too low", too_low, Tone::Bad),
            ],
        }],
        // The outputs, which follow every failure's findings, are its picture.
        EvidenceKind::Output => Vec::new(),
    }
}

/// The position with the move marked, and then what the rules make of it.
fn misplayed(Figure { play, lead, .. }: &Figure) -> Block {
    let frames = &play.frames[*lead..];
    let moves = Vec::from_iter(frames[1..].iter().filter_map(|frame| frame.chosen.as_deref()));
    let picture = |index: usize| Picture {
        scene: 0,
        frame: lead + index,
        caption: match index {
            0 => format!("It misplays {} from here", moves.join(" ")),
            _ => format!("By the rules, after {}", moves[..index].join(" ")),
        },
        tone: if index == 0 { Tone::Bad } else { Tone::Plain },
        tells_move: index > 0,
        marks_next: index == 0 && frames.len() > 1,
    };
    Block::pictures([play], (0..frames.len()).map(picture).collect())
}

/// Two boards, each with a tone and an end for its caption.
fn pair(figures: &[Figure], looks: [(Tone, &str); 2]) -> Block {
    let picture = |(scene, (figure, (tone, end))): (usize, (&Figure, (Tone, &str)))| Picture {
        scene,
        frame: 0,
        caption: figure.caption.clone() + end,
        tone,
        tells_move: false,
        marks_next: false,
    };
    let pictures = figures.iter().zip(looks).enumerate().map(picture).collect();
    Block::pictures(figures.iter().map(|figure| &figure.play), pictures)
}
