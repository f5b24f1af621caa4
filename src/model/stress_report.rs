//! The result of `stress`. These types are its JSON report, field for field.

use super::input::Size;
use super::observation::Diagnosis;
use super::verdict::{Style, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StressReport {
    pub schema: u32,
    pub path: String,
    pub language: String,
    pub style: Style,
    pub sandbox: String,
    pub seed: u64,
    /// Inputs tried until the first failure; shrinking is counted apart.
    pub tried: u64,
    pub tried_shrinking: u64,
    /// Whether its time ran out, so that a smaller input may fail too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shrinking_cut_short: bool,
    pub elapsed_ms: u64,
    /// Whether the inputs were filtered by warm workers.
    pub warm: bool,
    pub partial: bool,
    pub shard: Option<String>,
    /// For an exhaustive search, how much of each size was run.
    pub coverage: Vec<Coverage>,
    /// For a declared problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sizes: Option<SizesReached>,
    pub counterexample: Option<Counterexample>,
    pub diagnosis: Vec<Diagnosis>,
}

/// The result of `stress` on a folder.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClassStressReport {
    pub schema: u32,
    pub folder: String,
    pub partial: bool,
    /// How many the suite judged, and how many of those it accepts.
    pub submissions: usize,
    pub accepted: usize,
    /// One for each that it accepts.
    pub hunts: Vec<StressReport>,
    /// Those that could not be judged or searched, each with the cause.
    pub errors: Vec<String>,
    /// The fewest that fail every submission that has a counterexample.
    pub cases: Vec<SharedCase>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SharedCase {
    pub input: String,
    pub size: Size,
    /// The paths of the submissions.
    pub fails: Vec<String>,
}

/// Of the inputs that the search tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SizesReached {
    pub smallest: Size,
    pub largest: Size,
    pub top: Top,
}

/// Whether the search got to the largest inputs that the problem has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Top {
    Reached,
    NotReached,
    /// What was drawn that large broke a condition, or the validator rejected it.
    NoneValid,
    TooSlowForReference,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    pub size: Size,
    pub description: String,
    pub tried: u64,
    /// This shard's share of the size.
    pub total: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: String,
    pub expected: String,
    /// The part of that which goes with `actual`, for the terminal.
    #[serde(skip)]
    pub expected_excerpt: Option<String>,
    pub actual: String,
    pub verdict: Verdict,
    pub message: Option<String>,
    pub output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
    pub size: Size,
    /// The size at which the search first failed.
    pub found_at_size: Size,
    /// The call in the submission's language.
    pub call: Option<String>,
}
