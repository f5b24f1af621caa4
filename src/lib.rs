//! A test generator, sandboxed judge and fault finder for programming problems.
//!
//! The product is the `judge` command; `docs/architecture.md` maps its modules. The library offers the
//! built-in problem's reference solver:
//!
//! ```
//! let board = card_judge::Board::new([[1, 0, 0, 3], [2, 0, 0, 0], [0, 0, 0, 2], [3, 0, 1, 0]]).unwrap();
//! assert_eq!(board.fewest_keys()[1][0], 14);
//! ```

mod classroom;
mod cli;
mod cluster;
mod config;
mod execute;
mod files;
mod grade;
mod model;
mod mutate;
mod problem;
mod report;
mod session;
mod stress;
mod suite;
mod wording;

pub use problem::Board;

/// The whole of the `judge` command, on this process's arguments.
///
/// Call it first thing in `main`: the judge starts the same executable again as its helper.
pub fn run_command_line() -> std::process::ExitCode {
    execute::help_if_asked();
    cli::main()
}
