//! Faults in remembering results.

use super::family::Family;
use crate::problem::cards::faults::cache::Cache;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::turn::Way;

pub fn families() -> Vec<Family> {
    use Cache::*;
    vec![
        Family::new(
            "memo-ignores-cursor",
            "It remembers results by the cards left, though they also depend on where the cursor is.",
        )
        .plain(Slip::Cache(RestByCursor { row_weight: 0, column_weight: 0 }))
        .variant("keeps-last-label", Slip::Cache(RestByLastPair)),
        Family::new(
            "memo-confuses-cursors",
            "Different cursor cells share one key in its table of remembered results.",
        )
        .variant("row-only", Slip::Cache(RestByCursor { row_weight: 1, column_weight: 0 }))
        .variant("column-only", Slip::Cache(RestByCursor { row_weight: 0, column_weight: 1 }))
        .variant("row-plus-column", Slip::Cache(RestByCursor { row_weight: 1, column_weight: 1 }))
        .variant("three-columns", Slip::Cache(RestByCursor { row_weight: 3, column_weight: 1 })),
        Family::new(
            "memo-confuses-boards",
            "Different sets of remaining pairs share one key in its table of remembered results.",
        )
        .variant("by-count", Slip::Cache(RestByPairCount))
        .variant("by-label-sum", Slip::Cache(RestByLabelSum)),
        Family::new(
            "stale-distances",
            "It reuses a distance measured on another board, though removing cards changes what Ctrl does.",
        )
        .plain(Slip::Cache(TripByEnds))
        .variant("same-pair-count", Slip::Cache(TripByEndsAndPairCount)),
        Family::new(
            "assumes-symmetric-distance",
            "It reuses the distance from A to B for B to A, but Ctrl makes them differ.",
        )
        .plain(Slip::Cache(TripEitherWay))
        .variant("pair-forwards", Slip::Cache(PairOneWay(Way::Forwards)))
        .variant("pair-backwards", Slip::Cache(PairOneWay(Way::Backwards))),
    ]
}
