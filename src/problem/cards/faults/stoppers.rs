//! Which cells a solver believes to stop Ctrl, where that is not just the cards on the board.

use super::trial::Trial;
use super::turn::{Card, Turn};
use crate::problem::cards::board::{Cell, Mask, Pair, members, transposed};

/// Clearing a pair takes two trips: to its first card, and from there to its second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legs {
    Both,
    To(Card),
}

impl Legs {
    fn include(self, card: Card) -> bool {
        self == Self::Both || self == Self::To(card)
    }
}

/// The card that a trip leads to.
#[derive(Clone, Copy)]
pub struct Goal {
    pub pair: Pair,
    pub card: Card,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stoppers {
    OnlyLabel(u8),
    ExceptLabel(u8),
    OnlyTargetPair(Legs),
    ExceptTargetPair(Legs),
    ExceptPartner,
    Transposed,
    /// The cards with which the game began.
    FirstBoard(Legs),
    PreviousPairToo(Legs),
    /// Of each pair, this card stays.
    OneCardStays(Card),
    FirstPairStays,
    LaterPairsStay,
}

impl Stoppers {
    /// What stops Ctrl on the way to `goal`, with `cards` on the board and `ghosts` wrongly left on it.
    pub fn cells(self, cards: Mask, ghosts: Mask, goal: Goal, trial: &Trial) -> Mask {
        match self {
            Self::OnlyLabel(label) => cards & cells_labelled(label, trial),
            Self::ExceptLabel(label) => cards & !cells_labelled(label, trial),
            Self::OnlyTargetPair(legs) if legs.include(goal.card) => goal.pair.mask(),
            Self::ExceptTargetPair(legs) if legs.include(goal.card) => cards & !goal.pair.mask(),
            Self::ExceptPartner => (cards & !goal.pair.mask()) | (1 << goal.cell),
            Self::Transposed => members(cards).map(|cell| 1 << transposed(cell)).sum(),
            Self::FirstBoard(legs) if legs.include(goal.card) => trial.cards_of(trial.pairs.all()),
            Self::PreviousPairToo(legs) if !legs.include(goal.card) => cards,
            _ => cards | ghosts,
        }
    }

    /// The cells wrongly left on the board after this turn, given those before it.
    pub fn ghosts_after(self, turn: &Turn, is_first_turn: bool, ghosts: Mask) -> Mask {
        match self {
            Self::PreviousPairToo(_) => turn.mask(),
            Self::OneCardStays(card) => ghosts | (1 << turn.cell_of(card)),
            Self::FirstPairStays if is_first_turn => turn.mask(),
            Self::LaterPairsStay if !is_first_turn => ghosts | turn.mask(),
            _ => ghosts,
        }
    }
}

fn cells_labelled(label: u8, trial: &Trial) -> Mask {
    trial.pairs.iter().find(|pair| pair.label == label).map_or(0, |pair| pair.mask())
}
