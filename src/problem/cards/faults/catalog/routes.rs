//! Faults in finding the shortest route from one cell to another.

use super::directions::{ALL_AND_EACH, EACH_AXIS};
use super::family::{Family, PLAIN};
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::key_order::KeyOrder;
use crate::problem::cards::faults::movement::Directions;
use crate::problem::cards::faults::order::NextPair;
use crate::problem::cards::faults::queue::QueueSlip;
use crate::problem::cards::faults::route::Route;
use crate::problem::cards::faults::shape::Shape;
use crate::problem::cards::rules::Axis;
use crate::problem::cards::rules::Direction::{Down, Left, Right, Up};

const UP_FIRST: (&str, KeyOrder) = ("up-down-left-right", KeyOrder::OneLoop([Up, Down, Left, Right]));
const RIGHT_FIRST: (&str, KeyOrder) = ("right-down-left-up", KeyOrder::OneLoop([Right, Down, Left, Up]));
const LEFT_FIRST: (&str, KeyOrder) = ("left-right-up-down", KeyOrder::TwoLoops([Left, Right, Up, Down]));
const DOWN_FIRST: (&str, KeyOrder) = ("down-up-right-left", KeyOrder::TwoLoops([Down, Up, Right, Left]));
const KEY_ORDERS: &[(&str, KeyOrder)] = &[UP_FIRST, RIGHT_FIRST, LEFT_FIRST, DOWN_FIRST];

pub fn families() -> Vec<Family> {
    let mut families = of_shape();
    families.extend(of_counting());
    families.extend(of_bookkeeping());
    families
}

fn only(shape: Shape) -> Slip {
    Slip::Route(Route::Only(shape))
}

fn queue(slip: QueueSlip, order: KeyOrder) -> Slip {
    Slip::Route(Route::Queue(slip, order))
}

/// The search considers only some routes.
fn of_shape() -> Vec<Family> {
    use Shape::*;
    vec![
        Family::new(
            "ctrl-only-toward-target",
            "It presses Ctrl only toward the target, but a shortest route may first jump away from it.",
        )
        .each(ALL_AND_EACH, |directions| only(CtrlTowardTarget(directions))),
        Family::new(
            "arrows-only-toward-target",
            "It steps only toward the target, but one step aside can open a free line for Ctrl.",
        )
        .each(ALL_AND_EACH, |directions| only(ArrowsTowardTarget(directions))),
        Family::new(
            "moves-only-toward-target",
            "It moves only toward the target, but a shortest route may start sideways or away.",
        )
        .plain(only(KeysTowardTarget(Directions::ALL))),
        Family::new(
            "never-passes-target",
            "It never passes the target's row or column, but jumping past and coming back can be shorter.",
        )
        .each(&[ALL_AND_EACH, EACH_AXIS].concat(), |directions| only(NeverPastTarget(directions))),
        Family::new(
            "always-gets-closer",
            "It drops moves that bring the cursor no closer in cells, but those can save keys.",
        )
        .plain(only(EverCloser))
        .variant("or-level", only(NeverFarther)),
        Family::new(
            "prefers-ctrl",
            "It takes Ctrl whenever that does not overshoot, but a plain arrow can lead to a shorter route.",
        )
        .plain(only(CtrlWhenPossible)),
        Family::new(
            "cards-block-the-cursor",
            "It treats other cards as obstacles, but the cursor may rest on any card.",
        )
        .plain(only(AvoidsOtherCards))
        .variant("ctrl", only(AvoidsLandingByCtrlOnOtherCards)),
        Family::new(
            "turns-every-card",
            "It presses Enter on any card that it lands on, but the cursor may have to pass over a card and leave it \
             for later.",
        )
        .combination(PLAIN, &[only(AvoidsOtherCards), Slip::RightToSecondCard, Slip::Next(NextPair::CardUnderCursor)]),
        Family::new(
            "one-axis-first",
            "It always finishes one axis before the other, but either may have to come first.",
        )
        .variant("vertical", only(AxisFirst(Axis::Vertical)))
        .variant("horizontal", only(AxisFirst(Axis::Horizontal))),
        Family::new(
            "too-few-turns",
            "It considers only straight and L-shaped routes, but a shortest route may turn twice.",
        )
        .plain(only(OneTurn)),
        Family::new("no-ctrl-after-ctrl", "It never presses Ctrl twice in a row, which a shortest route may need.")
            .plain(only(NoConsecutiveCtrl)),
        Family::new("arrows-and-ctrl-not-mixed", "It does not mix arrows and Ctrl freely within one trip.")
            .plain(only(OneKind)),
        Family::new("too-few-ctrls", "It allows too few Ctrl presses in one trip.")
            .numbered(&[1, 2], |most| only(CtrlsAtMost(most))),
    ]
}

/// A limit or a formula stands in for the search.
fn of_counting() -> Vec<Family> {
    use Route::*;
    vec![
        Family::new("search-too-shallow", "It gives up on a trip after too few keys; one can take five.")
            .numbered(&[2, 3, 4], |most| Slip::Route(GivesUpAfter(most))),
        Family::new("distance-capped", "Its distances start from too small a value; a trip can take five keys.")
            .numbered(&[2, 3, 4], |most| Slip::Route(AtMost(most))),
        Family::new(
            "searches-from-target",
            "It measures a trip from the target back to the cursor, but Ctrl makes the two directions differ.",
        )
        .plain(Slip::Route(Backwards)),
        Family::new("ctrl-unused", "It counts cells between cards, and so never uses Ctrl.")
            .plain(Slip::Route(ArrowsOnly)),
        Family::new(
            "one-key-per-line",
            "It assumes that one key reaches any cell of a row or column, but cards stop Ctrl and empty cells do not.",
        )
        .plain(Slip::Route(OneKeyPerAxis))
        .variant("if-in-line", Slip::Route(OneKeyIfInLine)),
        Family::new(
            "start-cell-not-checked",
            "Its search does not notice a target under the cursor, which costs no move.",
        )
        .numbered(&[1, 2], |keys| Slip::Route(StandingCosts(keys))),
    ]
}

/// The search mishandles its queue or its visited cells.
fn of_bookkeeping() -> Vec<Family> {
    use QueueSlip::*;
    vec![
        Family::new(
            "ctrl-slides-over-visited",
            "Ctrl+arrow slides over a card that the search has visited; every card stops it.",
        )
        .each(KEY_ORDERS, |order| queue(SlidesOverVisitedCards, order))
        .over_earlier_visited_cards(),
        Family::new(
            "visited-cell-stops-ctrl",
            "A cell that the search has visited ends a Ctrl slide, which should pass over it.",
        )
        .each(KEY_ORDERS, |order| queue(SlideStopsAtVisitedCell, order)),
        Family::new(
            "visited-neighbour-skips-ctrl",
            "When the next cell is visited it skips that direction, Ctrl+arrow included.",
        )
        .each(&[UP_FIRST, RIGHT_FIRST, LEFT_FIRST], |order| queue(VisitedNeighbourSkipsCtrl, order)),
        Family::new(
            "slide-marks-cells-visited",
            "It marks the cells that Ctrl slides over as visited, so nothing can stop on them later.",
        )
        .plain(queue(SlideMarksCellsVisited, KeyOrder::OneLoop([Up, Down, Left, Right]))),
        Family::new(
            "edge-ends-the-loop",
            "At the edge it leaves the loop over directions, where it should go on to the next.",
        )
        .each(&[LEFT_FIRST, DOWN_FIRST], |order| queue(EdgeEndsTheLoop, order)),
        Family::new(
            "depth-first-route",
            "It takes the first route that a depth-first search finds, which need not be the shortest.",
        )
        .each(KEY_ORDERS, |order| queue(DepthFirst, order)),
    ]
}

impl Family {
    fn over_earlier_visited_cards(mut self) -> Self {
        for &(name, order) in KEY_ORDERS {
            self = self.variant(&format!("earlier-{name}"), queue(QueueSlip::SlidesOverEarlierVisitedCards, order));
        }
        self
    }
}
