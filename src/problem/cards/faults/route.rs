//! The keys between two cells, for a solver that considers only some routes or trusts a formula.

use super::key_order::KeyOrder;
use super::queue::{self, QueueSlip};
use super::recursion::{self, Arrival};
use super::shape::Shape;
use super::trip::Trip;
use crate::problem::cards::board::manhattan;
use crate::problem::cards::distance::{axes_apart, distances};
use crate::problem::cards::lanes::UNREACHABLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Only(Shape),
    Queue(QueueSlip, KeyOrder),
    Recursion(Arrival, KeyOrder),
    /// Gives up on routes of more keys.
    GivesUpAfter(u8),
    /// Reports no more than that.
    AtMost(u8),
    Backwards,
    ArrowsOnly,
    OneKeyPerAxis,
    OneKeyIfInLine,
    /// What it charges for a target under the cursor.
    StandingCosts(u8),
}

impl Route {
    /// Whether it never makes a trip shorter than it is.
    pub fn only_loses_routes(self) -> bool {
        match self {
            Self::Only(_) | Self::Recursion(..) | Self::GivesUpAfter(_) | Self::ArrowsOnly | Self::StandingCosts(_) => {
                true
            }
            Self::Queue(slip, _) => slip.only_loses_routes(),
            Self::AtMost(_) | Self::Backwards | Self::OneKeyPerAxis | Self::OneKeyIfInLine => false,
        }
    }

    fn keys(self, trip: Trip<'_>) -> u8 {
        if trip.from == trip.to {
            return if let Self::StandingCosts(keys) = self { keys } else { 0 };
        }

        match self {
            Self::Only(shape) => shape.fewest_keys(trip),
            Self::Queue(slip, order) => queue::keys(trip, slip, order),
            Self::Recursion(arrival, order) => recursion::keys(trip, arrival, order),
            Self::GivesUpAfter(most) => {
                let keys = trip.shortest();
                if keys <= most { keys } else { UNREACHABLE }
            }
            Self::AtMost(most) => trip.shortest().min(most),
            Self::Backwards => trip.reversed().shortest(),
            Self::ArrowsOnly => manhattan(trip.from, trip.to),
            Self::OneKeyPerAxis => axes_apart(trip.from, trip.to),
            Self::OneKeyIfInLine if axes_apart(trip.from, trip.to) == 1 => 1,
            Self::OneKeyIfInLine | Self::StandingCosts(_) => trip.shortest(),
        }
    }
}

/// The keys that a solver counts for a trip, with this slip in its routes or with none.
#[inline]
pub fn trip_keys(trip: Trip<'_>, route: Option<Route>) -> u8 {
    if let Some(route) = route {
        return route.keys(trip);
    }

    // Looking it up is quicker, but the reference knows only boards of whole pairs.
    if trip.landings.follow_the_rules && trip.stoppers.count_ones().is_multiple_of(2) {
        distances(trip.stoppers).between(trip.from, trip.to)
    } else {
        trip.shortest()
    }
}
