//! Searches that run forward from the start, and discard plays that they should have kept.

use super::play::{Player, State};
use crate::problem::cards::board::MOST_PAIRS;
use crate::problem::cards::table::UNREACHABLE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// Assumes that each pair left takes at least that many keys.
    KeysPerPairLeft(u8),
    /// Takes the first play that it believes cannot be beaten.
    ContentWithFourKeysPerPair,
    /// Depth first, never returning to a state, even by a cheaper play.
    FirstVisit,
    /// Depth first, dropping a play dearer than an earlier one that cleared the same pairs.
    DearerForSamePairs,
    /// The same, against any earlier play that cleared as many pairs, with some slack.
    DearerAtSameDepth(u8),
    /// Pair by pair, keeping for each set of pairs one cheapest play, or all of them.
    CheapestForSamePairs { keeps_ties: bool },
    /// Pair by pair, keeping that many cheapest plays.
    Beam(usize),
}

impl Pruning {
    pub fn search(self, player: &mut Player<'_>, start: State) -> u8 {
        match self {
            Self::CheapestForSamePairs { .. } | Self::Beam(_) => self.pair_by_pair(player, start),
            _ => {
                let mut descent = Descent {
                    pruning: self,
                    pairs: start.left.count_ones() as u8,
                    best: UNREACHABLE,
                    by_state: [UNREACHABLE; State::PLACES],
                    by_rivals: [UNREACHABLE; 1 << MOST_PAIRS],
                };
                descent.visit(player, start, 0);
                descent.best
            }
        }
    }

    fn pair_by_pair(self, player: &mut Player<'_>, start: State) -> u8 {
        let mut plays = vec![(0u8, start)];
        for _ in 0..start.left.count_ones() {
            let extend = |&(spent, state): &(u8, State)| {
                player
                    .successors(state)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(move |(keys, next)| (spent.saturating_add(keys), next))
            };
            plays = plays.iter().flat_map(extend).collect();
            plays.sort_by_key(|&(spent, _)| spent);
            let mut seen = [false; State::PLACES];
            let mut cheapest = [None; 1 << MOST_PAIRS];
            plays.retain(|&(spent, state)| {
                let rival = cheapest[usize::from(state.left)];
                cheapest[usize::from(state.left)].get_or_insert(spent);
                let is_beaten = match (self, rival) {
                    (Self::CheapestForSamePairs { keeps_ties }, Some(rival)) => !keeps_ties || spent > rival,
                    _ => false,
                };
                state.left == 0 || !is_beaten && !std::mem::replace(&mut seen[state.place()], true)
            });
            if let Self::Beam(width) = self {
                plays.truncate(width);
            }
        }
        plays.iter().map(|&(spent, _)| spent).min().unwrap_or(UNREACHABLE)
    }
}

struct Descent {
    pruning: Pruning,
    pairs: u8,
    best: u8,
    by_state: [u8; State::PLACES],
    by_rivals: [u8; 1 << MOST_PAIRS],
}

impl Descent {
    fn visit(&mut self, player: &mut Player<'_>, state: State, spent: u8) {
        if state.left == 0 {
            self.best = self.best.min(spent);
            return;
        }
        let (earlier, pairs_left) = (self.by_state[state.place()], state.left.count_ones() as u8);
        let mut is_beaten = |rivals: u8, slack: u8| {
            let cheapest = &mut self.by_rivals[usize::from(rivals)];
            *cheapest = spent.min(*cheapest);
            spent - *cheapest > slack
        };
        let is_dropped = match self.pruning {
            Pruning::KeysPerPairLeft(keys) => spent.saturating_add(keys * pairs_left) >= self.best,
            Pruning::ContentWithFourKeysPerPair => self.best <= 4 * self.pairs,
            Pruning::DearerForSamePairs => is_beaten(state.left, 0),
            Pruning::DearerAtSameDepth(slack) => is_beaten(pairs_left, slack),
            _ => earlier != UNREACHABLE,
        };
        // Dropping a dearer return to the same state is sound, and keeps the model quick.
        if is_dropped || spent >= earlier {
            return;
        }
        self.by_state[state.place()] = spent;
        for (keys, next) in player.successors(state).into_iter().flatten().flatten() {
            self.visit(player, next, spent.saturating_add(keys));
        }
    }
}
