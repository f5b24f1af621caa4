//! Which pairs a solver considers next, and which ways round them.

use super::turn::{BothWays, Turn, Way};
use crate::problem::cards::board::{Cell, ENTERS_PER_PAIR, MOST_PAIRS, manhattan};
use crate::problem::cards::lanes::UNREACHABLE;

/// Where a solver stands when it chooses its next turn.
#[derive(Clone, Copy)]
pub struct Position {
    pub cursor: Cell,
    pub pairs_cleared: usize,
    pub pairs_left: usize,
}

/// What a greedy solver compares turns by. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    KeysToCard,
    CellsToCard,
    KeysForPair,
}

impl Measure {
    fn of(self, turn: &Turn, cursor: Cell) -> u8 {
        match self {
            Self::KeysToCard => turn.keys_to_first,
            Self::CellsToCard => manhattan(cursor, turn.first),
            Self::KeysForPair => turn.keys,
        }
    }

    /// For each pair, the measure of its better way round. The places beyond them hold `UNREACHABLE`.
    fn of_each_pair(self, options: &[BothWays], cursor: Cell) -> [u8; MOST_PAIRS] {
        let mut scores = [UNREACHABLE; MOST_PAIRS];
        for (score, [forwards, backwards]) in scores.iter_mut().zip(options) {
            *score = self.of(forwards, cursor).min(self.of(backwards, cursor));
        }
        scores
    }
}

/// Which way round is kept when both measure the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    First,
    Last,
    /// Whichever leads to the lower answer.
    Luckiest,
    /// Whichever leads to the higher answer.
    Unluckiest,
}

/// The pairs to which a shortcut applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    FirstPair,
    LaterPairs,
    LastPair,
    BeforeLastPair,
}

impl When {
    fn applies(self, position: Position) -> bool {
        match self {
            Self::Always => true,
            Self::FirstPair => position.pairs_cleared == 0,
            Self::LaterPairs => position.pairs_cleared > 0,
            Self::LastPair => position.pairs_left == 1,
            Self::BeforeLastPair => position.pairs_left > 1,
        }
    }
}

/// The pairs that are considered next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextPair {
    /// If the game starts on a card, that card alone.
    CardUnderCursor,
    /// If the game starts on a card, its pair alone, either way round.
    PairUnderCursor,
    /// Pairs that fewer than `keep` others beat.
    Best { measure: Measure, keep: usize, when: When },
    /// Pairs at most `slack` worse than the best.
    Within { measure: Measure, slack: u8 },
    /// The first of the best alone.
    Greedy(Measure),
    /// Turns of no more moves than that.
    MovesAtMost(u8),
}

impl NextPair {
    pub fn is_same_at_every_pair(self) -> bool {
        matches!(self, Self::Best { when: When::Always, .. } | Self::Within { .. } | Self::MovesAtMost(_))
    }

    fn measure(self) -> Measure {
        match self {
            Self::Best { measure, .. } | Self::Within { measure, .. } | Self::Greedy(measure) => measure,
            Self::CardUnderCursor | Self::PairUnderCursor | Self::MovesAtMost(_) => Measure::CellsToCard,
        }
    }

    /// Rules out the turns that are not considered.
    pub fn narrow(self, options: &mut [BothWays], position: Position) {
        let scores = self.measure().of_each_pair(options, position.cursor);
        let best = scores.into_iter().min().unwrap_or(UNREACHABLE);
        let starts_on_card = position.pairs_cleared == 0 && best == 0;

        for (index, ways) in options.iter_mut().enumerate() {
            let score = scores[index];
            for turn in ways {
                let is_kept = match self {
                    Self::CardUnderCursor => !starts_on_card || turn.first == position.cursor,
                    Self::PairUnderCursor => !starts_on_card || score == 0,
                    Self::Best { keep, when, .. } => {
                        !when.applies(position) || scores.iter().filter(|&&other| other < score).count() < keep
                    }
                    Self::Within { slack, .. } => score <= best.saturating_add(slack),
                    Self::Greedy(_) => scores.iter().position(|&other| other == best) == Some(index),
                    Self::MovesAtMost(most) => turn.keys <= most + ENTERS_PER_PAIR,
                };
                if !is_kept {
                    turn.rule_out();
                }
            }
        }
    }
}

/// The way round a pair that is considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayRound {
    /// The one that measures better.
    Least { measure: Measure, tie: Tie, when: When },
    /// The same one, whatever the pair.
    Fixed { way: Way, when: When },
}

impl WayRound {
    pub fn when(self) -> When {
        match self {
            Self::Least { when, .. } | Self::Fixed { when, .. } => when,
        }
    }

    /// Rules out the turns that are not considered.
    pub fn narrow(self, options: &mut [BothWays], position: Position) {
        if !self.when().applies(position) {
            return;
        }

        for ways in options {
            if let Some(chosen) = self.choose(ways, position.cursor) {
                ways[chosen.opposite() as usize].rule_out();
            }
        }
    }

    /// `None` for a tie that luck decides, so that both ways must be played out.
    fn choose(self, [forwards, backwards]: &BothWays, cursor: Cell) -> Option<Way> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        match self {
            Self::Fixed { way, .. } => Some(way),
            Self::Least { measure, tie, .. } => {
                let comparison = measure.of(forwards, cursor).cmp(&measure.of(backwards, cursor));
                match (comparison, tie) {
                    (Less, _) | (Equal, Tie::First) => Some(Way::Forwards),
                    (Greater, _) | (Equal, Tie::Last) => Some(Way::Backwards),
                    (Equal, Tie::Luckiest | Tie::Unluckiest) => None,
                }
            }
        }
    }

    /// Whether the two ways, if both were kept, are a tie that goes badly.
    pub fn is_unlucky(self, position: Position) -> bool {
        matches!(self, Self::Least { tie: Tie::Unluckiest, .. }) && self.when().applies(position)
    }
}
