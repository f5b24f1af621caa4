//! Searches that run forward from the start, and prune as they go.

use super::play::{Player, Step};
use super::pruning::{Cutoff, Pruning, Selection};
use super::state::State;
use crate::problem::cards::board::SUBSETS;
use crate::problem::cards::lanes::UNREACHABLE;

/// The keys of the best play that survives the pruning.
pub fn fewest_keys(pruning: Pruning, player: &mut Player<'_>, start: State) -> u8 {
    let start = Play { spent: 0, state: start };
    match pruning {
        Pruning::DepthFirst(cutoff) => depth_first(cutoff, player, start),
        Pruning::PairByPair(selection) => pair_by_pair(selection, player, start),
    }
}

/// The turns taken so far.
#[derive(Clone, Copy)]
struct Play {
    spent: u8,
    state: State,
}

impl Play {
    fn after(self, step: Step) -> Self {
        Self { spent: self.spent.saturating_add(step.keys), state: step.next }
    }
}

fn pair_by_pair(selection: Selection, player: &mut Player<'_>, start: Play) -> u8 {
    let mut plays = vec![start];
    for _ in 0..start.state.pairs_left() {
        let mut longer = Vec::new();
        for play in plays {
            for &step in player.steps(play.state).as_flattened().iter().flatten() {
                longer.push(play.after(step));
            }
        }
        plays = select(selection, longer);
    }
    plays.iter().map(|play| play.spent).min().unwrap_or(UNREACHABLE)
}

fn select(selection: Selection, mut plays: Vec<Play>) -> Vec<Play> {
    plays.sort_by_key(|play| play.spent);

    let mut kept = Vec::with_capacity(plays.len());
    let mut is_reached = [false; State::SLOTS];
    let mut cheapest_by_pairs: [Option<u8>; SUBSETS] = [None; SUBSETS];
    for play in plays {
        let cheapest = &mut cheapest_by_pairs[usize::from(play.state.left)];
        let is_beaten = match selection {
            Selection::OneCheapestForSamePairs => cheapest.is_some(),
            Selection::AllCheapestForSamePairs => cheapest.is_some_and(|cheapest| play.spent > cheapest),
            Selection::Beam(_) => false,
        };
        cheapest.get_or_insert(play.spent);

        if !is_beaten && !is_reached[play.state.slot()] {
            is_reached[play.state.slot()] = true;
            kept.push(play);
        }
    }

    if let Selection::Beam(width) = selection {
        kept.truncate(width);
    }
    kept
}

fn depth_first(cutoff: Cutoff, player: &mut Player<'_>, start: Play) -> u8 {
    let mut search = DepthFirst {
        cutoff,
        pairs: start.state.pairs_left() as u8,
        best: UNREACHABLE,
        cheapest_by_state: [UNREACHABLE; State::SLOTS],
        cheapest_by_group: [UNREACHABLE; SUBSETS],
    };
    search.visit(player, start);
    search.best
}

struct DepthFirst {
    cutoff: Cutoff,
    pairs: u8,
    best: u8,
    cheapest_by_state: [u8; State::SLOTS],
    /// A group is the plays that the cutoff compares with each other.
    cheapest_by_group: [u8; SUBSETS],
}

impl DepthFirst {
    fn visit(&mut self, player: &mut Player<'_>, play: Play) {
        if play.state.left == 0 {
            self.best = self.best.min(play.spent);
            return;
        }
        if self.cuts_off(play) {
            return;
        }

        // Dropping a dearer return to the same state is sound, and keeps the model quick.
        let cheapest = &mut self.cheapest_by_state[play.state.slot()];
        if play.spent >= *cheapest {
            return;
        }
        *cheapest = play.spent;

        for &step in player.steps(play.state).as_flattened().iter().flatten() {
            self.visit(player, play.after(step));
        }
    }

    fn cuts_off(&mut self, play: Play) -> bool {
        let pairs_left = play.state.pairs_left() as u8;
        match self.cutoff {
            Cutoff::KeysPerPairLeft(keys) => play.spent.saturating_add(keys * pairs_left) >= self.best,
            Cutoff::ContentWithFourKeysPerPair => self.best <= 4 * self.pairs,
            Cutoff::FirstVisit => self.cheapest_by_state[play.state.slot()] != UNREACHABLE,
            Cutoff::DearerForSamePairs => self.join_group(play.state.left, play) > 0,
            Cutoff::DearerAtSameDepth { slack } => self.join_group(pairs_left, play) > slack,
        }
    }

    /// Counts the play in, and returns how much dearer it is than the cheapest of the group.
    fn join_group(&mut self, group: u8, play: Play) -> u8 {
        let cheapest = &mut self.cheapest_by_group[usize::from(group)];
        *cheapest = play.spent.min(*cheapest);
        play.spent - *cheapest
    }
}
