//! The judge's handle on one init process.

use super::protocol::{FileHeader, Reply, Request, Setup, Stream, copy_exactly, receive, send};
use super::view::View;
use super::{During, Facts, File, Level, PROGRAM_FOLDER, init, system};
use crate::model::{Error, Limits, Result};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// How soon a run notices that it is no longer wanted.
const CANCEL_CHECK: Duration = Duration::from_millis(25);
/// Of a stream that is only shown, so much is kept from each end.
const KEPT_AT_EACH_END: usize = 32 << 10;

#[derive(Clone, Copy)]
pub enum StandardInput<'a> {
    Bytes(&'a [u8]),
    /// The whole of a plain file, which may be far larger than the judge wants to hold.
    File(&'a std::fs::File),
}

pub struct Run<'a> {
    /// The first word is a path, not looked up.
    pub command: &'a [String],
    /// But for `processes`, which was settled when the jail was opened.
    pub limits: Limits,
    pub input: StandardInput<'a>,
    /// `NAME=value`, beside a locale, a home and a search path.
    pub environment: &'a [String],
    /// Put into the scratch folder first.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Opens descriptor 3 for a result that travels apart from what the program prints.
    pub has_result_stream: bool,
    /// Stops the program when the result stream has been silent for so long.
    pub result_timeout: Option<Duration>,
    /// Leaves the scratch folder as the last run did.
    pub keeps_scratch: bool,
    /// A folder of the scratch space whose files are wanted afterwards.
    pub collect: Option<&'a str>,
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
            collect: None,
        }
    }
}

#[derive(Debug)]
pub struct Output {
    pub facts: Facts,
    /// Whole, unless there is a result stream.
    pub stdout: Vec<u8>,
    /// Only its two ends, if it is long.
    pub stderr: Vec<u8>,
    pub result: Vec<u8>,
    pub files: Vec<File>,
}

pub struct Jail {
    init: Child,
    reader: BufReader<UnixStream>,
    writer: BufWriter<UnixStream>,
    program_folder: String,
    scratch_folder: String,
}

impl Jail {
    pub(super) fn open(level: Level, view: View, allows_processes: bool, files: &[File]) -> Result<Self> {
        let mut jail = Self::start().map_err(failure)?;
        let files: Vec<(&str, &[u8])> = files.iter().map(|file| (file.name.as_str(), &file.bytes[..])).collect();
        let setup =
            Setup { level, view, allows_processes, temporary_folder: std::env::temp_dir(), files: headers(&files) };
        // If init gave up early, its reply says more than the broken pipe does.
        let _ = jail.send_with(&setup, &files, &[]);
        match receive(&mut Patient { reader: &mut jail.reader, cancelled: &|| false }).map_err(failure)? {
            Some(Reply::Ready { program_folder, scratch_folder }) => {
                (jail.program_folder, jail.scratch_folder) = (program_folder, scratch_folder);
                Ok(jail)
            }
            other => Err(failure(unexpected(other))),
        }
    }

    fn start() -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(CANCEL_CHECK))?;
        let init = Command::new(system::own_executable()?)
            .arg0(init::NAME)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of the terminal's Ctrl-C, so that it lives to clean up.
            .process_group(0)
            .spawn()
            .during("starting its init")?;
        let (reader, writer) = (BufReader::new(ours.try_clone()?), BufWriter::new(ours));
        Ok(Self { init, reader, writer, program_folder: String::new(), scratch_folder: String::new() })
    }

    /// Once `cancelled` holds, the run ends with an interruption and the jail is of no further use.
    pub fn run(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let mut contents = Vec::new();
        let input = match run.input {
            StandardInput::Bytes(bytes) => bytes,
            StandardInput::File(mut file) => {
                file.read_to_end(&mut contents).map_err(failure)?;
                &contents
            }
        };
        let scratch = &self.scratch_folder;
        let basics = [
            "PATH=/usr/local/bin:/usr/bin:/bin".to_owned(),
            "LC_ALL=C.UTF-8".to_owned(),
            format!("HOME={scratch}"),
            format!("TMPDIR={scratch}"),
        ];
        let is_overridden =
            |basic: &String| run.environment.iter().any(|own| own.split('=').next() == basic.split('=').next());
        let request = Request {
            command: run.command.iter().map(|word| word.replace(PROGRAM_FOLDER, &self.program_folder)).collect(),
            environment: basics
                .into_iter()
                .filter(|basic| !is_overridden(basic))
                .chain(run.environment.iter().cloned())
                .collect(),
            files: headers(run.files),
            input_length: input.len() as u64,
            cpu_time: run.limits.time,
            wall_time: run.limits.wall_time(),
            memory: run.limits.memory,
            output: run.limits.output,
            scratch: run.limits.scratch,
            has_result_stream: run.has_result_stream,
            result_timeout: run.result_timeout,
            keeps_scratch: run.keeps_scratch,
            collect: run.collect.map(str::to_owned),
        };
        // As in `open`, the reply tells why sending failed.
        let _ = self.send_with(&request, run.files, input);
        self.receive_output(run, cancelled)
            .map_err(|error| if cancelled() { Error::interrupted() } else { failure(error) })
    }

    fn send_with(&mut self, message: &impl serde::Serialize, files: &[(&str, &[u8])], input: &[u8]) -> io::Result<()> {
        send(&mut self.writer, message)?;
        files.iter().try_for_each(|(_, bytes)| self.writer.write_all(bytes))?;
        self.writer.write_all(input)?;
        self.writer.flush()
    }

    fn receive_output(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> io::Result<Output> {
        let mut reader = Patient { reader: &mut self.reader, cancelled };
        let mut streams: [Vec<u8>; 3] = Default::default();
        let mut files = Vec::new();
        loop {
            match receive(&mut reader)? {
                Some(Reply::Bytes(stream, length)) => {
                    let bytes = &mut streams[stream as usize];
                    copy_exactly(&mut reader, length, bytes)?;
                    let is_only_shown = stream == Stream::Stderr || stream == Stream::Stdout && run.has_result_stream;
                    if is_only_shown && bytes.len() > 2 * KEPT_AT_EACH_END {
                        bytes.drain(KEPT_AT_EACH_END..bytes.len() - KEPT_AT_EACH_END);
                    }
                }
                Some(Reply::File(FileHeader { name, length })) => {
                    let mut bytes = Vec::new();
                    copy_exactly(&mut reader, length, &mut bytes)?;
                    files.push(File { name, bytes });
                }
                Some(Reply::Done(facts)) => {
                    let [stdout, stderr, result] = streams;
                    return Ok(Output { facts, stdout, stderr, result, files });
                }
                other => return Err(unexpected(other)),
            }
        }
    }

    /// The text without the jail's own folders, which mean nothing to a contestant.
    pub fn without_own_paths(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.program_folder), "").replace(&format!("{}/", self.scratch_folder), "")
    }
}

impl Drop for Jail {
    /// Init takes the closed socket as its order to kill what runs and to clean up.
    fn drop(&mut self) {
        let _ = self.reader.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.init.wait();
    }
}

fn headers(files: &[(&str, &[u8])]) -> Vec<FileHeader> {
    files.iter().map(|&(name, bytes)| FileHeader { name: name.to_owned(), length: bytes.len() as u64 }).collect()
}

fn unexpected(reply: Option<Reply>) -> io::Error {
    io::Error::other(match reply {
        Some(Reply::Failed(cause)) => cause,
        _ => "its init ended unexpectedly".to_owned(),
    })
}

fn failure(error: io::Error) -> Error {
    Error::judge(format!("the sandbox failed: {error}"))
}

/// Reads on through time-outs, until cancelled.
struct Patient<'a> {
    reader: &'a mut BufReader<UnixStream>,
    cancelled: &'a dyn Fn() -> bool,
}

impl BufRead for Patient<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.reader.buffer().is_empty() {
            if (self.cancelled)() {
                return Err(io::Error::other("cancelled"));
            }
            match self.reader.fill_buf() {
                Ok(_) => break,
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                }
                Err(error) => return Err(error),
            }
        }
        Ok(self.reader.buffer())
    }

    fn consume(&mut self, amount: usize) {
        self.reader.consume(amount);
    }
}

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
