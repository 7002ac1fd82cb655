//! The entry point of the `gridjudge` program. It only calls the library's `cli` module, which does all the work.

fn main() -> std::process::ExitCode {
    gridjudge::cli::main()
}
