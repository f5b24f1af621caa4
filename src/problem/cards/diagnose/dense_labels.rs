//! Tells whether a submission assumes labels 1..k, from how much worse it does on other labels.

use super::evidence::{Evidence, FEWEST_CASES, count_wrong};
use super::hypothesis::Hypothesis;
use crate::model::Diagnosis;
use crate::problem::cards::faults::{ASSUMES_DENSE_LABELS, library};
use crate::wording::counted;

/// The share of the gapped boards that must fail, if every failure on a dense one is explained.
const LEAST_GAPPED_PERCENT: usize = 50;

/// If some dense boards fail too, they must be few, and the contrast sharper.
const MOST_DENSE_PERCENT: usize = 20;
const LEAST_GAPPED_PERCENT_IN_DOUBT: usize = 75;
const FEWEST_GAPPED_FAILURES_IN_DOUBT: usize = 4;

/// Failures that the `best` hypothesis explains do not count.
pub fn assumes_dense_labels(dense: &[Evidence], gapped: &[Evidence], best: Option<&Hypothesis>) -> Option<Diagnosis> {
    if dense.len() < FEWEST_CASES || !is_contrast_clear(dense, gapped, best) {
        return None;
    }

    let fault = library().iter().find(|fault| fault.family == ASSUMES_DENSE_LABELS)?;
    let sentence = fault.sentence;
    let on_gapped = format!("fails {} of {} with other labels", count_wrong(gapped), counted(gapped.len(), "case"));
    let message = if count_wrong(dense) > 0 {
        format!("{sentence} It {on_gapped}.")
    } else {
        format!("{sentence} It is right on all {} cases with labels 1..k, and {on_gapped}.", dense.len())
    };
    Some(Diagnosis { fault: fault.family.to_owned(), message })
}

fn is_contrast_clear(dense: &[Evidence], gapped: &[Evidence], best: Option<&Hypothesis>) -> bool {
    let on_dense = unexplained_failures(dense, best);
    let on_gapped = unexplained_failures(gapped, best);
    if on_dense == 0 {
        return on_gapped > 0 && 100 * on_gapped >= LEAST_GAPPED_PERCENT * gapped.len();
    }

    100 * on_dense <= MOST_DENSE_PERCENT * dense.len()
        && on_gapped >= FEWEST_GAPPED_FAILURES_IN_DOUBT
        && 100 * on_gapped >= LEAST_GAPPED_PERCENT_IN_DOUBT * gapped.len()
}

fn unexplained_failures(cases: &[Evidence], best: Option<&Hypothesis>) -> usize {
    cases.iter().filter(|case| case.is_wrong() && best.is_none_or(|best| !best.allows(case))).count()
}
