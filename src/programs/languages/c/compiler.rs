//! Compiles one C or C++ file under one language standard, using the build cache. When that fails, it tells an error in
//! the source from trouble with the machine.
//!
//! The preprocessor runs first, but only to show which headers the build depends on. The compiler then gets the
//! original source, since `#pragma GCC target` defines its macros only in a real compilation.

use super::headers::{self, Header};
use crate::grading::Limits;
use crate::programs::building::{BuildError, Call, Tool, Workshop};
use crate::programs::digest::Digest;
use crate::programs::language::{Order, linked_stack, program_in};
use crate::programs::listing::Listing;
use std::fs;
use std::path::PathBuf;

/// The name, without its ending, of the copy of the source that is compiled. No header of the user's has that name.
const COPY: &str = "gridjudge-copy";
/// The file in a cache entry that holds the compiler's error messages, if the build failed.
const COMPLAINTS: &str = "complaints";
/// What a linker or an assembler says when the source is at fault. Neither of them names a source line.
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
    /// The compiler's command, with the options that every build has.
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
    /// The source line of the first error, which shows how far the compiler got.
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
        // A failure to preprocess is ignored, since the build will report it.
        let preprocess = call.with(["-E", "-O2"]).with([&copy]).with(&order.options.flags);
        let output = workshop.start(workshop.launch(preprocess))?.output;
        let output = String::from_utf8_lossy(&output);
        let (listing, headers) = headers::list(order, &output);
        // The copy's path is different each time, so lines that name it are left out of the key.
        let lines = output.lines().filter(|line| !(line.starts_with('#') && line.contains(COPY)));
        let key = lines.fold(order.key.clone().with(standard.unwrap_or_default()), Digest::with);
        let key = headers.iter().fold(key, |key, header| key.with(&header.contents));
        let (tool, flags) = (order.tool.clone(), order.options.flags.clone());
        Ok(Compiler { tool, call, listing, limits: order.limits, standard, copy, flags, headers, key })
    }

    /// Compiles with these options. The inner result is the folder that holds the program, or the compiler's errors.
    pub fn compile(
        &self,
        workshop: &Workshop,
        options: &[&str],
    ) -> Result<Result<PathBuf, String>, BuildError> {
        self.compile_with(workshop, options, Call(Vec::new()))
    }

    /// Like `compile`, with further arguments that name our own scratch files. Those are left out of the cache's key.
    pub fn compile_with(
        &self,
        workshop: &Workshop,
        options: &[&str],
        files: Call,
    ) -> Result<Result<PathBuf, String>, BuildError> {
        let stack = linked_stack(self.limits).map(|bytes| format!("-Wl,--stack,{bytes}"));
        // On Windows the compiler's DLLs may not be on the path, so link statically. The sanitizers need their DLLs.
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
                // Only an error in the source is cached. What the linker or the machine lacks may be there next time.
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

    /// Interprets a failed build. Returns `None` if the compiler does not know the standard, and an error if the source
    /// is not at fault.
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
