//! Results in, bytes out. Whatever came from a file name or a program is shown as text alone.
//!
//! A new report of a run is a file here with `write` and `is_ours`, a variant of `Format` in
//! `format.rs`, and a flag in `cli/flags.rs`.

mod csv;
mod format;
mod gradescope;
mod html;
pub mod json;
pub mod junit;
mod listing;
mod merge;
mod standing;
pub mod terminal;
mod view;

pub use format::Format;
pub use merge::{NamedReport, merge};
pub use view::View;
