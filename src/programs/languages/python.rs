//! Describes how a Python 3 solver is checked for syntax errors and run with CPython or PyPy, and how its tracebacks
//! are read. A copy of the file runs alone in a folder, so that a neighbouring file cannot be imported instead of a
//! library.

use crate::programs::building::{BuildError, Call, Wanted, Workshop};
use crate::programs::language::{Build, Executable, Language, Order, RUNTIME_MEMORY};
use crate::programs::listing::{Listing, SourceFile, shown};
use crate::programs::trace::{Crash, Kind};
use regex_lite::Regex;

pub static PYTHON: Language = Language {
    name: "Python",
    endings: &["py"],
    tool: Wanted {
        variable: "PYTHON",
        commands: if cfg!(windows) {
            &["py -3", "python", "python3"]
        } else {
            &["python3", "python", "pypy3"]
        },
        // The interpreter prints its real path, since a launcher or a shim would add its own time to every run.
        asking: &[
            "-I",
            "-c",
            "import sys; sys.stdout.buffer.write((sys.executable + '\\n' + sys.implementation.name).encode())",
        ],
        to_install: "Python 3",
    },
    family: "Python",
    build,
    pass_limits: |_, _| {},
    has_javas_time: false,
    failure_to_start: |_| None,
    read_errors,
    libraries: &["/lib/python", "/lib/pypy", "\\Lib\\"],
    advice: &[(
        &["ModuleNotFoundError", "attempted relative import"],
        "A judge runs this one file alone, so it cannot import a module that lies beside it or is not installed. Copy the code that you need into it, or judge it as a command: -- python3 FILE",
    )],
};

/// The name of the copy that is run. No module has this name, so the copy cannot hide one.
const COPY: &str = "gridjudge-solver.py";
/// A script that prints a file's syntax error, after its line number.
const CHECK_SYNTAX: &str = "\
import sys
try:
    compile(open(sys.argv[1], 'rb').read(), 'source', 'exec')
except (SyntaxError, ValueError) as error:
    sys.exit('%s: %s: %s' % (getattr(error, 'lineno', 0) or 1, type(error).__name__, getattr(error, 'msg', error)))
";
/// A script that prints a file as UTF-8. It has fallbacks, since the declared encoding may be wrong, or a comment may
/// have been pasted in from elsewhere.
const DECODE: &str = "\
import sys
raw, declared = open(sys.argv[1], 'rb').read(), sys.argv[2]
for way in [(declared, 'strict'), ('utf-8', 'strict'), (declared, 'replace'), ('utf-8', 'replace')]:
    try:
        sys.stdout.buffer.write(raw.decode(*way).encode())
        break
    except (LookupError, UnicodeError):
        pass
";
const DECLARATION: &str = r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)([\w.-]+)";
const PYTHON_2_NAMES: [&str; 4] = ["'raw_input'", "'xrange'", "'Queue'", "'maxint'"];

fn build(workshop: &Workshop, mut order: Order) -> Result<Build, BuildError> {
    let (path, implementation) = order.tool.version.split_once('\n').unwrap_or_default();
    let (python, is_pypy) = (Call(vec![path.into()]), implementation.starts_with("pypy"));
    try_flags(workshop, &python, &order.options.flags)?;
    let declaration = Regex::new(DECLARATION).expect("it is valid");
    decode(workshop, &python, &declaration, &mut order.file)?;
    let listing = order.listing_as(COPY);
    let entry = workshop.cache.entry(&order.key, |entry| {
        std::fs::write(entry.join(COPY), &*declaration.replace(&order.file.text, "${1}utf-8"))?;
        let check = python.with(["-I", "-W", "ignore", "-c", CHECK_SYNTAX]).with([entry.join(COPY)]);
        workshop.compile(check)?.map(drop).map_err(|complaint| rejection(&complaint, &listing))
    })?;
    let mut executable = Executable::new(python.with(&order.options.flags).with([entry.join(COPY)]));
    if is_pypy {
        // Left alone, PyPy sizes the space for young objects by the processor's cache, which may be very large.
        executable.launch.variables.push(("PYPY_GC_NURSERY".into(), "4MB".into()));
        executable.runtime_memory = RUNTIME_MEMORY;
    }
    Ok(Build::new(executable, listing))
}

/// Decodes the file in the encoding that it declares. Python does that, since only it knows all of the encodings'
/// names.
fn decode(
    workshop: &Workshop,
    python: &Call,
    declaration: &Regex,
    file: &mut SourceFile,
) -> Result<(), BuildError> {
    let declared = declaration.captures(&file.text).map(|found| found[2].to_lowercase());
    if let Some(declared) = declared.filter(|name| !file.bytes.is_ascii() && !name.starts_with("utf")) {
        let call =
            python.with(["-I", "-c", DECODE]).with([workshop.write(COPY, &file.bytes)?]).with([declared]);
        file.text =
            workshop.compile(call)?.map_err(|complaint| BuildError::CannotBuild(shown(&complaint)))?;
    }
    Ok(())
}

/// Tests that the interpreter accepts the user's flags. In a real run, a refusal would look like the solver's crash.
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

fn rejection(complaint: &str, listing: &Listing) -> BuildError {
    let complaint = complaint.lines().last().unwrap_or_default();
    if !complaint.starts_with(|it: char| it.is_ascii_digit()) {
        return BuildError::CannotBuild(format!("Python failed: {}", shown(complaint)));
    }
    let (place, headline) = (format!("{COPY}:{complaint}"), format!("{}:{complaint}", listing.files[0].name));
    let message = listing.with_source_line(&headline, [place.as_str()]);
    let old_syntax = Regex::new(r#"(?m)^[^#\n]*(\bprint +[\w"'>\[-]|\bexcept +[\w.]+ *, *\w+ *:| <> )"#)
        .expect("it is valid");
    let is_old = message.lines().skip(1).any(|code| old_syntax.is_match(code))
        || complaint.contains("Missing parentheses");
    BuildError::Compile(
        message + if is_old { "\nthis looks like Python 2, and only Python 3 is run" } else { "" },
    )
}

/// Finds a traceback. It lists the innermost call last, and then the error.
fn read_errors(text: &str, listing: &Listing) -> Vec<Crash> {
    const TRACEBACK: &str = "Traceback (most recent call last):";
    // A thread's traceback is preferred, since a later failure of the main thread is only a result of it.
    let on_a_thread =
        text.find("Exception in thread ").and_then(|start| Some(start + text[start..].find(TRACEBACK)?));
    let Some(start) = on_a_thread.or(text.rfind(TRACEBACK)) else { return Vec::new() };
    // A deep recursion may have thousands of calls before the error, so the end of the trace is looked for.
    let lines = text[start..].lines().skip(1);
    let calls = Vec::from_iter(lines.clone().take_while(|line| line.starts_with(' ')));
    let Some(headline) = lines.clone().nth(calls.len()) else { return Vec::new() };
    let trace = calls.into_iter().rev().filter(|line| line.starts_with("  File ")).take(2000);
    let kind = if on_a_thread.is_some() { Kind::DeadThread } else { Kind::Error };
    let is_old = PYTHON_2_NAMES.iter().any(|name| headline.contains(name));
    let advice = is_old.then_some("this looks like Python 2, and it was run as Python 3");
    vec![Crash { advice, ..Crash::new(kind, headline, trace, listing) }.too_deep_if("RecursionError")]
}
