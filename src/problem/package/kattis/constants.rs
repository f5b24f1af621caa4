//! The constants of `problem.yaml`, which stand in other files as `{{name}}`.

use crate::files::{self, decode, write_failure};
use crate::model::{Error, Result};
use crate::problem::package::settings::Settings;
use regex::{Captures, Regex};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

const LONGEST_VALUE: usize = 200;
static MENTION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{\{[\w.]+\}\}").expect("the pattern is valid"));

#[derive(Default)]
pub struct Constants {
    /// What is written, and what it stands for.
    replacements: HashMap<String, String>,
}

impl Constants {
    pub fn read(problem: &Settings) -> Result<Self> {
        let mut replacements = HashMap::new();
        for (name, constant) in problem.get("constants").map(|all| all.entries()).unwrap_or_default() {
            let variants = if constant.has_keys() { constant.entries() } else { vec![("value".to_owned(), constant)] };
            for (variant, value) in variants {
                if value.text()?.len() > LONGEST_VALUE {
                    return Err(value.error(format_args!("the limit for a constant is {LONGEST_VALUE} bytes")));
                }
                replacements.insert(format!("{{{{{name}.{variant}}}}}"), value.text()?);
                if variant == "value" {
                    replacements.insert(format!("{{{{{name}}}}}"), value.text()?);
                }
            }
        }
        Ok(Self { replacements })
    }

    pub fn is_empty(&self) -> bool {
        self.replacements.is_empty()
    }

    /// In one pass, so that a constant cannot stand for others.
    fn filled_in(&self, text: String) -> String {
        let value_of =
            |found: &Captures<'_>| self.replacements.get(&found[0]).map_or(&found[0], String::as_str).to_owned();
        MENTION.replace_all(&text, value_of).into_owned()
    }

    pub fn read_settings(&self, path: &Path) -> Result<Settings> {
        Settings::parse(path, self.filled_in(decode(&files::read(path, files::CONFIGURATION)?)))
    }

    pub fn copy_filled_in(&self, from: &Path, to: &Path) -> Result<()> {
        for path in files::walk_whole(from, |_| false)? {
            let bytes = match String::from_utf8(files::read(&path, files::EXECUTABLE)?) {
                Ok(text) => self.filled_in(text).into_bytes(),
                Err(binary) => binary.into_bytes(),
            };
            let copy = to.join(path.strip_prefix(from).unwrap_or(&path));
            let written = fs::create_dir_all(copy.parent().unwrap_or(to)).and_then(|()| fs::write(&copy, bytes));
            written.map_err(|error| Error::judge(write_failure(&copy, &error)))?;
        }
        Ok(())
    }
}
