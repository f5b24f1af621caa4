//! What a submission answered on each board, and how much of that a diagnosis needs.

use crate::model::{Given, Observation};
use crate::problem::cards::board::{Instance, MOST_PAIRS};
use crate::problem::cards::faults::Trial;
use crate::problem::cards::parse::parse;
use std::ops::Range;

/// Two wrong answers fit too many faults by chance.
pub const FEWEST_WRONG_ANSWERS: usize = 3;
/// Fewer rule too little out.
pub const FEWEST_CASES: usize = 10;
/// More add time and no certainty.
const MOST_CASES: usize = 400;
/// Thinning the cases spares the failures while they are no more than this.
const FEW_FAILURES: usize = MOST_CASES / 4;
/// What could be the keys of some play, however poor.
const PLAUSIBLE_KEYS: Range<i64> = 1..99;

/// Runs the submission on one more board. `None` if it can be run no more.
pub type Ask<'a> = dyn FnMut(Instance) -> Option<Evidence> + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// With an answer, right or wrong.
    Finished,
    Crashed,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl Ending {
    /// Completes "it …", of a case that fails.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Finished => "fails",
            Self::Crashed => "crashes",
            Self::OutOfTime => "runs out of time",
            Self::OutOfMemory => "runs out of memory",
            Self::TooMuchOutput => "prints too much",
        }
    }
}

#[derive(Clone)]
pub struct Evidence {
    pub trial: Trial,
    /// `None` for a crash, or output that is no number.
    pub given: Option<i64>,
    pub ending: Ending,
    pub time_ms: u64,
}

impl Evidence {
    pub fn read(observation: &Observation<'_>) -> Option<Self> {
        let trial = Trial::new(parse(observation.input).ok()?);
        let right = i64::from(trial.right);
        let (given, ending) = match &observation.given {
            Given::Right => (Some(right), Ending::Finished),
            Given::Wrong(text) => (text.trim().parse().ok().filter(|&given| given != right), Ending::Finished),
            Given::Crash => (None, Ending::Crashed),
            Given::OutOfTime => (None, Ending::OutOfTime),
            Given::OutOfMemory => (None, Ending::OutOfMemory),
            Given::TooMuchOutput => (None, Ending::TooMuchOutput),
        };
        Some(Self { trial, given, ending, time_ms: observation.time_ms })
    }

    pub fn pair_count(&self) -> usize {
        self.trial.pairs.len()
    }

    /// Completes "it …".
    pub fn outcome(&self) -> String {
        match self.given {
            Some(given) => format!("gives {given}"),
            None => self.ending.verb().to_owned(),
        }
    }

    pub fn is_wrong(&self) -> bool {
        self.given != Some(self.trial.right.into())
    }

    /// A solver that finds no play returns whatever its best total started from.
    pub fn shows_no_play(&self) -> bool {
        self.given.is_none_or(|given| !PLAUSIBLE_KEYS.contains(&given))
    }
}

/// The evidence of the observations, thinned out if they are many.
pub fn gather(observations: &[Observation<'_>]) -> Vec<Evidence> {
    let stride = observations.len().div_ceil(MOST_CASES).max(1);
    let failures = observations.iter().filter(|observation| observation.given != Given::Right).count();

    let mut cases = Vec::new();
    for (index, observation) in observations.iter().enumerate() {
        let is_rare_failure = failures <= FEW_FAILURES && observation.given != Given::Right;
        if (index.is_multiple_of(stride) || is_rare_failure)
            && let Some(case) = Evidence::read(observation)
        {
            cases.push(case);
        }
    }

    // Small wrong cases first: they dismiss most hypotheses soonest.
    cases.sort_by_key(|case| (!case.is_wrong(), case.pair_count()));
    cases
}

/// The cases on which the submission gave a number.
pub fn answered(cases: &[Evidence]) -> Vec<Evidence> {
    cases.iter().filter(|case| case.given.is_some()).cloned().collect()
}

pub fn count_wrong(cases: &[Evidence]) -> usize {
    cases.iter().filter(|case| case.is_wrong()).count()
}

pub fn is_constant(cases: &[Evidence]) -> bool {
    cases.iter().all(|case| case.given == cases[0].given)
}

pub fn has_label_6(trial: &Trial) -> bool {
    trial.pairs.iter().any(|pair| usize::from(pair.label) == MOST_PAIRS)
}
