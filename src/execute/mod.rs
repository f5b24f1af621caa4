//! Runs a stranger's program and reports facts about the run. It knows no problem, and never grades.

mod helpers;
pub mod language;
pub mod sandbox;

pub use helpers::help_if_asked;
