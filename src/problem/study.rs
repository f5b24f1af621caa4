//! What a problem offers for finding out why a submission fails, and how strong a suite is.

use super::examiner::Answered;
use super::facts::Facts;
use super::source::Bench;
use crate::model::{Cancelled, Input, Random, Result};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Small,
    Large,
}

pub trait Study: Sync {
    fn facts(&self, case: Answered<'_>) -> Result<Facts>;

    /// At most so many valid inputs that owe nothing to the suite.
    fn fresh(&self, scale: Scale, count: usize, random: &mut Random, cancelled: Cancelled<'_>) -> Result<Vec<Input>>;

    /// At most so many valid inputs, each a few edits from one of `parents`.
    fn varied(
        &self,
        parents: &[Input],
        count: usize,
        random: &mut Random,
        cancelled: Cancelled<'_>,
    ) -> Result<Vec<Input>>;

    /// Ways to get ever larger inputs up to the size of this one, the most like it first.
    fn series_up_to<'a>(&'a self, input: &Input) -> Result<Vec<Box<dyn Series + 'a>>>;

    fn reference_time(&self, input: &Input, cancelled: Cancelled<'_>) -> Result<Duration>;

    /// Tries the reference's mutants on the cases, each until `enough` of them have caught it.
    fn try_mutants(&self, cases: &[Input], enough: usize, seed: u64, bench: Bench<'_>) -> Result<MutantReport>;
}

pub trait Series {
    /// What n counts, like "the number of values in the input".
    fn meaning(&self) -> &'static str;

    /// Of the input that the series leads up to.
    fn full_size(&self) -> u64;

    /// An input at about this share of the full size, and its n.
    fn at(&self, share: f64, cancelled: Cancelled<'_>) -> Result<Option<(Input, u64)>>;
}

pub struct MutantReport {
    /// Completes "the reference has no mutants, since …".
    pub obstacle: Option<String>,
    pub results: Vec<MutantResult>,
}

pub struct MutantResult {
    pub family: &'static str,
    pub name: String,
    /// The lines that it changes.
    pub before: String,
    pub after: String,
    /// How many cases catch it.
    pub cases: usize,
    /// How many more might, and were too dear to try.
    pub untried: usize,
    /// For a survivor, an input outside the suite that catches it.
    pub caught_by: Option<Input>,
}
