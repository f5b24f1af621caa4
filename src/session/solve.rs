//! `judge solve`: the reference's answer to one input.

use super::context::Session;
use super::project::Project;
use crate::files::{self, Limit, argument_name, decode};
use crate::model::{Input, Result};
use crate::problem::Problem;
use std::path::Path;
use std::sync::Arc;

pub struct Solved {
    pub problem: Arc<dyn Problem>,
    pub input: Input,
    pub answer: String,
}

/// `source` is a file, `-`, or the input itself.
pub fn solve(session: &Session<'_>, source: &Path) -> Result<Solved> {
    let project = Project::open(session)?;
    // A `problem: any` that merely lies in the folder does not stop a case of the default problem.
    let built_in = match session.config_path {
        Some(_) => project.problem_for("solve")?,
        None => project.problem_or_default(),
    };
    let problem = Arc::clone(&built_in.problem);

    let input = match read_input(source, problem.as_ref()) {
        Ok(input) => input,
        Err(mut error) => {
            if project.built_in.is_none() {
                error.message += &format!("; `problem: any` has no reference, so only {} is solved", problem.name());
            }
            return Err(error);
        }
    };
    let answer = problem.answer(&input, &session.cancelled())?;
    Ok(Solved { problem, input, answer })
}

pub fn read_input(source: &Path, problem: &dyn Problem) -> Result<Input> {
    if let Some(text) = source.to_str()
        && looks_like_values(text)
        && !source.exists()
    {
        return problem.read(text).map_err(|flaw| flaw.in_file("the argument", text));
    }

    let limit = Limit { kind: "case of this problem", bytes: problem.most_input_bytes() };
    let text = decode(&files::read_argument(source, limit)?);
    problem.read(&text).map_err(|flaw| flaw.in_file(argument_name(source), &text))
}

/// Anything else is taken for the name of a file, so that a mistyped name is reported as one.
fn looks_like_values(text: &str) -> bool {
    let starts_as_value = text.starts_with(|first: char| first.is_ascii_digit() || "[{".contains(first));
    let has_separator = text.contains([' ', ',', '@']);
    (starts_as_value || text.contains("[[")) && has_separator
}
