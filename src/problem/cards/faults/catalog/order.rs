//! Faults in choosing the order of the pairs, and the way round each.

use super::family::Family;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::enumeration::{End, Enumeration};
use crate::problem::cards::faults::order::{Measure, NextPair, Tie, WayRound, When};
use crate::problem::cards::faults::turn::Way;

const ENDS: &[(&str, End)] = &[
    ("lowest-label", End::LowestLabel),
    ("highest-label", End::HighestLabel),
    ("first-on-board", End::FirstOnBoard),
    ("last-on-board", End::LastOnBoard),
];
/// For a loop bound or an array that is too small only for six pairs.
const ENDS_OF_SIX: &[(&str, End)] =
    &[("lowest-label-of-six", End::LowestLabel), ("highest-label-of-six", End::HighestLabel)];
const ENDS_FROM_FOUR: &[(&str, End)] =
    &[("lowest-label-from-four", End::LowestLabel), ("highest-label-from-four", End::HighestLabel)];

pub fn families() -> Vec<Family> {
    let mut families = of_ways_round();
    families.extend(of_next_pairs());
    families.extend(of_whole_orders());
    families
}

fn of_ways_round() -> Vec<Family> {
    use Way::*;
    vec![
        Family::new(
            "nearer-card-first",
            "It takes the nearer card of a pair first, but starting with the other one can save keys.",
        )
        .greedy_way(Measure::KeysToCard)
        .variant("last-pair-ties-to-first", least_way(Measure::KeysToCard, Tie::First, When::LastPair))
        .variant("last-pair-ties-to-last", least_way(Measure::KeysToCard, Tie::Last, When::LastPair))
        .variant("by-cells", least_way(Measure::CellsToCard, Tie::Luckiest, When::Always)),
        Family::new(
            "cheaper-way-round",
            "It keeps only the cheaper way round each pair, but the other way can end on a better cell for the next.",
        )
        .greedy_way(Measure::KeysForPair),
        Family::new("one-way-round", "It tries only one way round a pair, but either card may have to come first.")
            .variant("forwards", fixed_way(Forwards, When::Always))
            .variant("backwards", fixed_way(Backwards, When::Always))
            .variant("first-pair-forwards", fixed_way(Forwards, When::FirstPair))
            .variant("first-pair-backwards", fixed_way(Backwards, When::FirstPair))
            .variant("last-pair-forwards", fixed_way(Forwards, When::LastPair))
            .variant("last-pair-backwards", fixed_way(Backwards, When::LastPair)),
        Family::new(
            "same-way-round-for-all",
            "It takes every pair the same way round, but each pair needs its own choice.",
        )
        .plain(Slip::Enumeration(Enumeration::SameWayRound)),
        Family::new(
            "skips-one-choice-of-ways",
            "Its loop over the ways round the pairs misses the first or the last combination.",
        )
        .variant("first", Slip::Enumeration(Enumeration::SkipsWays { way: Forwards, least_pairs: 2 }))
        .variant("last", Slip::Enumeration(Enumeration::SkipsWays { way: Backwards, least_pairs: 2 }))
        .variant("first-of-six", Slip::Enumeration(Enumeration::SkipsWays { way: Forwards, least_pairs: 6 }))
        .variant("last-of-six", Slip::Enumeration(Enumeration::SkipsWays { way: Backwards, least_pairs: 6 })),
    ]
}

fn of_next_pairs() -> Vec<Family> {
    vec![
        Family::new(
            "starts-under-cursor",
            "It always starts with the card under the cursor, but leaving that card for later can be shorter.",
        )
        .plain(Slip::Next(NextPair::CardUnderCursor))
        .variant("either-card", Slip::Next(NextPair::PairUnderCursor)),
        Family::new(
            "nearest-pair-next",
            "It considers only the nearest cards next, but a farther pair first can be shorter overall.",
        )
        .greedy_pair(Measure::KeysToCard)
        .variant("by-cells", best_pairs(Measure::CellsToCard, 1, When::Always))
        .variant("by-cells-best-3", best_pairs(Measure::CellsToCard, 3, When::Always)),
        Family::new(
            "cheapest-pair-next",
            "It considers only the pairs that are cheapest to clear now, but a dearer one first can be shorter \
             overall.",
        )
        .greedy_pair(Measure::KeysForPair),
    ]
}

fn of_whole_orders() -> Vec<Family> {
    use Enumeration::*;
    vec![
        Family::new(
            "skips-one-order",
            "Its loop over the orders of the pairs misses the first or the last, as `while (next_permutation(…))` \
             does.",
        )
        .each(ENDS, |end| Slip::Enumeration(SkipsOrder { end, least_pairs: 2 }))
        .each(ENDS_OF_SIX, |end| Slip::Enumeration(SkipsOrder { end, least_pairs: 6 }))
        .each(ENDS_FROM_FOUR, |end| Slip::Enumeration(SkipsOrder { end, least_pairs: 4 })),
        Family::new("one-order-only", "It clears the pairs in one fixed order, but any order may be the best.")
            .each(ENDS, |end| Slip::Enumeration(OnlyOrder(end))),
        Family::new("first-pair-fixed", "It always starts with the same pair, but any pair may have to come first.")
            .each(ENDS, |end| Slip::Enumeration(StartsWith { end, least_pairs: 1 }))
            .each(ENDS_OF_SIX, |end| Slip::Enumeration(StartsWith { end, least_pairs: 6 })),
        Family::new(
            "last-pair-fixed",
            "It always leaves the same pair for last, but that pair may have to come earlier.",
        )
        .each(ENDS, |end| Slip::Enumeration(EndsWith { end, least_pairs: 1 }))
        .each(ENDS_OF_SIX, |end| Slip::Enumeration(EndsWith { end, least_pairs: 6 })),
        Family::new("one-pair-never-first", "One pair is never tried first: a loop bound is off by one.")
            .each(ENDS, |end| Slip::Enumeration(NeverStartsWith { end, least_pairs: 2 }))
            .each(ENDS_OF_SIX, |end| Slip::Enumeration(NeverStartsWith { end, least_pairs: 6 })),
        Family::new("one-pair-never-last", "One pair is never tried last: a loop bound is off by one.")
            .each(ENDS, |end| Slip::Enumeration(NeverEndsWith(end))),
        Family::new("rotations-only", "It tries only the rotations of one order, not every order.")
            .plain(Slip::Enumeration(Rotations)),
        Family::new(
            "skips-reversed-orders",
            "It assumes that an order and its reverse cost the same, and tries only one of them.",
        )
        .plain(Slip::Enumeration(WithoutReversals)),
        Family::new(
            "permutes-unsorted-labels",
            "It steps through orders from an unsorted list of labels, and so misses those that sort before it.",
        )
        .plain(Slip::Enumeration(FromBoardOrder)),
    ]
}

fn least_way(measure: Measure, tie: Tie, when: When) -> Slip {
    Slip::Way(WayRound::Least { measure, tie, when })
}

fn fixed_way(way: Way, when: When) -> Slip {
    Slip::Way(WayRound::Fixed { way, when })
}

fn best_pairs(measure: Measure, keep: usize, when: When) -> Slip {
    Slip::Next(NextPair::Best { measure, keep, when })
}

impl Family {
    /// Adds a greedy choice of the way round, with each tie-break and in each part of the game.
    fn greedy_way(self, measure: Measure) -> Self {
        self.variant("luckiest-ties", least_way(measure, Tie::Luckiest, When::Always))
            .variant("ties-to-first", least_way(measure, Tie::First, When::Always))
            .variant("ties-to-last", least_way(measure, Tie::Last, When::Always))
            .variant("first-pair", least_way(measure, Tie::Luckiest, When::FirstPair))
            .variant("later-pairs", least_way(measure, Tie::Luckiest, When::LaterPairs))
    }

    /// Adds a greedy choice of the next pair, in each part of the game and with each degree of caution.
    fn greedy_pair(self, measure: Measure) -> Self {
        let best_pair = best_pairs(measure, 1, When::Always);
        let best_card = least_way(measure, Tie::Luckiest, When::Always);
        self.plain(best_pair)
            .variant("first-pair", best_pairs(measure, 1, When::FirstPair))
            .variant("later-pairs", best_pairs(measure, 1, When::LaterPairs))
            .variant("best-2", best_pairs(measure, 2, When::Always))
            .variant("best-3", best_pairs(measure, 3, When::Always))
            .variant("best-4", best_pairs(measure, 4, When::Always))
            .variant("within-1", Slip::Next(NextPair::Within { measure, slack: 1 }))
            .variant("within-2", Slip::Next(NextPair::Within { measure, slack: 2 }))
            .variant("ties-to-first", Slip::Next(NextPair::Greedy(measure)))
            .combination("and-its-best-card", &[best_pair, best_card])
    }
}
