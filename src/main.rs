fn main() -> std::process::ExitCode {
    gridjudge::cli::main()
}
