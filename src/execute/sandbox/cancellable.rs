//! Waits for init's replies for as long as they are wanted.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::os::unix::net::UnixStream;

/// Reads on through the socket's time-outs, and asks after each one whether to give up.
pub struct CancellableReader<'a> {
    pub reader: &'a mut BufReader<UnixStream>,
    pub cancelled: &'a dyn Fn() -> bool,
}

impl BufRead for CancellableReader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.reader.buffer().is_empty() {
            if (self.cancelled)() {
                return Err(io::Error::other("cancelled"));
            }
            match self.reader.fill_buf() {
                Ok(_) => break,
                Err(error) if is_worth_retrying(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.reader.buffer())
    }

    fn consume(&mut self, amount: usize) {
        self.reader.consume(amount);
    }
}

impl Read for CancellableReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

fn is_worth_retrying(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}
