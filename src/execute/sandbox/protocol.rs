//! What the judge and a jail's init say to each other: lines of JSON, each followed by the raw
//! bytes that it announces.

use super::descriptor::SocketReader;
use super::facts::{Activity, Facts, Readiness};
use super::level::Level;
use super::view::View;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

/// The program name under which the judge's binary acts as init.
pub const INIT_NAME: &str = "judge-sandbox-init";

pub type FromJudge<'a> = BufReader<SocketReader<'a>>;
pub type ToJudge<'a> = BufWriter<&'a UnixStream>;

#[derive(Debug, Serialize, Deserialize)]
pub struct FileHeader {
    pub name: String,
    pub length: u64,
}

impl FileHeader {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.to_owned(), length: bytes.len() as u64 }
    }
}

/// Which processes a jail's runs may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Processes {
    One,
    /// A kept process may fork. It sees no more of `/proc` than one that may not.
    OwnForks,
    Any,
}

impl Processes {
    pub fn allowed_if(is_allowed: bool) -> Self {
        if is_allowed { Self::Any } else { Self::One }
    }
}

/// The judge's first message. The bytes of the program's files follow.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    pub level: Level,
    pub view: View,
    pub processes: Processes,
    pub temporary_folder: PathBuf,
    pub files: Vec<FileHeader>,
}

/// Asks for one run. The files' bytes follow, then the input.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub command: Vec<String>,
    pub environment: Vec<String>,
    pub files: Vec<FileHeader>,
    pub input: InputHeader,
    pub cpu_time: Duration,
    pub wall_time: Duration,
    pub memory: u64,
    pub stack: u64,
    pub output: u64,
    pub scratch: u64,
    pub has_result_stream: bool,
    pub result_timeout: Option<Duration>,
    pub keeps_scratch: bool,
    pub collect: Option<String>,
    /// Every later request is then a task for this process.
    pub is_kept: bool,
}

/// How a run's standard input travels.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum InputHeader {
    Bytes {
        length: u64,
    },
    /// As an open file, which the judge found to have this length.
    Descriptor {
        length: u64,
    },
    /// As the three pipes of `Joints`.
    Joined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Stdout,
    Stderr,
    Result,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Answers a `Setup`.
    Ready { program_folder: String, scratch_folder: String },
    /// A piece of what the run wrote follows.
    Bytes { stream: Stream, length: u64 },
    /// Of a run that is joined to another.
    Activity(Activity),
    /// A collected file's bytes follow.
    File(FileHeader),
    /// Ends the answer to a `Request`.
    Done(Facts),
    /// Follows `Done` where the process is kept.
    Then(Readiness),
    /// Init exits after this.
    Failed(String),
}

pub fn send(writer: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *writer, message)?;
    writer.write_all(b"\n")
}

/// `None` once the other side has gone.
pub fn receive<T: DeserializeOwned>(reader: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut line = Vec::new();
    if reader.read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    Ok(Some(serde_json::from_slice(&line)?))
}

/// Copies through the reader's own buffer, so that init stays small whatever the length.
pub fn copy_exactly(reader: &mut impl BufRead, length: u64, writer: &mut impl Write) -> io::Result<()> {
    let mut rest = reader.take(length);
    while rest.limit() > 0 {
        let bytes = rest.fill_buf()?;
        if bytes.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }

        writer.write_all(bytes)?;
        let copied = bytes.len();
        rest.consume(copied);
    }
    Ok(())
}
