//! What the judge and a jail's init say to each other: lines of JSON, each followed by the raw
//! bytes that it announces.

use super::view::View;
use super::{Facts, Level};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Debug, Serialize, Deserialize)]
pub struct FileHeader {
    pub name: String,
    pub length: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    pub level: Level,
    pub view: View,
    pub allows_processes: bool,
    pub temporary_folder: PathBuf,
    pub files: Vec<FileHeader>,
}

/// The files' bytes follow, then the input's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Request {
    pub command: Vec<String>,
    pub environment: Vec<String>,
    pub files: Vec<FileHeader>,
    pub input_length: u64,
    pub cpu_time: Duration,
    pub wall_time: Duration,
    pub memory: u64,
    pub output: u64,
    pub scratch: u64,
    pub has_result_stream: bool,
    pub result_timeout: Option<Duration>,
    pub keeps_scratch: bool,
    pub collect: Option<String>,
}

/// The descriptor's number, less one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stream {
    Stdout,
    Stderr,
    Result,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Ready { program_folder: String, scratch_folder: String },
    Bytes(Stream, u64),
    File(FileHeader),
    Done(Facts),
    Failed(String),
}

pub fn send(writer: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *writer, message)?;
    writer.write_all(b"\n")
}

/// `None` once the other side has gone.
pub fn receive<T: DeserializeOwned>(reader: &mut impl BufRead) -> io::Result<Option<T>> {
    let mut line = Vec::new();
    match reader.read_until(b'\n', &mut line)? {
        0 => Ok(None),
        _ => Ok(Some(serde_json::from_slice(&line)?)),
    }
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
