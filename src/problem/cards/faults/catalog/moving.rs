//! Faults in getting from one cell to another.

use super::{Row, Variants, each, numbered, one};
use crate::problem::cards::faults::choices::{Legs, Slip, Stoppers};
use crate::problem::cards::faults::movement::{KeySlip, Ways};
use crate::problem::cards::faults::order::NextPair;
use crate::problem::cards::faults::queue::{KeyOrder, QueueSlip};
use crate::problem::cards::faults::route::{Route, Shape};

const LEGS: [(&str, Legs); 3] =
    [("", Legs::Both), ("to-first-card", Legs::ToFirst), ("to-second-card", Legs::ToSecond)];

/// In all directions, and in each alone.
fn single_ways() -> impl Iterator<Item = (&'static str, Ways)> {
    Ways::NAMED.into_iter().take(5)
}

fn keys(slip: KeySlip) -> Variants {
    each(single_ways(), |ways| Slip::Keys(ways, slip))
}

/// Also by axis and by bound, for the slips that are easiest to make in two directions at once.
fn keys_and_axes(slip: KeySlip) -> Variants {
    each(Ways::NAMED, |ways| Slip::Keys(ways, slip))
}

fn only(shape: Shape) -> Slip {
    Slip::Route(Route::Only(shape))
}

fn queue(slip: QueueSlip) -> Variants {
    each(KeyOrder::NAMED, |order| Slip::Route(Route::Queue(slip, order)))
}

#[rustfmt::skip]
pub fn movement() -> Vec<Row> {
    use KeySlip::*;
    vec![
        ("arrow-missing", "It never tries the plain arrow, though one step is sometimes the only short way.", keys(ArrowMissing)),
        ("arrow-wraps", "An arrow at the edge wraps round to the other side; the cursor should stay where it is.", keys(ArrowWraps)),
        ("arrow-avoids-edge", "A bounds check is off by one, so the cursor cannot step onto the outermost line.", keys(ArrowAvoidsEdge)),
        ("ctrl-missing", "It never tries Ctrl+arrow in some direction.", each(Ways::NAMED.into_iter().skip(1), |ways| Slip::Keys(ways, CtrlMissing))),
        ("ctrl-needs-a-card", "Ctrl+arrow does nothing when no card lies that way; it should go to the last cell.", keys_and_axes(CtrlNeedsCard)),
        ("ctrl-needs-an-empty-line", "Ctrl+arrow is dropped when it meets a card; it should stop on that card.", keys(CtrlNeedsEmptyLine)),
        ("ctrl-stuck-on-a-card", "Ctrl+arrow tests the cell that it starts on, so it never leaves a card.", keys(CtrlStuckOnCard)),
        ("ctrl-only-from-a-card", "Ctrl+arrow is tried only from a card, though it works from empty cells too.", one(Slip::Keys(Ways::ALL, CtrlStuckOffCard))),
        ("ctrl-ignores-cards", "Ctrl+arrow always goes to the edge; it should stop at the nearest card.", keys(CtrlIgnoresCards)),
        ("ctrl-stops-before-card", "Ctrl+arrow stops one cell before a card; it should stop on it.", keys(CtrlStopsBeforeCard)),
        ("ctrl-stops-past-card", "Ctrl+arrow stops one cell past a card; it should stop on it.", keys(CtrlStopsPastCard)),
        ("ctrl-stops-short-of-edge", "With no card that way, Ctrl+arrow stops one cell short of the edge.", keys_and_axes(CtrlStopsShortOfEdge)),
        ("ctrl-skips-neighbour", "Ctrl+arrow starts looking two cells away, so it jumps over a neighbouring card.", keys(CtrlSkipsNeighbour)),
        ("ctrl-sees-only-neighbour", "Ctrl+arrow looks for a card in the next cell alone, and otherwise goes to the edge.", keys(CtrlSeesOnlyNeighbour)),
        ("ctrl-takes-farthest-card", "Ctrl+arrow goes to the farthest card that way, not the nearest: a loop lacks its break.", keys_and_axes(CtrlTakesFarthestCard)),
        ("ctrl-goes-two-cells", "Ctrl+arrow moves two cells at most, though it can cross the whole board.", keys(CtrlGoesTwoCells)),
        ("ctrl-wraps", "Ctrl+arrow wraps round the edge to a card on the other side; it should stop at the edge.", keys(CtrlWraps)),
        ("ctrl-falls-to-other-edge", "With no card that way, Ctrl+arrow goes to the opposite edge.", each(single_ways().skip(1), |ways| Slip::Keys(ways, CtrlFallsToOtherEdge))),
        ("ctrl-passes-neighbour-to-edge", "Ctrl+arrow reaches the edge even though the next cell holds a card.", keys(CtrlAlsoReachesEdge)),
        ("ctrl-stops-only-at-label-1", "Ctrl+arrow stops only at label 1; a card with any label stops it.", one(Slip::Stoppers(Stoppers::OnlyLabel(1)))),
        ("ctrl-misses-a-label", "One label does not stop Ctrl+arrow: a comparison with the label is off by one.", numbered([1, 6], |label| Slip::Stoppers(Stoppers::ExceptLabel(label)))),
        ("ctrl-stops-only-at-target", "Ctrl+arrow stops only at the pair being cleared; every card stops it.", each(LEGS, |legs| Slip::Stoppers(Stoppers::OnlyTargetPair(legs)))),
        ("ctrl-reads-board-transposed", "Ctrl+arrow looks for cards with row and column swapped.", one(Slip::Stoppers(Stoppers::Transposed))),
    ]
}

#[rustfmt::skip]
pub fn routes() -> Vec<Row> {
    use QueueSlip::*;
    use Shape::*;
    let route = |route: Route| one(Slip::Route(route));
    vec![
        ("ctrl-only-toward-target", "It presses Ctrl only toward the target, but a shortest route may first jump away from it.", each(single_ways(), |ways| only(CtrlTowardTarget(ways)))),
        ("arrows-only-toward-target", "It steps only toward the target, but one step aside can open a free line for Ctrl.", each(single_ways(), |ways| only(ArrowsTowardTarget(ways)))),
        ("moves-only-toward-target", "It moves only toward the target, but a shortest route may start sideways or away.", one(only(KeysTowardTarget(Ways::ALL)))),
        ("never-passes-target", "It never passes the target's row or column, but jumping past and coming back can be shorter.", each(Ways::NAMED.into_iter().take(7), |ways| only(NeverPastTarget(ways)))),
        ("always-gets-closer", "It drops moves that bring the cursor no closer in cells, but those can save keys.", each([("", EverCloser), ("or-level", NeverFarther)], only)),
        ("prefers-ctrl", "It takes Ctrl whenever that does not overshoot, but a plain arrow can lead to a shorter route.", one(only(CtrlWhenPossible))),
        ("cards-block-the-cursor", "It treats other cards as obstacles, but the cursor may rest on any card.", each([("", AvoidsOtherCards), ("ctrl", AvoidsLandingByCtrlOnOtherCards)], only)),
        ("turns-every-card", "It presses Enter on any card that it lands on, but the cursor may have to pass over a card and leave it for later.",
            vec![(String::new(), vec![only(AvoidsOtherCards), Slip::RightToSecondCard, Slip::Next(NextPair::CardUnderCursor)])]),
        ("one-axis-first", "It always finishes one axis before the other, but either may have to come first.", each([("vertical", VerticalFirst), ("horizontal", HorizontalFirst)], only)),
        ("too-few-turns", "It considers only straight and L-shaped routes, but a shortest route may turn twice.", one(only(OneTurn))),
        ("no-ctrl-after-ctrl", "It never presses Ctrl twice in a row, which a shortest route may need.", one(only(NoConsecutiveCtrl))),
        ("arrows-and-ctrl-not-mixed", "It does not mix arrows and Ctrl freely within one trip.", one(only(OneKind))),
        ("too-few-ctrls", "It allows too few Ctrl presses in one trip.", numbered([1, 2], |most| only(Ctrls(most)))),
        ("search-too-shallow", "It gives up on a trip after too few keys; one can take five.", numbered([2, 3, 4], |most| Slip::Route(Route::GivesUpAfter(most)))),
        ("distance-capped", "Its distances start from too small a value; a trip can take five keys.", numbered([2, 3, 4], |most| Slip::Route(Route::AtMost(most)))),
        ("searches-from-target", "It measures a trip from the target back to the cursor, but Ctrl makes the two directions differ.", route(Route::Backwards)),
        ("ctrl-unused", "It counts cells between cards, and so never uses Ctrl.", route(Route::ArrowsOnly)),
        ("one-key-per-line", "It assumes that one key reaches any cell of a row or column, but cards stop Ctrl and empty cells do not.",
            each([("", Route::OneKeyPerAxis), ("if-in-line", Route::OneKeyIfInLine)], Slip::Route)),
        ("start-cell-not-checked", "Its search does not notice a target under the cursor, which costs no move.", numbered([1, 2], |keys| Slip::Route(Route::StandingCosts(keys)))),
        ("ctrl-slides-over-visited", "Ctrl+arrow slides over a card that the search has visited; every card stops it.",
            [queue(SlidesOverVisitedCards), queue(SlidesOverEarlierVisitedCards).into_iter().map(|(order, slips)| (format!("earlier-{order}"), slips)).collect()].concat()),
        ("visited-cell-stops-ctrl", "A cell that the search has visited ends a Ctrl slide, which should pass over it.", queue(SlideStopsAtVisitedCell)),
        ("visited-neighbour-skips-ctrl", "When the next cell is visited it skips that direction, Ctrl+arrow included.", queue(VisitedNeighbourSkipsCtrl)[..3].to_vec()),
        ("slide-marks-cells-visited", "It marks the cells that Ctrl slides over as visited, so nothing can stop on them later.", route(Route::Queue(SlideMarksCellsVisited, KeyOrder::NAMED[0].1))),
        ("edge-ends-the-loop", "At the edge it leaves the loop over directions, where it should go on to the next.",
            each(KeyOrder::NAMED.into_iter().skip(2), |order| Slip::Route(Route::Queue(EdgeEndsTheLoop, order)))),
        ("depth-first-route", "It takes the first route that a depth-first search finds, which need not be the shortest.", queue(DepthFirst)),
    ]
}

#[rustfmt::skip]
pub fn vanishing() -> Vec<Row> {
    use Stoppers::*;
    vec![
        ("cards-never-removed", "Matched cards still stop Ctrl+arrow, because trips are measured on the first board.", each(LEGS, |legs| Slip::Stoppers(FirstBoard(legs)))),
        ("later-pairs-never-removed", "Only the first pair is taken off the board, so later ones still stop Ctrl+arrow.", one(Slip::Stoppers(LaterPairsStay))),
        ("first-pair-never-removed", "The first pair stays on the board, so it still stops Ctrl+arrow.", one(Slip::Stoppers(FirstPairStays))),
        ("pair-removed-late", "A matched pair is removed one turn late, so it still stops Ctrl+arrow on the way to the next.", each(LEGS, |legs| Slip::Stoppers(PreviousPairToo(legs)))),
        ("pair-removed-early", "A pair is removed before the cursor gets there, so Ctrl+arrow slides past its cards.", each(LEGS, |legs| Slip::Stoppers(ExceptTargetPair(legs)))),
        ("partner-removed-early", "On the way to a pair's first card, its second does not stop Ctrl+arrow.", one(Slip::Stoppers(ExceptPartner))),
        ("one-card-left-behind", "Only one card of a matched pair is removed, so the other still stops Ctrl+arrow.", each([("first", 0), ("second", 1)], |card| Slip::Stoppers(OneCardStays(card)))),
    ]
}
