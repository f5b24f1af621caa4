//! Decides whether an output is right, and describes the mismatch when it is not.
//!
//! A new checker is a variant of `model::CheckerSpec`, which parses its name, a variant of `Checker` in
//! `kinds.rs`, and a function in `compare.rs`.

mod compare;
mod kinds;
mod mismatch;
mod program;
mod values;

pub use kinds::{Checker, Checking};
pub use mismatch::Mismatch;
