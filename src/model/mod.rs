//! The plain data that every other module speaks.

mod case;
mod check;
mod checker;
mod class;
mod comparison;
mod digest;
mod error;
mod input;
mod language;
mod limits;
mod observation;
mod order;
mod progress;
mod run_report;
mod signature;
mod stress_report;
mod suite;
mod table;
mod value;
mod verdict;

pub use case::{Case, CaseFile, CaseSetup, Content, FileStamp, Worth};
pub use check::{Catch, Check, CheckReport, Detail, ExampleResult, LanguageTiming, Strength, Timed, Timing};
pub use checker::{CheckerProtocol, CheckerSpec, NamedFiles, PointScale, ProgramSpec, Unbuffered};
pub use class::{
    Attempt, Cell, Class, FailingExample, Grade, GradingRules, Lesson, NotJudged, Pick, RosterEntry, Site, Student,
};
pub use comparison::{Comparison, Order, Spacing, Tolerance, USUAL_TOLERANCE};
pub use digest::{digest, digest_key, digest_parts};
pub use error::{Blame, Error, Excerpt, FailedCase, Flaw, Result};
pub use input::{Input, Random, Size};
pub use language::LanguageSpec;
pub use limits::{Limits, MIB, format_size, format_time, parse_size, parse_time};
pub use observation::{Diagnosis, FAILS_WHEN, Given, Observation};
pub use order::natural_order;
pub use progress::{Cancelled, OnProgress, Progress};
pub use run_report::{
    CaseResult, CaseSummary, FreshCases, GroupScore, Merit, RunReport, SCHEMA, Settings, Shard, Share, SourceFile,
    SubmissionResult, SuiteSummary,
};
pub use signature::{Parameter, Signature, ValueType};
pub use stress_report::{ClassStressReport, Counterexample, Coverage, SharedCase, SizesReached, StressReport, Top};
pub use suite::{Group, Scoring, Suite, rounded, score_text};
pub use table::{Align, Table};
pub use value::{Value, WrongType};
pub use verdict::{Style, Verdict};
