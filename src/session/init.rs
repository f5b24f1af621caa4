//! `judge init`: starts a project for the default problem.

use super::context::Session;
use super::generate::store;
use super::project::load_built_in_suite;
use super::schema::schema;
use crate::config::{FILE_NAME, SCHEMA_FILE_NAME, editor_comment};
use crate::files::{self, file_error, write_failure, write_new};
use crate::model::Result;
use std::path::Path;

pub const EXAMPLES_FOLDER: &str = "examples/submissions";
const CASES_FOLDER: &str = "cases";

/// Returns the names of what it wrote in `folder`. Whatever is there already stays as it is.
pub fn init(session: &Session<'_>, folder: &Path) -> Result<Vec<&'static str>> {
    let built_in = session.default_problem();
    let config_path = folder.join(FILE_NAME);
    if files::exists(&config_path) {
        return Err(file_error(&config_path, "it exists already, and is left as it is"));
    }

    write_with_folders(&config_path, &(editor_comment() + built_in.config_text))?;
    let mut written = vec![FILE_NAME];

    if !files::exists(&folder.join(SCHEMA_FILE_NAME)) {
        write_with_folders(&folder.join(SCHEMA_FILE_NAME), &schema(session))?;
        written.push(SCHEMA_FILE_NAME);
    }

    let Some(suite) = load_built_in_suite(built_in)? else { return Ok(written) };
    if !folder.join(CASES_FOLDER).exists()
        && let Some(generated) = suite.to_generated()?
    {
        store(session, &generated, &folder.join(CASES_FOLDER))?;
        written.push(CASES_FOLDER);
    }

    if !folder.join(EXAMPLES_FOLDER).exists()
        && let Some(package) = built_in.problem.package_files(&suite.inputs()?)
    {
        for submission in package.submissions {
            write_with_folders(&folder.join(EXAMPLES_FOLDER).join(submission.name), &submission.text)?;
        }
        written.push(EXAMPLES_FOLDER);
    }
    Ok(written)
}

fn write_with_folders(path: &Path, text: &str) -> Result<()> {
    if let Some(parent) = path.parent() {
        std::fs::create_dir_all(parent).map_err(|error| write_failure(parent, &error))?;
    }
    write_new(path, text.as_bytes())
}
