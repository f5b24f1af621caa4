//! The properties of one trip: what all of its shortest routes have in common.

use super::kinds::{Heading, Kind, Landing, Length, OtherCard, Passed, Sequence};
use super::property::Properties;
use crate::problem::cards::board::{Cell, Mask, holds, manhattan, members};
use crate::problem::cards::distance::{Distances, axes_apart, distances};
use crate::problem::cards::faults::{Card, Choice, Leg, Trial};
use crate::problem::cards::rules::Move;

/// Adds the properties of the trip to one card of `choice`, and returns the number of its shortest routes.
pub fn add_trip(properties: &mut Properties, trial: &Trial, choice: &Choice, card: Card) -> u32 {
    let leg = choice.leg_to(card);
    let distances = distances(leg.cards);
    properties.add(Kind::TripLength, [leg.keys.into(), card as usize]);

    let is_in_line = axes_apart(leg.from, leg.to) == 1;
    if is_in_line && leg.keys > 1 {
        properties.add(Kind::BlockedLine, [leg.from.into(), leg.to.into()]);
    }

    let way_back = distances.between(leg.to, leg.from);
    if leg.keys != way_back {
        let length = if leg.keys < way_back { Length::Shorter } else { Length::Longer };
        properties.add(Kind::OneWayTrip, [card as usize, length as usize]);
    }

    let mut search = Search {
        leg,
        card,
        distances,
        second_card: choice.to_second.to,
        removed: trial.cards_of(trial.pairs.all()) ^ leg.cards,
        common: Properties::ALL,
        routes: 0,
    };
    search.extend(leg.from, Route::EMPTY);
    *properties |= &search.common;
    search.routes
}

/// The keys pressed so far.
#[derive(Clone, Copy)]
struct Route {
    properties: Properties,
    last_key: Option<Move>,
    arrows_and_ctrls: Sequence,
    axes: Sequence,
}

impl Route {
    const EMPTY: Self =
        Self { properties: Properties::NONE, last_key: None, arrows_and_ctrls: Sequence::EMPTY, axes: Sequence::EMPTY };
}

/// Walks every shortest route of one trip.
struct Search {
    leg: Leg,
    card: Card,
    distances: &'static Distances,
    second_card: Cell,
    /// The cells of the pairs cleared earlier.
    removed: Mask,
    /// What the routes finished so far share, and their number.
    common: Properties,
    routes: u32,
}

impl Search {
    fn extend(&mut self, cell: Cell, route: Route) {
        if cell == self.leg.to {
            self.finish(route);
            return;
        }

        let keys_left = self.distances.between(cell, self.leg.to);
        for key in Move::all() {
            let landing = key.landing(self.leg.cards, cell);
            // A Ctrl that moves one cell is the arrow again, and counts as that.
            let is_distinct = !key.ctrl || manhattan(cell, landing) > 1;
            if is_distinct && self.distances.between(landing, self.leg.to) + 1 == keys_left {
                self.extend(landing, self.with_key(route, key, cell, landing));
            }
        }
    }

    fn finish(&mut self, mut route: Route) {
        if route.last_key.is_some() {
            route.properties.add(Kind::ArrowsAndCtrls, [route.arrows_and_ctrls.value()]);
            route.properties.add(Kind::Axes, [route.axes.value()]);
        }
        self.common &= &route.properties;
        self.routes += 1;
    }

    fn with_key(&self, mut route: Route, key: Move, from: Cell, landing: Cell) -> Route {
        let properties = &mut route.properties;
        let is_on_card = holds(self.leg.cards, landing);
        let onto = if is_on_card { Landing::Card } else { Landing::EmptyCell };
        properties.add(Kind::KeyFrom, [key.number(), from.into(), onto as usize]);

        if let Some(heading) = self.detour(key, from, landing) {
            properties.add(Kind::Detour, [key.number(), heading as usize, self.card as usize]);
        }
        if let Some(last_key) = route.last_key {
            properties.add(Kind::KeyAfterKey, [last_key.number(), key.number()]);
        }
        if is_on_card && landing != self.leg.to {
            let card = if landing == self.second_card { OtherCard::Partner } else { OtherCard::OfAnotherPair };
            properties.add(Kind::RestsOn, [key.number(), card as usize]);
        }
        if key.ctrl && members(self.removed).any(|cell| lies_between(cell, from, landing)) {
            properties.add(Kind::SlidesOver, [key.number(), Passed::RemovedCard as usize]);
        }
        if key.ctrl && lies_between(self.leg.from, from, landing) {
            properties.add(Kind::SlidesOver, [key.number(), Passed::Start as usize]);
        }

        route.last_key = Some(key);
        route.arrows_and_ctrls = route.arrows_and_ctrls.followed_by(key.ctrl.into());
        route.axes = route.axes.followed_by(key.direction.axis() as usize);
        route
    }

    /// `None` for a key that goes toward the card sought and not past it.
    fn detour(&self, key: Move, from: Cell, landing: Cell) -> Option<Heading> {
        let start = key.direction.progress(from);
        let end = key.direction.progress(landing);
        let target = key.direction.progress(self.leg.to);

        if start > target {
            Some(Heading::Away)
        } else if start == target {
            Some(Heading::OutOfLine)
        } else if end > target {
            Some(Heading::Past)
        } else {
            None
        }
    }
}

/// `from` and `to` are on one line, and neither counts as between them.
fn lies_between(cell: Cell, from: Cell, to: Cell) -> bool {
    cell != from && cell != to && manhattan(from, cell) + manhattan(cell, to) == manhattan(from, to)
}
