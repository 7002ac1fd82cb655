//! Rust. The snapshot is a copy of the file and of the modules that it names.

use super::executable::linked_stack;
use super::workshop::{Call, Wanted};
use super::{Build, BuildError, Executable, Order, Recipe, Workshop, with_source_line};
use crate::programs::digest::Digest;
use crate::programs::listing::SourceFile;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

const RUSTC: Wanted =
    Wanted { variable: "RUSTC", commands: &["rustc"], asking: &["-vV"], to_install: "Rust (with rustup)" };

pub(super) fn build(workshop: &Workshop, order: Order) -> Result<Build, BuildError> {
    let (rustc, flags) = (workshop.find(&RUSTC)?, &order.options.flags);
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

    let mut files = vec![order.file.clone()];
    let key = rustc.identity.with_words(&call.0).with(&order.file.name).with(&order.file.text);
    let modules = modules(workshop, &call, &order.path)?;
    let relative = || modules.iter().filter_map(|path| Some((path, path.strip_prefix(order.folder()).ok()?)));
    // The copy lies so deep that no `..` leads out of the snapshot.
    let climbs = relative().map(|(_, it)| it.components().filter(|&it| it == Component::ParentDir).count());
    let folder = PathBuf::from_iter(std::iter::repeat_n("below", climbs.max().unwrap_or(0)));
    let key = modules.iter().fold(key, |key, path| key.with_file(path));
    for (path, within) in relative() {
        if path.extension().is_some_and(|it| it == "rs") {
            let file = SourceFile::read(path)?;
            workshop.write(folder.join(within), &file.text)?;
            files.push(file);
        } else {
            workshop.write(folder.join(within), std::fs::read(path)?)?;
        }
    }
    let copy = workshop.write(folder.join(order.path.file_name().unwrap_or_default()), &order.file.text)?;
    let mut without_folder = OsString::from("--remap-path-prefix=");
    without_folder.extend([copy.parent().unwrap_or(&copy).as_os_str(), "=".as_ref()]);
    let call = call.with([without_folder, copy.into()]);

    let executable = compile(workshop, &call, &key, &files)?;
    let (call, key, sources) = (call.with(["-Coverflow-checks=on"]), key.with("checked"), files.clone());
    let checked: Recipe = Box::new(move |workshop| compile(workshop, &call, &key, &sources));
    Ok(Build { executable, files, notes: Vec::new(), checked: order.options.sanitize.then_some(checked) })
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
    files: &[SourceFile],
) -> Result<Executable, BuildError> {
    let program = |entry: &Path| entry.join("solver").with_extension(EXE_EXTENSION);
    let entry = workshop.cache.entry(key, |entry| {
        workshop.compile(rustc.with(["-o"]).with([program(entry)]))?.map(drop).map_err(|complaints| {
            let error = complaints.lines().find(|line| line.contains("error")).unwrap_or(&complaints);
            let message = with_source_line(error, [error].into_iter(), files);
            // An error with no place and no code is about the options or the linker.
            if error.starts_with("error: ") {
                BuildError::CannotBuild(message)
            } else {
                BuildError::Compile(message)
            }
        })
    })?;
    Ok(Executable::Plain(vec![program(&entry).into()]))
}
