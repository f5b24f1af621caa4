//! The independent choices that make up a solver, and the ways in which each can slip.

use super::movement::{KeySlip, Ways};
use super::order::{Enumeration, NextPair, Options, Tie, WayRound};
use super::pruning::Pruning;
use super::route::Route;
use crate::problem::cards::board::Cell;

/// The step of a solution in which a fault lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Movement,
    Route,
    Vanishing,
    Caching,
    Order,
    Pruning,
    Reading,
}

impl Stage {
    pub const ALL: [Self; 7] =
        [Self::Movement, Self::Route, Self::Vanishing, Self::Caching, Self::Order, Self::Pruning, Self::Reading];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// Clearing a pair takes two trips: to its first card, and from there to its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legs {
    Both,
    ToFirst,
    ToSecond,
}

impl Legs {
    pub fn include(self, leg: Self) -> bool {
        self == Self::Both || self == leg
    }
}

/// Which cells the solver believes to stop Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stoppers {
    OnlyLabel(u8),
    ExceptLabel(u8),
    OnlyTargetPair(Legs),
    ExceptTargetPair(Legs),
    ExceptPartner,
    Transposed,
    FirstBoard(Legs),
    PreviousPairToo(Legs),
    /// Of each pair, the card turned first (0) or second (1) stays.
    OneCardStays(usize),
    FirstPairStays,
    LaterPairsStay,
}

/// What a remembered result is filed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cache {
    /// The rest of the game, by the pairs left and `rows * row + columns * column`.
    RestByCursor {
        rows: u8,
        columns: u8,
    },
    RestByLastPair,
    RestByPairCount,
    RestByLabelSum,
    TripByEnds,
    TripByEndsAndPairCount,
    /// A trip and its reverse, on one board.
    TripEitherWay,
    /// The trip between a pair's cards, measured from its first (0) or second (1) in reading order.
    PairOneWay(usize),
}

/// The value that the best total starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ceiling {
    Keys(u8),
    Moves(u8),
    KeysPerPair(u8),
    MovesPerPair(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    CursorSwapped,
    CursorInCorner,
    CursorFromOne,
    RowTwice,
    ColumnTwice,
    /// Pairs with a card in these cells are not collected.
    Misses(u16),
    MissesLabel(u8),
    MissesCardUnderCursor,
    NeedsDenseLabels,
    StopsAtFirstGap,
    EntersByLargestLabel,
    FirstEnterFree,
    LastEnterFree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Keys(Ways, KeySlip),
    Route(Route),
    /// Confines the slip in routes to the trips to each pair's first card.
    RightToSecondCard,
    Stoppers(Stoppers),
    Cache(Cache),
    Next(NextPair),
    Way(WayRound),
    Enumeration(Enumeration),
    Pruning(Pruning),
    Ceiling(Ceiling),
    Reading(Reading),
}

/// `None` is the right choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    pub keys: Option<(Ways, KeySlip)>,
    pub route: Option<Route>,
    pub is_right_to_second_card: bool,
    pub stoppers: Option<Stoppers>,
    pub cache: Option<Cache>,
    pub next: Option<NextPair>,
    pub way: Option<WayRound>,
    pub enumeration: Option<Enumeration>,
    pub pruning: Option<Pruning>,
    pub ceiling: Option<Ceiling>,
    pub reading: Option<Reading>,
}

impl Choices {
    pub fn with(slips: &[Slip]) -> Self {
        let mut choices = Self::default();
        for &slip in slips {
            match slip {
                Slip::Keys(ways, keys) => choices.keys = Some((ways, keys)),
                Slip::Route(route) => choices.route = Some(route),
                Slip::RightToSecondCard => choices.is_right_to_second_card = true,
                Slip::Stoppers(stoppers) => choices.stoppers = Some(stoppers),
                Slip::Cache(cache) => choices.cache = Some(cache),
                Slip::Next(next) => choices.next = Some(next),
                Slip::Way(way) => choices.way = Some(way),
                Slip::Enumeration(enumeration) => choices.enumeration = Some(enumeration),
                Slip::Pruning(pruning) => choices.pruning = Some(pruning),
                Slip::Ceiling(ceiling) => choices.ceiling = Some(ceiling),
                Slip::Reading(reading) => choices.reading = Some(reading),
            }
        }
        choices
    }

    /// Drops the turns that the solver does not consider, once it has cleared so many pairs.
    pub fn narrow(&self, options: &mut Options, cursor: Cell, cleared: u32) {
        if let Some(next) = self.next {
            next.narrow(options, cursor, cleared);
        }
        if let Some(way) = self.way {
            way.narrow(options, cursor, cleared);
        }
    }

    pub fn only_loses_routes(&self) -> bool {
        self.keys.is_none_or(|(_, keys)| keys.only_loses_moves()) && self.route.is_none_or(Route::only_loses_routes)
    }

    pub fn unluckiest(mut self) -> Option<Self> {
        let tie = match &mut self.way {
            Some(WayRound::Least { tie, .. }) if *tie == Tie::Luckiest => tie,
            _ => return None,
        };
        *tie = Tie::Unluckiest;
        Some(self)
    }
}
