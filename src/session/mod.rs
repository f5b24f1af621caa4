//! One function for each command: open the project, do the job, return a result.
//!
//! Nothing here prints. A job tells its `Frontend` what happens on the way, and writes only the
//! reports that its request names.

mod admission;
mod check;
mod check_examples;
mod check_package;
mod check_strength;
mod check_timing;
mod check_validators;
mod context;
mod doctor;
mod examples;
mod export;
mod export_programs;
mod generate;
mod gradebook;
mod gradescope;
mod init;
mod judging;
mod lessons;
mod mine;
mod mining;
mod options;
mod package_examples;
mod package_time;
mod project;
mod project_suite;
mod record;
mod report;
mod report_files;
mod run;
mod run_cases;
mod run_shards;
mod run_steps;
mod schema;
mod shards;
mod solve;
mod starter_config;
mod stress;
mod stress_class;
mod stress_shards;
mod stress_tally;
mod submissions;
#[cfg(all(test, target_os = "linux"))]
mod tests;
#[cfg(all(test, target_os = "linux"))]
mod toy_problem;
mod written_cases;

pub use check::{CheckRequest, check};
pub use context::{Event, Frontend, Notice, Session};
pub use doctor::{LanguageHealth, LanguageState, doctor};
pub use export::{ExportRequest, ExportTarget, export};
pub use generate::{GenerateRequest, GeneratedGroup, generate};
pub use gradebook::GradingRequest;
pub use init::{EXAMPLES_FOLDER, init, init_from};
pub use mine::{hold_out, record_witnesses};
pub use options::JudgingOptions;
pub use report::report;
pub use report_files::{ReportRequest, Reported};
pub use run::{RunRequest, run};
pub use run_cases::{CaseChoice, FreshRequest};
pub use schema::schema;
pub use shards::ClusterRequest;
pub use solve::solve;
pub use stress::{StressOutcome, StressRequest, stress};
pub use stress_class::stress_class;
