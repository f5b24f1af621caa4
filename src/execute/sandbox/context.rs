//! Names the step at which a system call failed.

use std::fmt::Display;
use std::io;

pub trait ErrorContext<T> {
    /// Puts `step` ahead of the error's message.
    fn context(self, step: impl Display) -> io::Result<T>;
}

impl<T, E: Display> ErrorContext<T> for Result<T, E> {
    fn context(self, step: impl Display) -> io::Result<T> {
        self.map_err(|error| io::Error::other(format!("{step}: {error}")))
    }
}
