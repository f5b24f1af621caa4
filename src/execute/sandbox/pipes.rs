//! The pipes that a run writes to, and how init passes their bytes on to the judge.

use super::protocol::{Reply, Stream, send};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::mem::MaybeUninit;
use std::os::fd::RawFd;

const RESULT_DESCRIPTOR: RawFd = 3;
const READ_BYTES: usize = 64 << 10;

pub struct Pipe {
    stream: Stream,
    pub reader: PipeReader,
    /// Init keeps this end open too, so that it is not woken as the run closes each pipe.
    pub writer: PipeWriter,
}

impl Pipe {
    fn new(stream: Stream) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { stream, reader, writer })
    }

    /// The descriptor as which the run has the writing end.
    pub fn number_in_run(&self) -> RawFd {
        match self.stream {
            Stream::Stdout => libc::STDOUT_FILENO,
            Stream::Stderr => libc::STDERR_FILENO,
            Stream::Result => RESULT_DESCRIPTOR,
        }
    }
}

pub struct Pipes(Vec<Pipe>);

/// What one read from each pipe brought.
#[derive(Default)]
pub struct Forwarded {
    /// The bytes that count against the output limit, which those of standard error do not.
    pub output_bytes: u64,
    pub has_result: bool,
    pub may_be_more: bool,
}

impl Pipes {
    pub fn new(has_result_stream: bool) -> io::Result<Self> {
        let mut pipes = vec![Pipe::new(Stream::Stdout)?, Pipe::new(Stream::Stderr)?];
        if has_result_stream {
            pipes.push(Pipe::new(Stream::Result)?);
        }
        Ok(Self(pipes))
    }

    pub fn all(&self) -> &[Pipe] {
        &self.0
    }

    /// Passes on one read from each pipe, without waiting.
    pub fn forward(&self, to_judge: &mut impl Write) -> io::Result<Forwarded> {
        let mut buffer = [MaybeUninit::uninit(); READ_BYTES];
        let mut forwarded = Forwarded::default();

        for pipe in self.all() {
            let bytes = match rustix::io::read(&pipe.reader, &mut buffer) {
                Ok((bytes, _unfilled)) => bytes,
                Err(Errno::AGAIN) => continue,
                Err(errno) => return Err(errno.into()),
            };
            let length = bytes.len() as u64;
            send(to_judge, &Reply::Bytes { stream: pipe.stream, length })?;
            to_judge.write_all(bytes)?;

            if pipe.stream != Stream::Stderr {
                forwarded.output_bytes += length;
            }
            if pipe.stream == Stream::Result {
                forwarded.has_result = true;
            }
            if bytes.len() == READ_BYTES {
                forwarded.may_be_more = true;
            }
        }
        Ok(forwarded)
    }
}
