//! One page that needs no other file: a grid of submissions by cases, and each failure in detail.

mod details;
mod page;

pub use page::{is_ours, write};
