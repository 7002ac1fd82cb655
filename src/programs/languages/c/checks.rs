//! Builds a C or C++ solver with run-time checks: AddressSanitizer, UBSan and the standard library's assertions. There
//! are three such builds, each with fewer assertions than the last, for solvers that trip an assertion without doing
//! any harm.

use super::compiler::{Compiler, first_error};
use super::errors::{has_own_allocator, scans_with_a_width};
use crate::grading::Ending;
use crate::programs::building::{BuildError, Call, Workshop};
use crate::programs::language::{Executable, Recipe, SMALLEST_STACK, program_in};
use crate::programs::listing::shown;

const SANITIZERS: [&str; 4] = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-omit-frame-pointer"];
/// AddressSanitizer's options. They turn off reports that are not bad accesses, and make an abort show its source line.
const CHECKS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:malloc_context_size=0";

/// A header that is found before the library's own of this name, and lets `v[v.size()]` pass the assertion.
/// AddressSanitizer still detects a read or a write there.
const END_ALLOWED: (&str, &str) = (
    "end-allowed/debug/assertions.h",
    "#include_next <debug/assertions.h>
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) __glibcxx_assert(index <= this->size())
",
);

/// In the standard library, each form of `new` and `delete` calls the simplest form, so a solver need only replace that
/// one. The sanitizer's forms do not. These definitions restore the forwarding, unless the solver has its own.
const FORWARDING: &str = "#include <new>
void *operator new[](std::size_t size) { return operator new(size); }
void *operator new(std::size_t size, const std::nothrow_t &) throw() { return operator new(size); }
void *operator new[](std::size_t size, const std::nothrow_t &) throw() { return operator new[](size); }
void operator delete[](void *block) throw() { operator delete(block); }
void operator delete(void *block, std::size_t) throw() { operator delete(block); }
void operator delete[](void *block, std::size_t) throw() { operator delete[](block); }
";

/// Turns off the check of `scanf`, which blames a format's whole width even if the word that is read is short.
const SCANF_UNCHECKED: &str = r#"#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_suppressions(void) { return "interceptor_name:*scanf"; }
"#;

#[derive(Clone, Copy, PartialEq)]
enum Assertions {
    All,
    EndAllowed,
    None,
}

pub fn recipes(compiler: Compiler) -> Vec<Recipe> {
    let recipe = |assertions| -> Recipe {
        let compiler = compiler.clone();
        Box::new(move |workshop| build(workshop, &compiler, assertions))
    };
    [Assertions::All, Assertions::EndAllowed, Assertions::None].map(recipe).into()
}

fn build(workshop: &Workshop, compiler: &Compiler, assertions: Assertions) -> Result<Executable, BuildError> {
    try_sanitizers(workshop, compiler)?;
    let (mut options, mut files) = (SANITIZERS.to_vec(), Call(Vec::new()));
    if assertions != Assertions::None {
        options.push("-D_GLIBCXX_ASSERTIONS");
    }
    if assertions == Assertions::EndAllowed {
        let header = workshop.write(END_ALLOWED.0, END_ALLOWED.1)?;
        files = files.with(["-isystem"]).with(header.ancestors().nth(2));
        // The macro only gives this build a key of its own in the cache.
        options.push("-DGRIDJUDGE_END_ALLOWED");
    }
    if assertions != Assertions::All && scans_with_a_width(&compiler.listing) {
        files = files.with([workshop.write("gridjudge-scanf.c", SCANF_UNCHECKED)?]);
    }
    if has_own_allocator(&compiler.listing) {
        // Of two definitions the linker takes the first, which is the solver's.
        options.push("-Wl,--allow-multiple-definition");
        // Without this, Clang 14 takes the solver's operators for the library's, and reports accesses that never
        // happen.
        options.push("-fno-builtin");
        files = files.with([workshop.write("gridjudge-forwarding.cpp", FORWARDING)?]);
    } else if assertions != Assertions::All {
        // This makes a vector mark its spare capacity as out of bounds. A solver's own memory pool would keep those
        // marks when it reuses the memory, so a solver with its own allocator does not get it.
        options.push("-D_GLIBCXX_SANITIZE_VECTOR");
    }
    let folder = compiler.compile_with(workshop, &options, files)?.map_err(cannot_be_built_in)?;
    Ok(sanitized(&folder))
}

/// Builds and runs a program that does nothing, to see whether sanitizers work on this machine at all.
fn try_sanitizers(workshop: &Workshop, compiler: &Compiler) -> Result<(), BuildError> {
    let call = compiler.tool.call.with(SANITIZERS);
    let key = compiler.tool.identity.clone().with_words(&call.0);
    let folder = workshop.cache.entry(&key, |entry| {
        let idle = workshop.write("gridjudge-idle.c", "int main() { return 0; }\n")?;
        let call = call.with(["-w", "-o"]).with([program_in(entry), idle]).with(["-lm"]);
        workshop.compile(call)?.map(drop).map_err(cannot_be_built_in)
    })?;
    let run = workshop.start(sanitized(&folder).launch)?;
    if run.ending == Ending::Finished {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&run.errors).lines().next().map_or("no message".into(), shown);
    Err(BuildError::CannotBuild(format!("the sanitizers cannot start: {said}")))
}

fn cannot_be_built_in(complaints: String) -> BuildError {
    BuildError::CannotBuild(format!("the sanitizers cannot be built in: {}", shown(first_error(&complaints))))
}

fn sanitized(folder: &std::path::Path) -> Executable {
    let mut executable = Executable::native(folder);
    let variables = [("ASAN_OPTIONS", CHECKS), ("UBSAN_OPTIONS", "print_stacktrace=1")];
    executable.launch.variables = variables.map(|(name, value)| (name.into(), value.into())).into();
    executable.launch.stack = Some(SMALLEST_STACK);
    executable
}
