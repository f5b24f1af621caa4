//! What a case or a submission is judged to be, and how a submission is called.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    /// The judge's own failure, which says nothing about the contestant.
    Je,
    Skip,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ac | Self::Skip)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Ac => "Accepted",
            Self::Wa => "Wrong Answer",
            Self::Tle => "Time Limit Exceeded",
            Self::Mle => "Memory Limit Exceeded",
            Self::Ole => "Output Limit Exceeded",
            Self::Re => "Runtime Error",
            Self::Ce => "Compile Error",
            Self::Je => "Judge Error",
            Self::Skip => "Not Run",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Ce => "CE",
            Self::Je => "JE",
            Self::Skip => "SKIP",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Defines the problem's function, which a harness calls.
    Function,
    /// Reads standard input and prints its answer.
    Program,
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Function => "function",
            Self::Program => "program",
        })
    }
}
