//! The `pegstone` command.

fn main() -> std::process::ExitCode {
    pegstone::run_command_line()
}
