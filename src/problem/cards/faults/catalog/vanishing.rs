//! Faults in taking matched cards off the board.

use super::family::Family;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::stoppers::Stoppers;
use crate::problem::cards::faults::turn::Card;

pub fn families() -> Vec<Family> {
    use Stoppers::*;
    vec![
        Family::new(
            "cards-never-removed",
            "Matched cards still stop Ctrl+arrow, because trips are measured on the first board.",
        )
        .on_each_leg(FirstBoard),
        Family::new(
            "later-pairs-never-removed",
            "Only the first pair is taken off the board, so later ones still stop Ctrl+arrow.",
        )
        .plain(Slip::Stoppers(LaterPairsStay)),
        Family::new("first-pair-never-removed", "The first pair stays on the board, so it still stops Ctrl+arrow.")
            .plain(Slip::Stoppers(FirstPairStays)),
        Family::new(
            "pair-removed-late",
            "A matched pair is removed one turn late, so it still stops Ctrl+arrow on the way to the next.",
        )
        .on_each_leg(PreviousPairToo),
        Family::new(
            "pair-removed-early",
            "A pair is removed before the cursor gets there, so Ctrl+arrow slides past its cards.",
        )
        .on_each_leg(ExceptTargetPair),
        Family::new("partner-removed-early", "On the way to a pair's first card, its second does not stop Ctrl+arrow.")
            .plain(Slip::Stoppers(ExceptPartner)),
        Family::new(
            "one-card-left-behind",
            "Only one card of a matched pair is removed, so the other still stops Ctrl+arrow.",
        )
        .variant("first", Slip::Stoppers(OneCardStays(Card::First)))
        .variant("second", Slip::Stoppers(OneCardStays(Card::Second))),
    ]
}
