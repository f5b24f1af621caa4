//! Errors, sorted by whose fault they are, since that decides the exit code.

use std::fmt::Display;
use std::ops::Range;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The call, the configuration or an input file is wrong.
    Input,
    Judge,
    Interrupt,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub blame: Blame,
    pub message: String,
    /// The text at fault and the bytes in it to point at.
    pub excerpt: Option<(String, Range<usize>)>,
}

impl Error {
    fn new(blame: Blame, message: impl Display) -> Self {
        Self { blame, message: message.to_string(), excerpt: None }
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(Blame::Input, message)
    }

    pub fn judge(message: impl Display) -> Self {
        Self::new(Blame::Judge, message)
    }

    pub fn interrupted() -> Self {
        Self::new(Blame::Interrupt, "interrupted")
    }

    /// Says where the error arose, ahead of its message.
    pub fn within(mut self, place: impl Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

/// What is wrong with a text, before anyone knows which file it came from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Flaw {
    pub cause: String,
    pub span: Range<usize>,
}

impl Flaw {
    pub fn new(span: Range<usize>, cause: impl Display) -> Self {
        Self { cause: cause.to_string(), span }
    }

    /// The error for this flaw in `text`, which was read from `file`.
    pub fn in_file(self, file: impl Display, text: &str) -> Error {
        let start = text.floor_char_boundary(self.span.start);
        let end = text.ceil_char_boundary(self.span.end).max(start);
        let line = text[..start].matches('\n').count() + 1;
        let column = text[..start].chars().rev().take_while(|&c| c != '\n').count() + 1;
        Error {
            excerpt: Some((text.to_owned(), start..end)),
            ..Error::input(format!("{file}, line {line}, column {column}: {}", self.cause))
        }
    }
}
