//! Plays one instance as a wrong solver would.

use super::cache::Cache;
use super::choices::Choices;
use super::enumeration::History;
use super::movement::Landings;
use super::order::Position;
use super::route::trip_keys;
use super::state::State;
use super::stoppers::Goal;
use super::trial::Trial;
use super::trip::Trip;
use super::turn::{BothWays, Card, Turn, Way};
use crate::problem::cards::board::{Cell, ENTERS_PER_PAIR, MOST_PAIRS, Subset, members};
use crate::problem::cards::lanes::UNREACHABLE;
use std::collections::HashMap;
use std::num::NonZeroU8;

/// A turn that the solver considers.
#[derive(Clone, Copy)]
pub struct Step {
    pub keys: u8,
    pub next: State,
}

/// For each pair left and each way round it, the step if there is one.
pub type Steps = [[Option<Step>; 2]; MOST_PAIRS];

pub struct Player<'a> {
    choices: &'a Choices,
    landings: &'a Landings,
    trial: &'a Trial,
    /// The pairs that the solver sets out to clear.
    noticed: Subset,
    rests: Rests,
    /// Trips as the solver's own cache holds them. `UNREACHABLE` until a route is found.
    trips: Vec<u8>,
}

impl<'a> Player<'a> {
    pub fn new(choices: &'a Choices, landings: &'a Landings, trial: &'a Trial, noticed: Subset) -> Self {
        let rests = Rests { plain: [None; State::SLOTS], others: HashMap::new() };
        let trips = vec![UNREACHABLE; choices.cache.map_or(0, Cache::trip_slots)];
        Self { choices, landings, trial, noticed, rests, trips }
    }

    /// The fewest keys that the solver finds from here on, if it prunes nothing.
    pub fn fewest_keys(&mut self, state: State) -> u8 {
        if state.left == 0 {
            return 0;
        }

        let key = match self.choices.cache {
            Some(cache) => cache.key_of_rest(state, self.trial),
            None => state,
        };
        if let Some(known) = self.rests.get(key) {
            return known;
        }

        let is_unlucky = self.choices.way.is_some_and(|way| way.is_unlucky(self.position(state)));
        let mut best = UNREACHABLE;
        for &ways in &self.steps(state)[..state.pairs_left()] {
            let keys = match ways {
                [None, None] => UNREACHABLE,
                [Some(only), None] | [None, Some(only)] => self.keys_through(only),
                [Some(forwards), Some(backwards)] => {
                    let forwards = self.keys_through(forwards);
                    let backwards = self.keys_through(backwards);
                    if is_unlucky { forwards.max(backwards) } else { forwards.min(backwards) }
                }
            };
            best = best.min(keys);
        }

        self.rests.insert(key, best);
        best
    }

    fn keys_through(&mut self, step: Step) -> u8 {
        step.keys.saturating_add(self.fewest_keys(step.next))
    }

    fn position(&self, state: State) -> Position {
        let pairs_cleared = (self.noticed ^ state.left).count_ones() as usize;
        Position { cursor: state.cursor, pairs_cleared, pairs_left: state.pairs_left() }
    }

    pub fn steps(&mut self, state: State) -> Steps {
        let mut options = [BothWays::default(); MOST_PAIRS];
        let options = &mut options[..state.pairs_left()];
        for (ways, pair) in options.iter_mut().zip(members(state.left)) {
            *ways = [self.turn(state, pair, Way::Forwards), self.turn(state, pair, Way::Backwards)];
        }
        self.choices.narrow(options, self.position(state));

        let mut steps = Steps::default();
        for (both_steps, [forwards, backwards]) in steps.iter_mut().zip(options) {
            *both_steps = [self.step(state, forwards), self.step(state, backwards)];
        }
        steps
    }

    fn turn(&mut self, state: State, index: u8, way: Way) -> Turn {
        let pair = self.trial.pair(index);
        let [first, second] = way.cells(pair);
        let keys_to_first = self.trip(state, state.cursor, Goal { pair, card: Card::First, cell: first });

        let [from, to] = match self.choices.cache {
            Some(Cache::PairOneWay(measured_way)) => measured_way.cells(pair),
            _ => [first, second],
        };
        let keys_to_second = self.trip(state, from, Goal { pair, card: Card::Second, cell: to });

        let keys = keys_to_first.saturating_add(keys_to_second).saturating_add(ENTERS_PER_PAIR);
        Turn { pair: index, way, first, second, keys_to_first, keys }
    }

    /// The keys of a trip, from the solver's cache if it has one.
    fn trip(&mut self, state: State, from: Cell, goal: Goal) -> u8 {
        let Some(slot) = self.choices.cache.and_then(|cache| cache.slot_of_trip(state.left, from, goal.cell)) else {
            return self.measure_trip(state, from, goal);
        };

        if self.trips[slot] == UNREACHABLE {
            self.trips[slot] = self.measure_trip(state, from, goal);
        }
        self.trips[slot]
    }

    fn measure_trip(&self, state: State, from: Cell, goal: Goal) -> u8 {
        let unnoticed = self.trial.pairs.all() ^ self.noticed;
        let cards = self.trial.cards_of(state.left | unnoticed);
        let stoppers = match self.choices.stoppers {
            Some(slip) => slip.cells(cards, state.ghosts, goal, self.trial),
            None => cards,
        };

        let is_spared = goal.card == Card::Second && self.choices.is_right_to_second_card;
        let route = if is_spared { None } else { self.choices.route };
        trip_keys(Trip { landings: self.landings, stoppers, from, to: goal.cell }, route)
    }

    fn step(&self, state: State, turn: &Turn) -> Option<Step> {
        if turn.is_ruled_out() {
            return None;
        }

        let history = match self.choices.enumeration {
            Some(enumeration) => enumeration.admit(state.history, turn, &self.trial.pairs, state.left)?,
            None => History::Nothing,
        };
        let ghosts = match self.choices.stoppers {
            Some(slip) => slip.ghosts_after(turn, state.left == self.noticed, state.ghosts),
            None => 0,
        };

        let next = State { left: state.left ^ (1 << turn.pair), cursor: turn.second, ghosts, history };
        Some(Step { keys: turn.keys, next })
    }
}

/// The keys that the rest of the game takes, from the states solved so far.
struct Rests {
    /// Most solvers meet only plain states, for which an array is much quicker than a map.
    plain: [Option<NonZeroU8>; State::SLOTS],
    others: HashMap<State, u8>,
}

impl Rests {
    fn get(&self, state: State) -> Option<u8> {
        if state.is_plain() { self.plain[state.slot()].map(NonZeroU8::get) } else { self.others.get(&state).copied() }
    }

    fn insert(&mut self, state: State, keys: u8) {
        if state.is_plain() {
            self.plain[state.slot()] = NonZeroU8::new(keys);
        } else {
            self.others.insert(state, keys);
        }
    }
}
