//! What every step of a hunt shares.

use crate::execute::language::{Build, Submission};
use crate::grade::Grader;
use crate::model::{Case, Input, OnProgress, Random, Share};
use crate::problem::Problem;
use rand::SeedableRng;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// `None` lets an exhaustive search finish.
    pub time: Option<Duration>,
    /// Tries every input in turn, in place of random ones.
    pub is_exhaustive: bool,
    /// Of an exhaustive search.
    pub share: Option<Share>,
    /// Whether the reference may be too slow for large inputs, which are then left out.
    pub has_slow_reference: bool,
}

#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub grader: &'a Grader<'a>,
    pub problem: &'a dyn Problem,
    pub submission: &'a Submission<'a>,
    pub build: &'a Build,
    pub plan: Plan,
    /// Cases whose answers tell one fault from another.
    pub diagnostic_cases: &'a [Case],
    pub progress: OnProgress<'a>,
    pub for_student: Option<ForStudent<'a>>,
}

/// A hunt whose counterexample goes into a student's feedback, and which is one of many.
#[derive(Clone, Copy)]
pub struct ForStudent<'a> {
    /// Such an input is never tried.
    pub is_secret: &'a (dyn Fn(&Input) -> bool + Sync),
    /// For each way of making a failing input smaller.
    pub time_to_shrink: Duration,
}

impl Hunt<'_> {
    pub(super) fn is_cancelled(&self) -> bool {
        (self.grader.cancelled)()
    }

    pub(super) fn may_try(&self, input: &Input) -> bool {
        self.for_student.is_none_or(|rules| !(rules.is_secret)(input))
    }

    pub(super) fn time_to_shrink(&self, usual: Duration) -> Duration {
        self.for_student.map_or(usual, |rules| rules.time_to_shrink)
    }

    /// The same number gives the same input, whichever worker asks and whenever.
    pub(super) fn random(&self, number: u64) -> Random {
        let mut random = Random::seed_from_u64(self.plan.seed);
        random.set_stream(number);
        random
    }
}
