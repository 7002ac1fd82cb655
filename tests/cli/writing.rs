//! Tests that commands write files safely. No output may overwrite an input, no file may be left half written, and
//! closing standard output early must not lose a requested file.

use crate::sandbox::Sandbox;
use std::os::unix::fs::PermissionsExt;

/// Has test data in `c/`, and a solver `s.sh` that leaves the file `ran` behind.
fn with_data() -> Sandbox {
    let here = Sandbox::new();
    here.write("c/a.in", "1\n1 2\nST\n").write("c/a.ans", "2\n").write("c/deep/b.in", "1\n2 1\nT\nS\n");
    here.write("my.out", "2\n")
        .write("s.sh", format!("#!/bin/sh\ntouch '{}'; echo 2\n", here.path("ran").display()));
    here.write("k/s.py", "print(2)\n").write("k/t.c", "#include \"t.h\"\n").write("k/t.h", "int main() {}\n");
    here.run("chmod +x s.sh; mkdir feedback; ln -s c linked").exits(0);
    here
}

/// Every name below the folder, and what is in each file.
fn contents(here: &Sandbox) -> String {
    here.run("find . | sort; find . -type f -exec cksum {} + | sort").exits(0).out
}

#[track_caller]
fn changes_nothing(here: &Sandbox, line: &str, status: i32, message: &str) {
    let before = contents(here);
    let ran = here.run(line);
    assert!(ran.status == status && ran.err.contains(message), "{line}: {ran:?}");
    assert_eq!(contents(here), before, "{line}");
}

#[test]
#[ignore = "slow"]
fn no_output_may_be_an_input_under_any_name() {
    let here = with_data();
    let lines = [
        ("c/a.in", 2, "solve robot c/a.in --html @"),
        ("c/a.in", 2, "solve robot --html @ < c/a.in"),
        ("c/a.in", 2, "solve robot /dev/stdin --html @ < c/a.in"),
        ("c/a.in", 2, "replay robot c/a.in R G --html @"),
        ("c/a.in", 2, "replay robot - R G --html @ < c/a.in"),
        ("c/a.in", 2, "judge robot --cases c --html @ -- ./s.sh"),
        ("c/a.ans", 2, "judge robot --cases linked --html @ -- ./s.sh"),
        ("c/deep/b.in", 2, "judge robot --cases c --only-cases --html @ -- ./s.sh"),
        ("my.out", 2, "judge robot --html @ -- ./s.sh < my.out"),
        ("s.sh", 2, "judge robot --html @ -- sh s.sh"),
        ("s.sh", 2, "judge robot --html @ -- sh -c 'cat | ./s.sh; true'"),
        ("my.out", 2, "judge robot --html @ -- ./s.sh --table=my.out"),
        ("k/s.py", 2, "judge robot k/s.py --html @"),
        ("k/t.c", 2, "judge robot k --csv @"),
        ("c/a.ans", 2, "judge robot k --cases c --timings @"),
        ("c/a.in", 3, "verify robot --protocol testlib c/a.in my.out c/a.ans @"),
        ("my.out", 3, "verify robot --protocol testlib c/a.in my.out c/a.ans @"),
        ("c/a.ans", 3, "verify robot --protocol testlib c/a.in my.out c/a.ans @"),
    ];
    for (input, status, line) in lines {
        here.run(&format!("ln -sf {input} soft.html; ln -f {input} hard.html")).exits(0);
        for name in [input, &format!("$PWD/feedback/../{input}"), "soft.html", "hard.html"] {
            changes_nothing(
                &here,
                &format!("gridjudge {}", line.replace('@', name)),
                status,
                "would write over",
            );
        }
    }
    changes_nothing(
        &here,
        "PATH=$PATH:$PWD gridjudge judge robot --html s.sh -- s.sh",
        2,
        "solver's command",
    );
    changes_nothing(&here, "gridjudge judge robot k/t.c --html k/t.h", 2, "may include");
    for input in ["c/a.in", "c/a.ans", "my.out"] {
        here.run(&format!("ln -f {input} feedback/judgemessage.txt")).exits(0);
        let line = "gridjudge verify robot --protocol icpc c/a.in c/a.ans feedback < my.out";
        changes_nothing(&here, line, 2, "would write over");
    }
}

#[test]
#[ignore = "slow"]
fn a_result_replaces_only_a_file_of_its_own_kind() {
    let here = with_data();
    here.write("k/a.c", "int first;").write("k/notes.txt", "marks").write("lib.c", "int main() {}");
    here.write("m.c", "#include \"lib.c\"").write("my.csv", "a,b").run("ln -s lib.c link.html").exits(0);
    for line in [
        "judge robot --csv k/*.c",
        "judge robot k --csv k/notes.txt",
        "judge robot k --timings=k/notes.txt",
        "judge robot m.c --html lib.c",
        "judge robot m.c --html link.html",
        "judge robot m.c --html my.csv",
        "solve robot c/a.in --html my.out",
        "replay robot c/a.in R --html lib.c",
    ] {
        changes_nothing(&here, &format!("gridjudge {line}"), 2, "remove the file, or choose another name");
    }
    for line in ["solve robot c/a.in --html -", "judge robot --csv - -- ./s.sh"] {
        changes_nothing(&here, &format!("gridjudge {line}"), 2, "give /dev/stdout");
    }
    // The first round replaces an empty file and two with the usual endings, and the others find their own.
    let judge = "gridjudge judge robot --cases c --only-cases";
    here.write("empty", "").write("OLD.HTM", "anything");
    for files in
        ["--csv empty --timings my.csv --html OLD.HTM", "--csv empty --timings times --html page"].repeat(2)
    {
        here.run(&format!("{judge} {files} -- gridjudge solve robot")).exits(0);
    }
    changes_nothing(&here, &format!("{judge} --csv times -- ./s.sh"), 2, "which is no table of solvers");
}

#[test]
fn standard_output_may_be_neither_an_input_nor_another_output() {
    let here = with_data();
    for command in ["solve robot", "certify robot", "replay robot", "hunt robot --seconds 0 --from"] {
        changes_nothing(
            &here,
            &format!("gridjudge {command} c/a.in >> linked/a.in"),
            2,
            "standard output would",
        );
    }
    for command in ["audit robot c", "judge robot --cases c -- ./s.sh"] {
        changes_nothing(&here, &format!("gridjudge {command} >> c/deep/b.in"), 2, "standard output would");
    }
    for command in ["judge", "test"] {
        changes_nothing(
            &here,
            &format!("gridjudge {command} robot -- sh s.sh >> s.sh"),
            2,
            "standard output would",
        );
    }
    here.run("gridjudge judge robot --cases c --only-cases -- gridjudge solve robot > robot").exits(0);
    here.write("c/log", "an earlier run\n");
    here.run("gridjudge judge robot --cases c --only-cases -- gridjudge solve robot >> c/log").exits(0);
    changes_nothing(&here, "gridjudge judge robot k --html new --csv new", 2, "would both write");
    changes_nothing(&here, "gridjudge solve robot < c/a.in >> c/a.in", 2, "standard output would");
    changes_nothing(&here, "gridjudge solve robot c/a.in --html my.out >> my.out", 2, "would both write");
    changes_nothing(&here, "gridjudge judge robot --html new --out ./new -- ./s.sh", 2, "would both write");
}

#[test]
fn what_cannot_be_written_is_refused_before_any_work() {
    let here = with_data();
    here.run("ln -s circle circle").exits(0);
    for page in ["missing/p.html", "c", "new/", "my.out/p.html", "circle", "/dev/fd/99", &"n".repeat(300)] {
        for command in
            ["solve robot c/a.in --html @", "replay robot c/a.in --html @", "judge robot --html @ -- ./s.sh"]
        {
            changes_nothing(
                &here,
                &format!("gridjudge {} >> my.out", command.replace('@', page)),
                2,
                "cannot write",
            );
        }
    }
    changes_nothing(&here, "gridjudge judge robot --out my.out/saved -- ./s.sh", 2, "cannot write");
}

#[test]
fn a_page_replaces_an_old_one_behind_its_link_and_keeps_its_permissions() {
    let here = with_data();
    let mode = |name| here.path(name).metadata().unwrap().permissions().mode() & 0o777;
    here.run("ln -s c/page.html link.html; umask 022; gridjudge solve robot c/a.in --html link.html")
        .exits(0);
    assert_eq!(mode("c/page.html"), 0o644);
    here.run("chmod 640 c/page.html; gridjudge judge robot --cases c --only-cases --html link.html -- gridjudge solve robot")
        .exits(0);
    assert!(here.path("link.html").is_symlink() && here.read("c/page.html").contains("no failure found"));
    assert_eq!(mode("c/page.html"), 0o640);
}

#[test]
fn devices_and_pipes_are_written_directly() {
    let here = with_data();
    let solve = "gridjudge solve robot c/a.in --html";
    here.run(&format!("{solve} page.html && {solve} /dev/null && test -c /dev/null")).exits(0);
    let page = here.read("page.html");
    assert_eq!(here.run(&format!("{solve} /dev/stdout")).exits(0).out, format!("2\n{page}"));
    here.run(&format!("(echo before; {solve} /dev/stdout; echo after) > all")).exits(0);
    assert_eq!(here.read("all"), format!("before\n2\n{page}after\n"));
    let through_pipe = format!("mkfifo pipe; cat pipe & {solve} pipe > /dev/null; wait; test -p pipe");
    assert_eq!(here.run(&through_pipe).exits(0).out, page);
    if std::path::Path::new("/dev/full").exists() {
        here.run(&format!("{solve} /dev/full")).exits(2).says("cannot write /dev/full");
    }
}

#[test]
fn a_full_disk_leaves_no_half_written_file() {
    let here = with_data();
    here.write("page.html", "the old page").write("proof", "");
    for command in [
        "solve nut nut.in --html page.html",
        "solve nut nut.in --html new.html",
        "replay robot c/a.in --html page.html",
        "judge robot --cases c --only-cases --html page.html -- gridjudge solve robot",
        "certify nut nut.in > proof",
        "export robot exported --format oj",
    ] {
        changes_nothing(&here, &format!("trap '' XFSZ; ulimit -f 4; gridjudge {command}"), 2, "too large");
    }
}

#[test]
fn a_run_that_is_ended_or_meets_a_faulty_case_leaves_the_old_page() {
    let here = with_data();
    here.write("page.html", "the old page").run("mkfifo in out").exits(0);
    // Once a trace comes out, the page is under way, and the rest of the input never arrives.
    let ended = "gridjudge solve nut in -j 1 --trace --html page.html > out & exec 4< out 3> in
        gridjudge gen nut --count 100 >&3; head -c 1 <&4; kill -KILL $!; wait $!";
    changes_nothing(&here, ended, 137, "");
    changes_nothing(&here, "(cat nut.in; echo oops) | gridjudge solve nut --html page.html", 2, "oops");
}

#[test]
fn a_closed_pipe_loses_no_page() {
    let here = with_data();
    here.run("head -n 21 nut.in > few.in").exits(0);
    here.run(
        "for _ in $(seq 100); do cat few.in; done > many.in; gridjudge solve nut many.in --html whole.html",
    )
    .exits(0);
    for form in ["--trace", "--json", "--plan", ""] {
        // The reader has gone before the first byte is written.
        let line = format!(
            "rm -f p.html; exec > >(true); wait $!; gridjudge solve nut many.in {form} --html p.html"
        );
        assert_eq!(here.run(&line).exits(0).err, "");
        assert!(here.read("p.html") == here.read("whole.html"), "{form}");
    }
}

#[test]
fn a_closed_pipe_loses_no_report_and_no_replay() {
    let here = with_data();
    for (command, status, text) in [
        ("judge robot --cases c --only-cases --html p.html -- gridjudge solve robot", 0, "no failure found"),
        (
            "judge robot --cases c --only-cases --shrink-seconds 0 --json --html p.html -- echo 7",
            1,
            "wrong answer",
        ),
        ("replay robot c/a.in R G --html p.html", 0, "Won in 2 moves"),
    ] {
        here.run(&format!("rm -f p.html; exec > >(true); wait $!; gridjudge {command}")).exits(status);
        assert!(here.read("p.html").contains(text), "{command}");
    }
}
