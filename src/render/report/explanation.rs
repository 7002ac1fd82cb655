//! Lays out the section of a report on one failure: first what the solver does wrong, and then the input that shows it,
//! with a shortest plan. It also words the failure's one-line summary.

use super::evidence;
use crate::base::counted;
use crate::judge::{Diagnosis, EvidenceKind, Explanation, Verdict};
use crate::render::document::{Block, Finding, Plans};

impl Explanation {
    /// What went wrong and where, to follow the verdict.
    pub(crate) fn headline(&self) -> String {
        let failure = &self.counterexample;
        match &failure.place {
            Some(place) => format!("{}, at {place}", failure.reason),
            None if self.verdict == Verdict::WrongAnswer && failure.cases > 1 => {
                format!("{}, at case {} of {}", failure.reason, failure.case, failure.cases)
            }
            None => failure.reason.clone(),
        }
    }

    /// What is wrong, in one line.
    pub(crate) fn summary(&self) -> String {
        let (findings, cause) = (self.findings(), self.counterexample.cause.first());
        let claim = findings.first().map(|finding| finding.claim.trim_end_matches('.'));
        match (self.verdict, claim, cause) {
            (Verdict::WrongAnswer, Some(claim), _) => claim.into(),
            (_, Some(claim), _) => format!("{}. {claim}", self.headline()),
            (_, None, Some(cause)) => format!("{}: {cause}", self.headline()),
            (_, None, None) => self.headline(),
        }
    }

    /// What is known of the cause, the plainest first.
    fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.flaky {
            let claim = "Your solver failed on this input, but it does not fail in this way every time.";
            let guess = "It answers at random, depends on the time, or reads memory that it never set.";
            findings.push(Finding { guess: Some(guess.into()), ..Finding::new("flaky", claim) });
        }
        findings.extend(self.diagnosis.iter().enumerate().map(|(index, it)| self.diagnosed(index, it)));
        findings.extend(self.evidence.iter().map(evidence::finding));
        findings.extend(self.notes.iter().map(|note| Finding::new("note", note)));
        findings
    }

    fn diagnosed(&self, index: usize, diagnosis: &Diagnosis) -> Finding {
        let label = match (index, diagnosis.is_one_of_two) {
            (0, false) => "diagnosis",
            (0, true) => "diagnosis (two bugs)",
            (_, false) => "or",
            (_, true) => "and",
        };
        // A rule is not quoted if the drawing of a move already quotes it.
        let is_told = |rule: &&str| {
            let mut kinds = self.evidence.iter().map(|evidence| &evidence.kind);
            kinds.any(|kind| matches!(kind, EvidenceKind::Move { rules, .. } if rules.contains(rule)))
        };
        Finding {
            guess: Some(format!("The usual cause is {}.", diagnosis.cause)),
            blocks: Vec::from_iter(
                diagnosis.rule.filter(|rule| !is_told(rule)).map(|name| Block::Rule { name }),
            ),
            ..Finding::new(label, format!("Your solver {}.", diagnosis.text))
        }
    }

    /// The blocks for this failure. `id` is that of the block that will hold them.
    pub(super) fn blocks(&self, id: &str) -> Vec<Block> {
        let mut blocks = self.counterexample.cause_blocks();
        blocks.extend(self.findings().into_iter().map(Block::Finding));
        blocks.push(self.failed_input(id));
        if !self.probes.is_empty() {
            let blocks_of_probes =
                vec![Block::Scores { title: "probes right, by rule".into(), scores: self.probes.clone() }];
            let title = "How it did on small probes for each rule".into();
            // Once the bug has been named, the scores by rule add little, so they are folded away.
            blocks.push(match self.diagnosis.is_empty() {
                true => Block::Section { id: format!("{id}-probes"), title, blocks: blocks_of_probes }
                    .only_on_the_page(),
                false => Block::Folded { title, blocks: blocks_of_probes },
            });
        }
        blocks
    }

    fn failed_input(&self, id: &str) -> Block {
        let (example, is_wrong_answer) = (&self.counterexample, self.verdict == Verdict::WrongAnswer);
        let title = match example.cases {
            1 => "An input that it fails".into(),
            cases if is_wrong_answer => format!("A file that it fails, at case {} of {cases}", example.case),
            cases => format!("A file of {cases} cases that it fails"),
        };
        let mut files = vec![example.input_block()];
        // The outputs are shown only for a wrong answer. A right one that came with a crash or too late would mislead.
        if is_wrong_answer {
            files.extend(example.output_blocks());
        }
        let blocks =
            vec![Block::Row { blocks: files }, self.board_facts().only_on_the_page(), self.plans(id)];
        Block::Section { id: format!("{id}-input"), title, blocks }
    }

    fn board_facts(&self) -> Block {
        let example = &self.counterexample;
        let (size, search) = (example.optimal_play.size(), counted(example.positions, "position"));
        let which = if example.cases > 1 { format!("Case {}", example.case) } else { "The board".into() };
        let is_in_doubt = example.cases > 1 && self.verdict != Verdict::WrongAnswer;
        let doubt = if is_in_doubt { " The run does not show which case is at fault." } else { "" };
        Block::text(format!(
            "{which} is {} x {}, and a breadth-first search of it visits {search}.{doubt}",
            size.rows, size.cols
        ))
    }

    fn plans(&self, id: &str) -> Block {
        let example = &self.counterexample;
        let plans = Block::Plans(Plans {
            id: format!("{id}-plan"),
            optimal: example.optimal_play.clone(),
            solvers: example.solvers_play.clone(),
        });
        let mut kinds = self.evidence.iter().map(|evidence| &evidence.kind);
        let is_drawn =
            kinds.any(|kind| matches!(kind, EvidenceKind::Move { input, .. } if *input == example.input));
        let adds_to_the_text = self.verdict == Verdict::WrongAnswer && !is_drawn && example.cases == 1;
        if example.solvers_play.is_some() || adds_to_the_text { plans } else { plans.only_on_the_page() }
    }
}
