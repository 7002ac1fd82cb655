//! Lays out the part of a report that `judge --repair` adds: the change that made the solver pass, and the source
//! lines that are otherwise most likely at fault.

use crate::base::{counted, joined};
use crate::judge::advice::{Advice, Repair, Suspect};
use crate::render::document::{Block, Finding};

impl Advice {
    pub(super) fn blocks(&self, prefix: &str) -> Option<Block> {
        let search = self.repair_search.as_ref()?;
        let mut blocks = match &self.repair {
            Some(repair) => repair.blocks(),
            None if search.tried == 0 => Vec::new(),
            None => {
                let claim = format!(
                    "No repair was found among {} in {:.0} s.",
                    counted(search.tried, "small edit"),
                    search.seconds
                );
                let more = self.suspects.is_empty().then(|| "None of them points to a line.".into());
                vec![Block::Finding(Finding { more, ..Finding::new("repair", claim) })]
            }
        };
        blocks.extend(self.suspects.iter().map(Suspect::block));
        blocks.extend(search.notes.iter().map(|note| Block::Finding(Finding::new("repair", note))));
        if blocks.is_empty() {
            blocks.push(Block::Finding(Finding::new(
                "repair",
                "The time was up before any edit had been run.",
            )));
        }
        Some(Block::Advice { id: format!("{prefix}repair"), blocks })
    }

    /// The last line of a report on a source file that failed, if no repair was asked for.
    pub(super) fn offer(&self) -> Option<Block> {
        let text = "add --repair to look for the faulty line, and for a change that makes the solver pass";
        self.is_on_offer.then(|| Block::remark("next", text))
    }

    /// The result in a few words, for the table of solvers. It is empty if no repair was looked for.
    #[cfg(feature = "cli")]
    pub(super) fn summary(&self) -> String {
        match (&self.repair, &self.repair_search) {
            (Some(repair), _) => repair.place(),
            _ if !self.suspects.is_empty() => {
                format!("none; suspect {}", lines(self.suspects.iter().map(|it| it.line)))
            }
            (_, Some(search)) if search.tried == 0 => "not tried".into(),
            (_, Some(_)) => "none".into(),
            _ => String::new(),
        }
    }
}

fn lines(numbers: impl ExactSizeIterator<Item = u64>) -> String {
    format!("{} {}", if numbers.len() == 1 { "line" } else { "lines" }, joined(numbers, ", "))
}

impl Repair {
    fn place(&self) -> String {
        lines(self.lines.iter().copied())
    }

    fn blocks(&self) -> Vec<Block> {
        let claim = format!(
            "With this change at {}, the solver passed {}.",
            self.place(),
            counted(self.cases, "case")
        );
        let more = Some(self.left_out.join(" ")).filter(|it| !it.is_empty());
        let finding = Finding {
            more,
            blocks: vec![Block::Diff { patch: self.shown.clone() }],
            ..Finding::new("repair", claim)
        };
        let files = [("patch", &self.patch_file), ("repaired copy", &self.source)];
        let files = files.into_iter().filter_map(|(label, path)| Some(Block::remark(label, path.as_ref()?)));
        [Block::Finding(finding)].into_iter().chain(files).collect()
    }
}

impl Suspect {
    fn block(&self) -> Block {
        let blocks = vec![Block::Lines { lines: vec![(self.line as usize, self.code.clone())] }];
        let claim = format!("Look at line {}.", self.line);
        Block::Finding(Finding { more: Some(self.text.clone()), blocks, ..Finding::new("suspect", claim) })
    }
}
