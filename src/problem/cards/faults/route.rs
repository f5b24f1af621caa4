//! The keys between two cells, for a solver that considers only some routes or trusts a formula.

use super::movement::{Landings, Ways};
use super::queue::{self, KeyOrder, QueueSlip};
use crate::problem::cards::board::{CELLS, Cell, Mask, manhattan, members};
use crate::problem::cards::distance::AXES_APART;
use crate::problem::cards::rules::Move;
use crate::problem::cards::table::UNREACHABLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Only(Shape),
    Queue(QueueSlip, KeyOrder),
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

/// The routes that are considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    CtrlTowardTarget(Ways),
    ArrowsTowardTarget(Ways),
    KeysTowardTarget(Ways),
    NeverPastTarget(Ways),
    EverCloser,
    NeverFarther,
    CtrlWhenPossible,
    AvoidsOtherCards,
    AvoidsLandingByCtrlOnOtherCards,
    VerticalFirst,
    HorizontalFirst,
    OneTurn,
    NoConsecutiveCtrl,
    OneKind,
    Ctrls(u8),
}

impl Route {
    pub fn only_loses_routes(self) -> bool {
        match self {
            Self::Only(_) | Self::GivesUpAfter(_) | Self::ArrowsOnly | Self::StandingCosts(_) => true,
            Self::Queue(slip, _) => slip.only_loses_routes(),
            Self::AtMost(_) | Self::Backwards | Self::OneKeyPerAxis | Self::OneKeyIfInLine => false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Trip<'a> {
    pub landings: &'a Landings,
    pub stoppers: Mask,
    pub from: Cell,
    pub to: Cell,
}

/// The lines, of row and column, that two cells do not share.
fn axes_apart(a: Cell, b: Cell) -> u8 {
    AXES_APART[usize::from(a)][usize::from(b)]
}

impl Trip<'_> {
    pub fn keys(self, route: Option<Route>) -> u8 {
        match route {
            Some(Route::StandingCosts(keys)) if self.from == self.to => keys,
            _ if self.from == self.to => 0,
            None | Some(Route::StandingCosts(_)) => self.shortest(),
            Some(Route::Only(shape)) => self.shortest_shaped(shape),
            Some(Route::Queue(slip, order)) => queue::keys(self, slip, order),
            Some(Route::GivesUpAfter(most)) => {
                Some(self.shortest()).filter(|&keys| keys <= most).unwrap_or(UNREACHABLE)
            }
            Some(Route::AtMost(most)) => self.shortest().min(most),
            Some(Route::Backwards) => Self { from: self.to, to: self.from, ..self }.shortest(),
            Some(Route::ArrowsOnly) => manhattan(self.from, self.to),
            Some(Route::OneKeyPerAxis) => axes_apart(self.from, self.to),
            Some(Route::OneKeyIfInLine) if axes_apart(self.from, self.to) == 1 => 1,
            Some(Route::OneKeyIfInLine) => self.shortest(),
        }
    }

    fn shortest(self) -> u8 {
        let (mut reached, mut frontier): (Mask, Mask) = (0, 1 << self.from);
        for keys in 0.. {
            if frontier & 1 << self.to != 0 {
                return keys;
            }
            reached |= frontier;
            frontier = members(frontier).fold(0, |next, cell| next | self.landings.of_every_key(self.stoppers, cell))
                & !reached;
            if frontier == 0 {
                break;
            }
        }
        UNREACHABLE
    }

    /// Breadth first over the cell and what the shape must remember of the route so far.
    fn shortest_shaped(self, shape: Shape) -> u8 {
        const MEMORIES: usize = 16;
        let mut seen = [0u16; CELLS];
        let mut queue = [(0, 0, 0); CELLS * MEMORIES + 1];
        queue[0] = (self.from, 0, 0);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let (cell, memory, keys) = queue[head];
            head += 1;
            for key in Move::all() {
                let landing = self.landings.of(key, self.stoppers, cell);
                let remembered = if landing == cell { None } else { self.admit(shape, memory, key, cell, landing) };
                match remembered {
                    Some(_) if landing == self.to => return keys + 1,
                    Some(memory) if seen[usize::from(landing)] & 1 << memory == 0 => {
                        seen[usize::from(landing)] |= 1 << memory;
                        queue[tail] = (landing, memory, keys + 1);
                        tail += 1;
                    }
                    _ => {}
                }
            }
        }
        UNREACHABLE
    }

    /// What to remember after this key, or `None` if the shape forbids it. Memory starts at 0.
    fn admit(self, shape: Shape, memory: u8, key: Move, cell: Cell, landing: Cell) -> Option<u8> {
        let Move { direction, ctrl } = key;
        let ahead_of = |cell: Cell| i16::from(direction.progress(self.to)) - i16::from(direction.progress(cell));
        let toward = |ways: Ways| !ways.include(direction) || ahead_of(cell) > 0;
        let on_other_card = landing != self.to && self.stoppers & 1 << landing != 0;
        let allow = |allowed: bool| allowed.then_some(0);
        let phases = |is_late: bool| (is_late || memory == 0).then_some(u8::from(is_late));
        match shape {
            Shape::CtrlTowardTarget(ways) => allow(!ctrl || toward(ways)),
            Shape::ArrowsTowardTarget(ways) => allow(ctrl || toward(ways)),
            Shape::KeysTowardTarget(ways) => allow(toward(ways)),
            Shape::NeverPastTarget(ways) => allow(!ways.include(direction) || ahead_of(landing) >= 0),
            Shape::EverCloser => allow(manhattan(landing, self.to) < manhattan(cell, self.to)),
            Shape::NeverFarther => allow(manhattan(landing, self.to) <= manhattan(cell, self.to)),
            Shape::CtrlWhenPossible => {
                let slide = self.landings.of(Move { direction, ctrl: true }, self.stoppers, cell);
                allow(ctrl || ahead_of(slide) < 0)
            }
            Shape::AvoidsOtherCards => allow(!on_other_card),
            Shape::AvoidsLandingByCtrlOnOtherCards => allow(!(ctrl && on_other_card)),
            Shape::VerticalFirst => phases(!direction.is_vertical()),
            Shape::HorizontalFirst => phases(direction.is_vertical()),
            Shape::OneTurn => {
                let axis = 1 + u8::from(direction.is_vertical());
                let turns = memory / 4 + u8::from(memory != 0 && memory % 4 != axis);
                (turns <= 1).then_some(turns * 4 + axis)
            }
            Shape::NoConsecutiveCtrl => (!ctrl || memory == 0).then_some(u8::from(ctrl)),
            Shape::OneKind => Some(1 + u8::from(ctrl)).filter(|&kind| memory == 0 || memory == kind),
            Shape::Ctrls(most) => Some(memory + u8::from(ctrl)).filter(|&used| used <= most),
        }
    }
}
