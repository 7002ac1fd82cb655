//! Recognises submissions in languages that gridjudge does not build, such as Ruby, so that a table of solvers does not
//! silently leave them out. It also words advice on how to judge such a file as a command.

use crate::programs::platform;
use std::io::Read;
use std::path::Path;

/// File endings, and the command that runs such a file. An empty command means that it has to be compiled first.
const LANGUAGES: [(&str, &str); 23] = [
    ("rb", "ruby"),
    ("php", "php"),
    ("pl", "perl"),
    ("lua", "lua"),
    ("jl", "julia"),
    ("r", "Rscript"),
    ("sh bash", "bash"),
    ("awk", "awk -f"),
    ("tcl", "tclsh"),
    ("ps1", "pwsh"),
    ("hs", "runghc"),
    ("ml", "ocaml"),
    ("rkt", "racket"),
    ("lisp lsp", "sbcl --script"),
    ("clj", "clojure -M"),
    ("ex exs", "elixir"),
    ("groovy", "groovy"),
    ("dart", "dart run"),
    ("ts", "deno run"),
    ("swift", "swift"),
    ("py2", "python2"),
    ("py3 pyw", "python3"),
    ("pas pp dpr cs vb fs kt kts scala d nim zig cr v erl scm f f90 f95 adb cob bas m asm s cu", ""),
];
/// The endings of archives, which may hold submissions.
const ARCHIVES: &str = "zip rar 7z tar gz tgz";
/// The endings of files that often lie beside submissions, and are not solvers even if they look like code.
const NO_SUBMISSIONS: &str = "h hh hpp hxx inc txt md rst tex html htm css xml svg json jsonl yaml yml toml ini cfg \
    csv tsv log err in out ans case prob plan got diff patch lock mk cmake sln iml bak orig old tmp";

fn has_ending(path: &Path, endings: &str) -> bool {
    path.extension().is_some_and(|own| endings.split(' ').any(|ending| own.eq_ignore_ascii_case(ending)))
}

pub fn endings() -> impl Iterator<Item = &'static str> {
    LANGUAGES.iter().flat_map(|(endings, _)| endings.split(' '))
}

/// No list has every language, so a file with an unknown ending counts if its text reads like code.
pub fn looks_like_a_submission(path: &Path) -> bool {
    if has_ending(path, ARCHIVES) || LANGUAGES.iter().any(|(endings, _)| has_ending(path, endings)) {
        return true;
    }
    if has_ending(path, NO_SUBMISSIONS) || path.to_string_lossy().ends_with('~') || !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    let _ = std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start));
    let has = |marks: &[u8]| start.iter().any(|byte| marks.contains(byte));
    let is_text = !has(b"\0") && !start.starts_with(b"%PDF") && !start.starts_with(b"{\\rtf");
    is_text && (start.starts_with(b"#!") || path.extension().is_some() && has(b"(") && has(b"=;{"))
}

/// Advice on how to judge the file. `word` is its path quoted for a shell, and `program` is that path as a command.
pub fn what_to_do(path: &Path, word: &str, program: &str) -> String {
    match LANGUAGES.iter().find(|(endings, _)| has_ending(path, endings)) {
        _ if has_ending(path, ARCHIVES) => "unpack it first".into(),
        Some((_, runner)) if !runner.is_empty() => {
            format!("to judge it, end the command with -- {runner} {word}")
        }
        None if platform::executable(path).is_some() => {
            format!("to run it as a program, end the command with -- {program}")
        }
        _ => "to judge it, build it yourself, and end the command with -- and the words that run it".into(),
    }
}
