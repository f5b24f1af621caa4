//! The problems that `problem: NAME` can choose.

use super::cards;
use super::traits::Problem;
use crate::config::ANY_PROBLEM;
use std::sync::Arc;

pub use super::cards::Board;

#[derive(Clone)]
pub struct BuiltIn {
    pub problem: Arc<dyn Problem>,
    /// Its `judge.yaml`, which `init` writes. Its groups apply to a file that has none.
    pub config_text: &'static str,
    /// The manifest of the suite that those groups give, so that nobody need wait for `gen`.
    pub manifest_text: Option<&'static str>,
    /// The JSON Schema of its own keys of a group.
    pub group_schema: fn() -> serde_json::Value,
}

/// The first is the default.
pub fn built_in_problems() -> Vec<BuiltIn> {
    vec![BuiltIn {
        problem: Arc::new(cards::CardPairs::new()),
        config_text: include_str!("../../judge.yaml"),
        manifest_text: Some(include_str!("../../cases/manifest.json")),
        group_schema: cards::group_schema,
    }]
}

/// What `problem:` and `--problem` take.
pub fn problem_names(problems: &[BuiltIn]) -> Vec<String> {
    let mut names: Vec<String> = problems.iter().map(|built_in| built_in.problem.name().to_owned()).collect();
    names.push(ANY_PROBLEM.to_owned());
    names
}
