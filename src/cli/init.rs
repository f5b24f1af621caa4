//! `judge init`.

use super::project::PROBLEMS;
use super::{Status, console, generate};
use crate::config::{DEFAULT_TEXT, FILE_NAME};
use crate::files::path_text;
use crate::files::{file_error, write_failure, write_new};
use crate::model::Result;
use crate::suite;
use crate::wording::printable_line;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "examples/submissions";

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder, which is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn init(Arguments { folder }: &Arguments) -> Result<Status> {
    let (problem, config, cases) = (PROBLEMS[0], folder.join(FILE_NAME), folder.join("cases"));
    if config.symlink_metadata().is_ok() {
        return Err(file_error(&config, "it exists already, and is left as it is"));
    }
    let write = |path: &Path, text: &str| {
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent)
            .map_err(|error| write_failure(parent, &error))
            .and_then(|()| write_new(path, text.as_bytes()))
    };
    write(&config, DEFAULT_TEXT)?;
    let mut written = vec![FILE_NAME];
    let built_in = suite::built_in(problem)?;
    if let Some(manifest) = built_in.manifest.as_ref().filter(|_| !cases.exists()) {
        generate::store(problem, manifest, &cases)?;
        written.push("cases");
    }
    if let Some(package) = problem.package_files(&built_in.inputs()).filter(|_| !folder.join(EXAMPLES).exists()) {
        package.submissions.iter().try_for_each(|(name, source)| write(&folder.join(EXAMPLES).join(name), source))?;
        written.push(EXAMPLES);
    }
    let place = printable_line(&path_text(folder));
    console::say(format_args!(
        "Wrote {} in {place}\nThere, try `judge run {EXAMPLES}` and `judge check`.\n",
        written.join(", ")
    ))
    .map(|()| Status::Passed)
}
