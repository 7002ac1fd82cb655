//! Python 3. The copy lies alone in its folder, so that no neighbour is imported in place of a library.

use super::workshop::{Call, Wanted};
use super::{Build, BuildError, Executable, Order, Workshop, with_source_line};
use crate::programs::listing::{SourceFile, shown};
use crate::programs::platform::PYTHONS;
use regex_lite::Regex;

/// It is asked for its own path, since a launcher or a shim would add its time to every run.
const PYTHON: Wanted = Wanted {
    variable: "PYTHON",
    commands: PYTHONS,
    asking: &["-I", "-c", "import sys; sys.stdout.buffer.write(sys.executable.encode() + b'\\n')"],
    to_install: "Python 3",
};
/// No module has this name, so the copy cannot hide one.
const COPY: &str = "gridjudge-solver.py";
const CHECK_SYNTAX: &str = "\
import sys
try:
    compile(open(sys.argv[1], 'rb').read(), 'source', 'exec')
except (SyntaxError, ValueError) as error:
    sys.exit('%s: %s: %s' % (getattr(error, 'lineno', 0) or 1, type(error).__name__, getattr(error, 'msg', error)))
";

pub(super) fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    let found = workshop.find(&PYTHON)?;
    let python = Call(vec![found.version.lines().next().unwrap_or_default().into()]);
    try_flags(workshop, &python, &order.options.flags)?;
    let files = vec![SourceFile { built_as: COPY.into(), ..order.file }];
    // The copy is in UTF-8, whatever the file said of itself.
    let declaration = Regex::new(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[\w.-]+").expect("it is valid");
    let text = declaration.replace(&files[0].text, "${1}utf-8");
    let key = found.identity.with(text.as_bytes()).with(COPY);
    let entry = workshop.cache.entry(&key, |entry| {
        std::fs::write(entry.join(COPY), text.as_bytes())?;
        let check = python.with(["-I", "-W", "ignore", "-c", CHECK_SYNTAX]).with([entry.join(COPY)]);
        workshop.compile(check)?.map(drop).map_err(|complaint| syntax_error(&complaint, &files))
    })?;
    let executable = Executable::Plain(python.with(&order.options.flags).with([entry.join(COPY)]).0);
    Ok(Build { executable, files, notes: Vec::new(), checked: None })
}

/// The flags go to the interpreter on each run, where its refusal would look like the solver's crash.
fn try_flags(workshop: &Workshop, python: &Call, flags: &[String]) -> Result<(), BuildError> {
    if flags.is_empty() {
        return Ok(());
    }
    let trial = workshop.write("gridjudge-trial.py", "print('it ran')\n")?;
    let why = match workshop.compile(python.with(flags).with([trial]))? {
        Ok(output) if output.trim() == "it ran" => return Ok(()),
        Ok(_) => "with them it does not just run the file".into(),
        Err(complaint) => shown(complaint.lines().next().unwrap_or_default()),
    };
    Err(BuildError::CannotBuild(format!(
        "Python does not take the flags `{}`: {why}",
        shown(&flags.join(" "))
    )))
}

fn syntax_error(complaint: &str, files: &[SourceFile]) -> BuildError {
    let complaint = complaint.lines().last().unwrap_or_default();
    let place = format!("{COPY}:{complaint}");
    let message =
        with_source_line(&format!("{}:{complaint}", files[0].name), [place.as_str()].into_iter(), files);
    let old_syntax = Regex::new(r#"(?m)^[^#\n]*(\bprint +[\w"'>\[-]|\bexcept +[\w.]+ *, *\w+ *:| <> )"#)
        .expect("it is valid");
    let is_old = message.lines().skip(1).any(|code| old_syntax.is_match(code))
        || complaint.contains("Missing parentheses");
    BuildError::Compile(
        message + if is_old { "\nthis looks like Python 2, and only Python 3 is run" } else { "" },
    )
}
