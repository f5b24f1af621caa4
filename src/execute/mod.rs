//! Runs a stranger's program and reports facts about the run. It knows no problem, and never grades.

pub mod language;
pub mod sandbox;
