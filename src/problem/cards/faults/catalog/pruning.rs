//! Faults that discard a play which would have been the best.

use super::family::Family;
use crate::problem::cards::faults::ceiling::Ceiling;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::order::NextPair;
use crate::problem::cards::faults::pruning::{Cutoff, Pruning, Selection};

pub fn families() -> Vec<Family> {
    vec![
        Family::new(
            "initial-best-too-low",
            "Its best total starts from too small a number; an answer can be as large as 33.",
        )
        .numbered(&[20, 25, 28, 30, 31, 32], |keys| Slip::Ceiling(Ceiling::Keys(keys)))
        .variant("16-moves", Slip::Ceiling(Ceiling::Moves(16)))
        .variant("5-keys-a-pair", Slip::Ceiling(Ceiling::KeysPerPair(5)))
        .variant("2-moves-a-pair", Slip::Ceiling(Ceiling::MovesPerPair(2))),
        Family::new(
            "dear-pairs-dropped",
            "It drops any pair that takes many moves, though the best play may hold one.",
        )
        .numbered(&[4, 5], |most| Slip::Next(NextPair::MovesAtMost(most))),
        Family::new(
            "bound-too-high",
            "It prunes with too high an estimate for the pairs left; a pair can take only four keys.",
        )
        .numbered(&[5, 6], |keys| depth_first(Cutoff::KeysPerPairLeft(keys))),
        Family::new(
            "stops-too-early",
            "It stops searching at four keys a pair, but a play that starts on a card can take one fewer.",
        )
        .plain(depth_first(Cutoff::ContentWithFourKeysPerPair)),
        Family::new(
            "first-visit-wins",
            "It never returns to a position, even when a later play reaches it with fewer keys.",
        )
        .plain(depth_first(Cutoff::FirstVisit)),
        Family::new(
            "prunes-ignoring-cursor",
            "It drops a play when a cheaper one cleared the same pairs, though the dearer may end on a better cell.",
        )
        .variant("depth-first", depth_first(Cutoff::DearerForSamePairs))
        .variant("keeps-one", pair_by_pair(Selection::OneCheapestForSamePairs))
        .variant("keeps-ties", pair_by_pair(Selection::AllCheapestForSamePairs)),
        Family::new(
            "prunes-by-depth",
            "It drops a play when a cheaper one cleared as many pairs, though the dearer may finish first.",
        )
        .numbered(&[0, 1], |slack| depth_first(Cutoff::DearerAtSameDepth { slack }))
        .variant("keeps-3", pair_by_pair(Selection::Beam(3)))
        .variant("keeps-10", pair_by_pair(Selection::Beam(10)))
        .variant("keeps-30", pair_by_pair(Selection::Beam(30))),
    ]
}

fn depth_first(cutoff: Cutoff) -> Slip {
    Slip::Pruning(Pruning::DepthFirst(cutoff))
}

fn pair_by_pair(selection: Selection) -> Slip {
    Slip::Pruning(Pruning::PairByPair(selection))
}
