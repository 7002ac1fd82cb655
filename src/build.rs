//! The build script. It embeds every case file of `spec/cases/` in the library, so that adding an example means
//! adding one file. It also sets the cfg flag `unoptimised` when the crate is built without full optimisation, as
//! it is when another crate depends on it and runs a default `cargo test`.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=spec/cases");
    println!("cargo::rustc-check-cfg=cfg(unoptimised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0" || level == "1") {
        println!("cargo::rustc-cfg=unoptimised");
    }
    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    for puzzle in fs::read_dir("spec/cases")? {
        let puzzle = puzzle?;
        if !puzzle.path().is_dir() {
            continue;
        }
        let mut files =
            fs::read_dir(puzzle.path())?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "case"));
        files.sort();
        let mut list = String::from("&[\n");
        for file in files {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            let path = Path::new("/").join(&file);
            let _ =
                writeln!(list, "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),");
        }
        fs::write(Path::new(&out_dir).join(puzzle.file_name()).with_extension("rs"), list + "]")?;
    }
    Ok(())
}
