//! The `gridjudge` command line: parses the arguments, runs the chosen command for the chosen puzzle, and turns the
//! result into an exit status. This module is not part of the library's API. The behaviour that users may rely on is in
//! `spec/commands.md`.

mod audit;
mod certify;
mod data;
mod export;
mod files;
mod generate;
mod hunt;
mod judge;
mod options;
mod other_puzzle;
mod protocol;
mod replay;
mod rule;
mod solve;
mod terminal;
mod test;
mod validate;
mod verify;

use crate::model::Puzzle;
use crate::puzzles::nut::Forest;
use crate::puzzles::robot::Maze;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use std::io;
use std::process::ExitCode;

/// The exit statuses of every command: all is well, the thing under test is wrong, or the job could not be done.
const FINE: u8 = 0;
const WRONG: u8 = 1;
const TROUBLE: u8 = 2;

/// Reference solver, verifier and bug finder for the contest puzzles Get the Nut (nut) and I, Robot (robot)
#[derive(Parser)]
#[command(
    name = "gridjudge",
    version,
    after_help = "\
Example:
  gridjudge judge nut -- ./my_solver

Exit status: 0 fine, 1 the thing under test is wrong, 2 the command could not do its job."
)]
struct Cli {
    #[command(subcommand)]
    command: Commands,
}

#[derive(Subcommand)]
enum Commands {
    /// Test a solver: find a case that it gets wrong, make that case small, and explain the mistake
    #[command(
        after_help = "Example:\n  gridjudge judge nut -- python3 solver.py\n\nThis is no sandbox: the solver runs with all of your rights."
    )]
    Judge(For<judge::Arguments>),
    /// Run case files (NAME.case), which test the rules, on your solver or on gridjudge's own two solvers
    #[command(after_help = "\
Example:
  gridjudge test robot my-cases -- python3 solver.py

A case file, NAME.case. Each header is optional, and so are the last two lines. --bless fills in a `?`:
  about: One right turn is enough.
  rules: turn-right
  answer: ?
  play: R => playing
  ---
  1
  1 2
  ST
  ---
  >T")]
    Test(For<test::Test>),
    /// Print the answer to each case of an input file
    #[command(after_help = "Example:\n  gridjudge solve nut sample.in --trace")]
    Solve(For<solve::Solve>),
    /// Play the moves that you give on one board, and show what each move does
    #[command(after_help = "Example:\n  gridjudge replay nut case.in 3,4:U 1,4:L")]
    Replay(For<replay::Replay>),
    /// Check that an input file keeps the exact format and all the limits of the problem statement
    #[command(after_help = "Example:\n  gridjudge validate robot 01.in")]
    Validate(For<validate::Validate>),
    /// Check a solver's output for an input file, or check a proof from `certify`
    #[command(after_help = "Example:\n  gridjudge verify nut 01.in my.out")]
    Verify(For<verify::Verify>),
    /// Print a proof that each answer is the minimum, which `verify --certificate` can check
    #[command(after_help = "Example:\n  gridjudge certify nut 01.in > 01.proof")]
    Certify(For<certify::Certify>),
    /// Print an input file of random cases
    #[command(after_help = "Example:\n  gridjudge gen nut --seed 7 --count 100 --profile cramped")]
    Gen(For<generate::Gen>),
    /// Search for the hardest legal case, and print it as an input file
    #[command(after_help = "Example:\n  gridjudge hunt nut --goal moves --any-depth --seconds 60")]
    Hunt(For<hunt::Hunt>),
    /// Write test data for use in another judging system
    #[command(after_help = "Example:\n  gridjudge export nut getthenut --format icpc")]
    Export(For<export::Export>),
    /// Check a folder of tests, and list the known bugs that those tests would not catch
    #[command(after_help = "Example:\n  gridjudge audit robot my-tests")]
    Audit(For<audit::Audit>),
    /// Print one rule of a puzzle with examples, or print all its rules
    #[command(after_help = "Example:\n  gridjudge rule nut pig-eats-all")]
    Rule(For<rule::ShowRule>),
    /// Print a script that lets your shell complete gridjudge commands with the Tab key
    #[command(after_help = "Example:\n  source <(gridjudge completions bash)")]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum PuzzleName {
    /// Get the Nut, whose boards are forests
    Nut,
    /// I, Robot, whose boards are mazes
    Robot,
}

#[derive(clap::Args)]
struct For<C: Command> {
    /// Which of the two puzzles to work on
    puzzle: PuzzleName,
    #[command(flatten)]
    command: C,
}

/// A command that works on either puzzle.
trait Command: clap::Args {
    /// Runs the command for the puzzle `P`, and returns the exit status.
    fn run<P: Puzzle>(self) -> anyhow::Result<u8>;
}

impl<C: Command> For<C> {
    fn run(self) -> anyhow::Result<u8> {
        match self.puzzle {
            PuzzleName::Nut => self.command.run::<Forest>(),
            PuzzleName::Robot => self.command.run::<Maze>(),
        }
    }
}

fn run(command: Commands) -> anyhow::Result<u8> {
    match command {
        Commands::Judge(command) => command.run(),
        Commands::Test(command) => command.run(),
        Commands::Solve(command) => command.run(),
        Commands::Replay(command) => command.run(),
        Commands::Validate(command) => command.run(),
        Commands::Verify(command) => command.run(),
        Commands::Certify(command) => command.run(),
        Commands::Gen(command) => command.run(),
        Commands::Hunt(command) => command.run(),
        Commands::Export(command) => command.run(),
        Commands::Audit(command) => command.run(),
        Commands::Rule(command) => command.run(),
        Commands::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridjudge", &mut script);
            terminal::say(String::from_utf8(script)?).map(|()| FINE)
        }
    }
}

/// A hint for a failed command, if it was given a file that belongs to the other puzzle.
fn hint(arguments: &ArgMatches) -> Option<String> {
    let (_, arguments) = arguments.subcommand()?;
    match arguments.try_get_one("puzzle").ok()?? {
        PuzzleName::Nut => other_puzzle::hint::<Forest, Maze>(arguments),
        PuzzleName::Robot => other_puzzle::hint::<Maze, Forest>(arguments),
    }
}

/// Runs a command, prints any error, and returns the exit status. `trouble` is the status for an error, which differs
/// under some `--protocol` settings.
fn run_and_report(command: Commands, arguments: &ArgMatches, trouble: u8) -> u8 {
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    let status = match run(command) {
        Ok(status) => status,
        Err(error) if error.chain().any(is_closed_pipe) => FINE,
        Err(error) => {
            terminal::complain(&error);
            trouble
        }
    };
    if status != FINE
        && let Some(hint) = hint(arguments)
    {
        terminal::tell(format!("hint: {hint}"));
    }
    status
}

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    if let Some(status) = crate::programs::intercept(&arguments) {
        return status;
    }
    let (arguments, trouble) = protocol::prepare(options::with_names_shielded(arguments));
    let parsed = Cli::command().try_get_matches_from(arguments);
    let status = match parsed.and_then(|arguments| Ok((Cli::from_arg_matches(&arguments)?, arguments))) {
        Ok((cli, arguments)) => run_and_report(cli.command, &arguments, trouble),
        Err(usage) if usage.use_stderr() => {
            terminal::tell(crate::base::printable_lines(usage.render().to_string().trim_end().as_bytes()));
            trouble
        }
        Err(help) => {
            let _ = help.print();
            FINE
        }
    };
    status.into()
}
