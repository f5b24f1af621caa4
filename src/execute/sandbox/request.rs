//! Tells a jail's init what to run, with which environment and limits.

use super::context::ErrorContext;
use super::descriptor::send_descriptor;
use super::host;
use super::program::PROGRAM_FOLDER;
use super::protocol::{FileHeader, InputHeader, Request, send};
use super::run::{Run, StandardInput};
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

/// A sanitizer would start processes, to look for leaks and to name lines, and keep 256 MiB of freed memory.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:external_symbolizer_path=:quarantine_size_mb=16";

/// As a run sees them.
#[derive(Default)]
pub struct RunFolders {
    pub program: String,
    pub scratch: String,
}

pub fn send_request(writer: &mut BufWriter<UnixStream>, run: &Run<'_>, folders: &RunFolders) -> io::Result<()> {
    let request = folders.request_for(run)?;
    send(writer, &request)?;
    for (_, bytes) in run.files {
        writer.write_all(bytes)?;
    }

    match run.input {
        StandardInput::Bytes(bytes) => {
            writer.write_all(bytes)?;
            writer.flush()
        }
        StandardInput::File(file) => {
            writer.flush()?;
            send_descriptor(writer.get_ref(), file.as_fd())
        }
        StandardInput::Joined(joints) => {
            writer.flush()?;
            let pipes = [joints.input.as_fd(), joints.output.as_fd(), joints.leash.as_fd()];
            pipes.into_iter().try_for_each(|pipe| send_descriptor(writer.get_ref(), pipe))
        }
    }
}

impl RunFolders {
    fn request_for(&self, run: &Run<'_>) -> io::Result<Request> {
        Ok(Request {
            command: self.command_for(run),
            environment: self.environment_for(run),
            files: run.files.iter().map(|(name, bytes)| FileHeader::new(name, bytes)).collect(),
            input: input_header(run.input).context("reading the input")?,
            cpu_time: run.limits.time,
            wall_time: match run.input {
                StandardInput::Joined(joints) => joints.wall_time,
                StandardInput::Bytes(_) | StandardInput::File(_) => run.limits.wall_time(),
            },
            memory: run.limits.memory,
            stack: host::stack_for(run.limits.memory),
            output: run.limits.output,
            scratch: run.limits.scratch,
            has_result_stream: run.has_result_stream,
            result_timeout: run.result_timeout,
            keeps_scratch: run.keeps_scratch,
            collect: run.to_collect.map(str::to_owned),
            is_kept: run.is_kept,
        })
    }

    pub fn command_for(&self, run: &Run<'_>) -> Vec<String> {
        run.command.iter().map(|word| word.replace(PROGRAM_FOLDER, &self.program)).collect()
    }

    /// The run's own variables, after the defaults that they do not override.
    fn environment_for(&self, run: &Run<'_>) -> Vec<String> {
        let defaults = [
            ("PATH", "/usr/local/bin:/usr/bin:/bin"),
            ("LC_ALL", "C.UTF-8"),
            ("ONLINE_JUDGE", "1"),
            ("USER", "judge"),
            ("HOME", &self.scratch),
            ("TMPDIR", &self.scratch),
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
        environment.extend(run.environment.iter().map(|variable| variable.replace(PROGRAM_FOLDER, &self.program)));
        environment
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
        StandardInput::Joined(_) => Ok(InputHeader::Joined),
    }
}
