//! Tests that a cached build or a resumed run of `judge` is never used after something that went into it has changed,
//! such as a header or a library. A build that failed because of the machine must not be cached either.

use super::C;
use crate::sandbox::{ON_SAMPLE, Sandbox, needs, solver_source};

#[test]
#[ignore = "slow"]
fn a_compiler_that_lacked_something_gives_no_verdict_and_nothing_is_kept_of_it() {
    needs!("g++");
    let here = Sandbox::with_sample();
    here.write("sol.cpp", format!("#include <bits/stdc++.h>\nchar table[3 << 20] = {{1}};\n{C}"));
    // The limits are on the compiler alone, which stays the same file throughout.
    here.write("cxx", "#!/bin/sh\ncase \"$*\" in *-lm) $LIMIT;; esac\nexec g++ \"$@\"").run("chmod +x cxx");
    let line = format!("GRIDJUDGE_CACHE=cache CXX=./cxx {ON_SAMPLE} --no-sanitize sol.cpp");
    for limit in ["-f 2000", "-v 100000", "-v 20000", "-t 0"] {
        here.run(&format!("LIMIT='ulimit {limit}' {line}")).exits(2);
        assert_eq!(here.run("ls cache/*").out, "", "{limit}");
    }
    here.run(&line).exits(0);
}

#[test]
fn the_sources_own_words_are_not_taken_for_the_machines_trouble() {
    needs!("gcc");
    super::judge("sol.c", "int main(void) {\nputs(\"out of memory\") }").exits(1).says("CE");
}

#[test]
fn a_cached_program_that_may_not_be_run_is_built_again() {
    needs!("gcc");
    let line = format!("GRIDJUDGE_CACHE=cache {ON_SAMPLE} --no-sanitize sol.c");
    Sandbox::with_sample()
        .write("sol.c", C)
        .run(&format!("{line} && chmod -x cache/*/*/solver && {line}"))
        .exits(0);
}

#[test]
fn a_library_that_has_changed_gives_a_new_build() {
    needs!("gcc", "ar");
    let here = Sandbox::with_sample();
    here.write(
        "sol.c",
        "#include <stdio.h>\nint first(void); int main(void) { printf(\"%d -1\", first()); }",
    );
    for flags in ["-L. -lh", "-Wl,libh.a"] {
        for (first, status) in [(8, 0), (9, 1)] {
            here.write("h.c", format!("int first(void) {{ return {first}; }}"))
                .run("gcc -c h.c && ar rc libh.a h.o")
                .exits(0);
            here.run(&format!("rm h.o; {ON_SAMPLE} --no-sanitize --build-flags '{flags}' sol.c"))
                .exits(status);
        }
    }
}

#[test]
#[ignore = "javac is slow"]
fn java_files_that_differ_only_in_name_are_different_builds() {
    needs!("javac");
    let class = |name, text| {
        format!("class {name} {{ public static void main(String[] a) {{ System.out.print(\"{text}\"); }} }}")
    };
    for (name, status) in [("Right.java", 0), ("Wrong.java", 1)] {
        super::judge(name, class("Right", "8 -1") + &class("Wrong", "0 0")).exits(status);
    }
}

#[test]
#[ignore = "it runs six campaigns"]
fn a_campaign_starts_afresh_when_any_included_file_has_changed() {
    needs!("gcc");
    let right = solver_source("robot.c");
    for (source, included) in [
        ("#include \"lib/sol.c\"", "lib/sol.c"),
        ("#include <all.h>", "far/all.h"),
        ("#pragma GCC optimize(\"Os\")\n#ifdef __OPTIMIZE_SIZE__\n#include \"small.h\"\n#endif", "small.h"),
    ] {
        let here = Sandbox::new();
        let line = "C_INCLUDE_PATH=far gridjudge judge robot --resume --count 0 --shrink-seconds 0 --no-sanitize sol.c";
        here.write("sol.c", source).write(included, &right).run(line).exits(0);
        here.write(included, right.replace("return -1", "return 0")).run(line).exits(1).says("starts afresh");
    }
}
