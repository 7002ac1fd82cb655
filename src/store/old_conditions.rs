//! Recovers the conditions of a failure, such as its time limit and build flags, when it was saved by a release that
//! wrote no `conditions.json`. They are read from the options of the replay command in the failure's report.

use crate::grading::{Limits, Terms, Verdict};
use crate::judge::conditions::{Conditions, Make, Setting};
use crate::programs::{languages, split_flags};
use std::path::Path;
use std::time::Duration;

/// `verdict` is as the report spells it, and `replay` is the command.
pub fn recover(verdict: &str, flaky: bool, replay: &str) -> Conditions {
    // Those releases quoted a word as `$'...'`, in which a quote is `\'`.
    let line = replay.replace(r"\'", r"'\''").replace(" $'", " '");
    let words = split_flags(&line).unwrap_or_else(|| line.split(' ').map(String::from).collect());
    let options = words.split(|word| word == "--").next().unwrap_or_default();
    let has = |option: &str| options.iter().any(|word| word == option);
    let values =
        |option: &'static str| options.windows(2).filter(move |pair| pair[0] == option).map(|pair| &pair[1]);
    let number = |option| values(option).next()?.parse::<f64>().ok().filter(|it| (0.0..1e10).contains(it));

    let contest = has("--contest-limits");
    let terms = Terms::stated(
        number("--time-limit").map(Duration::from_secs_f64).or(contest.then(|| Limits::contest(1).cpu)),
        number("--memory-limit").map(|mib| mib as u64).or(contest.then_some(Limits::CONTEST_MIB)),
        number("--output-limit").map(|mib| mib as u64),
    );
    let build_flags = values("--build-flags").flat_map(|flags| split_flags(flags).unwrap_or_default());
    let setting = Setting {
        terms: &Terms { plans: has("--plan"), ..terms },
        make: &Make { fingerprint: None, build_flags: build_flags.collect() },
        jobs: 1,
    };
    let known = [Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit, Verdict::RuntimeError];
    let verdict = known.into_iter().find(|&it| <&str>::from(it) == verdict).unwrap_or(Verdict::WrongAnswer);

    // The report does not say which build crashed, so the checked build is assumed if the solver had one.
    let source = words.last().filter(|_| options.len() == words.len());
    let language = source.and_then(|source| languages::of(Path::new(source)));
    let had_checks = !has("--no-sanitize") && language.is_some_and(|it| ["C", "Rust"].contains(&it.family));
    Conditions {
        checked_build: verdict == Verdict::RuntimeError && had_checks,
        ..Conditions::new(verdict, flaky, setting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_words_and_only_before_the_solvers_command() {
        let start = r"gridjudge judge nut --only-cases --cases $'it\'s --plan -- x/nut-1'";
        let recovered = |verdict, rest| recover(verdict, false, &format!("{start} {rest}"));
        assert_eq!(recovered("WA", "-- ./solver --plan"), Conditions::default());
        assert!(recovered("WA", "--plan a.py").plans);
        let slow = recovered("TLE", "--contest-limits --time-limit 0.5 --build-flags $'-DA -DB' a.c");
        assert_eq!((slow.time_limit_seconds, slow.limit_was_stated), (Some(0.5), true));
        assert_eq!(slow.make.build_flags, ["-DA", "-DB"]);
        assert_eq!(recovered("MLE", "--contest-limits a.c").memory_limit_bytes, Some(64 << 20));
        for (rest, was_checked) in
            [("a.c", true), ("--no-sanitize a.c", false), ("a.py", false), ("-- tcc a.c", false)]
        {
            assert_eq!(recovered("RTE", rest).checked_build, was_checked, "{rest}");
        }
    }
}
