//! The judge's handle on one init process.

use super::cancellable::CancellableReader;
use super::context::ErrorContext;
use super::descriptor::send_descriptor;
use super::facts::Ending;
use super::host;
use super::level::Level;
use super::program::{PROGRAM_FOLDER, ProgramFile};
use super::protocol::{FileHeader, INIT_NAME, InputHeader, Reply, Request, Setup, Stream, copy_exactly, receive, send};
use super::run::{Output, Run, StandardInput};
use super::system;
use super::view::View;
use crate::model::{Error, Limits, Result, format_size, format_time};
use parking_lot::RwLock;
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// How soon a run notices that it is no longer wanted.
const CANCEL_CHECK_PERIOD: Duration = Duration::from_millis(25);
/// Of a stream that is only shown, so much is kept from each end.
const KEPT_AT_EACH_END: usize = 32 << 10;
/// A sanitizer would start processes, to look for leaks and to name lines, and keep 256 MiB of freed memory.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:external_symbolizer_path=:quarantine_size_mb=16";

/// Every run holds this. One that must be alone holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

pub struct Jail {
    init: Child,
    reader: BufReader<UnixStream>,
    writer: BufWriter<UnixStream>,
    program_folder: String,
    scratch_folder: String,
    /// The host's folder that holds those two, unless they are in namespaces.
    temporary_folder: Option<PathBuf>,
}

impl Jail {
    pub(super) fn open(level: Level, view: View, allows_processes: bool, files: &[ProgramFile]) -> Result<Self> {
        let setup = Setup {
            level,
            view,
            allows_processes,
            temporary_folder: std::env::temp_dir(),
            files: files.iter().map(|file| FileHeader::new(&file.name, &file.bytes)).collect(),
        };

        let mut jail = Self::start_init().map_err(sandbox_failure)?;
        jail.set_up(&setup, files).map_err(sandbox_failure)?;
        if level != Level::Namespaces {
            jail.temporary_folder = Some(setup.temporary_folder);
        }
        Ok(jail)
    }

    fn start_init() -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(CANCEL_CHECK_PERIOD))?;
        let reader = BufReader::new(ours.try_clone()?);
        let writer = BufWriter::new(ours);

        let init = Command::new(system::own_executable()?)
            .arg0(INIT_NAME)
            .env_clear()
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of the terminal's Ctrl-C, so that it lives to clean up.
            .process_group(0)
            .spawn()
            .context("starting its init")?;
        Ok(Self {
            init,
            reader,
            writer,
            program_folder: String::new(),
            scratch_folder: String::new(),
            temporary_folder: None,
        })
    }

    fn set_up(&mut self, setup: &Setup, files: &[ProgramFile]) -> io::Result<()> {
        ignore_closed_socket(self.send_setup(setup, files))?;

        let mut reader = CancellableReader { reader: &mut self.reader, cancelled: &|| false };
        match receive(&mut reader)? {
            Some(Reply::Ready { program_folder, scratch_folder }) => {
                self.program_folder = program_folder;
                self.scratch_folder = scratch_folder;
                Ok(())
            }
            other => Err(unexpected_reply(other)),
        }
    }

    fn send_setup(&mut self, setup: &Setup, files: &[ProgramFile]) -> io::Result<()> {
        send(&mut self.writer, setup)?;
        for file in files {
            self.writer.write_all(&file.bytes)?;
        }
        self.writer.flush()
    }

    /// Starting a program that does not exist takes every step of confinement, then fails cleanly.
    pub(super) fn test_confinement(&mut self) -> Result<()> {
        let command = [format!("{PROGRAM_FOLDER}/absent")];
        self.exchange(&Run::new(&command, Limits::RUN), &|| false).map_err(sandbox_failure)?;
        Ok(())
    }

    /// Once `cancelled` holds, the run ends with an interruption. After that or any other error, the
    /// jail is of no further use.
    pub fn run(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let _beside_others = MACHINE.read();
        self.run_and_log(run, cancelled)
    }

    /// Waits for the judge's other runs to end, and lets none start.
    pub(super) fn run_alone(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let _alone = MACHINE.write();
        self.run_and_log(run, cancelled)
    }

    /// Ask before a failure is held against its program. It is the judge's error if the host can explain it.
    pub fn rule_out_host(&self, output: &Output, limits: &Limits) -> Result<()> {
        match host::cause_of_failure(output, limits, self.temporary_folder.as_deref()) {
            Some(cause) => Err(Error::judge(format!("{cause}, which may be why a program {}", how_it_failed(output)))),
            None => Ok(()),
        }
    }

    fn run_and_log(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        match self.exchange(run, cancelled) {
            Ok(output) => {
                tracing::debug!(
                    command = ?self.command_for(run),
                    cpu_time = format_time(output.facts.cpu_time),
                    wall_time = format_time(output.facts.wall_time),
                    memory = format_size(output.facts.memory),
                    "a command {}",
                    output.facts.ending,
                );
                Ok(output)
            }
            Err(cause) => {
                let error = if cancelled() { Error::interrupted() } else { sandbox_failure(cause) };
                tracing::debug!(command = ?self.command_for(run), reason = ?error.message, "a command was given up");
                Err(error)
            }
        }
    }

    fn exchange(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> io::Result<Output> {
        ignore_closed_socket(self.send_request(run))?;
        self.receive_output(run, cancelled)
    }

    fn send_request(&mut self, run: &Run<'_>) -> io::Result<()> {
        let request = self.request_for(run)?;
        send(&mut self.writer, &request)?;
        for (_, bytes) in run.files {
            self.writer.write_all(bytes)?;
        }

        match run.input {
            StandardInput::Bytes(bytes) => {
                self.writer.write_all(bytes)?;
                self.writer.flush()
            }
            StandardInput::File(file) => {
                self.writer.flush()?;
                send_descriptor(self.writer.get_ref(), file.as_fd())
            }
        }
    }

    fn request_for(&self, run: &Run<'_>) -> io::Result<Request> {
        Ok(Request {
            command: self.command_for(run),
            environment: self.environment_for(run),
            files: run.files.iter().map(|(name, bytes)| FileHeader::new(name, bytes)).collect(),
            input: input_header(run.input).context("reading the input")?,
            cpu_time: run.limits.time,
            wall_time: run.limits.wall_time(),
            memory: run.limits.memory,
            stack: host::stack_for(run.limits.memory),
            output: run.limits.output,
            scratch: run.limits.scratch,
            has_result_stream: run.has_result_stream,
            result_timeout: run.result_timeout,
            keeps_scratch: run.keeps_scratch,
            collect: run.folder_to_collect.map(str::to_owned),
        })
    }

    fn command_for(&self, run: &Run<'_>) -> Vec<String> {
        run.command.iter().map(|word| word.replace(PROGRAM_FOLDER, &self.program_folder)).collect()
    }

    /// The run's own variables, after the defaults that they do not override.
    fn environment_for(&self, run: &Run<'_>) -> Vec<String> {
        let defaults = [
            ("PATH", "/usr/local/bin:/usr/bin:/bin"),
            ("LC_ALL", "C.UTF-8"),
            ("ONLINE_JUDGE", "1"),
            ("USER", "judge"),
            ("HOME", &self.scratch_folder),
            ("TMPDIR", &self.scratch_folder),
            ("ASAN_OPTIONS", SANITIZER_OPTIONS),
            ("LSAN_OPTIONS", "detect_leaks=0"),
            ("UBSAN_OPTIONS", "external_symbolizer_path="),
        ];

        let mut environment = Vec::new();
        for (name, value) in defaults {
            let is_overridden = run.environment.iter().any(|variable| variable.split('=').next() == Some(name));
            if !is_overridden {
                environment.push(format!("{name}={value}"));
            }
        }
        environment
            .extend(run.environment.iter().map(|variable| variable.replace(PROGRAM_FOLDER, &self.program_folder)));
        environment
    }

    fn receive_output(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> io::Result<Output> {
        let mut reader = CancellableReader { reader: &mut self.reader, cancelled };
        let mut stdout = Vec::new();
        let mut stderr = Vec::new();
        let mut result = Vec::new();
        let mut files = Vec::new();

        loop {
            match receive(&mut reader)? {
                Some(Reply::Bytes { stream: Stream::Stdout, length }) => {
                    copy_exactly(&mut reader, length, &mut stdout)?;
                    if run.has_result_stream {
                        keep_only_ends(&mut stdout);
                    }
                }
                Some(Reply::Bytes { stream: Stream::Stderr, length }) => {
                    copy_exactly(&mut reader, length, &mut stderr)?;
                    keep_only_ends(&mut stderr);
                }
                Some(Reply::Bytes { stream: Stream::Result, length }) => {
                    copy_exactly(&mut reader, length, &mut result)?;
                }
                Some(Reply::File(FileHeader { name, length })) => {
                    let mut bytes = Vec::new();
                    copy_exactly(&mut reader, length, &mut bytes)?;
                    files.push(ProgramFile { name, bytes });
                }
                Some(Reply::Done(facts)) => return Ok(Output { facts, stdout, stderr, result, files }),
                other => return Err(unexpected_reply(other)),
            }
        }
    }

    /// The text without the jail's own folders, which mean nothing to a contestant.
    pub fn without_own_paths(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.program_folder), "").replace(&format!("{}/", self.scratch_folder), "")
    }
}

impl Drop for Jail {
    /// When the socket closes, init kills what runs and cleans up.
    fn drop(&mut self) {
        let _ = self.reader.get_ref().shutdown(Shutdown::Both);
        let _ = self.init.wait();
    }
}

fn how_it_failed(output: &Output) -> String {
    match output.facts.ending {
        Ending::Exited(0) => "gave a wrong answer".to_owned(),
        ending => ending.to_string(),
    }
}

fn input_header(input: StandardInput<'_>) -> io::Result<InputHeader> {
    match input {
        StandardInput::Bytes(bytes) => Ok(InputHeader::Bytes { length: bytes.len() as u64 }),
        StandardInput::File(file) => {
            let metadata = file.metadata()?;
            if !metadata.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            Ok(InputHeader::Descriptor { length: metadata.len() })
        }
    }
}

fn keep_only_ends(bytes: &mut Vec<u8>) {
    if bytes.len() > 2 * KEPT_AT_EACH_END {
        bytes.drain(KEPT_AT_EACH_END..bytes.len() - KEPT_AT_EACH_END);
    }
}

/// If init gave up early, its reply says more than the closed socket does.
fn ignore_closed_socket(sent: io::Result<()>) -> io::Result<()> {
    let Err(error) = sent else { return Ok(()) };
    match error.kind() {
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset | ErrorKind::NotConnected => Ok(()),
        _ => Err(error),
    }
}

fn unexpected_reply(reply: Option<Reply>) -> io::Error {
    match reply {
        Some(Reply::Failed(cause)) => io::Error::other(cause),
        _ => io::Error::other("its init ended unexpectedly"),
    }
}

fn sandbox_failure(error: io::Error) -> Error {
    Error::judge(format!("the sandbox failed: {error}"))
}
