//! The list of commands, and the way from the process's arguments to its exit code.

use super::frontend::Terminal;
use super::status::Status;
use super::{check, console, doctor, export, generate, init, interrupt, mine, report, run, solve, stress};
use crate::model::{Error, Progress, Result};
use crate::problem::built_in_problems;
use crate::session::{self, Session};
use clap::{CommandFactory, Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;

/// Generates test suites, judges solutions and explains their faults.
#[derive(Parser)]
#[command(name = "judge", version, after_help = Status::HELP, max_term_width = 100)]
struct Arguments {
    /// The configuration [default: judge.yaml here or above, else the built-in one]
    #[arg(long, global = true, value_name = "FILE", display_order = 900)]
    config: Option<PathBuf>,
    /// Log each command that is run, and why each submission's style was chosen
    #[arg(long, short, global = true, display_order = 901)]
    verbose: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge source files, executables or folders of them
    Run(Box<run::Arguments>),
    /// Write the suite that the configuration describes
    Gen(generate::Arguments),
    /// Print the reference's answer to one input
    Solve(solve::Arguments),
    /// Check the reference solver, the suite's strength and the example submissions, or a package
    Check(Box<check::Arguments>),
    /// Hunt for the smallest input that a submission gets wrong
    Stress(Box<stress::Arguments>),
    /// Merge JSON results, and turn them into other reports
    Report(Box<report::Arguments>),
    /// Write the problem for another judge, or as a Gradescope autograder
    Export(export::Arguments),
    /// Start a project from one right solution (--from), or for the built-in problem
    Init(init::Arguments),
    /// Show the sandbox level and the languages that this machine offers
    Doctor,
    /// Find the recorded inputs for every fault again, or measure how well mining generalises
    Mine(mine::Arguments),
    /// Print the JSON Schema of judge.yaml, for editors
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let status = match std::panic::catch_unwind(|| carry_out(arguments)) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => {
            console::show_error(&error);
            Status::of_error(&error)
        }
        // A bug in the judge must not look like a submission's failure.
        Err(_) => Status::JudgeFailed,
    };
    console::show_progress(Progress::Ended);
    ExitCode::from(status as u8)
}

fn carry_out(Arguments { config, verbose, command }: Arguments) -> Result<Status> {
    if !matches!(command, Command::Report(_) | Command::Schema | Command::Completions { .. }) {
        start_threads()?;
    }
    interrupt::listen()?;
    if verbose {
        console::start_log();
    }

    let terminal = Terminal { prints_checks: !matches!(&command, Command::Check(check) if check.prints_report()) };
    let problems = built_in_problems();
    let session = &Session { config_path: config, problems: &problems, cache_folder: None, frontend: &terminal };
    match command {
        Command::Run(arguments) => run::run(session, *arguments, Arguments::command()),
        Command::Gen(arguments) => generate::generate(session, arguments),
        Command::Solve(arguments) => solve::solve(session, &arguments),
        Command::Check(arguments) => check::check(session, *arguments),
        Command::Stress(arguments) => stress::stress(session, *arguments, Arguments::command()),
        Command::Report(arguments) => report::report(session, *arguments),
        Command::Export(arguments) => export::export(session, arguments),
        Command::Init(arguments) => init::init(session, &arguments),
        Command::Doctor => doctor::doctor(session),
        Command::Mine(arguments) => mine::mine(session, &arguments),
        Command::Schema => console::say(session::schema(session)).map(|()| Status::Passed),
        Command::Completions { shell } => print_completions(shell),
    }
}

/// Left to start them when they are first needed, `rayon` would panic if the host refused.
fn start_threads() -> Result<()> {
    match rayon::ThreadPoolBuilder::new().build_global() {
        // An error with no source says only that the calling program has started them already.
        Err(error) if std::error::Error::source(&error).is_some() => {
            Err(Error::judge(format!("cannot start a thread for each core: {error}; set RAYON_NUM_THREADS lower")))
        }
        _ => Ok(()),
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "judge", &mut script);
    console::say(String::from_utf8_lossy(&script))?;
    Ok(Status::Passed)
}
