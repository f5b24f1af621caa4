//! The files that a run's results can be written as.

use super::view::View;
use super::{csv, gradescope, html, json, junit, xlsx};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Junit,
    Csv,
    Xlsx,
    Html,
    Gradescope,
}

impl Format {
    pub fn write(self, view: &View<'_>, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => json::write(view.report, out),
            Self::Junit => junit::write(view, out),
            Self::Csv => csv::write(view, out),
            Self::Xlsx => xlsx::write(view, out),
            Self::Html => html::write(view, out),
            Self::Gradescope => gradescope::write(view, out),
        }
    }

    /// Whether a file that starts so is a report of this format, and so may be replaced.
    /// `start` is its first 1,024 bytes, and `is_recorded` says whether the judge has noted writing a file there.
    pub fn is_ours(self, start: &str, is_recorded: bool) -> bool {
        match self {
            Self::Json => json::is_ours(start),
            Self::Junit => junit::is_ours(start),
            Self::Csv => csv::is_ours(start),
            Self::Xlsx => is_recorded && xlsx::may_be_ours(start),
            Self::Html => html::is_ours(start),
            Self::Gradescope => gradescope::is_ours(start),
        }
    }

    /// People go on to edit a gradebook, and those edits must outlive the next run.
    pub fn is_edited_by_people(self) -> bool {
        match self {
            Self::Csv | Self::Xlsx => true,
            Self::Json | Self::Junit | Self::Html | Self::Gradescope => false,
        }
    }
}
