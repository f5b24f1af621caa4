//! Which whole orders of the pairs, and which combinations of ways round them, a solver enumerates.

use super::turn::{Turn, Way};
use crate::problem::cards::board::{Pairs, Subset, members};

/// One end of a list of pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    LowestLabel,
    HighestLabel,
    FirstOnBoard,
    LastOnBoard,
}

impl End {
    /// The place in `pairs` of the pair at this end of `among`.
    fn of(self, pairs: &Pairs, among: Subset) -> Option<u8> {
        match self {
            Self::LowestLabel => members(among).next(),
            Self::HighestLabel => members(among).last(),
            Self::FirstOnBoard => members(among).min_by_key(|&pair| pairs[usize::from(pair)].cells[0]),
            Self::LastOnBoard => members(among).max_by_key(|&pair| pairs[usize::from(pair)].cells[0]),
        }
    }
}

/// The plays that are enumerated. A board of fewer than `least_pairs` has all of its plays tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enumeration {
    /// All but the order that always takes this end next.
    SkipsOrder {
        end: End,
        least_pairs: usize,
    },
    /// The order that always takes this end next.
    OnlyOrder(End),
    StartsWith {
        end: End,
        least_pairs: usize,
    },
    EndsWith {
        end: End,
        least_pairs: usize,
    },
    NeverStartsWith {
        end: End,
        least_pairs: usize,
    },
    NeverEndsWith(End),
    /// The rotations of the order of the labels.
    Rotations,
    /// One of each order and its reverse.
    WithoutReversals,
    /// `next_permutation`, begun from the order in which the pairs lie on the board.
    FromBoardOrder,
    SameWayRound,
    /// All but every pair taken this way round.
    SkipsWays {
        way: Way,
        least_pairs: usize,
    },
}

/// What an enumeration must know of the turns so far, to judge the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum History {
    Nothing,
    /// The play has parted from the one that is skipped, or that the enumeration begins with.
    Strayed,
    FirstPair(u8),
    PreviousPair(u8),
    PreviousWay(Way),
}

impl Enumeration {
    fn least_pairs(self) -> usize {
        match self {
            Self::SkipsOrder { least_pairs, .. }
            | Self::StartsWith { least_pairs, .. }
            | Self::EndsWith { least_pairs, .. }
            | Self::NeverStartsWith { least_pairs, .. }
            | Self::SkipsWays { least_pairs, .. } => least_pairs,
            _ => 0,
        }
    }

    /// The history after this turn, or `None` if it is not enumerated. `left` still holds the turn's pair.
    pub fn admit(self, history: History, turn: &Turn, pairs: &Pairs, left: Subset) -> Option<History> {
        if pairs.len() < self.least_pairs() {
            return Some(History::Nothing);
        }

        let is_first = left == pairs.all();
        let is_last = left.count_ones() == 1;
        let taken = Some(turn.pair);
        match self {
            Self::SkipsOrder { end, .. } => must_stray(history, taken == end.of(pairs, left), is_last),
            Self::SkipsWays { way, .. } => must_stray(history, turn.way == way, is_last),
            Self::OnlyOrder(end) => allow_if(taken == end.of(pairs, left)),
            Self::StartsWith { end, .. } => allow_if(!is_first || taken == end.of(pairs, left)),
            Self::EndsWith { end, .. } => allow_if(is_last || taken != end.of(pairs, pairs.all())),
            Self::NeverStartsWith { end, .. } => allow_if(!is_first || taken != end.of(pairs, left)),
            Self::NeverEndsWith(end) => allow_if(is_first || !is_last || taken != end.of(pairs, pairs.all())),
            Self::Rotations => {
                let due = match history {
                    History::PreviousPair(previous) => (previous + 1) % pairs.len() as u8,
                    _ => 0,
                };
                if is_first || turn.pair == due { Some(History::PreviousPair(turn.pair)) } else { None }
            }
            Self::WithoutReversals => match history {
                _ if is_first => Some(History::FirstPair(turn.pair)),
                History::FirstPair(first) if is_last && turn.pair < first => None,
                _ => Some(history),
            },
            Self::FromBoardOrder => {
                let begun_with = End::FirstOnBoard.of(pairs, left)?;
                if history == History::Strayed || turn.pair > begun_with {
                    Some(History::Strayed)
                } else {
                    allow_if(turn.pair == begun_with)
                }
            }
            Self::SameWayRound => {
                let after = History::PreviousWay(turn.way);
                if is_first || history == after { Some(after) } else { None }
            }
        }
    }
}

fn allow_if(is_allowed: bool) -> Option<History> {
    if is_allowed { Some(History::Nothing) } else { None }
}

/// Admits every play but the one that follows the skipped play to its last turn.
fn must_stray(history: History, follows_skipped_play: bool, is_last: bool) -> Option<History> {
    if history == History::Strayed || !follows_skipped_play { Some(History::Strayed) } else { allow_if(!is_last) }
}
