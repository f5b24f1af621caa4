//! Quicker ways to what a built-in compile command makes.
//!
//! A shortcut can only succeed. If it fails for any reason the command itself is run, and that decides.

mod gold;
mod header_sets;
mod kept_compilers;
mod native_job;
mod precompiled;
mod shortcut;

pub use shortcut::{Attempt, Shortcuts};
