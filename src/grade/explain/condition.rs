//! Finds the simplest condition that all failing inputs meet, and few others.

use crate::problem::{Fact, FactKind, Facts, Measure, MeasureKind};
use crate::wording::with_commas;
use std::collections::BTreeMap;

const MOST_INT: i128 = i32::MAX as i128;
const MOST_EXACT_DOUBLE: i128 = 1 << f64::MANTISSA_DIGITS;
/// The last of one digit, and of 8 and 16 bits.
const LIMITS_OF_VALUES: [i128; 3] = [9, 127, 32_767];
/// As many as always fit an `int`, a `double` and a `long`.
const LIMITS_OF_DIGITS: [i128; 3] = [9, 15, 18];
const LEAST_TRIES_OF_A_VALUE: usize = 10;
/// A bound that is no well-known number is claimed only if nearly every input past it fails, and it is not tiny.
const LEAST_PRECISION_OF_A_BOUND: f64 = 0.85;
const LEAST_PRECISION_FOR_AN_ANSWER: f64 = 0.97;
const LEAST_BOUND: i128 = 4;
/// A simpler condition is preferred while it takes in at most so many times the passing inputs that the best does,
/// and a few more.
const TOLERANCE: f64 = 1.3;
const PASSES_OVERLOOKED: f64 = 2.0;
/// And a single clause, unless a second one raises the share by this factor.
const GAIN_OF_A_SECOND_CLAUSE: f64 = 1.5;

pub struct Sample {
    pub facts: Facts,
    pub has_failed: bool,
    pub bytes: usize,
    /// An edit of a failing input is not: it inherits much that has nothing to do with the failure.
    pub is_independent: bool,
}

/// The simplest come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clause {
    OverLimitOfType(Measure, i128),
    Holds(Fact),
    Over(Measure, i128),
    Among(Measure, Vec<i128>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(pub Vec<Clause>);

/// How some samples fall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub inside: usize,
    pub failed_inside: usize,
    pub outside: usize,
    pub failed_outside: usize,
}

impl Clause {
    pub fn holds(&self, facts: &Facts) -> bool {
        match self {
            Self::Holds(fact) => facts.holds(fact),
            Self::OverLimitOfType(measure, bound) | Self::Over(measure, bound) => {
                facts.measures.get(measure) > Some(bound)
            }
            Self::Among(measure, amounts) => facts.measures.get(measure).is_some_and(|amount| amounts.contains(amount)),
        }
    }

    fn words(&self) -> String {
        match self {
            Self::Holds(fact) => fact.words.clone(),
            Self::OverLimitOfType(measure, bound) | Self::Over(measure, bound) => {
                format!("{} is over {}", measure.words, with_commas(u64::try_from(*bound).unwrap_or(u64::MAX)))
            }
            Self::Among(measure, amounts) => {
                format!("{} is {}", measure.words, Vec::from_iter(amounts.iter().map(i128::to_string)).join(" or "))
            }
        }
    }
}

impl Counts {
    pub fn precision(self) -> f64 {
        self.failed_inside as f64 / self.inside.max(1) as f64
    }
}

impl Condition {
    /// `does_wrap` says that the wrong answers are the right ones cut to 32 bits.
    pub fn find(samples: &[Sample], does_wrap: bool) -> Option<Self> {
        let clauses = clauses_of_all_failures(samples, does_wrap);
        let singles = clauses.iter().map(|clause| Self(vec![clause.clone()]));
        let (single, precision) = simplest_of_best(singles, samples)?;

        let plain: Vec<&Clause> = clauses.iter().filter(|clause| !matches!(clause, Clause::Over(..))).collect();
        let pairs = (0..plain.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        match simplest_of_best(pairs.map(|pair| Self(pair.map(|clause| plain[clause].clone()).to_vec())), samples) {
            Some((pair, of_pair)) if of_pair >= precision * GAIN_OF_A_SECOND_CLAUSE => Some(pair),
            _ => Some(single),
        }
    }

    pub fn holds(&self, facts: &Facts) -> bool {
        self.0.iter().all(|clause| clause.holds(facts))
    }

    pub fn counts(&self, samples: &[Sample]) -> Counts {
        let mut counts = Counts::default();
        for sample in samples {
            let (all, failed) = match self.holds(&sample.facts) {
                true => (&mut counts.inside, &mut counts.failed_inside),
                false => (&mut counts.outside, &mut counts.failed_outside),
            };
            *all += 1;
            *failed += usize::from(sample.has_failed);
        }
        counts
    }

    /// That the independent failures would all meet it if it had nothing to do with them. Long inputs fail more
    /// often, and have more of everything, so each failure is compared with inputs that are about as long or longer.
    pub fn chance_of_coincidence(&self, samples: &[Sample]) -> f64 {
        let independent = samples.iter().filter(|sample| sample.is_independent);
        let lengths: Vec<(usize, bool)> =
            independent.clone().map(|sample| (sample.bytes, self.holds(&sample.facts))).collect();
        let share_inside = |failure: &Sample| {
            let peers = lengths.iter().filter(|(bytes, _)| 2 * bytes >= failure.bytes);
            peers.clone().filter(|(_, holds)| *holds).count() as f64 / peers.count() as f64
        };
        independent.filter(|sample| sample.has_failed).map(share_inside).product()
    }

    pub fn words(&self) -> String {
        self.0.iter().map(Clause::words).collect::<Vec<_>>().join(" and ")
    }

    /// For wrong answers, and not for crashes.
    pub fn likely_cause(&self) -> Option<&'static str> {
        match self.0[..] {
            [Clause::OverLimitOfType(_, MOST_INT), ..] => Some("a 32-bit overflow is likely"),
            [Clause::OverLimitOfType(_, MOST_EXACT_DOUBLE), ..] => Some("rounding to floating point is likely"),
            _ => None,
        }
    }
}

/// With its share of failures. The simplest must come first.
fn simplest_of_best(conditions: impl Iterator<Item = Condition>, samples: &[Sample]) -> Option<(Condition, f64)> {
    let rated: Vec<(Counts, Condition)> = conditions.map(|condition| (condition.counts(samples), condition)).collect();
    let passes = |counts: &Counts| counts.inside - counts.failed_inside;
    let fewest = rated.iter().map(|(counts, _)| passes(counts)).min()?;
    rated
        .into_iter()
        .find(|(counts, _)| passes(counts) as f64 <= fewest as f64 * TOLERANCE + PASSES_OVERLOOKED)
        .map(|(counts, condition)| (condition, counts.precision()))
}

fn clauses_of_all_failures(samples: &[Sample], does_wrap: bool) -> Vec<Clause> {
    let failures: Vec<&Facts> = samples.iter().filter(|sample| sample.has_failed).map(|sample| &sample.facts).collect();
    let Some(first) = failures.first() else { return Vec::new() };

    let usable = first.those_that_hold().filter(|fact| fact.kind != FactKind::Precision);
    let shared = usable.filter(|fact| failures.iter().all(|facts| facts.holds(fact)));
    let mut clauses: Vec<Clause> = shared.cloned().map(Clause::Holds).collect();
    for measure in first.measures.keys() {
        let least = failures.iter().map(|facts| facts.measures.get(measure)).min().flatten();
        clauses.extend(least.and_then(|&least| bound_below(measure, least, samples, does_wrap)));
        clauses.extend(few_values(measure, samples));
    }
    // The answer says little beside a fact of the input that is as good, unless it is past the limit of a type.
    let is_of_answer = |clause: &Clause| {
        matches!(
            clause,
            Clause::Holds(Fact { kind: FactKind::Answer, .. })
                | Clause::Over(Measure { kind: MeasureKind::Answer, .. }, _)
        )
    };
    clauses.sort_by_key(|clause| (is_of_answer(clause), clause.clone()));
    clauses
}

/// For a number that takes few values, like the kind of a query. Each other value must have passed often.
fn few_values(measure: &Measure, samples: &[Sample]) -> Option<Clause> {
    if measure.kind != MeasureKind::Single {
        return None;
    }
    let mut by_amount: BTreeMap<i128, Vec<bool>> = BTreeMap::new();
    for sample in samples {
        by_amount.entry(*sample.facts.measures.get(measure)?).or_default().push(sample.has_failed);
    }
    let (failing, others): (Vec<_>, Vec<_>) = by_amount.into_iter().partition(|(_, failures)| failures.contains(&true));
    let are_others_cleared =
        !others.is_empty() && others.iter().all(|(_, tries)| tries.len() >= LEAST_TRIES_OF_A_VALUE);
    let amounts: Vec<i128> = failing.into_iter().map(|(amount, _)| amount).collect();
    (amounts.len() == 1 || (amounts.len() == 2 && are_others_cleared)).then(|| Clause::Among(measure.clone(), amounts))
}

/// The bound is one that passing inputs have come up to, so that it does not overstate what was seen.
fn bound_below(measure: &Measure, least_failing: i128, samples: &[Sample], does_wrap: bool) -> Option<Clause> {
    let amounts = samples.iter().filter_map(|sample| sample.facts.measures.get(measure).copied());
    let highest_below = amounts.filter(|&amount| amount < least_failing).max()?;

    let is_wrapped_answer = does_wrap && measure.kind == MeasureKind::Answer;
    if least_failing > MOST_EXACT_DOUBLE && (MOST_EXACT_DOUBLE / 16..=16 * MOST_EXACT_DOUBLE).contains(&highest_below) {
        return Some(Clause::OverLimitOfType(measure.clone(), MOST_EXACT_DOUBLE));
    }
    if least_failing > MOST_INT && (highest_below > MOST_INT / 2 || is_wrapped_answer) && highest_below <= 4 * MOST_INT
    {
        return Some(Clause::OverLimitOfType(measure.clone(), MOST_INT));
    }

    let usual_limits: &[i128] = match measure.kind {
        MeasureKind::Value => &LIMITS_OF_VALUES,
        MeasureKind::Digits => &LIMITS_OF_DIGITS,
        _ => &[],
    };
    if least_failing == highest_below + 1 && usual_limits.contains(&highest_below) {
        return Some(Clause::OverLimitOfType(measure.clone(), highest_below));
    }

    let clause = Clause::Over(measure.clone(), rounded_down(highest_below));
    let precision = Condition(vec![clause.clone()]).counts(samples).precision();
    // An answer grows with much else, so a bound on it is easily an accident.
    let is_sharp = match measure.kind {
        MeasureKind::Answer => {
            precision >= LEAST_PRECISION_FOR_AN_ANSWER && least_failing <= highest_below + highest_below / 4 + 1
        }
        _ => precision >= LEAST_PRECISION_OF_A_BOUND,
    };
    (is_sharp && highest_below >= LEAST_BOUND).then_some(clause)
}

/// To three digits.
fn rounded_down(amount: i128) -> i128 {
    let step = 10_i128.pow(amount.max(1).ilog10().saturating_sub(2));
    amount / step * step
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(fails: impl Fn(i128) -> bool, amounts: impl Iterator<Item = i128>) -> Vec<Sample> {
        let sample = |amount: i128| {
            let mut facts = Facts::default();
            facts.state(FactKind::Pattern, "it is even".to_owned(), amount % 2 == 0);
            facts.state(FactKind::Tie, "three divides it".to_owned(), amount % 3 == 0);
            facts.measure(MeasureKind::Value, "it".to_owned(), amount);
            Sample { facts, has_failed: fails(amount), bytes: 1, is_independent: true }
        };
        amounts.map(sample).collect()
    }

    fn found(samples: &[Sample]) -> Option<String> {
        Condition::find(samples, false).map(|condition| condition.words())
    }

    #[test]
    fn a_second_clause_is_added_only_where_it_tells_more() {
        assert_eq!(found(&samples(|n| n % 2 == 0, 0..90)).unwrap(), "it is even");
        assert_eq!(found(&samples(|n| n % 6 == 0, 0..90)).unwrap(), "three divides it and it is even");
        assert_eq!(found(&samples(|n| n % 5 == 0, 0..90)), None);
    }

    #[test]
    fn edits_of_one_failure_are_no_evidence_for_what_they_inherit() {
        let mut all = samples(|n| n % 2 == 0, 0..90);
        let even = Condition::find(&all, false).unwrap();
        assert!(even.chance_of_coincidence(&all) < 1e-9);
        all.iter_mut().skip(1).for_each(|sample| sample.is_independent = !sample.has_failed);
        assert_eq!(even.chance_of_coincidence(&all[..2]), 0.5);
        assert!(even.chance_of_coincidence(&all) > 0.01);
    }

    #[test]
    fn the_limit_of_a_type_is_named_only_if_passing_inputs_came_near_it() {
        let amounts = || (0..44).map(|bits| (1 << bits) + 1);
        assert_eq!(found(&samples(|n| n > MOST_INT, amounts())).unwrap(), "it is over 2,147,483,647");
        let far_apart = amounts().filter(|&n| !(2000..1 << 35).contains(&n));
        assert_eq!(found(&samples(|n| n > 5000, far_apart)).unwrap(), "it is over 1,020");
        let wide = (0..76).map(|bits| (1 << bits) + 1);
        assert_eq!(found(&samples(|n| n > 1 << 62, wide)).unwrap(), "it is over 2,300,000,000,000,000,000");
    }
}
