//! Describes how a Rust solver is built with `rustc`, both plainly and with overflow checks, and how its panics are
//! read. The build uses a copy of the file and of the modules that it names, so later edits do not affect a run.

use crate::programs::building::{BuildError, Call, Wanted, Workshop};
use crate::programs::digest::Digest;
use crate::programs::language::{Build, Executable, Language, Order, Recipe, linked_stack, program_in};
use crate::programs::listing::{Listing, SourceFile};
use crate::programs::trace::{Crash, Kind, lines_from, rest_of_line};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

pub static RUST: Language = Language {
    name: "Rust",
    endings: &["rs"],
    tool: Wanted {
        variable: "RUSTC",
        commands: &["rustc"],
        asking: &["-vV"],
        to_install: "Rust (with rustup)",
    },
    family: "Rust",
    build,
    pass_limits: |_, _| {},
    has_javas_time: false,
    failure_to_start: |_| None,
    read_errors,
    libraries: &["/rustc/", "/rustlib/"],
    advice: &[(
        &["E0432", "E0463", "unlinked crate", "undeclared crate"],
        "If this names a crate: the file is built without Cargo, so only the standard library is there. Copy the code that you need into it, or run `cargo build --release` and judge the program: -- target/release/NAME",
    )],
};

fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    let (rustc, flags) = (&order.tool, &order.options.flags);
    let edition = (!flags.iter().any(|flag| flag.starts_with("--edition"))).then_some("--edition=2021");
    let stack = if rustc.version.contains("-msvc") { "/STACK:" } else { "-Wl,--stack," };
    let stack = linked_stack(order.limits).map(|bytes| format!("-Clink-arg={stack}{bytes}"));
    let options = [
        "--crate-name=solver",
        "-Copt-level=2",
        "--cfg=ONLINE_JUDGE",
        "-Cstrip=debuginfo",
        "--cap-lints=allow",
        "--error-format=short",
    ];
    let call = rustc.call.with(options).with(edition).with(stack).with(flags);

    let mut listing = order.listing_as(&order.file.name);
    let key = order.key.clone().with_words(&call.0);
    let modules = modules(workshop, &call, &order.path)?;
    let relative = || modules.iter().filter_map(|path| Some((path, path.strip_prefix(order.folder()).ok()?)));
    // The copy is nested deeply enough that no `..` in a module's path leads out of the scratch folder.
    let climbs = relative().map(|(_, it)| it.components().filter(|&it| it == Component::ParentDir).count());
    let folder = PathBuf::from_iter(std::iter::repeat_n("below", climbs.max().unwrap_or(0)));
    let key = key.with_files(&modules);
    for (path, within) in relative() {
        if path.extension().is_some_and(|it| it == "rs") {
            let file = SourceFile::read(path)?;
            workshop.write(folder.join(within), &file.text)?;
            listing.files.push(file.into());
        } else {
            workshop.write(folder.join(within), std::fs::read(path)?)?;
        }
    }
    let copy = workshop.write(folder.join(order.path.file_name().unwrap_or_default()), &order.file.text)?;
    let mut without_folder = OsString::from("--remap-path-prefix=");
    without_folder.extend([copy.parent().unwrap_or(&copy).as_os_str(), "=".as_ref()]);
    let call = call.with([without_folder, copy.into()]);

    let executable = compile(workshop, &call, &key, &listing)?;
    // Only the checked build has line tables, so only its panics show their callers.
    let call = call.with(["-Coverflow-checks=on", "-Cdebuginfo=line-tables-only", "-Cstrip=none"]);
    let (key, sources) = (key.with("checked"), listing.clone());
    let checked: Recipe = Box::new(move |workshop| {
        let mut executable = compile(workshop, &call, &key, &sources)?;
        executable.launch.variables.push(("RUST_BACKTRACE".into(), "full".into()));
        Ok(executable)
    });
    Ok(Build { checked: vec![checked], ..Build::new(executable, listing) })
}

/// The other files that the source reads. If rustc cannot tell, the build will say why.
fn modules(workshop: &Workshop, rustc: &Call, source: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let list = workshop.path("gridjudge-modules.d")?;
    let _ = workshop.compile(rustc.with(["--emit=dep-info", "-o"]).with([&list, source]))?;
    let rules = std::fs::read_to_string(list).unwrap_or_default();
    let paths = rules
        .lines()
        .filter_map(|line| line.strip_suffix(':'))
        .map(|it| PathBuf::from(it.replace("\\ ", " ")));
    Ok(paths.filter(|path| path != source && path.is_file()).collect())
}

fn compile(
    workshop: &Workshop,
    rustc: &Call,
    key: &Digest,
    listing: &Listing,
) -> Result<Executable, BuildError> {
    let entry = workshop.cache.entry(key, |entry| {
        workshop.compile(rustc.with(["-o"]).with([program_in(entry)]))?.map(drop).map_err(|complaints| {
            let error = complaints.lines().find(|line| line.contains("error")).unwrap_or(&complaints);
            let message = listing.with_source_line(error, [error]);
            // An error with no source line and no error code is about the options, the linker or the machine.
            if listing.places([error]).is_empty() && !error.contains("error[E") {
                BuildError::CannotBuild(message)
            } else {
                BuildError::Compile(message)
            }
        })
    })?;
    Ok(Executable::native(&entry))
}

/// The first panic is the one that matters: `main` often panics in turn, when it joins a thread that did.
fn read_errors(text: &str, listing: &Listing) -> Vec<Crash> {
    let panic = text.find(" panicked at ").map(|offset| {
        let mut lines = lines_from(text, offset);
        let (first, message) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        let is_overflow = message.starts_with("attempt to ") && message.ends_with("with overflow");
        let is_a_division = message.contains("divide") || message.contains("remainder");
        let kind = if is_overflow && !is_a_division { Kind::Objection } else { Kind::DeadThread };
        let trace = [first].into_iter().chain(lines.take_while(|line| !line.contains(" panicked at ")));
        let headline = if is_overflow { message.into() } else { format!("panicked: {message}") };
        Crash::new(kind, &headline, trace, listing)
    });
    let aborted = || {
        let headline = match text.find("memory allocation of ") {
            Some(offset) => rest_of_line(text, offset),
            None => {
                text.contains(" has overflowed its stack").then_some("the solver has overflowed its stack")?
            }
        };
        Some(Crash::new(Kind::Error, headline, [], listing).too_deep_if("overflowed"))
    };
    Vec::from_iter(panic.or_else(aborted))
}
