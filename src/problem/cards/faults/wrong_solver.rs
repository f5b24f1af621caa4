//! A solver with some slips, and what it answers.

use super::choices::{Choices, Slip};
use super::forward_search;
use super::movement::Landings;
use super::order::{Position, When};
use super::play::Player;
use super::route::trip_keys;
use super::state::State;
use super::trial::Trial;
use super::trip::Trip;
use super::turn::{BothWays, Way};
use crate::problem::cards::board::{CELLS, Cell, MOST_PAIRS, Mask, members};
use crate::problem::cards::lanes::UNREACHABLE;
use crate::problem::cards::table::DistanceTable;
use std::sync::Arc;

#[derive(Clone)]
pub struct WrongSolver {
    slips: Vec<Slip>,
    choices: Choices,
    /// Shared, since a diagnosis combines every two solvers.
    landings: Arc<Landings>,
}

impl WrongSolver {
    pub(super) fn new(slips: Vec<Slip>) -> Self {
        let choices = Choices::with(&slips);
        Self { slips, choices, landings: Arc::new(Landings::new(choices.keys)) }
    }

    /// The solver with both faults, unless they change the same choice.
    pub fn and(&self, other: &Self) -> Option<Self> {
        for slip in &self.slips {
            if other.slips.iter().any(|rival| rival.changes_same_choice(slip)) {
                return None;
            }
        }

        let slips = [self.slips.as_slice(), other.slips.as_slice()].concat();
        let landings = if self.choices.keys.is_some() { &self.landings } else { &other.landings };
        Some(Self { choices: Choices::with(&slips), slips, landings: Arc::clone(landings) })
    }

    /// For a solver that breaks ties as luckily as it can, its twin that always breaks them badly.
    /// Any real tie-break gives an answer between theirs.
    pub fn unluckiest(&self) -> Option<Self> {
        let choices = self.choices.unluckiest()?;
        Some(Self { choices, ..self.clone() })
    }

    pub fn fails(&self, trial: &Trial) -> bool {
        self.answer(trial) != Some(trial.right)
    }

    /// `None` where it would find no play, crash or hang.
    pub fn answer(&self, trial: &Trial) -> Option<u8> {
        // A solver that only loses routes is right wherever one optimal play survives.
        if self.only_changes_distances() && self.choices.only_loses_routes() && self.keeps_an_optimal_play(trial) {
            return Some(trial.right);
        }

        let Some(reading) = self.choices.reading else {
            return self.search(trial, State::start(trial.pairs.all(), trial.instance.cursor));
        };
        if reading.crashes_on(trial) {
            return None;
        }

        let start = State::start(reading.noticed_pairs(trial), reading.cursor(trial.instance.cursor));
        let keys = self.search(trial, start)?;
        Some(reading.reported_keys(keys, trial))
    }

    fn keeps_an_optimal_play(&self, trial: &Trial) -> bool {
        trial.optimal_legs().iter().all(|leg| self.distance(leg.cards, leg.from, leg.to) == leg.keys)
    }

    /// Its best total, or `None` if it finds no play.
    fn search(&self, trial: &Trial, start: State) -> Option<u8> {
        let mut player = Player::new(&self.choices, &self.landings, trial, start.left);
        let mut keys = match (self.choices.every_card, self.choices.pruning) {
            (Some(every_card), _) => every_card.fewest_keys(trial, &self.landings),
            (None, Some(pruning)) => forward_search::fewest_keys(pruning, &mut player, start),
            (None, None) => player.fewest_keys(start),
        };

        if let Some(ceiling) = self.choices.ceiling {
            keys = keys.min(ceiling.keys(trial.pairs.len() as u8));
        }
        if keys == UNREACHABLE { None } else { Some(keys) }
    }

    /// Whether the layer-by-layer table can stand in for it.
    pub fn only_changes_distances(&self) -> bool {
        self.slips.iter().all(|slip| matches!(slip, Slip::Keys(..) | Slip::Route(_)))
    }

    /// Its distances to the cells that hold cards.
    pub fn distances(&self, cards: Mask) -> DistanceTable {
        let mut table = [[0; CELLS]; CELLS];
        for to in members(cards) {
            table[usize::from(to)] = std::array::from_fn(|from| self.distance(cards, from as Cell, to));
        }
        table
    }

    fn distance(&self, cards: Mask, from: Cell, to: Cell) -> u8 {
        trip_keys(Trip { landings: &self.landings, stoppers: cards, from, to }, self.choices.route)
    }

    /// Whether it is a right solver but for ruling out some turns, by the same test at every pair.
    pub fn only_rules_out_turns(&self) -> bool {
        self.slips.iter().all(|slip| match slip {
            Slip::Next(next) => next.is_same_at_every_pair(),
            Slip::Way(way) => way.when() == When::Always,
            _ => false,
        })
    }

    /// For such a solver, whether it rules out every optimal first turn. If it fails any instance, it
    /// does so on that one or on what is left of it after some turns.
    pub fn loses_first_turn(&self, trial: &Trial, cursor: Cell) -> bool {
        let pairs = trial.pairs.len();
        let mut options = [BothWays::default(); MOST_PAIRS];
        let mut is_optimal = [[false; 2]; MOST_PAIRS];
        for pair in 0..pairs {
            for way in Way::BOTH {
                let choice = trial.choice(trial.pairs.all(), cursor, pair as u8, way);
                options[pair][way as usize] = choice.as_turn();
                is_optimal[pair][way as usize] = choice.is_optimal;
            }
        }

        self.choices.narrow(&mut options[..pairs], Position { cursor, pairs_cleared: 0, pairs_left: pairs });

        let mut turns = options.as_flattened().iter().zip(is_optimal.as_flattened());
        turns.all(|(turn, &is_optimal)| !is_optimal || turn.is_ruled_out())
    }
}
