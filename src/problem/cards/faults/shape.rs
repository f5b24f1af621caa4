//! A search that considers only the routes of some shape.

use super::movement::Directions;
use super::trip::Trip;
use crate::problem::cards::board::{CELLS, Cell, holds, manhattan};
use crate::problem::cards::lanes::UNREACHABLE;
use crate::problem::cards::rules::{Axis, Move};

/// The routes that are considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    CtrlTowardTarget(Directions),
    ArrowsTowardTarget(Directions),
    KeysTowardTarget(Directions),
    NeverPastTarget(Directions),
    EverCloser,
    NeverFarther,
    CtrlWhenPossible,
    AvoidsOtherCards,
    AvoidsLandingByCtrlOnOtherCards,
    /// All of its keys along this axis come before those along the other.
    AxisFirst(Axis),
    OneTurn,
    NoConsecutiveCtrl,
    /// Plain arrows alone, or Ctrl alone.
    OneKind,
    CtrlsAtMost(u8),
}

/// What a shape must know of the route so far, to judge the next key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum History {
    Nothing,
    StraightAlong(Axis),
    TurnedOnto(Axis),
    AfterArrow,
    AfterCtrl,
    CtrlsUsed(u8),
}

impl History {
    /// No shape tells more than this many apart.
    const MOST: usize = 8;

    /// A different number below `MOST` for each history that one shape can have.
    fn number(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::StraightAlong(Axis::Horizontal) | Self::AfterArrow => 1,
            Self::StraightAlong(Axis::Vertical) | Self::AfterCtrl => 2,
            Self::TurnedOnto(Axis::Horizontal) => 3,
            Self::TurnedOnto(Axis::Vertical) => 4,
            Self::CtrlsUsed(ctrls) => usize::from(ctrls),
        }
    }
}

/// The end of a route that waits to be extended.
#[derive(Clone, Copy)]
struct Visit {
    cell: Cell,
    history: History,
    keys: u8,
}

/// One key of a route.
#[derive(Clone, Copy)]
struct Press {
    key: Move,
    from: Cell,
    landing: Cell,
}

impl Press {
    /// Whether it goes toward the target, or in a direction to which the shape does not apply.
    fn heads_for(self, target: Cell, directions: Directions) -> bool {
        let direction = self.key.direction;
        !directions.include(direction) || direction.progress(self.from) < direction.progress(target)
    }

    /// Whether it ends beyond the target's row or column.
    fn passes(self, target: Cell) -> bool {
        self.key.direction.progress(self.landing) > self.key.direction.progress(target)
    }

    fn with_ctrl(self, trip: Trip<'_>) -> Self {
        let key = Move { ctrl: true, ..self.key };
        Self { key, from: self.from, landing: trip.landings.of(key, trip.stoppers, self.from) }
    }

    fn lands_on_other_card(self, trip: Trip<'_>) -> bool {
        self.landing != trip.to && holds(trip.stoppers, self.landing)
    }
}

impl Shape {
    /// Breadth first over the cell and the history.
    pub fn fewest_keys(self, trip: Trip<'_>) -> u8 {
        let mut seen = [[false; History::MOST]; CELLS];
        // Every trip of every board passes through here, so the queue is an array and not on the heap.
        let start = Visit { cell: trip.from, history: History::Nothing, keys: 0 };
        let mut queue = [start; CELLS * History::MOST + 1];
        let mut head = 0;
        let mut tail = 1;

        while head < tail {
            let visit = queue[head];
            head += 1;

            for key in Move::all() {
                let landing = trip.landings.of(key, trip.stoppers, visit.cell);
                if landing == visit.cell {
                    continue;
                }
                let press = Press { key, from: visit.cell, landing };
                let Some(history) = self.admit(press, visit.history, trip) else { continue };
                if landing == trip.to {
                    return visit.keys + 1;
                }

                let is_seen = &mut seen[usize::from(landing)][history.number()];
                if !*is_seen {
                    *is_seen = true;
                    queue[tail] = Visit { cell: landing, history, keys: visit.keys + 1 };
                    tail += 1;
                }
            }
        }
        UNREACHABLE
    }

    /// The history after this key, or `None` if the shape forbids it.
    #[inline(always)]
    fn admit(self, press: Press, history: History, trip: Trip<'_>) -> Option<History> {
        let Move { direction, ctrl } = press.key;
        let axis = direction.axis();
        let target = trip.to;
        match self {
            Self::CtrlTowardTarget(directions) => allow_if(!ctrl || press.heads_for(target, directions)),
            Self::ArrowsTowardTarget(directions) => allow_if(ctrl || press.heads_for(target, directions)),
            Self::KeysTowardTarget(directions) => allow_if(press.heads_for(target, directions)),
            Self::NeverPastTarget(directions) => allow_if(!directions.include(direction) || !press.passes(target)),
            Self::EverCloser => allow_if(manhattan(press.landing, target) < manhattan(press.from, target)),
            Self::NeverFarther => allow_if(manhattan(press.landing, target) <= manhattan(press.from, target)),
            Self::CtrlWhenPossible => allow_if(ctrl || press.with_ctrl(trip).passes(target)),
            Self::AvoidsOtherCards => allow_if(!press.lands_on_other_card(trip)),
            Self::AvoidsLandingByCtrlOnOtherCards => allow_if(!ctrl || !press.lands_on_other_card(trip)),
            Self::AxisFirst(first) if axis == first => allow_if(history == History::Nothing),
            Self::AxisFirst(_) => Some(History::TurnedOnto(axis)),
            Self::OneTurn => match history {
                History::StraightAlong(last) | History::TurnedOnto(last) if last == axis => Some(history),
                History::StraightAlong(_) => Some(History::TurnedOnto(axis)),
                History::TurnedOnto(_) => None,
                _ => Some(History::StraightAlong(axis)),
            },
            Self::NoConsecutiveCtrl => match history {
                _ if !ctrl => Some(History::Nothing),
                History::AfterCtrl => None,
                _ => Some(History::AfterCtrl),
            },
            Self::OneKind => {
                let after = if ctrl { History::AfterCtrl } else { History::AfterArrow };
                if history == History::Nothing || history == after { Some(after) } else { None }
            }
            Self::CtrlsAtMost(_) if !ctrl => Some(history),
            Self::CtrlsAtMost(most) => {
                let used = if let History::CtrlsUsed(used) = history { used } else { 0 };
                if used < most { Some(History::CtrlsUsed(used + 1)) } else { None }
            }
        }
    }
}

fn allow_if(is_allowed: bool) -> Option<History> {
    if is_allowed { Some(History::Nothing) } else { None }
}
