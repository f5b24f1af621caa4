//! Forms that a diagnosis tries beside those of the library.
//!
//! `judge check` fails a mined suite that misses a fault of the library, so a rare form cannot join the library
//! without spoiling stored suites. Nor need it: most of these differ only in the order in which keys are tried.

use super::family::{Family, PLAIN};
use super::stages::families;
use crate::problem::cards::board::Mask;
use crate::problem::cards::faults::choices::Slip;
use crate::problem::cards::faults::enumeration::{End, Enumeration};
use crate::problem::cards::faults::every_card::{EveryCard, Mismatch, Opening};
use crate::problem::cards::faults::key_order::KeyOrder;
use crate::problem::cards::faults::movement::{AtLostCells, Directions, KeySlip};
use crate::problem::cards::faults::order::{WayRound, When};
use crate::problem::cards::faults::queue::QueueSlip;
use crate::problem::cards::faults::recursion::Arrival;
use crate::problem::cards::faults::route::Route;
use crate::problem::cards::faults::stage::Stage;
use crate::problem::cards::faults::turn::Way;
use crate::problem::cards::rules::Direction;

const ROW_0: Mask = 0x000f;
const ROW_3: Mask = 0xf000;
const COLUMN_0: Mask = 0x1111;
const COLUMN_3: Mask = 0x8888;

/// The cells that a bounds check may lose, and the directions that lead to them.
const OUTER_LINES: &[(&str, Mask, Directions)] = &[
    ("row-0", ROW_0, Directions::UP),
    ("row-3", ROW_3, Directions::DOWN),
    ("column-0", COLUMN_0, Directions::LEFT),
    ("column-3", COLUMN_3, Directions::RIGHT),
    ("row-0-and-column-0", ROW_0 | COLUMN_0, Directions::UP.and(Directions::LEFT)),
    ("row-3-and-column-3", ROW_3 | COLUMN_3, Directions::DOWN.and(Directions::RIGHT)),
    ("every-edge", ROW_0 | ROW_3 | COLUMN_0 | COLUMN_3, Directions::ALL),
];

pub fn further_families(stage: Stage) -> Vec<Family> {
    match stage {
        Stage::Movement => vec![ctrl_misjudges_edge()],
        Stage::Route => of_routes(),
        Stage::Order => vec![first_branch_only()],
        Stage::Vanishing | Stage::Caching | Stage::Pruning | Stage::Reading => Vec::new(),
    }
}

pub fn rare_families(stage: Stage) -> Vec<Family> {
    use Direction::*;
    if stage != Stage::Route {
        return Vec::new();
    }

    let orders = [
        ("far-up-down-left-right", KeyOrder::OneLoop([Up, Down, Left, Right])),
        ("far-right-left-down-up", KeyOrder::OneLoop([Right, Left, Down, Up])),
        ("far-right-down-left-up", KeyOrder::OneLoop([Right, Down, Left, Up])),
        ("far-right-up-left-down", KeyOrder::OneLoop([Right, Up, Left, Down])),
        ("far-left-up-down-right", KeyOrder::OneLoop([Left, Up, Down, Right])),
        ("far-up-left-down-right", KeyOrder::OneLoop([Up, Left, Down, Right])),
        ("far-arrows-first-up-down-left-right", KeyOrder::TwoLoops([Up, Down, Left, Right])),
        ("far-arrows-first-right-left-down-up", KeyOrder::TwoLoops([Right, Left, Down, Up])),
    ];
    let slip = |order| Slip::Route(Route::Queue(QueueSlip::SlidesOverVisitedFarCards, order));
    vec![listed_route_family("ctrl-slides-over-visited").each(&orders, slip)]
}

fn ctrl_misjudges_edge() -> Family {
    use AtLostCells::*;
    let mut family = Family::new(
        "ctrl-misjudges-edge",
        "A bounds check of Ctrl+arrow is off by one, as `0 < c` is for `0 <= c`, so Ctrl goes wrong in an outermost \
         row or column.",
    );
    for &(name, cells, toward) in OUTER_LINES {
        let slip = |directions, manner| Slip::Keys(directions, KeySlip::CtrlLosesCells(cells, manner));
        for manner in [StopsBefore, IsDropped, StopsOn, SeesNoCard] {
            family = family.variant(name, slip(Directions::ALL, manner));
        }

        // With every edge lost, the rest would be the same as those, or as `ctrl-unused`.
        if toward != Directions::ALL {
            family = family
                .variant(name, slip(Directions::ALL, StopsBeforeAndNeverLeaves))
                .variant(name, slip(Directions::ALL, IsDroppedAndNeverLeaves))
                .variant(name, slip(toward, StopsBefore))
                .variant(name, slip(toward, IsDropped));
        }
    }
    family
}

fn of_routes() -> Vec<Family> {
    use QueueSlip::*;
    vec![
        turns_every_card(),
        listed_route_family("ctrl-slides-over-visited")
            .in_every_key_order(|order| Route::Queue(SlidesOverVisitedCards, order))
            .in_every_key_order(|order| Route::Queue(SlidesOverEarlierVisitedCards, order))
            .in_every_key_order(|order| Route::Queue(SlidesOverVisitedFarCards, order)),
        listed_route_family("visited-cell-stops-ctrl")
            .in_every_key_order(|order| Route::Queue(SlideStopsAtVisitedCell, order)),
        listed_route_family("visited-neighbour-skips-ctrl")
            .in_every_key_order(|order| Route::Queue(VisitedNeighbourSkipsCtrl, order)),
        listed_route_family("depth-first-route")
            .in_every_key_order(|order| Route::Queue(DepthFirst, order))
            .in_every_key_order(|order| Route::Recursion(Arrival::First, order)),
        Family::new(
            "branches-share-visited",
            "The branches of its depth-first search share one visited set, so a long route to a cell shuts out a \
             shorter one.",
        )
        .in_every_key_order(|order| Route::Recursion(Arrival::Best, order))
        .in_every_key_order(|order| Route::Recursion(Arrival::BestWithPruning, order)),
        Family::new(
            "count-grows-across-moves",
            "Its count of keys grows from one move to the next as it tries them from the same cell; each should add \
             one to the same count.",
        )
        .in_every_key_order(|order| Route::Queue(CountGrowsWithEachCell, order))
        .in_every_key_order(|order| Route::Queue(CountGrowsWithEachDirection, order)),
    ]
}

fn turns_every_card() -> Family {
    let mut family = listed_route_family("turns-every-card");
    for opening in [Opening::Turns, Opening::MayTurn, Opening::Overlooks, Opening::OverlooksUntilAnyKey] {
        for mismatch in [Mismatch::Passes, Mismatch::GivesUp, Mismatch::TurnsBothBack, Mismatch::KeepsTheNewCard] {
            // That one behaves just as `cards-block-the-cursor` does.
            if (opening, mismatch) != (Opening::MayTurn, Mismatch::GivesUp) {
                family = family.plain(Slip::EveryCard(EveryCard { opening, mismatch }));
            }
        }
    }
    family
}

fn first_branch_only() -> Family {
    let mut family = Family::new(
        "first-branch-only",
        "Only its first order of the pairs and its first way round them count: it tries no other, or the branches of \
         its search share a visited set or a counter that is never put back.",
    );
    for end in [End::LowestLabel, End::HighestLabel, End::FirstOnBoard, End::LastOnBoard] {
        for way in Way::BOTH {
            // A shared visited set cuts nothing off after the last pair.
            for when in [When::Always, When::BeforeLastPair] {
                let slips = [Slip::Enumeration(Enumeration::OnlyOrder(end)), Slip::Way(WayRound::Fixed { way, when })];
                family = family.combination(PLAIN, &slips);
            }
        }
    }
    family
}

/// The library's family of that id, without its variants.
fn listed_route_family(id: &str) -> Family {
    let listed = families(Stage::Route).into_iter().find(|family| family.id == id);
    Family { variants: Vec::new(), ..listed.expect("the id is of a family of the library") }
}

impl Family {
    /// The forms get no names, since the order of the keys is no part of the mistake.
    fn in_every_key_order(mut self, route: impl Fn(KeyOrder) -> Route) -> Self {
        for order in KeyOrder::all() {
            self = self.plain(Slip::Route(route(order)));
        }
        self
    }
}
