//! A search over whole positions that presses Enter on every card that it lands on.

use super::movement::Landings;
use super::trial::Trial;
use crate::problem::cards::board::{CELLS, Cell, SUBSETS, Subset, holds, members};
use crate::problem::cards::lanes::UNREACHABLE;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What it does with a card that is under the cursor when the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Turns,
    MayTurn,
    /// It must leave the card and come back.
    Overlooks,
    /// The same, but a key that runs into the edge counts as coming back.
    OverlooksUntilAnyKey,
}

/// What it does on a card that does not match the one that is face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Passes,
    GivesUp,
    TurnsBothBack,
    KeepsTheNewCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EveryCard {
    pub opening: Opening,
    pub mismatch: Mismatch,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    left: Subset,
    cursor: Cell,
    face_up: Option<Cell>,
}

impl Position {
    const SLOTS: usize = SUBSETS * CELLS * (CELLS + 1);

    fn slot(self) -> usize {
        let face_up = self.face_up.map_or(CELLS, usize::from);
        (usize::from(self.left) * CELLS + usize::from(self.cursor)) * (CELLS + 1) + face_up
    }
}

impl EveryCard {
    /// By Dijkstra's algorithm, since a move costs one key, or two with its Enter.
    pub fn fewest_keys(self, trial: &Trial, landings: &Landings) -> u8 {
        let mut is_settled = vec![false; Position::SLOTS];
        let mut waiting: BinaryHeap<_> = self.openings(trial).into_iter().map(Reverse).collect();

        while let Some(Reverse((keys, position))) = waiting.pop() {
            if position.left == 0 {
                return keys;
            }
            if std::mem::replace(&mut is_settled[position.slot()], true) {
                continue;
            }

            for cursor in members(landings.of_every_key(trial.cards_of(position.left), position.cursor)) {
                if cursor == position.cursor && self.opening != Opening::OverlooksUntilAnyKey {
                    continue;
                }
                if let Some((enters, next)) = self.land(Position { cursor, ..position }, trial)
                    && !is_settled[next.slot()]
                {
                    waiting.push(Reverse((keys.saturating_add(1 + enters), next)));
                }
            }
        }
        UNREACHABLE
    }

    /// The positions that the search starts from, with the keys spent on each.
    fn openings(self, trial: &Trial) -> Vec<(u8, Position)> {
        let start = Position { left: trial.pairs.all(), cursor: trial.instance.cursor, face_up: None };
        let turned = self.land(start, trial);
        match self.opening {
            Opening::Turns => turned.into_iter().collect(),
            Opening::MayTurn => turned.into_iter().chain([(0, start)]).collect(),
            Opening::Overlooks | Opening::OverlooksUntilAnyKey => vec![(0, start)],
        }
    }

    /// The Enters that it presses on arriving, and where that leaves it. `None` if it drops the play.
    fn land(self, arrival: Position, trial: &Trial) -> Option<(u8, Position)> {
        let Position { left, cursor, face_up } = arrival;
        let Some(pair) = members(left).find(|&pair| holds(trial.pair(pair).mask(), cursor)) else {
            return Some((0, arrival));
        };
        let turned = Position { face_up: Some(cursor), ..arrival };

        match face_up {
            None => Some((1, turned)),
            Some(card) if card == cursor => Some((0, arrival)),
            Some(card) if holds(trial.pair(pair).mask(), card) => {
                Some((1, Position { left: left ^ (1 << pair), cursor, face_up: None }))
            }
            Some(_) => match self.mismatch {
                Mismatch::Passes => Some((0, arrival)),
                Mismatch::GivesUp => None,
                Mismatch::TurnsBothBack => Some((1, Position { face_up: None, ..arrival })),
                Mismatch::KeepsTheNewCard => Some((1, turned)),
            },
        }
    }
}
