//! Which pair a solver considers next, which way round, and which whole orders it enumerates.

use crate::problem::cards::board::{Cell, Pairs, manhattan, members};
use crate::problem::cards::table::UNREACHABLE;

/// One way to clear one pair.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    pub pair: u8,
    /// 0 takes the cards in reading order, 1 the other way round.
    pub way: u8,
    pub cells: [Cell; 2],
    pub approach: u8,
    /// Both trips and both Enters.
    pub keys: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    KeysToCard,
    CellsToCard,
    KeysForPair,
}

impl Measure {
    fn of(self, turn: &Turn, cursor: Cell) -> u8 {
        match self {
            Self::KeysToCard => turn.approach,
            Self::CellsToCard => manhattan(cursor, turn.cells[0]),
            Self::KeysForPair => turn.keys,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    First,
    Last,
    Luckiest,
    Unluckiest,
}

/// The pairs to which a shortcut applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    FirstPair,
    LaterPairs,
    LastPair,
}

impl When {
    fn applies(self, cleared: u32, left: usize) -> bool {
        match self {
            Self::Always => true,
            Self::FirstPair => cleared == 0,
            Self::LaterPairs => cleared > 0,
            Self::LastPair => left == 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextPair {
    CardUnderCursor,
    PairUnderCursor,
    /// Pairs that fewer than `keep` others beat.
    Best {
        measure: Measure,
        keep: usize,
        when: When,
    },
    /// Pairs at most `slack` worse than the best.
    Within {
        measure: Measure,
        slack: u8,
    },
    /// The first of the best alone.
    Greedy(Measure),
    MovesAtMost(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayRound {
    /// Drops the way that measures worse.
    Least {
        measure: Measure,
        tie: Tie,
        when: When,
    },
    Fixed {
        way: u8,
        when: When,
    },
}

/// Both ways round each remaining pair. A dropped turn costs `UNREACHABLE` keys.
pub type Options = [[Turn; 2]];

impl NextPair {
    pub fn is_same_at_every_pair(self) -> bool {
        matches!(self, Self::Best { when: When::Always, .. } | Self::Within { .. } | Self::MovesAtMost(_))
    }

    pub fn narrow(self, options: &mut Options, cursor: Cell, cleared: u32) {
        let mut scores = [UNREACHABLE; crate::problem::cards::board::MOST_PAIRS];
        let mut score_by = |measure: Measure| {
            for (score, [a, b]) in scores.iter_mut().zip(&*options) {
                *score = measure.of(a, cursor).min(measure.of(b, cursor));
            }
        };
        match self {
            Self::Best { measure, .. } | Self::Within { measure, .. } | Self::Greedy(measure) => score_by(measure),
            _ => score_by(Measure::CellsToCard),
        }
        let least = scores.into_iter().min().unwrap_or(UNREACHABLE);
        let (starts_on_card, left) = (cleared == 0 && least == 0, options.len());
        for (index, ways) in options.iter_mut().enumerate() {
            let score = scores[index];
            for turn in ways {
                let kept = match self {
                    Self::CardUnderCursor => !starts_on_card || turn.cells[0] == cursor,
                    Self::PairUnderCursor => !starts_on_card || score == 0,
                    Self::Best { keep, when, .. } => {
                        !when.applies(cleared, left) || scores.iter().filter(|&&other| other < score).count() < keep
                    }
                    Self::Within { slack, .. } => score <= least.saturating_add(slack),
                    Self::Greedy(_) => scores.iter().position(|&other| other == least) == Some(index),
                    Self::MovesAtMost(most) => turn.keys <= most + 2,
                };
                turn.keys = if kept { turn.keys } else { UNREACHABLE };
            }
        }
    }
}

impl WayRound {
    pub fn narrow(self, options: &mut Options, cursor: Cell, cleared: u32) {
        let left = options.len();
        for ways in options {
            let dropped = match self {
                Self::Fixed { way, when } if when.applies(cleared, left) => 1 - usize::from(way),
                Self::Least { measure, tie, when } if when.applies(cleared, left) => {
                    match (ways.map(|turn| measure.of(&turn, cursor)), tie) {
                        ([a, b], _) if a != b => usize::from(a < b),
                        (_, Tie::First) => 1,
                        (_, Tie::Last) => 0,
                        _ => continue,
                    }
                }
                _ => continue,
            };
            ways[dropped].keys = UNREACHABLE;
        }
    }

    /// Whether the two ways, if both were kept, are a tie that goes badly.
    pub fn is_unlucky(self, cleared: u32, left: usize) -> bool {
        matches!(self, Self::Least { tie: Tie::Unluckiest, when, .. } if when.applies(cleared, left))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    LowestLabel,
    HighestLabel,
    FirstOnBoard,
    LastOnBoard,
}

impl End {
    fn of(self, pairs: &Pairs, among: u8) -> Option<u8> {
        let place = |pair: &u8| pairs[usize::from(*pair)].cells[0];
        match self {
            Self::LowestLabel => members(among).next(),
            Self::HighestLabel => members(among).last(),
            Self::FirstOnBoard => members(among).min_by_key(place),
            Self::LastOnBoard => members(among).max_by_key(place),
        }
    }
}

/// The orders and ways round that are enumerated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enumeration {
    /// All but the order that always takes this end next, on boards of at least so many pairs.
    SkipsOrder(End, usize),
    OnlyOrder(End),
    StartsWith(End, usize),
    EndsWith(End, usize),
    NeverStartsWith(End, usize),
    NeverEndsWith(End),
    Rotations,
    /// One of each order and its reverse.
    WithoutReversals,
    /// `next_permutation`, begun from the order in which the pairs lie on the board.
    FromBoardOrder,
    SameWayRound,
    /// All but every pair taken this way round, on boards of at least so many pairs.
    SkipsWays(u8, usize),
}

impl Enumeration {
    /// What to remember after this turn, or `None` if it is not enumerated. Memory starts at 0.
    pub fn admit(self, memory: u8, turn: &Turn, pairs: &Pairs, left: u8) -> Option<u8> {
        let (is_first, is_last) = (left == pairs.all(), left.count_ones() == 1);
        let is = |end: End, among: u8| end.of(pairs, among) == Some(turn.pair);
        let allow = |allowed: bool| allowed.then_some(0);
        let must_stray = |follows: bool| Some(memory | u8::from(!follows)).filter(|&strayed| strayed == 1 || !is_last);
        let remember_pair = Some(turn.pair + 1);
        match self {
            Self::SkipsOrder(_, least)
            | Self::StartsWith(_, least)
            | Self::EndsWith(_, least)
            | Self::NeverStartsWith(_, least)
            | Self::SkipsWays(_, least)
                if pairs.len() < least =>
            {
                Some(0)
            }
            Self::SkipsOrder(end, _) => must_stray(is(end, left)),
            Self::OnlyOrder(end) => allow(is(end, left)),
            Self::StartsWith(end, _) => allow(!is_first || is(end, left)),
            Self::EndsWith(end, _) => allow(is_last || !is(end, pairs.all())),
            Self::NeverStartsWith(end, _) => allow(!is_first || !is(end, left)),
            Self::NeverEndsWith(end) => allow(is_first || !is_last || !is(end, pairs.all())),
            Self::Rotations => remember_pair.filter(|_| is_first || turn.pair == memory % pairs.len() as u8),
            Self::WithoutReversals if is_first => remember_pair,
            Self::WithoutReversals => Some(memory).filter(|_| !is_last || turn.pair >= memory),
            Self::FromBoardOrder => {
                let begun_with = End::FirstOnBoard.of(pairs, left)?;
                (memory == 1 || turn.pair >= begun_with).then_some(memory | u8::from(turn.pair > begun_with))
            }
            Self::SameWayRound => Some(turn.way + 1).filter(|&way| is_first || way == memory),
            Self::SkipsWays(way, _) => must_stray(turn.way == way),
        }
    }
}
