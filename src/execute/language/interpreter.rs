//! Finds the real interpreter of an executable that is a `#!` script.

use super::submission::Submission;
use super::tool::Tool;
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
        if !KNOWN.contains(&name) {
            return Ok(None);
        }

        match Tool::locate(name) {
            Some(tool) => Ok(Some(Self { tool, options: words.map(str::to_owned).collect() })),
            None => {
                Err(Error::judge(format!("{} needs `{name}`, which was not found: install it", submission.file_name())))
            }
        }
    }
}
