//! Joins the reports on the shares of an exhaustive search into the report of one search.

use super::by_size::CANNOT_BE_LISTED;
use crate::model::{Coverage, Error, Result, StressReport};
use crate::problem::SearchSpace;
use std::collections::BTreeSet;

/// The coverage of a whole exhaustive search that has not begun.
pub fn nothing_covered(space: &SearchSpace) -> Result<Vec<Coverage>> {
    let SearchSpace::BySize(space) = space else {
        return Err(Error::input(format!("--exhaustive: {CANNOT_BE_LISTED}")));
    };
    let mut coverage = Vec::new();
    for size in space.sizes()? {
        let enumeration = space.enumerate(size).ok_or_else(|| Error::input(CANNOT_BE_LISTED))?;
        coverage.push(Coverage { size, description: enumeration.description, tried: 0, total: enumeration.count });
    }
    Ok(coverage)
}

/// `shares` are in their order, and some may be missing. `coverage` is from `nothing_covered`.
pub fn join_shares(shares: Vec<StressReport>, mut coverage: Vec<Coverage>) -> Option<StressReport> {
    for covered in shares.iter().flat_map(|share| &share.coverage) {
        if let Some(whole) = coverage.iter_mut().find(|whole| whole.size == covered.size) {
            whole.tried += covered.tried;
        }
    }
    let sandboxes: BTreeSet<&str> = shares.iter().map(|share| share.sandbox.as_str()).collect();

    Some(StressReport {
        sandbox: Vec::from_iter(sandboxes).join("+"),
        tried: shares.iter().map(|share| share.tried).sum(),
        tried_shrinking: shares.iter().map(|share| share.tried_shrinking).sum(),
        warm: shares.iter().all(|share| share.warm),
        shard: None,
        coverage,
        ..with_best_counterexample(&shares).or(shares.first())?.clone()
    })
}

/// The smallest. Among equals, one that there was time to diagnose, and then the one that a single search meets first.
fn with_best_counterexample(shares: &[StressReport]) -> Option<&StressReport> {
    let failing = shares.iter().filter_map(|share| Some((share, share.counterexample.as_ref()?)));
    let best = failing.min_by_key(|(share, found)| (found.size, share.partial, found.found_at_size, share.tried));
    best.map(|(share, _)| share)
}
