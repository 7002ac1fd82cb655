//! `rule`.

use super::terminal::{palette, say};
use super::{Command, FINE};
use crate::answer::printed;
use crate::class::Class;
use crate::judge::catalogue::suspects;
use crate::manual::{examples, rule_texts};
use crate::style::painted;
use crate::text::{joined, printable};
use crate::trace::Trace;
use crate::{Engine, Puzzle, Search};

#[derive(clap::Args)]
pub struct ShowRule {
    /// The rule's name. Without one, the puzzle's whole page is printed
    name: Option<String>,
}

impl Command for ShowRule {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        let (Some(wanted), palette) = (self.name, palette()) else {
            return say(P::RULES_PAGE).map(|()| FINE);
        };
        let misread = suspects::<P>(Class::Extended)
            .into_iter()
            .find(|suspect| suspect.name.eq_ignore_ascii_case(&wanted));
        let wanted = misread.and_then(|suspect| suspect.rule).unwrap_or(&wanted);
        let Some((name, text)) = rule_texts::<P>().find(|(name, _)| name.eq_ignore_ascii_case(wanted)) else {
            let names = joined(rule_texts::<P>().map(|(name, _)| name), "\n  ");
            anyhow::bail!("there is no rule `{}`; {} has these:\n  {names}", printable(wanted), P::NAME);
        };
        let mut page = format!("{}\n{text}\n", painted(palette.heading, name));
        for case in examples::<P>().iter().filter(|case| case.rules.iter().any(|rule| rule == name)) {
            let plan = Search::new().engine(Engine::Reference).plan(&case.board)?;
            let trace = match &case.play {
                Some((moves, _)) => Trace::played(&case.board, moves, palette),
                None => Trace::optimal(&case.board, plan.as_deref(), palette),
            };
            page += &format!(
                "\n{} {}\n{trace}",
                painted(
                    palette.heading,
                    format!("Example {}, with the answer {}.", case.name, printed(case.answer))
                ),
                case.about
            );
        }
        say(page).map(|()| FINE)
    }
}
