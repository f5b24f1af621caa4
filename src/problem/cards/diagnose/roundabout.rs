//! Tells whether a search depends on the order in which it tries the keys, where no model of that fits.

use super::evidence::{Ask, Evidence, FEWEST_WRONG_ANSWERS};
use crate::model::{Diagnosis, Random};
use crate::problem::cards::board::{ENTERS_PER_PAIR, SYMMETRIES, manhattan};
use crate::problem::cards::generate::{Labels, random_instance};
use rand::SeedableRng;

const FRESH_BOARDS: usize = 12;

/// With one pair there is no order to choose and no card to remove, and no slip about Ctrl does worse than plain
/// arrows. So what does worse, and otherwise on a mirror image, is a slip in the search's bookkeeping.
pub fn roundabout_routes(cases: &[Evidence], ask: &mut Ask<'_>) -> Option<Diagnosis> {
    let mut with_one_pair: Vec<Evidence> = cases.iter().filter(|case| case.pair_count() == 1).cloned().collect();
    if cases.iter().any(is_too_low) || !with_one_pair.iter().any(Evidence::is_wrong) {
        return None;
    }

    let mut random = Random::seed_from_u64(1);
    for _ in 0..FRESH_BOARDS {
        with_one_pair.push(ask(random_instance(1, Labels::Dense, &mut random))?);
    }
    let roundabout: Vec<&Evidence> = with_one_pair.iter().filter(|case| does_worse_than_arrows(case)).collect();
    if roundabout.len() < FEWEST_WRONG_ANSWERS || with_one_pair.iter().any(is_too_low) {
        return None;
    }

    let example = roundabout[0];
    let mut images = (1..SYMMETRIES).map_while(|symmetry| ask(example.trial.instance.turned(symmetry)));
    let image = images.find(|image| !image.shows_no_play() && image.given < example.given)?;
    let message = format!(
        "Its routes depend on the order in which it tries the keys, and can be longer than with plain arrows. The \
         usual cause is a depth-first search whose branches share one visited set, or a counter that grows from one \
         branch to the next. It {} on {}, where {} keys are enough, but {} on the same board turned or mirrored, {}.",
        example.outcome(),
        example.trial.instance,
        example.trial.right,
        image.outcome(),
        image.trial.instance
    );
    Some(Diagnosis::new("roundabout-routes", message))
}

fn is_too_low(case: &Evidence) -> bool {
    !case.shows_no_play() && case.given < Some(case.trial.right.into())
}

/// Even than by the longer way round the pair.
fn does_worse_than_arrows(case: &Evidence) -> bool {
    let cursor = case.trial.instance.cursor;
    let [first, second] = case.trial.pair(0).cells;
    let keys = manhattan(cursor, first).max(manhattan(cursor, second)) + manhattan(first, second) + ENTERS_PER_PAIR;
    !case.shows_no_play() && case.given > Some(keys.into())
}
