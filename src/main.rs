//! The `judge` command.

fn main() -> std::process::ExitCode {
    card_judge::run_command_line()
}
