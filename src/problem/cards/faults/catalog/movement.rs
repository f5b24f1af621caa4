//! Faults in where one key takes the cursor.

use super::directions::{ALL_AND_EACH, EACH_ALONE, EACH_AXIS, EACH_BOUND};
use super::family::Family;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::movement::{Directions, KeySlip};
use crate::problem::cards::faults::stoppers::Stoppers;

pub fn families() -> Vec<Family> {
    use KeySlip::*;
    vec![
        Family::new(
            "arrow-missing",
            "It never tries the plain arrow, though one step is sometimes the only short way.",
        )
        .in_directions(&[ALL_AND_EACH], ArrowMissing),
        Family::new(
            "arrow-wraps",
            "An arrow at the edge wraps round to the other side; the cursor should stay where it is.",
        )
        .in_directions(&[ALL_AND_EACH], ArrowWraps),
        Family::new(
            "arrow-avoids-edge",
            "A bounds check is off by one, so the cursor cannot step onto the outermost line.",
        )
        .in_directions(&[ALL_AND_EACH], ArrowAvoidsEdge),
        Family::new("ctrl-missing", "It never tries Ctrl+arrow in some direction.")
            .in_directions(&[EACH_ALONE, EACH_AXIS, EACH_BOUND], CtrlMissing),
        Family::new(
            "ctrl-needs-a-card",
            "Ctrl+arrow does nothing when no card lies that way; it should go to the last cell.",
        )
        .in_directions(&[ALL_AND_EACH, EACH_AXIS, EACH_BOUND], CtrlNeedsCard),
        Family::new(
            "ctrl-needs-an-empty-line",
            "Ctrl+arrow is dropped when it meets a card; it should stop on that card.",
        )
        .in_directions(&[ALL_AND_EACH], CtrlNeedsEmptyLine),
        Family::new("ctrl-stuck-on-a-card", "Ctrl+arrow tests the cell that it starts on, so it never leaves a card.")
            .in_directions(&[ALL_AND_EACH], CtrlStuckOnCard),
        Family::new(
            "ctrl-only-from-a-card",
            "Ctrl+arrow is tried only from a card, though it works from empty cells too.",
        )
        .plain(Slip::Keys(Directions::ALL, CtrlStuckOffCard)),
        Family::new("ctrl-ignores-cards", "Ctrl+arrow always goes to the edge; it should stop at the nearest card.")
            .in_directions(&[ALL_AND_EACH], CtrlIgnoresCards),
        Family::new("ctrl-stops-before-card", "Ctrl+arrow stops one cell before a card; it should stop on it.")
            .in_directions(&[ALL_AND_EACH], CtrlStopsBeforeCard),
        Family::new("ctrl-stops-past-card", "Ctrl+arrow stops one cell past a card; it should stop on it.")
            .in_directions(&[ALL_AND_EACH], CtrlStopsPastCard),
        Family::new("ctrl-stops-short-of-edge", "With no card that way, Ctrl+arrow stops one cell short of the edge.")
            .in_directions(&[ALL_AND_EACH, EACH_AXIS, EACH_BOUND], CtrlStopsShortOfEdge),
        Family::new(
            "ctrl-skips-neighbour",
            "Ctrl+arrow starts looking two cells away, so it jumps over a neighbouring card.",
        )
        .in_directions(&[ALL_AND_EACH], CtrlSkipsNeighbour),
        Family::new(
            "ctrl-sees-only-neighbour",
            "Ctrl+arrow looks for a card in the next cell alone, and otherwise goes to the edge.",
        )
        .in_directions(&[ALL_AND_EACH], CtrlSeesOnlyNeighbour),
        Family::new(
            "ctrl-takes-farthest-card",
            "Ctrl+arrow goes to the farthest card that way, not the nearest: a loop lacks its break.",
        )
        .in_directions(&[ALL_AND_EACH, EACH_AXIS, EACH_BOUND], CtrlTakesFarthestCard),
        Family::new("ctrl-goes-two-cells", "Ctrl+arrow moves two cells at most, though it can cross the whole board.")
            .in_directions(&[ALL_AND_EACH], CtrlGoesTwoCells),
        Family::new(
            "ctrl-wraps",
            "Ctrl+arrow wraps round the edge to a card on the other side; it should stop at the edge.",
        )
        .in_directions(&[ALL_AND_EACH], CtrlWraps),
        Family::new("ctrl-falls-to-other-edge", "With no card that way, Ctrl+arrow goes to the opposite edge.")
            .in_directions(&[EACH_ALONE], CtrlFallsToOtherEdge),
        Family::new(
            "ctrl-passes-neighbour-to-edge",
            "Ctrl+arrow reaches the edge even though the next cell holds a card.",
        )
        .in_directions(&[ALL_AND_EACH], CtrlAlsoReachesEdge),
        Family::new("ctrl-stops-only-at-label-1", "Ctrl+arrow stops only at label 1; a card with any label stops it.")
            .plain(Slip::Stoppers(Stoppers::OnlyLabel(1))),
        Family::new(
            "ctrl-misses-a-label",
            "One label does not stop Ctrl+arrow: a comparison with the label is off by one.",
        )
        .numbered(&[1, 6], |label| Slip::Stoppers(Stoppers::ExceptLabel(label))),
        Family::new(
            "ctrl-stops-only-at-target",
            "Ctrl+arrow stops only at the pair being cleared; every card stops it.",
        )
        .on_each_leg(Stoppers::OnlyTargetPair),
        Family::new("ctrl-reads-board-transposed", "Ctrl+arrow looks for cards with row and column swapped.")
            .plain(Slip::Stoppers(Stoppers::Transposed)),
    ]
}

impl Family {
    /// Adds a variant for each set of directions in these lists. The axes and the bounds are listed for
    /// the slips that are easiest to make in two directions at once.
    fn in_directions(self, lists: &[&[(&str, Directions)]], slip: KeySlip) -> Self {
        self.each(&lists.concat(), |directions| Slip::Keys(directions, slip))
    }
}
