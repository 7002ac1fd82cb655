//! The checked builds of C and C++: AddressSanitizer, UBSan, and as many of the library's assertions as the solver
//! can bear.

use super::compiler::{Compiler, first_error};
use super::errors::has_own_allocator;
use crate::grading::Ending;
use crate::programs::building::{BuildError, Call, Workshop};
use crate::programs::language::{Executable, Recipe, SMALLEST_STACK, program_in};
use crate::programs::listing::shown;

const SANITIZERS: [&str; 4] = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-omit-frame-pointer"];
/// Only bad accesses are faults, and an abort shows the line that led to it.
const CHECKS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:malloc_context_size=0";

/// It goes before the library's header of this name, and lets `v[v.size()]` through. AddressSanitizer still sees
/// a read or a write there.
const END_ALLOWED: (&str, &str) = (
    "end-allowed/debug/assertions.h",
    "#include_next <debug/assertions.h>
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(index) __glibcxx_assert(index <= this->size())
",
);

/// In the standard library, each form of `new` and `delete` calls the simplest, so a solver need only replace
/// that. The sanitizer has forms that do not, and these take their place unless the solver has its own.
const FORWARDING: &str = "#include <new>
void *operator new[](std::size_t size) { return operator new(size); }
void *operator new(std::size_t size, const std::nothrow_t &) throw() { return operator new(size); }
void *operator new[](std::size_t size, const std::nothrow_t &) throw() { return operator new[](size); }
void operator delete[](void *block) throw() { operator delete(block); }
void operator delete(void *block, std::size_t) throw() { operator delete(block); }
void operator delete[](void *block, std::size_t) throw() { operator delete[](block); }
";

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
        // This gives the build a key of its own in the cache.
        options.push("-DGRIDJUDGE_END_ALLOWED");
    }
    if has_own_allocator(&compiler.listing) {
        // Of two definitions the linker takes the first, which is the solver's.
        options.push("-Wl,--allow-multiple-definition");
        // Where Clang 14 takes them for the library's functions, it has been seen to report accesses that never happen.
        options.push("-fno-builtin");
        files = files.with([workshop.write("gridjudge-forwarding.cpp", FORWARDING)?]);
    } else if assertions != Assertions::All {
        // A vector then marks its spare room as out of bounds. A pool that is used again would keep those marks.
        options.push("-D_GLIBCXX_SANITIZE_VECTOR");
    }
    let folder = compiler.compile_with(workshop, &options, files)?.map_err(cannot_be_built_in)?;
    Ok(sanitized(&folder))
}

/// A program that does nothing shows whether sanitizers work here at all.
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
