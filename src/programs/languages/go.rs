//! Describes how a Go solver is built and run, and how its compile errors and panics are read. A solver is one file of
//! the package `main`, which may use the standard library.

use crate::grading::Limits;
use crate::programs::building::{BuildError, Wanted, Workshop};
use crate::programs::language::{Build, Executable, Language, Order, program_in};
use crate::programs::listing::{Listing, shown};
use crate::programs::trace::{Crash, Kind, line_starting, lines_from, rest_of_line};
use crate::programs::wire::Launch;

pub static GO: Language = Language {
    name: "Go",
    endings: &["go"],
    tool: Wanted { variable: "GO", commands: &["go"], asking: &["version"], to_install: "Go" },
    family: "Go",
    build,
    pass_limits,
    has_javas_time: false,
    failure_to_start: |_| None,
    read_errors,
    libraries: &["/src/runtime/", "/go/src/", "/lib/go-"],
    advice: &[(
        &["no required module provides", "cannot find package", "is not in GOROOT", "is not in std"],
        "A judge builds one file with the standard library alone. Copy the code that you need into your file.",
    )],
};

/// The name under which the source is built. Go would skip a file with a name such as `a_test.go` or `a_windows.go`.
const COPY: &str = "gridjudge-solver.go";

fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    let listing = order.listing_as(COPY);
    let entry = workshop.cache.entry(&order.key, |entry| {
        let call = order.tool.call.with(["build", "-buildmode=exe", "-o"]).with([program_in(entry)]);
        let call = call.with(&order.options.flags).with([workshop.write(COPY, &order.file.text)?]);
        // The build runs in an empty folder, so that no `go.mod` of the user's affects it.
        let launch = Launch { is_isolated: true, ..workshop.launch(call) };
        workshop.compile_as(launch)?.map(drop).map_err(|complaints| rejection(&complaints, &listing))
    })?;
    Ok(Build::new(Executable::native(&entry), listing))
}

fn rejection(complaints: &str, listing: &Listing) -> BuildError {
    let name = &listing.files[0].name;
    if let Some(error) = complaints.lines().find(|line| !listing.places([*line]).is_empty()) {
        let after_name = error.split_once(COPY).unwrap_or_default().1;
        return BuildError::Compile(listing.with_source_line(&format!("{name}{after_name}"), [error]));
    }
    if ["one main package", "main is undeclared", "constraints exclude"]
        .iter()
        .any(|it| complaints.contains(it))
    {
        return BuildError::Compile(format!(
            "{name}: error: a program needs `package main` and `func main()`"
        ));
    }
    BuildError::CannotBuild(shown(
        complaints.lines().find(|line| !line.starts_with('#')).unwrap_or(complaints),
    ))
}

/// Makes the garbage collector work harder near the memory limit, so that garbage does not count against the solver.
fn pass_limits(launch: &mut Launch, limits: Limits) {
    launch.variables.push(("GOMEMLIMIT".into(), (limits.memory / 4 * 3).to_string().into()));
}

/// A panic on any goroutine ends the process, and the trace of that goroutine comes first.
fn read_errors(text: &str, listing: &Listing) -> Vec<Crash> {
    let crash = line_starting(text, &["panic: ", "fatal error: "]).map(|offset| {
        let goroutine = lines_from(text, offset).skip_while(|line| !line.starts_with("goroutine "));
        let trace = goroutine.take_while(|line| !line.is_empty());
        Crash::new(Kind::Error, rest_of_line(text, offset), trace, listing).too_deep_if("stack overflow")
    });
    Vec::from_iter(crash)
}
