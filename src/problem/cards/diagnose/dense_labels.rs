//! Tells whether a submission assumes labels 1..k, by giving it a board that it fails once more, with those labels.
//!
//! The labels keep their order, so a solution that only breaks ties by them gives the same answer.

use super::evidence::{Ask, Ending, Evidence, FEWEST_CASES, count_wrong, has_label_6};
use super::hypothesis::Hypothesis;
use crate::model::{Diagnosis, Random};
use crate::problem::cards::board::Instance;
use crate::problem::cards::faults::{ASSUMES_DENSE_LABELS, library};
use crate::problem::cards::generate::{Labels, random_instance};
use crate::wording::counted;
use rand::SeedableRng;

/// It asks for no more once the labels have decided so many boards.
const ENOUGH_PROOFS: usize = 4;
const FEWEST_PROOFS: usize = 2;
const MOST_RELABELLED: usize = 8;
const FRESH_BOARDS: usize = 12;
const MOST_FRESH_PAIRS: u8 = 3;
/// A run that is not this many times quicker than a time-out may have finished by luck.
const CLEARLY_QUICKER: u64 = 4;

/// If boards with labels 1..k fail in the same way, they must be few, and the others many.
const MOST_DENSE_PERCENT: usize = 20;
const LEAST_GAPPED_PERCENT: usize = 50;

/// A board that it fails, and the same with labels 1..k, on which it answers otherwise.
struct Proof {
    gapped: Evidence,
    dense: Evidence,
}

/// Failures that the `best` hypothesis explains do not count. The boards that it asks about are added to `gapped`.
pub fn assumes_dense_labels(
    dense: &[Evidence],
    gapped: &mut Vec<Evidence>,
    best: Option<&Hypothesis>,
    ask: &mut Ask<'_>,
) -> Option<Diagnosis> {
    if dense.len() < FEWEST_CASES {
        return None;
    }

    let suspects = gapped.iter().filter(|case| is_unexplained(case, best) && !is_too_large(case, dense));
    let suspects = suspects.take(MOST_RELABELLED);
    let mut proofs: Vec<Proof> = suspects.filter_map(|case| prove(case, ask)).collect();
    for board in more_boards(proofs.first()?.gapped.trial.instance) {
        if is_enough(&proofs) {
            break;
        }
        if gapped.iter().any(|case| case.trial.instance == board) {
            continue;
        }

        let Some(case) = ask(board) else { break };
        if is_unexplained(&case, best) {
            proofs.extend(prove(&case, ask));
        }
        gapped.push(case);
    }

    // A table that is one too short fails on label 6 alone, which is another fault.
    let example = proofs.iter().find(|proof| !has_label_6(&proof.gapped.trial))?;
    let on_dense: Vec<&Evidence> = dense.iter().filter(|case| is_unexplained(case, best)).collect();
    let is_sharp_contrast = proofs.len() >= ENOUGH_PROOFS
        && 100 * on_dense.len() <= MOST_DENSE_PERCENT * dense.len()
        && 100 * count_wrong(gapped) >= LEAST_GAPPED_PERCENT * gapped.len();
    if is_sharp_contrast || fails_in_a_way_of_its_own(&proofs, &on_dense) {
        finding(dense, gapped, example)
    } else {
        None
    }
}

fn is_unexplained(case: &Evidence, best: Option<&Hypothesis>) -> bool {
    case.is_wrong() && best.is_none_or(|best| case.ending != Ending::Finished || !best.allows(case))
}

/// Whether it runs out of time at that size whatever the labels, so that another try would only waste the time.
fn is_too_large(gapped: &Evidence, dense: &[Evidence]) -> bool {
    gapped.ending == Ending::OutOfTime && dense.iter().any(|case| fails_alike(case, gapped))
}

fn prove(gapped: &Evidence, ask: &mut Ask<'_>) -> Option<Proof> {
    let dense = ask(gapped.trial.instance.relabelled(&[1, 2, 3, 4, 5, 6]))?;
    let may_be_luck = gapped.ending == Ending::OutOfTime && CLEARLY_QUICKER * dense.time_ms > gapped.time_ms;
    if dense.shows_no_play() || dense.given == gapped.given || may_be_luck {
        return None;
    }
    Some(Proof { gapped: gapped.clone(), dense })
}

/// A time-out is dear, so one is enough.
fn is_enough(proofs: &[Proof]) -> bool {
    let mut without_6 = proofs.iter().filter(|proof| !has_label_6(&proof.gapped.trial));
    without_6.any(|proof| proofs.len() >= ENOUGH_PROOFS || proof.gapped.ending == Ending::OutOfTime)
}

/// A board that it fails under two other sets of labels, and then fresh ones.
fn more_boards(failed: Instance) -> Vec<Instance> {
    let mut boards = vec![failed.relabelled(&[2, 3, 4, 5, 6]), failed.relabelled(&[1, 3, 4, 5, 6])];
    boards.retain(|board| !board.board.is_dense());

    let mut random = Random::seed_from_u64(0);
    let sizes = (1..=MOST_FRESH_PAIRS).cycle().take(FRESH_BOARDS);
    boards.extend(sizes.map(|pairs| random_instance(pairs, Labels::Gapped, &mut random)));
    boards
}

/// Whether the proofs are of a kind of failure that labels 1..k never bring about.
fn fails_in_a_way_of_its_own(proofs: &[Proof], on_dense: &[&Evidence]) -> bool {
    let failures = proofs.iter().map(|proof| &proof.gapped);
    let own: Vec<&Evidence> = failures.filter(|case| !on_dense.iter().any(|other| fails_alike(other, case))).collect();
    own.len() >= FEWEST_PROOFS || own.iter().any(|case| case.ending == Ending::OutOfTime)
}

/// To break down on a larger board is another matter.
fn fails_alike(dense: &Evidence, gapped: &Evidence) -> bool {
    dense.ending == gapped.ending && (dense.ending == Ending::Finished || dense.pair_count() <= gapped.pair_count())
}

fn finding(dense: &[Evidence], gapped: &[Evidence], example: &Proof) -> Option<Diagnosis> {
    let fault = library().iter().find(|fault| fault.family == ASSUMES_DENSE_LABELS)?;

    let ending = example.gapped.ending;
    let always_ends_so = gapped.iter().all(|case| !case.is_wrong() || case.ending == ending);
    let fails = if always_ends_so { ending.verb() } else { Ending::Finished.verb() };
    let on_gapped =
        format!("{fails} on {} of {} with other labels", count_wrong(gapped), counted(gapped.len(), "case"));
    let counts = if count_wrong(dense) > 0 {
        format!("It {on_gapped}.")
    } else {
        format!("It is right on all {} cases with labels 1..k, and {on_gapped}.", dense.len())
    };

    let message = format!(
        "{} {counts} It {} on {}, but {} on {}.",
        fault.sentence,
        example.gapped.outcome(),
        example.gapped.trial.instance,
        example.dense.outcome(),
        example.dense.trial.instance
    );
    Some(Diagnosis::new(fault.family, message))
}
