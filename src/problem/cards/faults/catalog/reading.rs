//! Faults in reading the arguments, and in counting the Enters.

use super::family::Family;
use crate::problem::cards::board::Mask;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::reading::Reading;

/// The one family that no board with labels 1..k can show.
pub const ASSUMES_DENSE_LABELS: &str = "assumes-dense-labels";

const MISSED_CELLS: &[(&str, Mask)] =
    &[("last-row", 0xf000), ("last-column", 0x8888), ("last-cell", 0x8000), ("first-cell", 0x0001)];

pub fn families() -> Vec<Family> {
    use Reading::*;
    vec![
        Family::new("row-and-column-swapped", "It swaps the cursor's row and column: r is the row and c the column.")
            .plain(Slip::Reading(CursorSwapped)),
        Family::new("cursor-ignored", "It starts from the top left corner, not from the given cursor.")
            .plain(Slip::Reading(CursorInCorner)),
        Family::new("cursor-counted-from-one", "It takes r and c to count from 1; they count from 0.")
            .plain(Slip::Reading(CursorFromOne)),
        Family::new("one-coordinate-twice", "It uses one of r and c for both of the cursor's coordinates.")
            .variant("row", Slip::Reading(RowTwice))
            .variant("column", Slip::Reading(ColumnTwice)),
        Family::new("scan-misses-cells", "Its scan for cards stops early and misses some cells.")
            .each(MISSED_CELLS, |cells| Slip::Reading(Misses(cells))),
        Family::new("label-6-ignored", "It never collects label 6: a loop or an array stops at 5.")
            .plain(Slip::Reading(MissesLabel(6))),
        Family::new("card-under-cursor-missed", "It overlooks the pair with a card under the cursor.")
            .plain(Slip::Reading(MissesCardUnderCursor)),
        Family::new(
            ASSUMES_DENSE_LABELS,
            "It assumes that k pairs have the labels 1..k, but any of 1 to 6 may be in use: a board of two 4s is \
             valid.",
        )
        .plain(Slip::Reading(NeedsDenseLabels))
        .variant("stops-at-first-gap", Slip::Reading(StopsAtFirstGap))
        .variant("enters-by-largest-label", Slip::Reading(EntersByLargestLabel)),
        Family::new("enter-not-counted", "It leaves out one Enter; every card takes one.")
            .variant("under-cursor", Slip::Reading(FirstEnterFree))
            .variant("last", Slip::Reading(LastEnterFree)),
    ]
}
