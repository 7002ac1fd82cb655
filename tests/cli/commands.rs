//! Tests the commands `solve`, `replay`, `gen`, `hunt` and `rule`, and the behaviour that all commands share, such as
//! help texts, colour, error messages and closed pipes.

use crate::sandbox::{Sandbox, needs};
use serde_json::json;

#[test]
fn solve_prints_answers_plans_traces_and_json() {
    let here = Sandbox::new();
    for options in
        ["nut.in", "- < nut.in", "< nut.in --engine reference", "nut.in --jobs 1", "nut.in --jobs 3"]
    {
        assert_eq!(here.run(&format!("gridjudge solve nut {options}")).exits(0).out, "4\n4\n5\n15\n");
    }
    assert_eq!(here.run("gridjudge solve robot robot.in --plan").out, "8 G G R G G R G G\n-1\n");
    here.run("gridjudge solve nut nut.in --trace")
        .exits(0)
        .says("\n\ncase 3: 5\nstart\n")
        .says("[mouse-eaten-first]");
    let cases =
        json!([{ "case": 1, "answer": 2, "plan": ["R", "G"] }, { "case": 2, "answer": -1, "plan": null }]);
    let solved = here.run("echo 2 1 2 ST 1 3 'S#T' | gridjudge solve robot --json").json();
    assert_eq!(solved, json!({ "version": 1, "puzzle": "robot", "cases": cases }));
    assert_eq!(here.run("echo 0 | gridjudge solve robot --json").json()["cases"], json!([]));
}

#[test]
fn many_cases_come_out_in_order_on_any_number_of_jobs() {
    let here = Sandbox::new();
    here.run("gridjudge gen nut --count 9000 --profile tiny > many.in").exits(0);
    let alone = here.run("gridjudge solve nut many.in --jobs 1 --engine reference").out;
    assert!(alone.lines().count() == 9000 && alone == here.run("gridjudge solve nut many.in --jobs 2").out);
}

#[test]
fn a_faulty_file_is_shown_with_its_line_after_the_good_answers() {
    let here = Sandbox::new();
    let ran =
        here.write("bad.in", "2\n1 2\nST\n2 3\nS.x\n..T\n").run("gridjudge solve robot bad.in").exits(2);
    assert_eq!(ran.out, "2\n");
    ran.says("error: bad.in: case 2, line 5, column 3: `x` is not a cell").says("5 | S.x\n  |   ^");
    here.run("gridjudge solve nut missing.in").exits(2).says("cannot read missing.in: No such file");
    here.run("gridjudge solve nut .").exits(2).says("cannot read .: is a directory");
    here.run("gridjudge solve chess").exits(2).says("possible values: nut, robot");
}

#[test]
fn a_search_past_the_budget_names_its_case_whatever_the_jobs() {
    let here = Sandbox::new();
    here.run("cat nut.in $ROOT/spec/records/nut-states.in > hard.in").exits(0);
    let ran = here.run("gridjudge solve nut hard.in --max-memory 1 --jobs 64").exits(2);
    assert_eq!(
        ran.says("hard.in: case 5: the search needs more than its budget of 1 MiB; --max-memory").out,
        "4\n4\n5\n15\n"
    );
}

#[test]
fn replay_traces_any_moves_and_exits_1_unless_they_can_be_played() {
    let here = Sandbox::new();
    here.run("head -7 nut.in > one.in").exits(0);
    here.run("gridjudge replay nut one.in $(gridjudge solve nut one.in --plan)")
        .exits(0)
        .says("won in 4 moves");
    here.run("gridjudge replay nut one.in 3,4:u").exits(0).says("not won after 1 move");
    here.run("gridjudge replay nut one.in 3,4:U 1,4:R")
        .exits(1)
        .says("[mouse-takes-nut]")
        .says("lost on move 2");
    here.run("gridjudge replay nut one.in 3,4:L").exits(1).says("move 1 is illegal");
    here.run("gridjudge replay nut one.in up").exits(2).says("`up` is not a move");
    here.run("gridjudge replay nut nut.in").exits(2).says("pick one with --case");
    here.run("gridjudge replay robot robot.in --case 2 -1").exits(0).says("not won after 0 moves");
    here.run("gridjudge replay robot robot.in --case 3").exits(2).says("no case 3");
    here.run("gridjudge replay nut one.in 3 4 U").exits(2).says("is not a move: a move looks like 3,4:U");
    for command in ["solve", "replay"] {
        here.run(&format!("gridjudge {command} nut one.in --html ./one.in"))
            .exits(2)
            .says("over the input file");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let here = Sandbox::new();
    let long_outputs = [
        "gen nut --count 10000000",
        "solve robot $ROOT/spec/records/robot-moves.in --trace",
        "certify nut nut.in",
    ];
    for command in long_outputs {
        assert_eq!(here.run(&format!("gridjudge {command} | head -c 1")).exits(0).err, "", "{command}");
    }
}

#[test]
fn colour_is_for_a_terminal_unless_no_color_is_set() {
    needs!("script");
    let here = Sandbox::new();
    let has_colour = |line: &str| here.run(line).exits(0).out.contains('\x1b');
    let on_terminal = "TERM=xterm script -qec 'gridjudge solve robot robot.in --trace' /dev/null";
    assert!(has_colour(on_terminal) && !has_colour(&format!("NO_COLOR=1 {on_terminal}")));
    assert!(!has_colour("gridjudge solve robot robot.in --trace"));
}

#[test]
fn names_with_escapes_stay_text() {
    let here = Sandbox::new();
    for arguments in
        ["solve nut $'\\e[2J'", "rule nut $'\\e[2J'", "judge nut -- $'\\e[2J'", "audit nut $'\\e[2J'"]
    {
        let ran = here.run(&format!("CLICOLOR_FORCE=1 gridjudge {arguments}")).exits(2);
        assert!(
            ran.err.contains("\\u{") && !ran.err.contains("\x1b[2J") && !ran.err.contains('\x07'),
            "{ran:?}"
        );
    }
}

#[test]
fn a_usage_error_does_not_pass_on_escapes() {
    assert!(
        !Sandbox::new()
            .run("CLICOLOR_FORCE=1 gridjudge solve $'\\e[2J\\a'")
            .exits(2)
            .err
            .contains(['\x1b', '\x07'])
    );
}

#[test]
fn gen_makes_legal_files_and_explains_its_limits() {
    let here = Sandbox::new();
    here.run("gridjudge gen robot --seed 4 | gridjudge validate robot").exits(0).says("ok: 15 cases");
    here.run("gridjudge gen nut --count 250 --profile pairs | gridjudge validate nut")
        .exits(0)
        .says("ok: 250 cases");
    here.run("gridjudge gen robot --count 16").exits(2).says("at most 15 cases");
    here.run("gridjudge gen robot --count 16 --extended | gridjudge solve robot | wc -l").says("16");
    here.run("gridjudge gen nut --profile nope").exits(2).says("cramped");
    here.run("gridjudge gen nut --profile beyond").exits(2).says("needs --extended");
}

#[test]
fn hunt_prints_a_legal_case_goes_on_from_one_and_stops_on_ctrl_c() {
    let here = Sandbox::new();
    here.run("gridjudge hunt nut --seconds 600 | tee best.in | gridjudge solve nut").exits(0).says("30\n");
    here.run("gridjudge validate nut best.in").exits(0);
    let resumed =
        here.run("gridjudge hunt nut --goal states --seconds 0 --from nut.in --json").exits(0).json();
    assert_eq!((&resumed["moves"], &resumed["score"]), (&json!(15), &json!(13_243)));
    here.run("gridjudge hunt nut --from $ROOT/spec/records/nut-moves.in").exits(2).says("--any-depth");
    here.run("set -m; gridjudge hunt robot --seconds 600 > found.in & sleep 2; kill -INT $!; wait $!")
        .exits(0);
    here.run("gridjudge validate robot found.in").exits(0);
}

#[test]
fn a_rule_is_printed_by_name() {
    let here = Sandbox::new();
    here.run("gridjudge rule nut PIG-eats-all")
        .exits(0)
        .says("Ruling. A pig that arrives")
        .says("Example pig-between-two-mice, with the answer 3.")
        .says("[pig-eats-all]");
    here.run("gridjudge rule nut pig-eats-one").exits(0).says("pig-eats-all\nRuling.");
    here.run("gridjudge rule robot answer-in-a-byte").exits(0).says("misreads no rule").says("in a char");
    here.run("gridjudge rule robot").exits(0).says("### `starts-north`");
    here.run("gridjudge rule robot pig-eats-all").exits(2).says("  starts-north\n");
}

#[test]
fn every_command_has_help_with_an_example_and_its_flags_are_in_the_manual() {
    let (here, manual) = (Sandbox::new(), include_str!("../../spec/commands.md"));
    let help = here.run("gridjudge --help").exits(0).out;
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert_eq!(commands.len(), 13);
    for command in commands {
        let help = here.run(&format!("gridjudge {command} --help")).exits(0).says("Example:\n").out;
        let section = manual
            .split("\n## ")
            .find(|section| section.starts_with(&format!("`{command}`")))
            .expect(command);
        for flag in help
            .split_whitespace()
            .filter(|word| word.starts_with("--") && word.contains(char::is_alphabetic) && word != &"--help")
        {
            assert!(section.contains(flag.trim_end_matches(['`', ','])), "{command} {flag}");
        }
    }
    here.run("gridjudge --version").exits(0).says(env!("CARGO_PKG_VERSION"));
    here.run("gridjudge completions bash | tee script | bash -n && grep -c -e --keep-going script").exits(0);
}

#[test]
fn json_can_give_the_size_of_each_search() {
    let here = Sandbox::new();
    let cases = here.run("gridjudge solve robot robot.in --json --positions").exits(0).json()["cases"].take();
    assert_eq!([&cases[0]["positions"], &cases[1]["positions"]], [21, 12]);
    let cases =
        here.run("gridjudge solve nut nut.in --json --positions -j 2").exits(0).json()["cases"].take();
    assert_eq!([&cases[0]["positions"], &cases[2]["positions"]], [10, 122]);
    assert!(!here.run("gridjudge solve nut nut.in --json").exits(0).out.contains("positions"));
    for other in ["", "--plan"] {
        here.run(&format!("gridjudge solve nut nut.in --positions {other}")).exits(2);
    }
}

#[test]
fn threads_that_cannot_start_are_an_error() {
    let here = Sandbox::new();
    for command in ["hunt nut --seconds 1", "solve nut nut.in"] {
        let ran = here.run(&format!("ulimit -v 1000000; MALLOC_ARENA_MAX=1 gridjudge {command} --jobs 1000"));
        ran.exits(2).says("cannot start 1000 threads");
    }
}

#[test]
fn no_command_takes_a_time_limit_of_zero() {
    for command in ["judge robot a.py", "test robot", "audit robot ."] {
        Sandbox::new()
            .run(&format!("gridjudge {command} --time-limit 0"))
            .exits(2)
            .says("must be more than 0");
    }
}
