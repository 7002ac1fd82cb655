//! Compiles and runs *schemas*, the programs that each hold many candidate repairs of a solver. It works in a scratch
//! folder, and runs them under the same supervision and kinds of limits as any solver.

use super::admission::Admitted;
use super::job::Job;
use crate::grading::{Ending, Limits};
use crate::programs::{BuildError, Call, Workshop};
use crate::repair::rewrite::harness::{self, Checks, Complaint, Dialect, Recipe, Reply, Request, Toolchain};
use crate::repair::rewrite::languages::Harness;
use crate::repair::rewrite::{Hints, Schema};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// What a harness and its runs may use together. The harness itself holds each run to far less.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(600),
    wall: Duration::from_secs(900),
    memory: 1 << 30,
    output: 64 << 20,
};

pub struct Lab<'a> {
    workshop: Workshop<'a>,
    /// The ways to build a schema, in the order in which to try them.
    pub toolchains: Vec<Toolchain>,
    /// A counter that gives each new file and folder a unique name.
    names: AtomicUsize,
}

/// A schema that has been built.
pub struct Bench {
    pub schema: Schema,
    pub recipe: Recipe,
}

impl<'a> Lab<'a> {
    pub fn new<P>(
        job: &Job<'_, P>,
        source: &Admitted,
        hints: &Hints,
        stop: &'a AtomicBool,
    ) -> Result<Self, BuildError> {
        let (workshop, origin, harness) = (Workshop::new(false, stop)?, job.origin, source.language.harness);
        let own = Toolchain {
            compiler: origin.tool.clone(),
            is_clang: origin.version.contains("clang"),
            flags: job.options.flags.clone(),
            start: origin.start.clone(),
            folder: std::path::absolute(job.path)?.parent().map(Into::into).unwrap_or_default(),
            ..Toolchain::new(harness, &origin.files[0].built_as)
        };
        let levels: &[Checks] = match harness {
            Harness::C | Harness::Cpp if job.options.sanitize && hints.crashes => {
                &[Checks::Bounds, Checks::Addresses]
            }
            Harness::C | Harness::Cpp if job.options.sanitize => &[Checks::Bounds, Checks::None],
            _ => &[Checks::None],
        };
        let mut dialects = vec![Dialect { standard: origin.standard, headers: None }];
        if harness == Harness::Cpp {
            let header =
                workshop.write(Path::new("headers").join(harness::ALL_HEADERS), harness::usual_headers())?;
            dialects.insert(0, Dialect::quick(origin.standard, header.ancestors().nth(2).unwrap_or(&header)));
        }
        let mut toolchains = Vec::new();
        for &checks in levels {
            for dialect in dialects.iter().cloned() {
                let name = format!("library-{}.h", toolchains.len());
                let prelude = (harness == Harness::Cpp)
                    .then(|| workshop.write(name, harness::prelude(&source.file.text)));
                toolchains.push(Toolchain { checks, dialect, prelude: prelude.transpose()?, ..own.clone() });
            }
        }
        Ok(Lab { workshop, toolchains, names: AtomicUsize::new(0) })
    }

    fn fresh_name(&self) -> String {
        self.names.fetch_add(1, Relaxed).to_string()
    }

    /// Writes an input file where the harnesses find it, and returns its number.
    pub fn keep_input(&self, input: &str) -> Result<usize, BuildError> {
        let number = self.names.fetch_add(1, Relaxed);
        self.workshop.write(format!("inputs/{number}"), input).map(|_| number)
    }

    /// Compiles the library's headers, unless that has been done. If it fails, later builds only take longer.
    pub fn precompile(&self, toolchain: &Toolchain) {
        if let Some((build, draft, header)) =
            toolchain.precompilation().filter(|(.., header)| !header.exists())
            && let Ok(Ok(_)) = self.workshop.compile(Call(build))
        {
            // It gets its real name only when complete, so that a concurrent build never reads half of it.
            let _ = std::fs::rename(draft, header);
        }
    }

    /// Builds a schema. The inner result is the recipe that was followed, or else the compiler's errors.
    pub fn compile(
        &self,
        toolchain: &Toolchain,
        schema: &Schema,
    ) -> Result<Result<Recipe, Vec<Complaint>>, BuildError> {
        let recipe = toolchain.recipe(&self.workshop.path(self.fresh_name())?);
        self.workshop.write(&recipe.schema, &schema.text)?;
        self.workshop.write(&recipe.harness.0, recipe.harness.1)?;
        if recipe.build.is_empty() {
            return Ok(Ok(recipe));
        }
        match self.workshop.compile(Call(recipe.build.clone())) {
            Ok(Ok(_)) => Ok(Ok(recipe)),
            Ok(Err(errors)) => Ok(Err(recipe.complaints(&errors))),
            // The build exceeded the compiler's time or memory limit. With no edit to blame, the schema gets split.
            Err(BuildError::Compile(_)) => Ok(Err(Vec::new())),
            Err(error) => Err(error),
        }
    }

    /// Returns a reply to each request. A run that kills its harness counts as stopped, and a new harness does the
    /// rest.
    pub fn run(&self, bench: &Bench, requests: &[Request<'_>]) -> Result<Vec<Reply>, BuildError> {
        let mut replies = Vec::new();
        while replies.len() < requests.len() {
            let asked = String::from_iter(requests[replies.len()..].iter().map(Request::to_string));
            let (runs, inputs) =
                (self.workshop.write(self.fresh_name(), asked)?, self.workshop.path("inputs")?);
            let mut variables =
                vec![(harness::RUNS.into(), runs.into()), (harness::INPUTS.into(), inputs.into())];
            variables.extend(harness::VARIABLES.map(|(name, value)| (name.into(), value.into())));
            let run = self.workshop.run_apart(Call(bench.recipe.start.clone()), variables, LIMITS)?;
            let answered = harness::replies(&run.output);
            let has_died = run.ending != Ending::Finished || answered.is_empty();
            replies.extend(answered.into_iter().chain(has_died.then(Reply::default)));
        }
        replies.truncate(requests.len());
        Ok(replies)
    }
}
