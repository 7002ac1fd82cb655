//! Checks that the flags, values and exit statuses of the first release still work, for every command but `judge`.
//!
//! An unknown flag also exits with 2, so each flag is tested in a command line that expects another status.

use crate::folder::Folder;

#[test]
fn help_version_and_completions() {
    let here = Folder::new();
    let commands = "judge solve replay validate verify certify gen hunt export audit rule completions";
    let mut lines = ["--help", "-h", "help", "help help", "--version", "-V"].map(String::from).to_vec();
    for command in commands.split(' ') {
        lines.extend([format!("{command} --help"), format!("{command} -h"), format!("help {command}")]);
    }
    lines.extend(["bash", "elvish", "fish", "powershell", "zsh"].map(|shell| format!("completions {shell}")));
    for line in lines {
        assert!(!here.run(0, &format!("gridjudge {line}")).is_empty(), "{line}");
    }
    here.table(&[
        (2, "gridjudge"),
        (2, "gridjudge no-such-command"),
        (2, "gridjudge solve no-such-puzzle"),
        (2, "gridjudge solve nut --no-such-flag"),
        (2, "gridjudge completions no-such-shell"),
    ]);
}

#[test]
fn solve() {
    Folder::table_for_both(&[
        (0, "gridjudge solve $P $P/sample.in > out && cmp out $P/sample.ans"),
        (0, "gridjudge solve $P < $P/sample.in > out && cmp out $P/sample.ans"),
        (0, "gridjudge solve $P - < $P/sample.in > out && cmp out $P/sample.ans"),
        (0, "gridjudge solve $P $P/sample.in --engine fast --jobs 2 > out && cmp out $P/sample.ans"),
        (0, "gridjudge solve $P $P/sample.in --engine reference -j 1 > out && cmp out $P/sample.ans"),
        (0, "gridjudge solve $P $P/sample.in --max-memory 512 > out && cmp out $P/sample.ans"),
        (0, "gridjudge solve $P $P/sample.in --plan > out && gridjudge verify $P $P/sample.in out --plan"),
        (0, "gridjudge solve $P $P/sample.in --trace > out && grep '#' out"),
        (0, "gridjudge solve $P $P/sample.in --html page > out && cmp out $P/sample.ans && test -s page"),
        (2, "gridjudge solve $P missing"),
        (2, "gridjudge solve $P garbled"),
    ]);
    let here = Folder::new();
    assert_eq!(here.run(0, "gridjudge solve robot one/maze.in --plan"), "3 R G G\n");
    assert_eq!(here.run(0, "gridjudge solve nut unsettled.in"), "5\n");
    assert_eq!(here.run(0, r"printf '\357\273\2771\r\n\r\n 01 3\ts.t' | gridjudge solve robot"), "3\n");
    assert_eq!(here.run(2, "gridjudge solve robot cut.in"), "3\n", "the answers before a faulty case");
    assert_eq!(here.run(2, "gridjudge solve nut large.in --engine reference --max-memory 1"), "");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let here = Folder::new();
    here.run(0, "(gridjudge gen nut --profile tiny --count 100000 2> err; echo $? > status) | true");
    assert_eq!([here.read("status"), here.read("err")], ["0\n", ""]);
}

#[test]
fn replay() {
    Folder::new().table(&[
        (0, "gridjudge replay robot one/maze.in R G G"),
        (0, "gridjudge replay robot one/maze.in 3 R G G"),
        (0, "gridjudge replay robot one/maze.in '3 r g g'"),
        (0, "gridjudge replay robot one/maze.in L G"),
        (0, "gridjudge replay robot one/maze.in"),
        (0, "gridjudge replay robot - R G G --html page < one/maze.in && test -s page"),
        (0, "gridjudge replay robot robot/sample.in --case 2 -1"),
        (0, "gridjudge replay nut forest.in 2,3:D 1,1:R"),
        (1, "gridjudge replay robot one/maze.in R G G G"),
        (1, "gridjudge replay nut forest.in 1,1:R"),
        (1, "gridjudge replay nut forest.in 1,1:U"),
        (2, "gridjudge replay nut forest.in sideways"),
        (2, "gridjudge replay robot robot/sample.in G"),
        (2, "gridjudge replay robot robot/sample.in --case 3 G"),
    ]);
}

#[test]
fn validate() {
    Folder::table_for_both(&[
        (0, "gridjudge validate $P $P/sample.in"),
        (0, "gridjudge validate $P < $P/sample.in"),
        (0, "gridjudge validate $P - --max-memory 512 < $P/sample.in"),
        (1, "gridjudge validate $P garbled"),
        (2, "gridjudge validate $P missing"),
    ]);
    Folder::new().table(&[
        (0, "gridjudge validate nut unsettled.in"),
        (1, "gridjudge validate nut nut/unsolvable.in"),
        (1, "gridjudge validate robot untidy.in"),
        (1, "gridjudge validate robot cut.in"),
    ]);
}

#[test]
fn verify_and_certify() {
    Folder::table_for_both(&[
        (0, "gridjudge verify $P $P/sample.in $P/sample.ans --max-memory 512"),
        (0, "gridjudge verify $P $P/sample.in - $P/sample.ans < $P/sample.ans"),
        (0, "gridjudge verify $P - $P/sample.ans < $P/sample.in"),
        (1, "gridjudge verify $P $P/sample.in three"),
        (1, "gridjudge verify $P $P/sample.in garbled $P/sample.ans"),
        (1, "gridjudge verify $P $P/sample.in $P/sample.ans --plan"),
        (2, "gridjudge verify $P $P/sample.in $P/sample.ans three"),
        (2, "gridjudge verify $P $P/sample.in missing"),
        (2, "gridjudge verify $P garbled three"),
        (0, "gridjudge certify $P $P/sample.in > a && gridjudge verify $P $P/sample.in --certificate a"),
        (
            0,
            "gridjudge certify $P < $P/sample.in > b && gridjudge verify $P $P/sample.in --certificate - < b",
        ),
        (0, "gridjudge certify $P - --max-memory 512 < $P/sample.in > c && test -s c"),
        (1, "gridjudge verify $P $P/sample.in --certificate garbled"),
        (2, "gridjudge verify $P $P/sample.in --certificate missing"),
        (2, "gridjudge certify $P garbled"),
    ]);
    Folder::new().table(&[
        (0, r"printf ' 3\r\n\r\n' | gridjudge verify robot one/maze.in -"),
        (1, "echo 03 | gridjudge verify robot one/maze.in -"),
        (2, "gridjudge certify nut large.in --max-memory 1"),
    ]);
}

#[test]
fn generate() {
    Folder::table_for_both(&[
        (0, "gridjudge gen $P > a && gridjudge validate $P a && test $(gridjudge solve $P a | wc -l) = 15"),
        (0, "gridjudge gen $P --seed 1 --count 15 --profile mixed > b && cmp a b"),
        (0, "gridjudge gen $P --seed 2 > b && ! cmp a b"),
        (0, "gridjudge gen $P --extended --count 16 --profile tiny > b"),
        (0, "test $(gridjudge solve $P b | wc -l) = 16"),
        (0, "gridjudge gen $P --extended --count 1 --profile beyond"),
        (2, "gridjudge gen $P --profile beyond"),
        (2, "gridjudge gen $P --profile no-such-profile"),
    ]);
    let here = Folder::new();
    here.run(2, "gridjudge gen robot --count 16");
    for (puzzle, own) in [
        ("nut", "uniform tiny cramped crowded borders limits deep"),
        ("robot", "tiny small rivals strips unreachable corridors uniform limits deep"),
    ] {
        for profile in own.split(' ').chain(["mixed", "decisive", "pairs", "hard"]) {
            here.run(0, &format!("gridjudge gen {puzzle} --count 1 --profile {profile} > a"));
            here.run(0, &format!("gridjudge validate {puzzle} a"));
        }
    }
}

#[test]
fn hunt() {
    Folder::table_for_both(&[
        (0, "gridjudge hunt $P --seconds 0.1 --jobs 1 > a && gridjudge validate $P a"),
        (0, "gridjudge hunt $P --seconds 0 --goal states --from $P/sample.in -j 1 > a"),
        (0, "gridjudge validate $P a"),
        (0, "gridjudge hunt $P --seconds 0 --goal moves --from $P/sample.in --any-depth --seed 2 > a"),
        (0, "test $(gridjudge solve $P a) -ge 5"),
        (2, "gridjudge hunt $P --from missing"),
        (2, "gridjudge hunt $P --goal no-such-goal"),
    ]);
}

#[test]
fn export_and_audit() {
    Folder::new().table(&[
        (0, "gridjudge export robot oj --format oj --cases one"),
        (0, "cmp oj/*own-maze.in one/maze.in && cmp oj/*own-maze.out three"),
        (2, "gridjudge export robot oj --format oj"),
        (2, "gridjudge export robot other --format no-such-format"),
        (0, "gridjudge audit robot oj --jobs 2"),
        (1, "cp three one/maze.ans && gridjudge audit robot one -j 1"),
        (2, "gridjudge audit robot missing"),
        (0, "gridjudge export robot icpc --format icpc"),
        (0, "cd icpc && ls problem.yaml .timelimit problem_statement/problem.en.tex"),
        (0, "cd icpc && ls data/sample/*.in data/sample/*.ans data/secret/*.in data/secret/*.ans"),
        (0, "cd icpc && ls input_validators/validator.cpp submissions/accepted/* submissions/wrong_answer/*"),
    ]);
}

/// These two are slow, so each is a test of its own and can run beside the others.
#[test]
fn export_forests() {
    Folder::new().run(0, "gridjudge export nut oj --format oj && ls oj/*.in oj/*.out");
}

#[test]
fn audit_forests() {
    Folder::new().run(1, "gridjudge audit nut nut");
}

#[test]
fn rule() {
    Folder::table_for_both(&[
        (0, "gridjudge rule $P > a && test -s a"),
        (2, "gridjudge rule $P no-such-rule"),
    ]);
    let here = Folder::new();
    for line in include_str!("rule-names.txt").lines() {
        assert!(!here.run(0, &format!("gridjudge rule {line}")).is_empty(), "{line}");
    }
}
