//! Compiling one C or C++ file under one standard, and telling the source's errors from the machine's.
//!
//! The preprocessor runs first, only to show what the build depends on. The compiler gets the source itself,
//! since a `#pragma GCC target` defines its macros only there.

use super::headers::{self, Header};
use crate::grading::Limits;
use crate::programs::building::{BuildError, Call, Tool, Workshop};
use crate::programs::digest::Digest;
use crate::programs::language::{Order, linked_stack, program_in};
use crate::programs::listing::Listing;
use std::fs;
use std::path::PathBuf;

/// The stem of the source's copy. No header of the user's has that name.
const COPY: &str = "gridjudge-copy";
/// The file in a cache entry that holds the compiler's complaints, in place of a program.
const COMPLAINTS: &str = "complaints";
/// What a linker or an assembler says when the source is at fault. Neither names a place in it.
const SOURCE_FAULTS: [&str; 8] = [
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "multiple definition",
    "duplicate symbol",
    "relocation truncated",
    "relocation overflow",
    ": Error: ",
];

#[derive(Clone)]
pub struct Compiler {
    pub tool: Tool,
    /// With the options that every build has.
    call: Call,
    pub listing: Listing,
    pub limits: Limits,
    standard: Option<&'static str>,
    copy: PathBuf,
    flags: Vec<String>,
    headers: Vec<Header>,
    /// A hash of all that a build reads.
    key: Digest,
}

/// Why the source did not build under one standard.
pub struct Rejection {
    pub standard: &'static str,
    pub message: String,
    /// How far it got.
    pub line: usize,
}

impl Compiler {
    pub fn new(
        workshop: &Workshop,
        order: &Order,
        standard: Option<&'static str>,
    ) -> Result<Self, BuildError> {
        let name = order.file.name.replace('\\', "\\\\").replace('"', "\\\"");
        let text = [format!("#line 1 \"{name}\"\n").as_bytes(), &order.file.bytes, b"\n"].concat();
        let copy = workshop.write(format!("{COPY}.{}", order.language.endings[0]), text)?;
        let call = order.tool.call.with(["-DONLINE_JUDGE", "-w", "-iquote"]).with([order.folder()]);
        let call = call.with(standard.map(|standard| format!("-std={standard}")));
        // If it fails, the build will say why.
        let preprocess = call.with(["-E", "-O2"]).with([&copy]).with(&order.options.flags);
        let output = workshop.start(workshop.launch(preprocess))?.output;
        let output = String::from_utf8_lossy(&output);
        let (listing, headers) = headers::list(order, &output);
        // The copy's path is different each time.
        let lines = output.lines().filter(|line| !(line.starts_with('#') && line.contains(COPY)));
        let key = lines.fold(order.key.clone().with(standard.unwrap_or_default()), Digest::with);
        let key = headers.iter().fold(key, |key, header| key.with(&header.contents));
        let (tool, flags) = (order.tool.clone(), order.options.flags.clone());
        Ok(Compiler { tool, call, listing, limits: order.limits, standard, copy, flags, headers, key })
    }

    /// Gives the folder that holds the program, or the compiler's complaints.
    pub fn compile(
        &self,
        workshop: &Workshop,
        options: &[&str],
    ) -> Result<Result<PathBuf, String>, BuildError> {
        self.compile_with(workshop, options, Call(Vec::new()))
    }

    /// `files` are further words that name files of ours, whose paths are left out of the cache's key.
    pub fn compile_with(
        &self,
        workshop: &Workshop,
        options: &[&str],
        files: Call,
    ) -> Result<Result<PathBuf, String>, BuildError> {
        let stack = linked_stack(self.limits).map(|bytes| format!("-Wl,--stack,{bytes}"));
        // On Windows the compiler's DLLs may not be on the path. The sanitizers cannot do without theirs.
        let is_static = stack.is_some() && !options.iter().any(|word| word.starts_with("-fsanitize="));
        let options = Call(Vec::new()).with(options).with(stack).with(is_static.then_some("-static"));
        let mut not_kept = None;
        let entry = workshop.cache.entry(&self.key.clone().with_words(&options.0), |entry| {
            let call = self.call.with(["-Wfatal-errors"]).with(&options.0).with([&self.copy]).with(&files.0);
            let call = call.with(["-o"]).with([program_in(entry)]).with(&self.flags).with(["-lm"]);
            let compiled = workshop.compile(call)?;
            self.headers.iter().try_for_each(Header::ensure_unchanged)?;
            match compiled {
                Ok(_) => Ok(()),
                // Only an error in the source is kept. What the linker or the machine lacks may be there later.
                Err(complaints) if self.line_of(&complaints).is_some() && !is_from_linker(&complaints) => {
                    Ok(fs::write(entry.join(COMPLAINTS), complaints)?)
                }
                Err(complaints) => Err(BuildError::CannotBuild(not_kept.insert(complaints).clone())),
            }
        });
        if let Some(complaints) = not_kept {
            return Ok(Err(complaints));
        }
        let entry = entry?;
        Ok(fs::read_to_string(entry.join(COMPLAINTS)).map_or(Ok(entry), Err))
    }

    /// `None` if the compiler does not know the standard. It is an error if the source is not at fault.
    pub fn rejection(&self, complaints: &str) -> Result<Option<Rejection>, BuildError> {
        let error = first_error(complaints);
        let is_unknown = error.contains("unrecognized") || error.contains("invalid value");
        if self.standard.is_some() && error.contains("-std=") && is_unknown {
            return Ok(None);
        }
        let name = &self.listing.files[0].name;
        let linked =
            error.find("undefined reference").map(|start| format!("{name}: error: {}", &error[start..]));
        let lines = [error].into_iter().chain(complaints.lines());
        let message = self.listing.with_source_line(linked.as_deref().unwrap_or(error), lines);
        let line = match SOURCE_FAULTS.iter().any(|mark| error.contains(mark)) {
            true => usize::MAX,
            false => self.line_of(complaints).ok_or_else(|| BuildError::CannotBuild(message.clone()))?,
        };
        Ok(Some(Rejection { standard: self.standard.unwrap_or_default(), message, line }))
    }

    /// The line of the source file that the complaints are about, or that includes the header that they are about.
    fn line_of(&self, complaints: &str) -> Option<usize> {
        let places = self.listing.places([first_error(complaints)].into_iter().chain(complaints.lines()));
        let in_source = places.iter().find(|place| place.file.name == self.listing.files[0].name);
        in_source.or(places.first()).map(|place| place.line)
    }
}

fn is_from_linker(complaints: &str) -> bool {
    complaints.contains("ld returned") || complaints.contains("linker command failed")
}

pub fn first_error(complaints: &str) -> &str {
    let is_an_error =
        |line: &&str| ["error: ", "cannot find"].iter().chain(&SOURCE_FAULTS).any(|it| line.contains(it));
    complaints.lines().find(is_an_error).or(complaints.lines().next()).unwrap_or_default()
}
