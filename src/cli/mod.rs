//! The command line: one file for each command, and the exit codes.

mod check;
mod console;
mod doctor;
mod export;
mod generate;
mod init;
mod interrupt;
mod judging;
mod mine;
mod outputs;
mod project;
mod report;
mod run;
mod solve;
mod stress;

use crate::model::{Blame, Error, Result};
use clap::{CommandFactory, Parser, Subcommand};
use project::Project;
use std::path::PathBuf;
use std::process::ExitCode;

const EXIT_CODES: &str = "Exit codes: 0 everything passed; 1 a submission or a check failed; 2 the call, the \
    configuration or an input file is wrong; 3 the judge itself failed; 130 interrupted.";

/// Generates test suites, judges solutions and explains their faults, for the card pair matching
/// problem (Programmers 72415).
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXIT_CODES, max_term_width = 100)]
struct Arguments {
    /// The configuration [default: judge.yaml here or above, else the built-in one]
    #[arg(long, global = true, value_name = "FILE", display_order = 900)]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge source files, executables or folders of them
    Run(Box<run::Arguments>),
    /// Write the suite that the configuration describes
    Gen(generate::Arguments),
    /// Print the fewest key presses for one case
    Solve(solve::Arguments),
    /// Check the reference solver, the suite's strength and the example submissions
    Check(check::Arguments),
    /// Hunt for the smallest board that a submission gets wrong, and name its fault
    Stress(stress::Arguments),
    /// Merge JSON results, and turn them into other reports
    Report(report::Arguments),
    /// Write the suite in another judge's layout
    Export(export::Arguments),
    /// Start a project: judge.yaml, the default suite and example submissions
    Init(init::Arguments),
    /// Show the sandbox level and the languages that this machine offers
    Doctor,
    /// Find the recorded boards for every fault again, or measure how well mining generalises
    Mine(mine::Arguments),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Where several apply, the later one is the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
    JudgeFailed = 3,
    Interrupted = 130,
}

impl Status {
    fn of_check(is_passed: bool) -> Self {
        if is_passed { Self::Passed } else { Self::Failed }
    }

    fn of_error(error: &Error) -> Self {
        match error.blame {
            Blame::Input => Self::BadInput,
            Blame::Judge => Self::JudgeFailed,
            Blame::Interrupt => Self::Interrupted,
        }
    }
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // A bug in the judge must not look like a submission's failure.
    let status = match std::panic::catch_unwind(|| dispatch(arguments)) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            console::show_error(&error);
            Status::of_error(&error)
        }
        Err(_) => Status::JudgeFailed,
    };
    ExitCode::from(status as u8)
}

fn dispatch(Arguments { config, command }: Arguments) -> Result<Status> {
    interrupt::listen()?;
    let project = || Project::open(config.as_deref());
    match command {
        Command::Run(arguments) => run::run(&arguments, &project()?),
        Command::Gen(arguments) => generate::generate(&arguments, &project()?),
        Command::Solve(arguments) => solve::solve(&arguments),
        Command::Check(arguments) => check::check(&arguments, &project()?),
        Command::Stress(arguments) => stress::stress(&arguments, &project()?),
        Command::Report(arguments) => report::report(&arguments),
        Command::Export(arguments) => export::export(&arguments, &project()?),
        Command::Init(arguments) => init::init(&arguments),
        Command::Doctor => doctor::doctor(&project()?),
        Command::Mine(arguments) => mine::mine(&arguments, &project()?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "judge", &mut script);
            console::say(String::from_utf8_lossy(&script)).map(|()| Status::Passed)
        }
    }
}
