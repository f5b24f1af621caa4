//! `judge init`.

use super::console;
use super::status::Status;
use crate::files::path_text;
use crate::model::Result;
use crate::session::{self, EXAMPLES_FOLDER, Session};
use crate::wording::printable_line;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder, which is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn init(session: &Session<'_>, arguments: &Arguments) -> Result<Status> {
    let written = session::init(session, &arguments.folder)?.join(", ");
    let folder = printable_line(&path_text(&arguments.folder));
    console::say(format_args!(
        "Wrote {written} in {folder}\nThere, try `judge run {EXAMPLES_FOLDER}` and `judge check`.\n"
    ))?;
    Ok(Status::Passed)
}
