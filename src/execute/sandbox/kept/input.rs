//! The one file that is a kept process's standard input for all its tasks.

use crate::execute::sandbox::input::copy_input;
use crate::execute::sandbox::protocol::{FromJudge, InputHeader};
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::SystemTime;

pub struct RefilledInput {
    writer: File,
    /// The process has a copy of this, which shares its offset.
    reader: File,
}

impl RefilledInput {
    pub fn new(writer: File) -> io::Result<Self> {
        let reader = File::open(format!("/proc/self/fd/{}", writer.as_raw_fd()))?;
        // From the epoch, any change shows.
        writer.set_modified(SystemTime::UNIX_EPOCH)?;
        Ok(Self { writer, reader })
    }

    pub fn for_process(&self) -> io::Result<OwnedFd> {
        Ok(self.reader.try_clone()?.into())
    }

    pub fn refill(&mut self, header: InputHeader, from_judge: &mut FromJudge<'_>) -> io::Result<()> {
        self.writer.set_len(0)?;
        self.writer.rewind()?;
        copy_input(header, from_judge, &mut self.writer)?;
        self.writer.set_modified(SystemTime::UNIX_EPOCH)?;
        self.reader.rewind()
    }

    /// It cannot be sealed as a fresh run's is, so the process may have opened it again and written to it.
    pub fn is_untouched(&self) -> io::Result<bool> {
        Ok(self.writer.metadata()?.modified()? == SystemTime::UNIX_EPOCH)
    }
}
