//! The instructor's page, which needs no other file.
//!
//! `page` joins the parts: the `grid`, and the lists of `hardest` cases, `faults`, `alike` submissions and files that
//! were `not_judged`. The script fills the panel from a row's `fragment` and from the `details` of its cases.

mod alike;
mod cause;
mod details;
mod faults;
mod fragment;
mod grid;
mod hardest;
mod not_judged;
mod page;

pub use page::{is_ours, write};
