//! The `calagent` program.

fn main() -> std::process::ExitCode {
    calagent::cli::main()
}
