//! The `pegstone` command: flags, files and the terminal, on top of the public library.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
