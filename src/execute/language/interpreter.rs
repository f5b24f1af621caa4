//! Finds the real interpreter of an executable that is a `#!` script.

use super::submission::Submission;
use super::tool::{Tool, on_search_path};
use crate::model::{Error, Result};
use crate::wording::bytes_as_text;

/// The line is the contestant's. Any other name or path in it is never run outside the sandbox,
/// nor let in.
const KNOWN: [&str; 4] = ["python3", "python", "pypy3", "node"];

pub struct Interpreter {
    pub tool: Tool,
    pub options: Vec<String>,
}

impl Interpreter {
    pub fn of(submission: &Submission<'_>) -> Result<Option<Self>> {
        if !submission.language.is_executable() {
            return Ok(None);
        }
        let Some(rest) = submission.bytes.strip_prefix(b"#!") else { return Ok(None) };

        let line = bytes_as_text(rest.split(|&byte| byte == b'\n').next().unwrap_or_default());
        let mut words = line.split_whitespace().skip_while(|word| word.ends_with("/env") || *word == "-S");
        let name = words.next().unwrap_or_default();
        let missing =
            || Error::judge(format!("{} needs `{name}`, which was not found: install it", submission.file_name()));
        if !KNOWN.contains(&name) {
            // `env` would exit with a code, as if the script had failed.
            let is_bare_name = !name.is_empty() && !name.starts_with('-') && !name.contains(['/', '=']);
            return if is_bare_name && on_search_path(name).is_none() { Err(missing()) } else { Ok(None) };
        }

        let tool = Tool::locate(name).ok_or_else(missing)?;
        Ok(Some(Self { tool, options: words.map(str::to_owned).collect() }))
    }
}
