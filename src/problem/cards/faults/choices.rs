//! The independent choices that make up a solver, and the ways in which each can slip.

use super::cache::Cache;
use super::ceiling::Ceiling;
use super::enumeration::Enumeration;
use super::every_card::EveryCard;
use super::movement::{Directions, KeySlip};
use super::order::{NextPair, Position, Tie, WayRound};
use super::pruning::Pruning;
use super::reading::Reading;
use super::route::Route;
use super::stoppers::Stoppers;
use super::turn::BothWays;

/// One choice, made wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Keys(Directions, KeySlip),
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
    /// Stands in for the whole search, and so goes with no other slip.
    EveryCard(EveryCard),
}

impl Slip {
    pub fn changes_same_choice(&self, other: &Self) -> bool {
        matches!(self, Self::EveryCard(_))
            || matches!(other, Self::EveryCard(_))
            || std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// `None` is the right choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    pub keys: Option<(Directions, KeySlip)>,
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
    pub every_card: Option<EveryCard>,
}

impl Choices {
    pub fn with(slips: &[Slip]) -> Self {
        let mut choices = Self::default();
        for &slip in slips {
            match slip {
                Slip::Keys(directions, keys) => choices.keys = Some((directions, keys)),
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
                Slip::EveryCard(every_card) => choices.every_card = Some(every_card),
            }
        }
        choices
    }

    /// Rules out the turns that the solver does not consider. `options` has every pair that is left.
    pub fn narrow(&self, options: &mut [BothWays], position: Position) {
        if let Some(next) = self.next {
            next.narrow(options, position);
        }
        if let Some(way) = self.way {
            way.narrow(options, position);
        }
    }

    /// Whether its keys and routes never make a trip shorter than it is.
    pub fn only_loses_routes(&self) -> bool {
        self.keys.is_none_or(|(_, keys)| keys.only_loses_moves()) && self.route.is_none_or(Route::only_loses_routes)
    }

    /// If it breaks ties as luckily as it can, the same with every tie broken badly.
    pub fn unluckiest(self) -> Option<Self> {
        let Some(WayRound::Least { measure, tie: Tie::Luckiest, when }) = self.way else { return None };
        Some(Self { way: Some(WayRound::Least { measure, tie: Tie::Unluckiest, when }), ..self })
    }
}
