//! Faults in choosing among whole plays, and in reading the arguments.

use super::{Row, Variants, each, numbered, one};
use crate::problem::cards::faults::ASSUMES_DENSE_LABELS;
use crate::problem::cards::faults::choices::{Cache, Ceiling, Reading, Slip};
use crate::problem::cards::faults::order::{End, Enumeration, Measure, NextPair, Tie, WayRound, When};
use crate::problem::cards::faults::pruning::Pruning;

const LABEL_ENDS: [(&str, End); 2] = [("lowest-label", End::LowestLabel), ("highest-label", End::HighestLabel)];
const BOARD_ENDS: [(&str, End); 2] = [("first-on-board", End::FirstOnBoard), ("last-on-board", End::LastOnBoard)];

fn least(measure: Measure, tie: Tie, when: When) -> Slip {
    Slip::Way(WayRound::Least { measure, tie, when })
}

/// A greedy choice of the way round, with each tie-break and in each part of the game.
fn greedy_way(measure: Measure) -> Variants {
    let ties = [("luckiest-ties", Tie::Luckiest), ("ties-to-first", Tie::First), ("ties-to-last", Tie::Last)];
    let parts = [("first-pair", When::FirstPair), ("later-pairs", When::LaterPairs)];
    [each(ties, |tie| least(measure, tie, When::Always)), each(parts, |when| least(measure, Tie::Luckiest, when))]
        .concat()
}

fn best(measure: Measure, keep: usize, when: When) -> Slip {
    Slip::Next(NextPair::Best { measure, keep, when })
}

fn greedy_pair(measure: Measure) -> Variants {
    let parts = [("", When::Always), ("first-pair", When::FirstPair), ("later-pairs", When::LaterPairs)];
    [
        each(parts, |when| best(measure, 1, when)),
        each([("best-2", 2), ("best-3", 3), ("best-4", 4)], |keep| best(measure, keep, When::Always)),
        each([("within-1", 1), ("within-2", 2)], |slack| Slip::Next(NextPair::Within { measure, slack })),
        each([("ties-to-first", measure)], |measure| Slip::Next(NextPair::Greedy(measure))),
        vec![(
            "and-its-best-card".to_owned(),
            vec![best(measure, 1, When::Always), least(measure, Tie::Luckiest, When::Always)],
        )],
    ]
    .concat()
}

fn at_each_end(enumeration: impl Fn(End) -> Enumeration) -> Variants {
    each([LABEL_ENDS, BOARD_ENDS].concat(), |end| Slip::Enumeration(enumeration(end)))
}

/// At each end, and again for a loop bound or an array that is too small only for six pairs.
fn at_each_end_and_size(least_pairs: usize, enumeration: impl Fn(End, usize) -> Enumeration) -> Variants {
    let full_boards = [("lowest-label-of-six", End::LowestLabel), ("highest-label-of-six", End::HighestLabel)];
    [at_each_end(|end| enumeration(end, least_pairs)), each(full_boards, |end| Slip::Enumeration(enumeration(end, 6)))]
        .concat()
}

#[rustfmt::skip]
pub fn caching() -> Vec<Row> {
    use Cache::*;
    let by_cursor = |(rows, columns)| Slip::Cache(RestByCursor { rows, columns });
    vec![
        ("memo-ignores-cursor", "It remembers results by the cards left, though they also depend on where the cursor is.",
            [one(by_cursor((0, 0))), each([("keeps-last-label", RestByLastPair)], Slip::Cache)].concat()),
        ("memo-confuses-cursors", "Different cursor cells share one key in its table of remembered results.",
            each([("row-only", (1, 0)), ("column-only", (0, 1)), ("row-plus-column", (1, 1)), ("three-columns", (3, 1))], by_cursor)),
        ("memo-confuses-boards", "Different sets of remaining pairs share one key in its table of remembered results.",
            each([("by-count", RestByPairCount), ("by-label-sum", RestByLabelSum)], Slip::Cache)),
        ("stale-distances", "It reuses a distance measured on another board, though removing cards changes what Ctrl does.",
            each([("", TripByEnds), ("same-pair-count", TripByEndsAndPairCount)], Slip::Cache)),
        ("assumes-symmetric-distance", "It reuses the distance from A to B for B to A, but Ctrl makes them differ.",
            each([("", TripEitherWay), ("pair-forwards", PairOneWay(0)), ("pair-backwards", PairOneWay(1))], Slip::Cache)),
    ]
}

#[rustfmt::skip]
pub fn order() -> Vec<Row> {
    use Enumeration::*;
    let fixed = |(way, when)| Slip::Way(WayRound::Fixed { way, when });
    let enumeration = |enumeration| one(Slip::Enumeration(enumeration));
    vec![
        ("nearer-card-first", "It takes the nearer card of a pair first, but starting with the other one can save keys.",
            [greedy_way(Measure::KeysToCard), each([("last-pair-ties-to-first", Tie::First), ("last-pair-ties-to-last", Tie::Last)], |tie| least(Measure::KeysToCard, tie, When::LastPair)),
                each([("by-cells", Measure::CellsToCard)], |measure| least(measure, Tie::Luckiest, When::Always))].concat()),
        ("cheaper-way-round", "It keeps only the cheaper way round each pair, but the other way can end on a better cell for the next.", greedy_way(Measure::KeysForPair)),
        ("one-way-round", "It tries only one way round a pair, but either card may have to come first.",
            each([("forwards", (0, When::Always)), ("backwards", (1, When::Always)), ("first-pair-forwards", (0, When::FirstPair)),
                ("first-pair-backwards", (1, When::FirstPair)), ("last-pair-forwards", (0, When::LastPair)), ("last-pair-backwards", (1, When::LastPair))], fixed)),
        ("same-way-round-for-all", "It takes every pair the same way round, but each pair needs its own choice.", enumeration(SameWayRound)),
        ("skips-one-choice-of-ways", "Its loop over the ways round the pairs misses the first or the last combination.",
            each([("first", (0, 2)), ("last", (1, 2)), ("first-of-six", (0, 6)), ("last-of-six", (1, 6))], |(way, least)| Slip::Enumeration(SkipsWays(way, least)))),
        ("starts-under-cursor", "It always starts with the card under the cursor, but leaving that card for later can be shorter.",
            each([("", NextPair::CardUnderCursor), ("either-card", NextPair::PairUnderCursor)], Slip::Next)),
        ("nearest-pair-next", "It considers only the nearest cards next, but a farther pair first can be shorter overall.",
            [greedy_pair(Measure::KeysToCard), each([("by-cells", 1), ("by-cells-best-3", 3)], |keep| best(Measure::CellsToCard, keep, When::Always))].concat()),
        ("cheapest-pair-next", "It considers only the pairs that are cheapest to clear now, but a dearer one first can be shorter overall.", greedy_pair(Measure::KeysForPair)),
        ("skips-one-order", "Its loop over the orders of the pairs misses the first or the last, as `while (next_permutation(…))` does.",
            [at_each_end_and_size(2, SkipsOrder), each([("lowest-label-from-four", End::LowestLabel), ("highest-label-from-four", End::HighestLabel)], |end| Slip::Enumeration(SkipsOrder(end, 4)))].concat()),
        ("one-order-only", "It clears the pairs in one fixed order, but any order may be the best.", at_each_end(OnlyOrder)),
        ("first-pair-fixed", "It always starts with the same pair, but any pair may have to come first.", at_each_end_and_size(1, StartsWith)),
        ("last-pair-fixed", "It always leaves the same pair for last, but that pair may have to come earlier.", at_each_end_and_size(1, EndsWith)),
        ("one-pair-never-first", "One pair is never tried first: a loop bound is off by one.", at_each_end_and_size(2, NeverStartsWith)),
        ("one-pair-never-last", "One pair is never tried last: a loop bound is off by one.", at_each_end(NeverEndsWith)),
        ("rotations-only", "It tries only the rotations of one order, not every order.", enumeration(Rotations)),
        ("skips-reversed-orders", "It assumes that an order and its reverse cost the same, and tries only one of them.", enumeration(WithoutReversals)),
        ("permutes-unsorted-labels", "It steps through orders from an unsorted list of labels, and so misses those that sort before it.", enumeration(FromBoardOrder)),
    ]
}

#[rustfmt::skip]
pub fn pruning() -> Vec<Row> {
    use Pruning::*;
    vec![
        ("initial-best-too-low", "Its best total starts from too small a number; an answer can be as large as 33.",
            [numbered([20, 25, 28, 30, 31, 32], |keys| Slip::Ceiling(Ceiling::Keys(keys))),
                each([("16-moves", Ceiling::Moves(16)), ("5-keys-a-pair", Ceiling::KeysPerPair(5)), ("2-moves-a-pair", Ceiling::MovesPerPair(2))], Slip::Ceiling)].concat()),
        ("dear-pairs-dropped", "It drops any pair that takes many moves, though the best play may hold one.", numbered([4, 5], |most| Slip::Next(NextPair::MovesAtMost(most)))),
        ("bound-too-high", "It prunes with too high an estimate for the pairs left; a pair can take only four keys.", numbered([5, 6], |keys| Slip::Pruning(KeysPerPairLeft(keys)))),
        ("stops-too-early", "It stops searching at four keys a pair, but a play that starts on a card can take one fewer.", one(Slip::Pruning(ContentWithFourKeysPerPair))),
        ("first-visit-wins", "It never returns to a position, even when a later play reaches it with fewer keys.", one(Slip::Pruning(FirstVisit))),
        ("prunes-ignoring-cursor", "It drops a play when a cheaper one cleared the same pairs, though the dearer may end on a better cell.",
            each([("depth-first", DearerForSamePairs), ("keeps-one", CheapestForSamePairs { keeps_ties: false }), ("keeps-ties", CheapestForSamePairs { keeps_ties: true })], Slip::Pruning)),
        ("prunes-by-depth", "It drops a play when a cheaper one cleared as many pairs, though the dearer may finish first.",
            [numbered([0, 1], |slack| Slip::Pruning(DearerAtSameDepth(slack))), each([("keeps-3", 3), ("keeps-10", 10), ("keeps-30", 30)], |width| Slip::Pruning(Beam(width)))].concat()),
    ]
}

#[rustfmt::skip]
pub fn reading() -> Vec<Row> {
    use Reading::*;
    let reading = |reading| one(Slip::Reading(reading));
    vec![
        ("row-and-column-swapped", "It swaps the cursor's row and column: r is the row and c the column.", reading(CursorSwapped)),
        ("cursor-ignored", "It starts from the top left corner, not from the given cursor.", reading(CursorInCorner)),
        ("cursor-counted-from-one", "It takes r and c to count from 1; they count from 0.", reading(CursorFromOne)),
        ("one-coordinate-twice", "It uses one of r and c for both of the cursor's coordinates.", each([("row", RowTwice), ("column", ColumnTwice)], Slip::Reading)),
        ("scan-misses-cells", "Its scan for cards stops early and misses some cells.", each([("last-row", Misses(0xf000)), ("last-column", Misses(0x8888)), ("last-cell", Misses(0x8000)), ("first-cell", Misses(0x0001))], Slip::Reading)),
        ("label-6-ignored", "It never collects label 6: a loop or an array stops at 5.", reading(MissesLabel(6))),
        ("card-under-cursor-missed", "It overlooks the pair with a card under the cursor.", reading(MissesCardUnderCursor)),
        (ASSUMES_DENSE_LABELS, "It assumes that k pairs have the labels 1..k, but any of 1 to 6 may be in use: a board of two 4s is valid.",
            each([("", NeedsDenseLabels), ("stops-at-first-gap", StopsAtFirstGap), ("enters-by-largest-label", EntersByLargestLabel)], Slip::Reading)),
        ("enter-not-counted", "It leaves out one Enter; every card takes one.", each([("under-cursor", FirstEnterFree), ("last", LastEnterFree)], Slip::Reading)),
    ]
}
