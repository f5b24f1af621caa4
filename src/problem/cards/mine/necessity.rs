//! Finds a board's properties: what all of its optimal plays have in common.

use super::kinds::{End, Extreme, Kind, LARGEST_MARGIN, LeftFor, Measure, Order, Unique, WhichPair};
use super::property::{Properties, number_of};
use super::routes::add_trip;
use crate::problem::cards::board::{Cell, MOST_PAIRS, Pair, Subset};
use crate::problem::cards::faults::{Card, Choice, Trial, Way};

/// By the number of pairs; the exhaustive check confirms them.
const LARGEST_ANSWERS: [u8; MOST_PAIRS + 1] = [0, 6, 12, 17, 23, 28, 33];

pub fn extreme_answer(extreme: Extreme, pairs: usize) -> u8 {
    match extreme {
        // A move and an Enter for each card, but no move to the first.
        Extreme::Smallest => 4 * pairs as u8 - 1,
        Extreme::Largest => LARGEST_ANSWERS[pairs],
    }
}

pub fn properties(trial: &Trial) -> Properties {
    let count = trial.pairs.len();
    let shared = Search { trial, solved: Vec::new() }.shared_from(trial.pairs.all(), trial.instance.cursor);
    let mut properties = shared.properties;
    properties.add(Kind::Cursor, [trial.instance.cursor.into()]);

    for extreme in [Extreme::Smallest, Extreme::Largest] {
        if trial.right == extreme_answer(extreme, count) {
            properties.add(Kind::Extreme, [extreme as usize, count]);
        }
    }

    for way in Way::BOTH {
        let mut labels = trial.pairs.iter().map(|pair| usize::from(pair.label));
        if labels.all(|label| properties.has(number_of(Kind::LabelWay, [label, way as usize]))) {
            properties.add(Kind::AllOneWay, [count, way as usize]);
        }
    }

    if let Some(order) = shared.order {
        properties.add(Kind::Single, [Unique::Order as usize, count]);
        if count > 1 {
            add_only_order(&mut properties, trial, order);
        }
    }
    if shared.plays == 1 {
        properties.add(Kind::Single, [Unique::OrderAndWays as usize, count]);
    }
    if shared.routes == 1 {
        properties.add(Kind::Single, [Unique::Route as usize, count]);
    }
    properties
}

/// Adds the ways in which the one optimal order is sorted.
fn add_only_order(properties: &mut Properties, trial: &Trial, order: PairOrder) {
    let count = trial.pairs.len();
    let pairs: Vec<Pair> = order[..count].iter().rev().map(|&index| trial.pair(index)).collect();

    for sorting in [Order::LabelsRise, Order::LabelsFall, Order::PlacesRise, Order::PlacesFall] {
        let is_sorted = match sorting {
            Order::LabelsRise => pairs.iter().is_sorted_by_key(|pair| pair.label),
            Order::LabelsFall => pairs.iter().rev().is_sorted_by_key(|pair| pair.label),
            Order::PlacesRise => pairs.iter().is_sorted_by_key(|pair| pair.cells[0]),
            Order::PlacesFall => pairs.iter().rev().is_sorted_by_key(|pair| pair.cells[0]),
        };
        if is_sorted {
            properties.add(Kind::OnlyOrder, [count, sorting as usize]);
        }
    }
}

/// The places of the pairs, from the one cleared last to the one cleared next.
type PairOrder = [u8; MOST_PAIRS];

/// What the optimal plays from one position share.
#[derive(Clone, Copy)]
struct Shared {
    properties: Properties,
    /// `None` if they differ in it.
    order: Option<PairOrder>,
    /// How many there are, counting orders and ways round.
    plays: u32,
    /// How many there are, counting the keys of each trip too.
    routes: u32,
}

impl Shared {
    const CLEARED: Self = Self { properties: Properties::NONE, order: Some([0; MOST_PAIRS]), plays: 1, routes: 1 };
    const NO_PLAYS: Self = Self { properties: Properties::ALL, order: None, plays: 0, routes: 0 };

    /// Takes in further optimal plays from the same position.
    fn include(&mut self, other: &Self) {
        if self.plays == 0 {
            self.order = other.order;
        } else if self.order != other.order {
            self.order = None;
        }

        self.properties &= &other.properties;
        self.plays += other.plays;
        self.routes = self.routes.saturating_add(other.routes);
    }
}

struct Solved {
    left: Subset,
    cursor: Cell,
    shared: Shared,
}

/// Walks every optimal play of one board.
struct Search<'a> {
    trial: &'a Trial,
    solved: Vec<Solved>,
}

impl Search<'_> {
    fn shared_from(&mut self, left: Subset, cursor: Cell) -> Shared {
        if left == 0 {
            return Shared::CLEARED;
        }
        if let Some(solved) = self.solved.iter().find(|solved| solved.left == left && solved.cursor == cursor) {
            return solved.shared;
        }

        let mut choices = Vec::with_capacity(2 * MOST_PAIRS);
        choices.extend(self.trial.choices(left, cursor));

        let mut shared = Shared::NO_PLAYS;
        for choice in choices.iter().filter(|choice| choice.is_optimal) {
            let left_after = left ^ (1 << choice.pair);
            let mut plays = self.shared_from(left_after, choice.to_second.to);

            // Those are the plays after this choice. Put it in front of them.
            if let Some(order) = &mut plays.order {
                order[left_after.count_ones() as usize] = choice.pair;
            }
            let decision = Decision { trial: self.trial, choices: &choices, chosen: choice };
            decision.add_place_in_play(&mut plays.properties);
            decision.add_comparisons(&mut plays.properties);
            for card in [Card::First, Card::Second] {
                let routes = add_trip(&mut plays.properties, self.trial, choice, card);
                plays.routes = plays.routes.saturating_mul(routes);
            }

            shared.include(&plays);
        }

        self.solved.push(Solved { left, cursor, shared });
        shared
    }
}

/// An optimal choice, among the others at hand.
struct Decision<'a> {
    trial: &'a Trial,
    /// Both ways round each pair that is left.
    choices: &'a [Choice],
    chosen: &'a Choice,
}

impl Decision<'_> {
    fn pairs_left(&self) -> usize {
        self.choices.len() / 2
    }

    fn which_pair(&self) -> WhichPair {
        match self.trial.pairs.len() - self.pairs_left() {
            0 => WhichPair::First,
            _ if self.pairs_left() == 1 => WhichPair::Last,
            1 => WhichPair::Second,
            _ => WhichPair::Later,
        }
    }

    /// Which pair is taken, when, and which way round.
    fn add_place_in_play(&self, properties: &mut Properties) {
        let chosen = self.chosen;
        let count = self.trial.pairs.len();
        properties.add(Kind::PairLength, [chosen.moves().into(), self.which_pair() as usize]);
        properties.add(Kind::LabelWay, [self.trial.pair(chosen.pair).label.into(), chosen.way as usize]);

        let label_rank = usize::from(chosen.pair) + 1;
        if self.pairs_left() == count {
            properties.add(Kind::EndLabel, [count, label_rank, End::First as usize]);
        }
        if self.pairs_left() == 1 {
            properties.add(Kind::EndLabel, [count, label_rank, End::Last as usize]);
            properties.add(Kind::Finish, [chosen.to_second.to.into()]);
        }
    }

    /// How the choice compares with those that a greedy solver would prefer.
    fn add_comparisons(&self, properties: &mut Properties) {
        let near = self.standing(Measure::Near);
        let cheap = self.standing(Measure::Cheap);
        self.add_margin(properties, Kind::FartherCard, (near.chosen - near.of_its_pair).min(LARGEST_MARGIN));
        self.add_margin(properties, Kind::DearerWay, (cheap.chosen - cheap.of_its_pair).min(LARGEST_MARGIN));
        self.add_margin(properties, Kind::PassesNearer, near.better_pairs);
        self.add_margin(properties, Kind::PassesCheaper, cheap.better_pairs);
        self.add_margin(properties, Kind::FartherPair, near.of_its_pair - near.of_any_pair);

        let which_pair = self.which_pair() as usize;
        if near.is_tie {
            properties.add(Kind::BreaksTie, [which_pair, self.chosen.way as usize, Measure::Near as usize]);
        }
        if cheap.is_tie {
            properties.add(Kind::BreaksTie, [which_pair, self.chosen.way as usize, Measure::Cheap as usize]);
        }

        let is_on_a_card = near.of_any_pair == 0;
        if is_on_a_card && near.chosen > 0 {
            let left_for = if near.of_its_pair == 0 { LeftFor::Partner } else { LeftFor::AnotherPair };
            properties.add(Kind::LeavesCard, [left_for as usize]);
        }
    }

    /// A margin of two is also a margin of one.
    #[inline(always)]
    fn add_margin(&self, properties: &mut Properties, kind: Kind, margin: usize) {
        for at_least in 1..=margin {
            properties.add(kind, [self.which_pair() as usize, at_least]);
        }
    }

    #[inline(always)]
    fn standing(&self, measure: Measure) -> Standing {
        let chosen = keys_by(measure, self.chosen);
        let mut other_way = chosen;
        for choice in self.choices {
            if choice.pair == self.chosen.pair && choice.way != self.chosen.way {
                other_way = keys_by(measure, choice);
            }
        }
        let of_its_pair = chosen.min(other_way);

        let mut of_any_pair = of_its_pair;
        let mut better_pairs = 0;
        for [forwards, backwards] in self.choices.as_chunks().0 {
            let keys = keys_by(measure, forwards).min(keys_by(measure, backwards));
            of_any_pair = of_any_pair.min(keys);
            if keys < of_its_pair {
                better_pairs += 1;
            }
        }
        Standing { chosen, of_its_pair, of_any_pair, better_pairs, is_tie: chosen == other_way }
    }
}

/// How a choice compares with the others by one measure, in keys.
struct Standing {
    chosen: usize,
    /// The better way round the chosen pair.
    of_its_pair: usize,
    /// The best of all choices.
    of_any_pair: usize,
    better_pairs: usize,
    /// Whether both ways round the chosen pair measure the same.
    is_tie: bool,
}

fn keys_by(measure: Measure, choice: &Choice) -> usize {
    match measure {
        Measure::Near => choice.to_first.keys.into(),
        Measure::Cheap => choice.moves().into(),
    }
}
