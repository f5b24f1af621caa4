//! The command line: arguments in; events, results and exit codes out. The jobs are in `session`.

mod check;
mod commands;
mod console;
mod doctor;
mod export;
mod flags;
mod frontend;
mod generate;
mod grading_flags;
mod init;
mod interrupt;
mod mine;
mod plain_progress;
mod report;
mod run;
mod slurm;
mod solve;
mod status;
mod stress;

pub use commands::main;
