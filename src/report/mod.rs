//! Results in, bytes out. Whatever came from a file name or a program is shown as text alone.
//!
//! A new report of a run is a file here with `write` and `is_ours`, a variant of `Format` in
//! `format.rs`, and a flag in `cli/flags.rs`.

mod common_faults;
mod csv;
mod feedback;
mod format;
mod gradebook;
mod gradescope;
mod html;
pub mod json;
pub mod junit;
mod listing;
mod marks;
mod merge;
mod note;
mod standing;
pub mod terminal;
mod view;
mod xlsx;

pub use feedback::feedback_pages;
pub use format::Format;
pub use merge::{NamedReport, merge};
pub use view::View;
