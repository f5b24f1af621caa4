//! Errors, sorted by whose fault they are, since that decides the exit code.

use std::fmt::Display;
use std::ops::Range;

/// Of a long line, so many bytes are kept on each side of the place at fault.
const EXCERPT_REACH: usize = 70;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The call, the configuration or a file that it names is wrong.
    Input,
    /// The judge, the machine or a checker failed.
    Judge,
    Interrupt,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub blame: Blame,
    pub message: String,
    pub excerpt: Option<Box<Excerpt>>,
    pub failed_case: Option<FailedCase>,
}

/// Which of the inputs that it was given one of the setter's programs failed on. The caller knows its name.
#[derive(Clone, Copy, Debug)]
pub struct FailedCase {
    pub position: usize,
    pub is_out_of_time: bool,
}

/// The part of one line that an error points at.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// From 1.
    pub line: usize,
    pub before: String,
    pub at_fault: String,
    pub after: String,
}

impl Error {
    fn new(blame: Blame, message: impl Display) -> Self {
        Self { blame, message: message.to_string(), excerpt: None, failed_case: None }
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

    /// With more lines after its message.
    pub fn followed_by(self, lines: &str) -> Self {
        Self { message: format!("{}\n{lines}", self.message), ..self }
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
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let line = text[..start].matches('\n').count() + 1;
        let column = text[line_start..start].chars().count() + 1;

        let shown_start = line_start.max(text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH)));
        let shown_end = line_end.min(text.ceil_char_boundary(start + EXCERPT_REACH));
        let end = end.min(shown_end);
        let excerpt = Excerpt {
            line,
            before: text[shown_start..start].to_owned(),
            at_fault: text[start..end].to_owned(),
            after: text[end..shown_end].to_owned(),
        };

        let message = format!("{file}, line {line}, column {column}: {}", self.cause);
        Error { excerpt: Some(Box::new(excerpt)), ..Error::input(message) }
    }
}
