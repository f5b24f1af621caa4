//! The result of `check`. These types are its JSON report, field for field.

use super::table::Table;
use serde::Serialize;

const FAILURES_KEPT: usize = 1000;

#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    pub schema: u32,
    pub passed: bool,
    pub checks: Vec<Check>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    /// What an exhaustive check counted. The problem chooses its form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub census: Option<serde_json::Value>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: String,
    pub passed: bool,
    /// What was compared.
    pub summary: String,
    pub failures: Vec<String>,
    pub skipped: Vec<String>,
    /// For the terminal alone; the JSON has the same figures as fields.
    #[serde(skip)]
    pub details: Vec<Detail>,
}

#[derive(Clone, Debug)]
pub enum Detail {
    Line(String),
    Table(Table),
}

impl Check {
    pub fn new(name: &str, summary: String, mut failures: Vec<String>) -> Self {
        failures.truncate(FAILURES_KEPT);
        Self {
            name: name.to_owned(),
            passed: failures.is_empty(),
            summary,
            failures,
            skipped: Vec::new(),
            details: Vec::new(),
        }
    }
}

/// Which of the known faults a suite catches.
#[derive(Clone, Debug, Serialize)]
pub struct Strength {
    pub caught: usize,
    pub survivors: Vec<String>,
    pub faults: Vec<Catch>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Catch {
    /// The id of its family.
    pub fault: String,
    pub name: String,
    /// How many cases catch it.
    pub cases: usize,
}
