//! The command `gridjudge gen`, which prints an input file of random cases. They are the same cases that `judge`
//! generates from the same seed.

use super::options::{check_profile, class};
use super::{Command, FINE};
use crate::cases::generator::{Generator, MIXED};
use crate::model::{Puzzle, case_text, file_header};
use crate::solve::Search;
use std::io::{self, BufWriter, Write};

#[derive(clap::Args)]
pub struct Gen {
    /// The seed for the random cases. The same seed always gives the same file
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The number of cases to generate
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The kind of case to generate. Give an unknown name, such as `help`, to list all kinds
    #[arg(long, value_name = "NAME", default_value = MIXED)]
    profile: String,
    /// Allow cases that break the limits in the problem statement, and more cases in the file than it allows
    #[arg(long)]
    extended: bool,
}

impl Command for Gen {
    fn run<P: Puzzle>(self) -> anyhow::Result<u8> {
        check_profile::<P>(&self.profile, class(self.extended))?;
        if let Some(most) = P::FORMAT.most_cases.filter(|&most| !self.extended && self.count > most as u64) {
            anyhow::bail!("a contest file has at most {most} cases; --extended allows more");
        }
        let generator = Generator::<P>::new(self.seed, class(self.extended), &self.profile);
        let mut out = BufWriter::new(io::stdout().lock());
        out.write_all(file_header::<P>(self.count as usize).as_bytes())?;
        for case in generator.cases(&mut Search::new()).take(self.count as usize) {
            out.write_all(case_text(&case.board).as_bytes())?;
        }
        Ok(out.flush().map(|()| FINE)?)
    }
}
