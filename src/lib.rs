//! A test generator, sandboxed judge and fault finder for the card pair matching problem.
//!
//! The product is the `judge` command. The library offers its reference solver:
//!
//! ```
//! let board = card_judge::Board::new([[1, 0, 0, 3], [2, 0, 0, 0], [0, 0, 0, 2], [3, 0, 1, 0]]).unwrap();
//! assert_eq!(board.fewest_keys()[1][0], 14);
//! ```
//!
//! | Module | Job | Imports |
//! |---|---|---|
//! | `model` | Plain data, and the `Problem` trait | nothing |
//! | `files` | Bounded reads, atomic writes, folder walks | `model` |
//! | `cards` | The game: solvers, faults, mining, diagnosis | `model` |
//! | `sandbox` | Start, confine, watch and measure a program | `model` |
//! | `checker` | Compare an output with the answer | `model`, `sandbox` |
//! | `language` | Detect, wrap, build and cache a submission | `model`, `files`, `sandbox` |
//! | `suite` | Generate, store, load and export cases | `model`, `files` |
//! | `config` | `judge.yaml` | `model`, `files` |
//! | `grade` | Schedule, classify and score | `model`, `files`, `sandbox`, `language`, `checker` |
//! | `stress` | Search for a failing input, and shrink it | `model`, `sandbox`, `language`, `grade` |
//! | `report` | Results in, bytes out | `model` |
//! | `cli` | Arguments, progress and exit codes; it alone prints | all |

mod cli;
mod config;
mod execute;
mod files;
mod grade;
mod model;
mod problem;
mod report;
mod stress;
mod suite;
#[cfg(all(test, target_os = "linux"))]
mod toy_problem;
mod wording;

pub use problem::cards::Board;

/// The whole of the `judge` command, on this process's arguments.
///
/// Call it first thing in `main`: the sandbox starts the same executable again as its helper.
pub fn run_command_line() -> std::process::ExitCode {
    execute::sandbox::serve_if_asked();
    cli::main()
}
