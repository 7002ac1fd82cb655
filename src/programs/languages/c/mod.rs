//! Describes how C and C++ solvers are built, with GCC or Clang. Several language standards are tried in turn until one
//! compiles, since contest code is written for many.
//!
//! `compiler.rs` builds a file, `checks.rs` adds the sanitizers, and `errors.rs` reads what they report, with the help
//! of `addresses.rs`.

mod addresses;
mod checks;
mod compiler;
mod errors;
mod headers;

use crate::programs::building::{BuildError, Wanted, Workshop};
use crate::programs::language::{Build, Executable, Language, Order};
use compiler::{Compiler, Rejection};

pub static C: Language = Language {
    name: "C",
    endings: &["c"],
    tool: Wanted {
        variable: "CC",
        commands: &["gcc", "clang", "cc"],
        asking: &["--version"],
        to_install: "a C compiler (the package gcc, or MinGW-w64 on Windows)",
    },
    build: |workshop, order| build(workshop, order, &["gnu17", "gnu11", "gnu89", "gnu2x"]),
    ..SHARED
};

pub static CPP: Language = SHARED;

const SHARED: Language = Language {
    name: "C++",
    endings: &["cpp", "cc", "cxx", "c++", "C"],
    tool: Wanted {
        variable: "CXX",
        commands: &["g++", "clang++", "c++"],
        asking: &["--version"],
        to_install: "a C++ compiler (the package g++, or MinGW-w64 on Windows)",
    },
    family: "C",
    build: |workshop, order| {
        build(workshop, order, &["gnu++20", "gnu++17", "gnu++14", "gnu++11", "gnu++98", "gnu++23"])
    },
    pass_limits: |_, _| {},
    has_javas_time: false,
    failure_to_start: |_| None,
    read_errors: errors::read,
    libraries: &["/usr/include/", "/usr/lib/", "include/c++/", "sanitizer/", "compiler-rt/", "sysdeps/"],
    advice: &[
        (
            &["__int64"],
            "`__int64` exists only on Windows. Write `long long`, and read and print it with `%lld`.",
        ),
        (
            &[
                "conio.h",
                "windows.h",
                "Windows.h",
                "<intrin.h>",
                "tchar.h",
                "<io.h>",
                "process.h",
                "stdafx.h",
                "pch.h",
            ],
            "That header comes with Windows or Visual Studio, and this compiler does not have it. Remove the `#include`, and the calls that need it, such as `getch`.",
        ),
        (
            &["scanf_s", "printf_s", "gets_s", "strcpy_s", "getch'", "getch’", "_tmain"],
            "That function exists only on Windows. Use the standard one, such as `scanf` for `scanf_s` or `getchar` for `getch`.",
        ),
        (
            &["bits/stdc++.h' file not found"],
            "That header comes only with GCC's library. Include the headers that you use, or name g++ in the variable CXX.",
        ),
    ],
};

/// Builds with the first of `standards` that works, unless the user's flags name a standard.
fn build(workshop: &Workshop, order: Order, standards: &[&'static str]) -> Result<Build, BuildError> {
    let is_chosen = order.options.flags.iter().any(|flag| flag.starts_with("-std=") || flag == "-ansi");
    let standards = if is_chosen { vec![None] } else { standards.iter().copied().map(Some).collect() };
    let mut rejections: Vec<Rejection> = Vec::new();
    for standard in standards {
        let compiler = Compiler::new(workshop, &order, standard)?;
        // Clang 14 takes a solver's own `operator new` for the library's, and then makes a program that crashes.
        let needs_care = order.tool.version.contains("clang") && errors::has_own_allocator(&compiler.listing);
        match compiler.compile(workshop, if needs_care { &["-O2", "-fno-builtin"] } else { &["-O2"] })? {
            Ok(folder) => {
                let note = standard.zip(rejections.first()).map(|(standard, first)| {
                    let why = first.message.lines().next().unwrap_or_default();
                    format!("built with -std={standard}, since {} gave: {why}", first.standard)
                });
                let build = Build::new(Executable::native(&folder), compiler.listing.clone());
                return Ok(Build {
                    notes: Vec::from_iter(note),
                    checked: checks::recipes(compiler),
                    standard,
                    ..build
                });
            }
            Err(complaints) => rejections.extend(compiler.rejection(&complaints)?),
        }
    }
    // The standard under which the compiler got furthest is probably the one that the program was written for.
    Err(match rejections.into_iter().rev().max_by_key(|rejection| rejection.line) {
        Some(furthest) => BuildError::Compile(furthest.message),
        None => BuildError::CannotBuild("the compiler takes no -std option".into()),
    })
}
