//! Compares the CPU time of `gridjudge solve` on one thread with that of the example C++ solutions, on the same
//! input files. Run it with `cargo bench --bench race`. It needs g++.

mod workloads;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use wait4::Wait4;
use workloads::{FORESTS, MAZES, forests, mazes};

const PAIRS: usize = 9;

/// The CPU time in milliseconds, and the output.
fn run(command: &mut Command, folder: &Path) -> (f64, Vec<u8>) {
    command.stdin(File::open(folder.join("in")).unwrap()).stdout(File::create(folder.join("out")).unwrap());
    let ended = command.spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success());
    ((ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1000.0, fs::read(folder.join("out")).unwrap())
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    println!("{:17} {:>12} {:>9} {:>6}", "workload", "gridjudge ms", "C++ ms", "ratio");
    for (puzzle, kinds) in [("nut", &FORESTS[..]), ("robot", &MAZES[..])] {
        let source = format!("{}/src/puzzles/{puzzle}/data/solution.cpp", env!("CARGO_MANIFEST_DIR"));
        assert!(
            Command::new("g++")
                .args(["-O2", &source, "-o"])
                .arg(folder.join(puzzle))
                .status()
                .expect("g++ is installed")
                .success()
        );
        for kind in kinds {
            fs::write(folder.join("in"), if puzzle == "nut" { forests(kind) } else { mazes(kind, 100) })
                .unwrap();
            let mut pairs = [(); PAIRS].map(|()| {
                let ours = run(
                    Command::new(env!("CARGO_BIN_EXE_gridjudge")).args(["solve", puzzle, "--jobs", "1"]),
                    folder,
                );
                let theirs = run(&mut Command::new(folder.join(puzzle)), folder);
                assert!(ours.1 == theirs.1, "the answers differ on {puzzle} {kind}");
                (ours.0, theirs.0)
            });
            pairs.sort_by(|one, other| (one.1 / one.0).total_cmp(&(other.1 / other.0)));
            let (ours, theirs) = pairs[PAIRS / 2];
            println!("{:17} {ours:12.1} {theirs:9.1} {:5.1}x", format!("{puzzle} {kind}"), theirs / ours);
        }
    }
}
