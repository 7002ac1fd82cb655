//! Describes how a JavaScript solver is checked for syntax errors and run with Node.js, and how its uncaught errors are
//! read. A solver is one file, which may use Node's built-in modules.

use crate::grading::Limits;
use crate::programs::building::{BuildError, Wanted, Workshop};
use crate::programs::language::{Build, Executable, Language, Order, RUNTIME_MEMORY, SMALLEST_STACK};
use crate::programs::listing::{Listing, shown};
use crate::programs::trace::{Crash, Kind, line_starting, lines_from, rest_of_line};
use crate::programs::wire::Launch;
use regex_lite::Regex;
use std::sync::LazyLock;

pub static JAVASCRIPT: Language = Language {
    name: "JavaScript",
    endings: &["js", "mjs", "cjs"],
    tool: Wanted {
        variable: "NODE",
        commands: &["node", "nodejs"],
        asking: &["--version"],
        to_install: "Node.js",
    },
    family: "JavaScript",
    build,
    pass_limits,
    has_javas_time: false,
    failure_to_start: |_| None,
    read_errors,
    libraries: &["node_modules", "node:internal"],
    advice: &[
        (
            &["Cannot find module", "Cannot find package"],
            "A judge runs this one file with Node's own modules. Copy the code that you need into it, or judge it as a command: -- node FILE",
        ),
        (
            &["readline is not defined", "print is not defined", "prompt is not defined"],
            "The file is run with Node.js. Read the input with `require('fs').readFileSync(0, 'utf8')`, and print with `console.log`.",
        ),
    ],
};

static ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[\w.]*(Error|Exception)\b").expect("it is valid"));

fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    // Node tells a module from a script by the ending, and only its newer releases also by the text.
    let statement = Regex::new(r#"(?m)^(import|export)[ {*"']"#).expect("it is valid");
    let is_module = order.file.name.to_lowercase().ends_with(".mjs") || statement.is_match(&order.file.text);
    let copy = if is_module { "gridjudge-solver.mjs" } else { "gridjudge-solver.cjs" };
    let (node, listing) = (order.tool.call.with(&order.options.flags), order.listing_as(copy));
    let entry = workshop.cache.entry(&order.key, |entry| {
        std::fs::write(entry.join(copy), &order.file.text)?;
        let checked = workshop.compile(node.with(["--check"]).with([entry.join(copy)]))?;
        checked.map(drop).map_err(|complaints| rejection(&complaints, &listing))
    })?;
    let executable =
        Executable { runtime_memory: RUNTIME_MEMORY, ..Executable::new(node.with([entry.join(copy)])) };
    Ok(Build::new(executable, listing))
}

fn rejection(complaints: &str, listing: &Listing) -> BuildError {
    let error = complaints.lines().find(|line| line.starts_with("SyntaxError"));
    match error.zip(listing.places(complaints.lines()).first()) {
        Some((error, place)) => BuildError::Compile(
            listing.with_source_line(&format!("{}: {error}", place.name()), complaints.lines()),
        ),
        None => BuildError::CannotBuild(shown(complaints.lines().next().unwrap_or_default())),
    }
}

/// Sizes the heap from the memory limit. A small space for young objects keeps garbage from counting as memory.
fn pass_limits(launch: &mut Launch, limits: Limits) {
    let mib = (limits.memory >> 20).clamp(16, 1 << 20);
    let mut options =
        vec![format!("--max-old-space-size={mib}"), format!("--max-semi-space-size={}", (mib / 16).min(16))];
    // Node's own stack limit must stay below the system's stack, which on Windows cannot be raised.
    options.extend(cfg!(unix).then(|| format!("--stack-size={}", (SMALLEST_STACK >> 10) / 4 * 3)));
    launch.words.splice(1..1, options.into_iter().map(Into::into));
}

/// Finds an uncaught error. One on a worker's thread is thrown again on the main thread, with the worker's trace.
fn read_errors(text: &str, listing: &Listing) -> Vec<Crash> {
    let full_heap = || {
        let offset = text.find("JavaScript heap out of memory")?;
        Some(Crash::new(Kind::FullHeap, rest_of_line(text, offset), [], listing))
    };
    let thrown = || {
        let offset = text.find("\n    at ")?;
        let headline = text[..offset].lines().rev().take(30).find(|line| ERROR.is_match(line))?;
        // An error in a module's imports names its source line above the headline, and not in its trace.
        let trace = lines_from(text, offset + 1).chain(text[..offset].lines().rev().take(30));
        Some(Crash::new(Kind::Error, headline, trace, listing).too_deep_if("Maximum call stack"))
    };
    // A thrown value that is not an `Error` has no trace. Node shows its location, the line, a caret and the value.
    let thrown_value = || {
        let above = text[..line_starting(text, &["(Use `node --trace-uncaught"])?].lines().rev();
        let headline = format!("uncaught exception: {}", above.clone().next()?);
        Some(Crash::new(Kind::Error, &headline, above.take(5), listing))
    };
    Vec::from_iter(full_heap().or_else(thrown_value).or_else(thrown))
}
