//! The plain data that every other module speaks. It imports none of them.

mod case;
mod error;
mod limits;
mod options;
mod outcome;
mod problem;
pub mod text;
mod verdict;
pub mod work;

pub use case::{Case, Content, Group, Scoring, Suite, rounded};
pub use error::{Blame, Error, Flaw, Result};
pub use limits::{Limits, MIB, format_size, format_time, parse_size, parse_time};
pub use options::{CheckerProtocol, CheckerSpec, LanguageSpec};
pub use outcome::{
    CaseResult, CaseSummary, Counterexample, Coverage, Diagnosis, GroupScore, RunReport, SCHEMA, Settings, Shard,
    StressReport, SubmissionResult, SuiteSummary,
};
pub use problem::{
    Argument, Draft, Given, GroupPlan, Input, Kind, Observation, PackageFiles, Picture, Problem, Random, Shape,
    Signature, Source, Space, Step, parse_sizes,
};
pub use verdict::{Style, Verdict};
