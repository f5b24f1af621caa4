//! The judge's handle on one init process.

use super::cancellable::CancellableReader;
use super::context::ErrorContext;
use super::facts::{Activity, Ending, Readiness};
use super::host;
use super::level::Level;
use super::program::{PROGRAM_FOLDER, ProgramFile};
use super::protocol::{FileHeader, INIT_NAME, Processes, Reply, Setup, receive, send};
use super::replies::{receive_output, unexpected_reply};
use super::request::{RunFolders, send_request};
use super::run::{Output, Run};
use super::system;
use super::view::View;
use crate::model::{Error, Limits, Result, format_size, format_time};
use parking_lot::RwLock;
use std::io::{self, BufReader, BufWriter, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// How soon a run notices that it is no longer wanted.
const CANCEL_CHECK_PERIOD: Duration = Duration::from_millis(25);

/// Every run holds this. One that must be alone holds it for writing.
pub(super) static MACHINE: RwLock<()> = RwLock::new(());

pub struct Jail {
    init: Child,
    reader: BufReader<UnixStream>,
    writer: BufWriter<UnixStream>,
    folders: RunFolders,
    /// The host's folder that holds those two, unless they are in namespaces.
    temporary_folder: Option<PathBuf>,
}

impl Jail {
    pub(super) fn open(level: Level, view: View, processes: Processes, files: &[ProgramFile]) -> Result<Self> {
        let setup = Setup {
            level,
            view,
            processes,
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
        Ok(Self { init, reader, writer, folders: RunFolders::default(), temporary_folder: None })
    }

    fn set_up(&mut self, setup: &Setup, files: &[ProgramFile]) -> io::Result<()> {
        ignore_closed_socket(self.send_setup(setup, files))?;

        let mut reader = CancellableReader { reader: &mut self.reader, cancelled: &|| false };
        match receive(&mut reader)? {
            Some(Reply::Ready { program_folder, scratch_folder }) => {
                self.folders = RunFolders { program: program_folder, scratch: scratch_folder };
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

    /// Starts a process that is to be kept, or gives it a task.
    pub(super) fn run_kept(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<(Output, Readiness)> {
        let output = self.run(run, cancelled)?;
        match receive(&mut CancellableReader { reader: &mut self.reader, cancelled: &|| false }) {
            Ok(Some(Reply::Then(readiness))) => Ok((output, readiness)),
            Ok(other) => Err(sandbox_failure(unexpected_reply(other))),
            Err(error) => Err(sandbox_failure(error)),
        }
    }

    /// Ask before a failure is held against its program. It is the judge's error if the host can explain it.
    pub fn rule_out_host(&self, output: &Output, limits: &Limits) -> Result<()> {
        match host::cause_of_failure(output, limits, self.temporary_folder.as_deref()) {
            Some(cause) => Err(Error::judge(format!("{cause}, which may be why a program {}", how_it_failed(output)))),
            None => Ok(()),
        }
    }

    fn run_and_log(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let outcome = self.exchange(run, cancelled);
        self.logged(run, outcome, cancelled)
    }

    pub(super) fn logged(
        &self,
        run: &Run<'_>,
        outcome: io::Result<Output>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Output> {
        match outcome {
            Ok(output) => {
                tracing::debug!(
                    command = ?self.folders.command_for(run),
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
                tracing::debug!(command = ?self.folders.command_for(run), reason = ?error.message, "a command was given up");
                Err(error)
            }
        }
    }

    fn exchange(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> io::Result<Output> {
        self.start(run)?;
        self.await_output(run.has_result_stream, &|_| (), cancelled)
    }

    pub(super) fn start(&mut self, run: &Run<'_>) -> io::Result<()> {
        ignore_closed_socket(send_request(&mut self.writer, run, &self.folders))
    }

    pub(super) fn await_output(
        &mut self,
        has_result_stream: bool,
        on_activity: &dyn Fn(Activity),
        cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Output> {
        receive_output(&mut CancellableReader { reader: &mut self.reader, cancelled }, has_result_stream, on_activity)
    }

    /// The text without the jail's own folders, which mean nothing to a contestant.
    pub fn without_own_paths(&self, text: &str) -> String {
        let RunFolders { program, scratch } = &self.folders;
        text.replace(&format!("{program}/"), "").replace(&format!("{scratch}/"), "")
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

/// If init gave up early, its reply says more than the closed socket does.
fn ignore_closed_socket(sent: io::Result<()>) -> io::Result<()> {
    let Err(error) = sent else { return Ok(()) };
    match error.kind() {
        ErrorKind::BrokenPipe | ErrorKind::ConnectionReset | ErrorKind::NotConnected => Ok(()),
        _ => Err(error),
    }
}

pub(super) fn sandbox_failure(error: io::Error) -> Error {
    Error::judge(format!("the sandbox failed: {error}"))
}
