//! Runs submissions on a suite, and turns what they did into verdicts and scores.

pub mod checker;
mod classify;
mod diagnose;
mod ledger;
mod runner;
mod schedule;
mod score;

pub use runner::Runner;
pub use schedule::Event;

use crate::execute::language::Builder;
use crate::grade::checker::Checker;
use crate::model::{Problem, Signature, Style};

/// Asked often and from any thread: whether the work is no longer wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// How a submission is built, run and checked.
#[derive(Clone, Copy)]
pub struct Grader<'a> {
    pub problem: Option<&'a dyn Problem>,
    pub builder: Builder<'a>,
    pub checker: &'a Checker,
    /// Overrides the style that is detected.
    pub style: Option<Style>,
    pub jobs: usize,
    pub cancelled: Cancelled<'a>,
}

impl Grader<'_> {
    pub fn signature(&self) -> Option<&Signature> {
        self.problem.map(Problem::signature)
    }
}

/// When to stop running a submission's cases.
#[derive(Clone, Copy, Debug, Default)]
pub struct Policy {
    pub fail_fast: bool,
    pub keep_going: bool,
}
