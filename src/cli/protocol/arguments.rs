//! Rewrites the command line before clap parses it, when another judging system calls `verify` or `validate` with
//! `--protocol`. Such systems append words that clap would refuse, such as testlib's `-appes` or a problem package's
//! own validator flags. Those words are moved into a hidden option.

use super::{Protocol, testlib};
use crate::cli::{Cli, TROUBLE};
use clap::{CommandFactory, ValueEnum};
use std::ffi::{OsStr, OsString};
use std::io::{BufRead, IsTerminal, stdin};
use std::path::Path;

/// Returns the arguments as clap should see them, and the exit status for a command that cannot do its job.
pub fn prepare(mut arguments: Vec<OsString>) -> (Vec<OsString>, u8) {
    let Some((command, protocol)) = command_and_protocol(&arguments) else { return (arguments, TROUBLE) };
    if !arguments.iter().any(|word| word == "--") {
        let (flags, mut words) = own_flags_and_other_words(command, arguments.split_off(2));
        // How many of the words are our own positional arguments. The first of them is the puzzle.
        let ours = match (command, protocol) {
            ("verify", Protocol::Testlib) => 1 + 4,
            ("verify", Protocol::Icpc) => 1 + 3,
            _ => 1 + usize::from(words.get(1).is_some_and(|word| is_an_input(word, protocol))),
        };
        let further = words.split_off(ours.min(words.len()));
        arguments.extend(flags.into_iter().chain(words));
        arguments.extend(further.into_iter().map(|word| OsString::from_iter(["--further=".into(), word])));
    }
    // To testlib, our usual status 2 would mean a presentation error, which blames the solver.
    (arguments, if protocol == Protocol::Testlib { testlib::FAIL } else { TROUBLE })
}

fn command_and_protocol(arguments: &[OsString]) -> Option<(&'static str, Protocol)> {
    let command =
        ["verify", "validate"].into_iter().find(|&name| arguments.get(1).is_some_and(|it| it == name))?;
    let name = arguments.windows(2).find_map(|pair| {
        let word = pair[1].to_str()?;
        if pair[0] == "--protocol" { Some(word) } else { word.strip_prefix("--protocol=") }
    })?;
    Some((command, Protocol::from_str(name, false).ok()?))
}

fn own_flags_and_other_words(command: &str, arguments: Vec<OsString>) -> (Vec<OsString>, Vec<OsString>) {
    let cli = Cli::command();
    let known = cli.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments);
    let known =
        Vec::from_iter(known.filter_map(|flag| Some((flag.get_long()?, flag.get_action().takes_values()))));
    let (mut flags, mut words, mut arguments) = (Vec::new(), Vec::new(), arguments.into_iter());
    while let Some(word) = arguments.next() {
        let text = word.to_string_lossy();
        let name = text.strip_prefix("--").and_then(|flag| flag.split('=').next());
        match known.iter().find(|&&(long, _)| Some(long) == name) {
            Some((_, true)) if !text.contains('=') => {
                flags.extend([word].into_iter().chain(arguments.next()))
            }
            None if text != "--help" && text != "-h" => words.push(word),
            _ => flags.push(word),
        }
    }
    (flags, words)
}

/// Whether the first word after the puzzle is the FILE to validate. An ICPC judge may instead pass a setting such as
/// `small` or `n=100`, and send the input on standard input.
fn is_an_input(word: &OsStr, protocol: Protocol) -> bool {
    let (path, text) = (Path::new(word), word.to_string_lossy());
    if word == "-" || path.exists() {
        return true;
    }
    let has_input =
        || !stdin().is_terminal() && stdin().lock().fill_buf().is_ok_and(|bytes| !bytes.is_empty());
    let is_a_setting = text.starts_with('-') || text.contains('=');
    !is_a_setting && (protocol == Protocol::Testlib || text.ends_with(".in") || !has_input())
}
