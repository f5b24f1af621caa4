//! What the boards have in common on which a submission crashes, or runs out of time or memory.

use super::evidence::{Ending, Evidence, FEWEST_CASES, FEWEST_WRONG_ANSWERS, has_label_6};
use crate::model::{Diagnosis, FAILS_WHEN};
use crate::problem::cards::board::{EMPTY, MOST_PAIRS, manhattan};
use crate::problem::cards::distance::axes_apart;
use crate::problem::cards::faults::Trial;
use crate::wording::{counted, with_commas};

/// One more pair costs a search about ten times the time. From a fortieth of the limit, it is hardly that which
/// passes the limit, but more likely an endless loop.
const MOST_GROWTH_PER_PAIR: u64 = 40;
/// Less may be the noise in a runtime's start.
const LEAST_GROWTH_MS: u64 = 20;

pub fn breakdowns(cases: &[Evidence]) -> Vec<Diagnosis> {
    let findings = [fails_when(cases, Ending::Crashed), fails_when(cases, Ending::OutOfMemory), too_slow(cases)];
    findings.into_iter().flatten().collect()
}

#[derive(Clone, Copy)]
enum Condition {
    AtLeastPairs(usize),
    OnePair,
    HasLabel6,
    StartsOnCard,
    StartsOnEmptyCell,
    PairSideBySide,
    PairInLine,
}

impl Condition {
    /// Where two fit, the earlier claims less about the cause.
    fn all() -> impl Iterator<Item = Self> {
        use Condition::*;
        let others = [OnePair, HasLabel6, StartsOnCard, StartsOnEmptyCell, PairSideBySide, PairInLine];
        (2..=MOST_PAIRS).map(AtLeastPairs).chain(others)
    }

    fn holds(self, trial: &Trial) -> bool {
        let under_cursor = trial.instance.board.label_at(trial.instance.cursor);
        let mut cells = trial.pairs.iter().map(|pair| pair.cells);
        match self {
            Self::AtLeastPairs(least) => trial.pairs.len() >= least,
            Self::OnePair => trial.pairs.len() == 1,
            Self::HasLabel6 => has_label_6(trial),
            Self::StartsOnCard => under_cursor != EMPTY,
            Self::StartsOnEmptyCell => under_cursor == EMPTY,
            Self::PairSideBySide => cells.any(|[first, second]| manhattan(first, second) == 1),
            Self::PairInLine => cells.any(|[first, second]| axes_apart(first, second) == 1),
        }
    }

    fn describe(self) -> String {
        match self {
            Self::AtLeastPairs(MOST_PAIRS) => format!("the board has {MOST_PAIRS} pairs"),
            Self::AtLeastPairs(least) => format!("the board has {least} pairs or more"),
            Self::OnePair => "the board has one pair".to_owned(),
            Self::HasLabel6 => "label 6 is on the board".to_owned(),
            Self::StartsOnCard => "the cursor starts on a card".to_owned(),
            Self::StartsOnEmptyCell => "the cursor starts on an empty cell".to_owned(),
            Self::PairSideBySide => "the cards of a pair are side by side".to_owned(),
            Self::PairInLine => "the cards of a pair share a row or a column".to_owned(),
        }
    }

    fn usual_cause(self, ending: Ending) -> Option<&'static str> {
        match (self, ending) {
            (Self::AtLeastPairs(_), Ending::OutOfMemory) => {
                Some("a search that keeps every play, and does not skip the positions that it has seen")
            }
            (Self::HasLabel6, Ending::Crashed) => Some("a table of six places, where labels up to 6 need seven"),
            (Self::StartsOnCard, Ending::Crashed) => Some("a search that finds no route from a cell to itself"),
            _ => None,
        }
    }
}

/// Only a condition that parts the cases exactly will do, since one of so few could hardly do that by chance.
fn fails_when(cases: &[Evidence], ending: Ending) -> Option<Diagnosis> {
    let broken: Vec<&Evidence> = cases.iter().filter(|case| case.ending == ending).collect();
    let finished = finished(cases);
    if broken.len() < FEWEST_WRONG_ANSWERS || finished.len() < FEWEST_WRONG_ANSWERS || cases.len() < 2 * FEWEST_CASES {
        return None;
    }

    let condition = Condition::all().find(|condition| {
        broken.iter().all(|case| condition.holds(&case.trial))
            && !finished.iter().any(|case| condition.holds(&case.trial))
    })?;

    let such = cases.iter().filter(|case| condition.holds(&case.trial)).count();
    let mut message = format!(
        "It {} only when {} ({} of {such} such cases, 0 of {} others).",
        ending.verb(),
        condition.describe(),
        broken.len(),
        cases.len() - such
    );
    if let Some(cause) = condition.usual_cause(ending) {
        message += &format!(" The usual cause is {cause}.");
    }
    Some(Diagnosis::new(FAILS_WHEN, message))
}

fn finished(cases: &[Evidence]) -> Vec<&Evidence> {
    cases.iter().filter(|case| case.ending == Ending::Finished).collect()
}

/// Whether its time grows with the pairs until it passes the limit.
fn too_slow(cases: &[Evidence]) -> Option<Diagnosis> {
    let time_out = cases.iter().filter(|case| case.ending == Ending::OutOfTime).min_by_key(|case| case.pair_count())?;
    let pairs = time_out.pair_count();

    let finished = finished(cases);
    let least_pairs = finished.iter().map(|case| case.pair_count()).min()?;
    let at_least_size = median_time(&finished, least_pairs)?;
    let just_before = median_time(&finished, pairs - 1)?;
    // Where it gets through other boards of that size, those must be slow too.
    let nearest = median_time(&finished, pairs).unwrap_or(just_before);
    if nearest < 2 * at_least_size + LEAST_GROWTH_MS || MOST_GROWTH_PER_PAIR * nearest < time_out.time_ms {
        return None;
    }

    let smaller: Vec<&Evidence> = cases.iter().filter(|case| case.pair_count() < pairs).collect();
    let copes = if smaller.iter().any(|case| case.is_wrong()) { "is within the time limit" } else { "is right" };
    let message = format!(
        "It is too slow for the larger boards. It {copes} on {} of up to {}, where it takes about {} ms, and first \
         runs out of time at {pairs} pairs. The usual cause is to play out every order of the pairs, or every \
         sequence of keys, afresh: remember the result for each set of pairs left and each cursor.",
        counted(smaller.len(), "case"),
        counted(pairs - 1, "pair"),
        with_commas(just_before)
    );
    Some(Diagnosis::new("too-slow", message))
}

fn median_time(cases: &[&Evidence], pairs: usize) -> Option<u64> {
    let mut times: Vec<u64> = cases.iter().filter(|case| case.pair_count() == pairs).map(|case| case.time_ms).collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied()
}
