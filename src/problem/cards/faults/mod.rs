//! A library of wrong solvers. Each is a right solver with one or two of its choices changed.

mod catalog;
mod choices;
mod movement;
mod order;
mod play;
mod pruning;
mod queue;
mod route;
mod trial;

pub use choices::Stage;
pub use trial::{Choice, Leg, Trial};

use super::board::{Cell, MOST_PAIRS, Mask};
use super::table::{Distances, UNREACHABLE};
use choices::{Choices, Slip};
use movement::Landings;
use order::{Turn, WayRound, When};
use route::Route;
use std::sync::{Arc, LazyLock};

pub const ASSUMES_DENSE_LABELS: &str = "assumes-dense-labels";

pub struct Fault {
    /// The stable id that its variants share.
    pub family: &'static str,
    /// `family` or `family/variant`.
    pub name: String,
    pub stage: Stage,
    /// What the solution does wrong, for a learner.
    pub sentence: &'static str,
    pub solver: WrongSolver,
}

pub fn library() -> &'static [Fault] {
    static LIBRARY: LazyLock<Vec<Fault>> = LazyLock::new(catalog::faults);
    &LIBRARY
}

#[derive(Clone)]
pub struct WrongSolver {
    slips: Vec<Slip>,
    choices: Choices,
    landings: Arc<Landings>,
}

impl WrongSolver {
    fn new(slips: Vec<Slip>) -> Self {
        let choices = Choices::with(&slips);
        Self { slips, choices, landings: Arc::new(Landings::new(choices.keys)) }
    }

    /// The solver with both faults, unless they change the same choice.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let same_choice =
            |slip: &Slip| other.slips.iter().any(|rival| std::mem::discriminant(rival) == std::mem::discriminant(slip));
        if self.slips.iter().any(same_choice) {
            return None;
        }
        let slips = [&self.slips[..], &other.slips[..]].concat();
        let mover = if self.choices.keys.is_some() { self } else { other };
        Some(Self { choices: Choices::with(&slips), slips, landings: Arc::clone(&mover.landings) })
    }

    /// `None` where it would find no play, crash or hang.
    pub fn answer(&self, trial: &Trial) -> Option<u8> {
        // A solver that only loses routes is right wherever one optimal play survives.
        let keeps = |leg: &Leg| self.distance(self.choices.route, leg.cards, leg.from, leg.to) == leg.keys;
        if self.only_changes_distances() && self.choices.only_loses_routes() && trial.optimal_legs().iter().all(keeps) {
            return Some(trial.right);
        }
        play::answer(self, trial)
    }

    pub fn fails(&self, trial: &Trial) -> bool {
        self.answer(trial) != Some(trial.right)
    }

    /// For a solver that breaks ties as luckily as it can, its twin that always breaks them badly.
    /// Any real tie-break gives an answer between theirs.
    pub fn unluckiest(&self) -> Option<Self> {
        let choices = self.choices.unluckiest()?;
        Some(Self { choices, ..self.clone() })
    }

    /// Whether the layer-by-layer table can stand in for it.
    pub fn only_changes_distances(&self) -> bool {
        self.slips.iter().all(|slip| matches!(slip, Slip::Keys(..) | Slip::Route(_)))
    }

    /// Whether it is a right solver but for ruling out some turns, by the same test at every pair.
    pub fn only_rules_out_turns(&self) -> bool {
        self.slips.iter().all(|slip| match slip {
            Slip::Next(next) => next.is_same_at_every_pair(),
            Slip::Way(WayRound::Least { when, .. } | WayRound::Fixed { when, .. }) => *when == When::Always,
            _ => false,
        })
    }

    /// For such a solver, whether it rules out every optimal first turn. If it fails any instance, it
    /// does so on that one or on what is left of it after some turns.
    pub fn loses_first_turn(&self, trial: &Trial, cursor: Cell) -> bool {
        let mut options = [[Turn::default(); 2]; MOST_PAIRS];
        let mut optimal = [false; 2 * MOST_PAIRS];
        for (index, Choice { pair, way, legs: [first, second], is_optimal }) in
            trial.choices(trial.pairs.all(), cursor).enumerate()
        {
            options[index / 2][index % 2] = Turn {
                pair,
                way,
                cells: [first.to, second.to],
                approach: first.keys,
                keys: first.keys + second.keys + 2,
            };
            optimal[index] = is_optimal;
        }
        self.choices.narrow(&mut options[..trial.pairs.len()], cursor, 0);
        !options.as_flattened().iter().zip(optimal).any(|(turn, is_optimal)| is_optimal && turn.keys != UNREACHABLE)
    }

    /// Its distances to the cells that hold cards.
    pub fn distances(&self, cards: Mask) -> Distances {
        let row =
            |to: usize| std::array::from_fn(|from| self.distance(self.choices.route, cards, from as u8, to as u8));
        std::array::from_fn(|to| if cards & 1 << to == 0 { Default::default() } else { row(to) })
    }

    fn distance(&self, route: Option<Route>, stoppers: Mask, from: u8, to: u8) -> u8 {
        if self.choices.keys.is_none() && route.is_none() && stoppers.count_ones().is_multiple_of(2) {
            return super::distance::distances(stoppers).between(from, to);
        }
        route::Trip { landings: &self.landings, stoppers, from, to }.keys(route)
    }
}
