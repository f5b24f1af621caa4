//! What a diagnosis is made from, and what it finds.

use serde::{Deserialize, Serialize};

/// The id of a diagnosis that is found by experiment. What it claims comes before its first bracket.
pub const FAILS_WHEN: &str = "fails-when";

/// What a submission gave on one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given {
    Right,
    Wrong(Box<str>),
    Crash,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Clone, Debug)]
pub struct Observation<'a> {
    pub input: &'a str,
    pub given: Given,
    /// Its CPU time, or how long it waited if that is what ran out.
    pub time_ms: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// A stable id, like `test-calls-change-answer`.
    pub fault: String,
    pub message: String,
    /// The line of the submission at which a second look found it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The case that the second look ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
}

impl Diagnosis {
    pub fn new(fault: &str, message: String) -> Self {
        Self { fault: fault.to_owned(), message, line: None, case: None }
    }
}
