//! Tests how `judge` builds a source file: with odd file names, with a missing or broken compiler, with and without the
//! build cache, and with each run isolated in an empty folder.

use super::{C, PYTHON, judge};
use crate::sandbox::{ON_SAMPLE, Sandbox, needs};

/// A compiler that notes each program that it links.
fn with_counting_compiler(here: &Sandbox, options: &str) {
    here.write(
        "cc",
        format!("#!/bin/sh\ncase \"$*\" in *-lm) echo >> links;; esac\nexec gcc {options} \"$@\""),
    );
    here.run("chmod +x cc").exits(0);
}

#[test]
fn an_odd_name_is_only_a_name() {
    needs!("gcc");
    let here = Sandbox::with_sample();
    here.write("options.c", "--no-such-option");
    for name in ["@options.c", "=a b.c", "-o.c", "--jobs=2.c", "=dir/\"é\\.c"] {
        here.write(name, C).run(&format!("{ON_SAMPLE} '{name}' --no-sanitize")).exits(0);
    }
}

#[test]
#[ignore = "slow"]
fn an_odd_name_is_shown_and_replayed_in_each_language() {
    needs!("gcc", "python3");
    let crashing = [
        ("-a b.c", "#include <assert.h>\nint main(void) { assert(0); }"),
        ("=a 'b'.py", "\nassert 0"),
        ("-a b.rs", "\nfn main() { assert!(false) }"),
    ];
    for (name, source) in crashing {
        let here = Sandbox::with_sample();
        let report = here.write(name, source).run(&format!("{ON_SAMPLE} --no-sanitize --json \"{name}\""));
        let replay = report.exits(1).json()["replay"].take();
        here.run(replay.as_str().unwrap()).exits(1).says(&format!("{name}:2 | "));
    }
}

#[test]
fn the_cache_is_used_and_is_never_stale() {
    needs!("gcc");
    let here = Sandbox::with_sample();
    with_counting_compiler(&here, "");
    here.write(
        "src/sol.c",
        "#include <stdio.h>\n#include \"first.h\"\nint main(void) { printf(\"%d -1\", FIRST); }",
    );
    here.write("src/first.h", "#ifndef FIRST\n#define FIRST 8\n#endif")
        .write("first.h", "#error not this one");
    let expect = |flags: &str, status: i32, links: usize| {
        here.run(&format!("GRIDJUDGE_CACHE=cache CC=./cc {ON_SAMPLE} --no-sanitize {flags} src/sol.c"))
            .exits(status);
        assert_eq!(here.read("links").len(), links);
    };
    expect("", 0, 1);
    expect("", 0, 1);
    here.run("for built in cache/*/*/solver; do : > $built; done").exits(0);
    expect("", 0, 2);
    expect("--build-flags=-DFIRST=9", 1, 3);
    with_counting_compiler(&here, "-O0");
    expect("", 0, 4);
    here.run("touch -d '2 months ago' cache/*/*/seal").exits(0);
    here.write("src/first.h", "#define FIRST 7");
    expect("", 1, 5);
    assert_eq!(here.run("ls src; ls cache/* | wc -l").out, "first.h\nsol.c\n1\n");
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without_and_nothing_is_left_behind() {
    needs!("gcc");
    let line = format!(
        "mkdir tmp; TMPDIR=$PWD/tmp GRIDJUDGE_CACHE=robot.in {ON_SAMPLE} --no-sanitize sol.c && rmdir tmp"
    );
    Sandbox::with_sample().write("sol.c", C).run(&line).exits(0);
}

#[test]
fn trouble_with_the_compiler_is_no_verdict() {
    needs!("gcc");
    let here = Sandbox::with_sample();
    for (name, advice) in [
        ("a.c", "gcc"),
        ("a.cpp", "g++"),
        ("a.go", "Go"),
        ("a.js", "Node.js"),
        ("a.java", "Java Development Kit"),
        ("a.py", "Python 3"),
        ("a.rs", "rustup"),
    ] {
        let line = format!(
            "unset CC CXX GO JAVAC NODE PYTHON RUSTC; PATH=$(dirname $(which gridjudge)) {ON_SAMPLE} {name}"
        );
        here.write(name, C).run(&line).exits(2).says("; install ").says(advice);
    }
    here.run(&format!("CXX=missing++ {ON_SAMPLE} a.cpp")).exits(2).says("`missing++`, which CXX names");
    here.write("mute.sh", "exit 3");
    here.run(&format!("CXX='sh mute.sh' {ON_SAMPLE} a.cpp")).exits(2).says("sh exited with status 3");
    here.run(&format!("{ON_SAMPLE} --build-flags=--no-such-option a.c")).exits(2).says("--no-such-option");
    here.run(&format!("{ON_SAMPLE} missing.c")).exits(2).says("missing.c");
}

#[test]
fn a_build_has_no_input() {
    needs!("gcc");
    let source = format!("#include \"/dev/stdin\"\n{C}");
    Sandbox::with_sample()
        .write("sol.c", source)
        .run(&format!("echo '#error read' | {ON_SAMPLE} --no-sanitize sol.c"))
        .exits(0);
}

#[test]
#[ignore = "it waits for half a minute"]
fn a_build_that_never_ends_is_a_compile_error() {
    needs!("gcc");
    let line = format!("mkfifo never.h; {ON_SAMPLE} sol.c");
    Sandbox::with_sample()
        .write("sol.c", "#include \"never.h\"")
        .run(&line)
        .exits(1)
        .says("the build took more than 30 seconds");
}

#[test]
fn each_run_is_of_a_snapshot_in_an_empty_folder() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.run("for copy in 1 2 3; do cp robot.in sample/$copy.in; done").exits(0);
    let edit = format!("open({:?}, 'w').write('spoilt')", here.path("sol.py"));
    here.write("sol.py", format!("open('fixed.txt', 'x')\n{edit}\n{PYTHON}"));
    here.run(&format!("{ON_SAMPLE} --jobs 2 sol.py && ! ls fixed.txt")).exits(0).says("8 cases");
    assert_eq!(here.read("sol.py"), "spoilt");
}

#[test]
fn a_file_in_place_of_a_standard_stream_is_named() {
    needs!("gcc");
    let reading =
        "#include <stdio.h>\nint main(void) { int n; freopen(\"in.txt\", \"r\", stdin); scanf(\"%d\", &n); }";
    judge("sol.c", reading).exits(1).says("WA").says("seems to open in.txt");
    let writing = C.replace("puts", "freopen(\"out.txt\", \"w\", stdout); puts");
    judge("sol.c", writing).exits(1).says("WA").says("it made the file out.txt and printed nothing");
}
