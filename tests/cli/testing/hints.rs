//! Tests that a command which is given a file of the other puzzle, such as a maze for `nut`, prints a hint that says
//! so, and that a merely faulty file gets no such hint.

use super::manuals_case;
use crate::sandbox::Sandbox;

#[test]
fn every_command_that_reads_an_input_names_the_other_puzzle() {
    let here = Sandbox::new();
    for (asked, other) in [("nut", "robot"), ("robot", "nut")] {
        here.run(&format!("rm -rf data; mkdir data; cp {other}.in data/1.in; cp {other}.ans data/1.ans"))
            .exits(0);
        let commands = [
            "solve PUZZLE data/1.in",
            "solve PUZZLE < data/1.in",
            "validate PUZZLE < <(cat data/1.in)",
            "replay PUZZLE data/1.in",
            "verify PUZZLE data/1.in data/1.ans",
            "certify PUZZLE data/1.in",
            "hunt PUZZLE --from data/1.in",
            "export PUZZLE out --format oj --cases data",
            "judge PUZZLE --only-cases --cases data -- true",
        ];
        for command in commands {
            let ran = here.run(&format!("gridjudge {}", command.replace("PUZZLE", asked)));
            assert!(
                ran.status != 0 && ran.err.contains(&format!("put `{other}` in place of `{asked}`")),
                "{command}: {ran:?}"
            );
        }
    }
    here.run("mkdir polygon; cp nut.in polygon/01; gridjudge audit robot polygon")
        .says("hint: polygon/01 is for Get the Nut");
    here.write("a.case", manuals_case())
        .run("gridjudge test nut a.case")
        .exits(2)
        .says("hint: a.case is for I, Robot");
}

#[test]
fn a_file_that_is_merely_faulty_gets_no_hint() {
    let here = Sandbox::new();
    here.write("counted.in", format!("4\n{}", here.read("nut.in"))).write("bare.in", "S......T\n");
    for command in ["solve nut counted.in", "solve robot bare.in", "solve nut missing.in"] {
        assert!(!here.run(&format!("gridjudge {command}")).exits(2).err.contains("hint"), "{command}");
    }
}
