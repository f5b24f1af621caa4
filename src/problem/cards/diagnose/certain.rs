//! What the answers show by themselves, where no fault is a clear match.

use super::evidence::{Evidence, is_constant};
use crate::model::Diagnosis;
use crate::wording::counted;

/// There are some `cases`, and each has an answer. `suspects` are the families that fit equally well.
pub fn what_is_certain(cases: &[Evidence], suspects: &[&str]) -> Option<Diagnosis> {
    let pattern = Pattern::of(cases)?;
    let message = format!("{} {}", pattern.describe(cases.len()), doubt(suspects));
    Some(Diagnosis::new(pattern.id(), message))
}

/// What the wrong answers have in common.
enum Pattern {
    Constant { answer: i64 },
    NoPlay { example: i64, wrong: usize },
    OffInTotal { by: i128 },
    OffForEachPair { by: i128 },
    NeverTooLow { high: usize },
    NeverTooHigh { low: usize },
    BothWays { high: usize, low: usize },
}

impl Pattern {
    /// The most telling one that holds, or `None` if every answer is right.
    fn of(cases: &[Evidence]) -> Option<Self> {
        let wrong: Vec<&Evidence> = cases.iter().filter(|case| case.is_wrong()).collect();
        let example = wrong.first()?.given?;
        if is_constant(cases) {
            return Some(Self::Constant { answer: example });
        }
        if wrong.iter().all(|case| case.shows_no_play()) {
            return Some(Self::NoPlay { example, wrong: wrong.len() });
        }

        let in_total = error(&cases[0]);
        if cases.iter().all(|case| error(case) == in_total) {
            return Some(Self::OffInTotal { by: in_total });
        }
        let for_each_pair = in_total / pair_count(&cases[0]);
        if cases.iter().all(|case| error(case) == for_each_pair * pair_count(case)) {
            return Some(Self::OffForEachPair { by: for_each_pair });
        }

        let high = wrong.iter().filter(|case| error(case) > 0).count();
        let low = wrong.len() - high;
        if low == 0 {
            Some(Self::NeverTooLow { high })
        } else if high == 0 {
            Some(Self::NeverTooHigh { low })
        } else {
            Some(Self::BothWays { high, low })
        }
    }

    fn id(&self) -> &'static str {
        match self {
            Self::Constant { .. } => "constant-answer",
            Self::NoPlay { .. } => "finds-no-play",
            Self::OffInTotal { .. } | Self::OffForEachPair { .. } => "miscounts-keys",
            Self::NeverTooLow { .. } => "never-too-low",
            Self::NeverTooHigh { .. } => "never-too-high",
            Self::BothWays { .. } => "too-high-and-too-low",
        }
    }

    fn describe(&self, cases: usize) -> String {
        let all = counted(cases, "case");
        match *self {
            Self::Constant { answer } => format!("It gives the same answer on every case. That is {answer}."),
            Self::NoPlay { example, wrong } => format!(
                "Each wrong answer, such as {example}, is no count of keys, so its search ends without clearing the \
                 board. That happens on {wrong} of {all}."
            ),
            Self::OffInTotal { by } => format!("{} in total, on each of {all}.", miscount(by)),
            Self::OffForEachPair { by } => format!("{} for each pair, on each of {all}.", miscount(by)),
            Self::NeverTooLow { high } => format!(
                "It is never too low, so it misses some routes or orders, or counts keys that are not needed. \
                 It is too high on {high} of {all}."
            ),
            Self::NeverTooHigh { low } => format!(
                "It is never too high, so it takes a shortcut that the rules forbid, or leaves keys uncounted. \
                 It is too low on {low} of {all}."
            ),
            Self::BothWays { high, low } => format!(
                "It errs both ways, so it plays by other rules or on another board. \
                 It is too high on {high} and too low on {low} of {all}."
            ),
        }
    }
}

/// How much too high the answer is. The type is wide enough for any answer given.
fn error(case: &Evidence) -> i128 {
    i128::from(case.given.unwrap_or_default()) - i128::from(case.trial.right)
}

fn pair_count(case: &Evidence) -> i128 {
    case.trial.pairs.len() as i128
}

fn miscount(by: i128) -> String {
    let keys = counted(by.unsigned_abs() as usize, "key");
    let way = if by > 0 { "high" } else { "low" };
    format!(
        "It finds the best play but miscounts it; every move counts, and one Enter for each card. \
         It is {keys} too {way}"
    )
}

fn doubt(suspects: &[&str]) -> String {
    match suspects {
        [first, second] => format!("Its answers fit `{first}` and `{second}` equally well."),
        [first, second, third] => format!("Its answers fit `{first}`, `{second}` and `{third}` equally well."),
        _ => "No known fault is a clear match.".to_owned(),
    }
}
