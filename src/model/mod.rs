//! The plain data that every other module speaks. It imports none of them.

mod case;
mod digest;
mod error;
mod limits;
mod options;
mod order;
mod outcome;
mod problem;
mod signature;
mod verdict;
pub mod work;

pub use case::{Case, Content, Group, Scoring, Suite, rounded};
pub use digest::{digest, digest_key, digest_parts};
pub use error::{Blame, Error, Flaw, Result};
pub use limits::{Limits, MIB, format_size, format_time, parse_size, parse_time};
pub use options::{CheckerProtocol, CheckerSpec, LanguageSpec};
pub use order::natural_order;
pub use outcome::{
    CaseResult, CaseSummary, Counterexample, Coverage, Diagnosis, GroupScore, RunReport, SCHEMA, Settings, Shard,
    StressReport, SubmissionResult, SuiteSummary,
};
pub use problem::{
    Draft, Given, GroupPlan, Input, Observation, PackageFiles, Picture, Problem, Random, Shape, Source, Space, Step,
    parse_sizes,
};
pub use signature::{Argument, Parameter, Signature, ValueType};
pub use verdict::{Style, Verdict};
