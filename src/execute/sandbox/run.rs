//! What a caller asks of one run, and what it gets back.

use super::facts::Facts;
use super::program::ProgramFile;
use crate::model::Limits;
use std::io::{PipeReader, PipeWriter};
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum StandardInput<'a> {
    /// The run reads a copy of its own, as it does of a file.
    Bytes(&'a [u8]),
    /// The whole of a plain file, which may be far larger than the judge wants to hold. Its offset is
    /// neither used nor moved, so several runs may share it at once.
    File(&'a std::fs::File),
    Joined(&'a Joints),
}

/// The pipes by which a run takes part in a conversation.
pub struct Joints {
    pub input: PipeReader,
    /// Takes the place of the standard output that is gathered.
    pub output: PipeWriter,
    /// The run is stopped, as by the wall clock, when the other end of this is closed.
    pub leash: PipeReader,
    /// In place of what its limits allow, since it also waits for the other side.
    pub wall_time: Duration,
}

pub struct Run<'a> {
    /// The first word is a path, not looked up.
    pub command: &'a [String],
    /// All apply but `processes`, which was settled when the jail was opened.
    pub limits: Limits,
    pub input: StandardInput<'a>,
    /// `NAME=value`, beside a locale, a home and a search path.
    pub environment: &'a [String],
    /// Names and contents, put into the scratch folder first. A name that ends in `/` is a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Opens descriptor 3 for a result that travels apart from what the program prints.
    pub has_result_stream: bool,
    /// Stops the program when the result stream has been silent for so long.
    pub result_timeout: Option<Duration>,
    /// Leaves the scratch folder as the last run did.
    pub keeps_scratch: bool,
    /// A file of the scratch space that is wanted afterwards, or a folder whose files are.
    pub to_collect: Option<&'a str>,
    /// Only `Kept` sets this.
    pub is_kept: bool,
}

impl<'a> Run<'a> {
    pub fn new(command: &'a [String], limits: Limits) -> Self {
        Self {
            command,
            limits,
            input: StandardInput::Bytes(&[]),
            environment: &[],
            files: &[],
            has_result_stream: false,
            result_timeout: None,
            keeps_scratch: false,
            to_collect: None,
            is_kept: false,
        }
    }
}

#[derive(Debug)]
pub struct Output {
    pub facts: Facts,
    /// Whole, unless there is a result stream: then it is cut as `stderr` is.
    pub stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub stderr: Vec<u8>,
    pub result: Vec<u8>,
    /// Those that `Run::to_collect` asked for. A single file has no name.
    pub files: Vec<ProgramFile>,
}
