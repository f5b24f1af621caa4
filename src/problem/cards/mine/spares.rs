//! Boards with which a full group is mended, where it catches a fault less than twice.

use super::witnesses::{Entry, Target, recorded};
use crate::model::Random;
use crate::problem::cards::board::{Instance, MOST_PAIRS, SYMMETRIES};
use crate::problem::cards::faults::{Trial, aim, aims, library};
use crate::problem::cards::generate::{Labels, random_instance};
use rand::SeedableRng;
use rayon::prelude::*;

/// For 1 to 5 pairs, the boards among which spares are sought.
const SAMPLE: [usize; MOST_PAIRS - 1] = [0, 20_000, 20_000, 10_000, 60_000];
const KEPT: usize = 4;

/// The recorded boards for these faults, and boards like them.
pub fn spares_for(faults: &[usize]) -> Vec<Instance> {
    let mut boards = Vec::new();
    for (target, board) in recorded().boards() {
        match target {
            Target::Fault(fault) if faults.contains(&fault) => {
                boards.push(board);
                if has_six_pairs(&board) {
                    boards.extend(labelled_by_best_play(board));
                }
            }
            Target::Spare(fault) if faults.contains(&fault) => {
                boards.extend(turned_and_relabelled(board).filter(|&other| target.is_shown_by(other)).take(KEPT));
            }
            _ => {}
        }
    }
    boards
}

/// The board first, and then its images, with each label in turn as the lowest.
fn turned_and_relabelled(instance: Instance) -> impl Iterator<Item = Instance> {
    let pairs = instance.pair_count();
    (0..pairs).flat_map(move |shift| {
        let labels: Vec<u8> = (0..pairs).map(|place| (place + shift) % pairs + 1).collect();
        (0..SYMMETRIES).map(move |symmetry| instance.relabelled(&labels).turned(symmetry))
    })
}

pub fn has_six_pairs(instance: &Instance) -> bool {
    usize::from(instance.pair_count()) == MOST_PAIRS
}

/// With its labels in the order of a best play and in the reverse, a board may catch a fault in the order of the
/// labels too, and so do the work of two.
fn labelled_by_best_play(instance: Instance) -> [Instance; 2] {
    let trial = Trial::new(instance);
    let mut rising = [0; MOST_PAIRS];
    for (label, [to_first, _]) in (1..).zip(trial.optimal_legs().as_chunks().0) {
        rising[usize::from(instance.board.label_at(to_first.to)) - 1] = label;
    }

    let falling = rising.map(|label| MOST_PAIRS as u8 + 1 - label);
    [instance.relabelled(&rising), instance.relabelled(&falling)]
}

/// Seeks small boards for the rare forms. A group has few places for six pairs, so it also seeks boards of five for
/// the rare faults whose `witnesses` all have six.
pub fn find_spares(witnesses: &[Entry]) -> Vec<Entry> {
    let mut random = Random::seed_from_u64(2);
    let mut sample = Vec::new();
    for (pairs, count) in (1..).zip(SAMPLE) {
        sample.extend((0..count).map(|_| random_instance(pairs, Labels::Dense, &mut random)));
    }

    let forms = library().len()..aims().count();
    let wanted = witnesses.iter().filter_map(fault_that_may_need_no_six_pairs).chain(forms);
    let entries = wanted.map(|fault| Entry { target: Target::Spare(fault), boards: first_failures(fault, &sample) });
    entries.filter(|entry| !entry.boards.is_empty()).collect()
}

fn fault_that_may_need_no_six_pairs(entry: &Entry) -> Option<usize> {
    let Target::Fault(fault) = entry.target else { return None };
    let solver = &library()[fault].solver;
    // A common fault has one witness, and a rare one of these two kinds was sought on every board.
    let is_open = entry.boards.len() > 1 && !solver.only_changes_distances() && !solver.only_rules_out_turns();
    (is_open && entry.boards.iter().all(has_six_pairs)).then_some(fault)
}

fn first_failures(fault: usize, sample: &[Instance]) -> Vec<Instance> {
    const BATCH: usize = 4000;
    let mut failures = Vec::new();
    for batch in sample.chunks(BATCH) {
        failures.par_extend(batch.par_iter().filter(|&&board| aim(fault).solver.fails(&Trial::new(board))));
        if failures.len() >= KEPT {
            break;
        }
    }
    failures.truncate(KEPT);
    failures
}
