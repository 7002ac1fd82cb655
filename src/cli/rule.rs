//! The command `gridjudge rule`, which prints one named rule of a puzzle with worked examples, or all of its rules.
//! Given the name of a known bug, it prints the rule that the bug misreads.

use super::terminal::{palette, say};
use super::{Command, FINE};
use crate::base::{joined, printable};
use crate::cases::case_file::examples;
use crate::explain::catalogue::{KnownBug, known_bugs};
use crate::model::{Class, Puzzle, length, printed};
use crate::render::style::painted;
use crate::render::trace::Trace;
use crate::solve::{Engine, Search, play};

#[derive(clap::Args)]
pub struct ShowRule {
    /// The name of a rule, as reports show it in square brackets. Without a name, all the rules are printed
    name: Option<String>,
}

impl Command for ShowRule {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let (Some(wanted), palette) = (self.name, palette()) else {
            return say(P::TEXTS.rules_page).map(|()| FINE);
        };
        let misread =
            known_bugs::<P>(Class::Extended).into_iter().find(|bug| bug.name.eq_ignore_ascii_case(&wanted));
        if let Some(KnownBug { name, text, cause, rule: None, .. }) = misread {
            let about = format!("A solver with this bug answers as if {text}. The usual cause is {cause}.");
            return say(format!("{name} misreads no rule.\n{about}\n")).map(|()| FINE);
        }
        let wanted = misread.and_then(|bug| bug.rule).unwrap_or(&wanted);
        let Some((name, text)) = P::TEXTS.rules().find(|(name, _)| name.eq_ignore_ascii_case(wanted)) else {
            let names = joined(P::TEXTS.rules().map(|(name, _)| name), "\n  ");
            anyhow::bail!("there is no rule `{}`; {} has these:\n  {names}", printable(wanted), P::NAME);
        };
        let mut page = format!("{}\n{text}\n", painted(palette.heading, name));
        let examples = P::TEXTS.case_files.iter().zip(examples::<P>());
        for ((example, _), case) in examples.filter(|(_, case)| case.rules.iter().any(|rule| rule == name)) {
            let plan = Search::new().engine(Engine::Reference).plan(&case.board)?;
            let shown = match &case.play[..] {
                [] => play::optimal(&case.board, plan.as_deref()).stored(),
                moves => play::played(&case.board, moves).stored(),
            };
            let trace = Trace::new(&shown, palette);
            page += &format!(
                "\n{} {}\n{trace}",
                painted(
                    palette.heading,
                    format!("Example {example}, with the answer {}.", printed(length(plan.as_deref())))
                ),
                case.about
            );
        }
        say(page).map(|()| FINE)
    }
}
