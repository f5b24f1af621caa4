//! What a jail holds for all of its runs.

use std::path::PathBuf;

/// In a command or a variable, stands for the read-only folder that holds the program's files.
pub const PROGRAM_FOLDER: &str = "{dir}";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramFile {
    /// A relative path.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub files: Vec<ProgramFile>,
    /// The host's paths that it may read, beside the system's.
    pub readable: Vec<PathBuf>,
}
