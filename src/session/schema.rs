//! `judge schema`: the JSON Schema of `judge.yaml`.

use super::context::Session;
use crate::config;
use crate::problem::problem_names;
use serde_json::Value;

/// As the text of a file. It opens no project, so it helps with one whose configuration is wrong.
pub fn schema(session: &Session<'_>) -> String {
    let group_schemas: Vec<Value> = session.problems.iter().map(|built_in| (built_in.group_schema)()).collect();
    format!("{:#}\n", config::schema(&problem_names(session.problems), &group_schemas))
}
