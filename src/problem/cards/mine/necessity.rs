//! Finds a board's properties: what all of its optimal plays have in common.

use super::property::{Kind, Properties};
use crate::problem::cards::board::{Cell, MOST_PAIRS, Mask, manhattan, members};
use crate::problem::cards::distance::distances;
use crate::problem::cards::faults::{Choice, Leg, Trial};
use crate::problem::cards::rules::Move;

/// By the number of pairs; the exhaustive check confirms them.
pub const LARGEST_ANSWERS: [u8; MOST_PAIRS + 1] = [0, 6, 12, 17, 23, 28, 33];

/// What the optimal plays from one position share.
#[derive(Clone, Copy)]
struct Shared {
    properties: Properties,
    /// The order of the pairs, three bits each with the next one lowest, if there is only one.
    order: Option<u32>,
    plays: u32,
    routes: u32,
}

pub fn properties(trial: &Trial) -> Properties {
    let Shared { mut properties, order, plays, routes } =
        shared(trial, trial.pairs.all(), trial.instance.cursor, &mut Vec::new());
    let count = trial.pairs.len();
    properties.add(Kind::Cursor, [trial.instance.cursor.into()]);
    for (extreme, keys) in [4 * count as u8 - 1, LARGEST_ANSWERS[count]].into_iter().enumerate() {
        if trial.right == keys {
            properties.add(Kind::Extreme, [extreme, count]);
        }
    }
    for (what, is_single) in [order.is_some(), plays == 1, routes == 1].into_iter().enumerate() {
        if is_single {
            properties.add(Kind::Single, [what, count]);
        }
    }
    for way in 0..2 {
        if trial.pairs.iter().all(|pair| properties.has(Properties::number(Kind::LabelWay, [pair.label.into(), way]))) {
            properties.add(Kind::AllOneWay, [count, way]);
        }
    }
    if let Some(order) = order.filter(|_| count > 1) {
        let pairs = (0..count).map(|turn| trial.pairs[(order >> (3 * turn) & 7) as usize]);
        let (labels, places) = (pairs.clone().map(|pair| pair.label), pairs.map(|pair| pair.cells[0]));
        let sorted = [
            labels.clone().is_sorted(),
            labels.rev().is_sorted(),
            places.clone().is_sorted(),
            places.rev().is_sorted(),
        ];
        (0..sorted.len()).filter(|&by| sorted[by]).for_each(|by| properties.add(Kind::OnlyOrder, [count, by]));
    }
    properties
}

fn shared(trial: &Trial, left: u8, cursor: Cell, known: &mut Vec<((u8, Cell), Shared)>) -> Shared {
    if left == 0 {
        return Shared { properties: Properties::NONE, order: Some(0), plays: 1, routes: 1 };
    }
    if let Some(&(_, shared)) = known.iter().find(|(position, _)| *position == (left, cursor)) {
        return shared;
    }
    let choices: Vec<Choice> = trial.choices(left, cursor).collect();
    let mut all = Shared { properties: Properties::ALL, order: None, plays: 0, routes: 0 };
    for choice in choices.iter().filter(|choice| choice.is_optimal) {
        let mut rest = shared(trial, left ^ 1 << choice.pair, choice.legs[1].to, known);
        add_choice(&mut rest.properties, trial, &choices, choice);
        for which in 0..2 {
            rest.routes = rest.routes.saturating_mul(add_trip(&mut rest.properties, trial, choice, which));
        }
        let order = rest.order.map(|order| order << 3 | u32::from(choice.pair));
        all.order = order.filter(|_| all.plays == 0 || all.order == order);
        all.properties &= &rest.properties;
        all.plays += rest.plays;
        all.routes = all.routes.saturating_add(rest.routes);
    }
    known.push(((left, cursor), all));
    all
}

/// How this choice compares with the others at hand. A margin of two is also a margin of one.
fn add_choice(properties: &mut Properties, trial: &Trial, choices: &[Choice], choice: &Choice) {
    let (count, left) = (trial.pairs.len(), choices.len() / 2);
    let turn = if left == 1 && count > 1 { 3 } else { (count - left).min(2) };
    let approach = |choice: &Choice| usize::from(choice.legs[0].keys);
    let moves = |choice: &Choice| usize::from(choice.legs[0].keys + choice.legs[1].keys);
    let mut at_least = |kind: Kind, margin: usize| (1..=margin).for_each(|margin| properties.add(kind, [turn, margin]));
    let ways = || choices.iter().filter(|other| other.pair == choice.pair);
    let best = |measure: &dyn Fn(&Choice) -> usize| ways().map(measure).min().unwrap_or(0);
    let rivals = |measure: &dyn Fn(&Choice) -> usize| {
        let own = best(measure);
        choices.chunks(2).filter(|ways| ways.iter().any(|other| measure(other) < own)).count()
    };
    let nearest = choices.iter().map(approach).min().unwrap_or(0);
    at_least(Kind::FartherCard, (approach(choice) - best(&approach)).min(4));
    at_least(Kind::DearerWay, (moves(choice) - best(&moves)).min(4));
    at_least(Kind::PassesNearer, rivals(&approach));
    at_least(Kind::PassesCheaper, rivals(&moves));
    at_least(Kind::FartherPair, best(&approach) - nearest);
    for (index, measure) in [&approach as &dyn Fn(&Choice) -> usize, &moves].into_iter().enumerate() {
        if ways().all(|way| measure(way) == measure(choice)) {
            properties.add(Kind::BreaksTie, [turn, choice.way.into(), index]);
        }
    }
    if left == 1 {
        properties.add(Kind::Finish, [choice.legs[1].to.into()]);
    }
    properties.add(Kind::PairLength, [moves(choice), turn]);
    properties.add(Kind::LabelWay, [trial.pairs[usize::from(choice.pair)].label.into(), choice.way.into()]);
    if nearest == 0 && approach(choice) > 0 {
        properties.add(Kind::LeavesCard, [usize::from(best(&approach) > 0)]);
    }
    for (end, _) in [count, 1].into_iter().enumerate().filter(|&(_, at)| at == left) {
        properties.add(Kind::EndLabel, [count, usize::from(choice.pair) + 1, end]);
    }
}

/// Adds what every shortest route of one trip does, and returns the number of those routes.
fn add_trip(properties: &mut Properties, trial: &Trial, choice: &Choice, which: usize) -> u32 {
    let leg = choice.legs[which];
    let (from, to) = (usize::from(leg.from), usize::from(leg.to));
    properties.add(Kind::TripLength, [leg.keys.into(), which]);
    if leg.keys > 1 && (from / 4 == to / 4 || from % 4 == to % 4) {
        properties.add(Kind::BlockedLine, [from, to]);
    }
    let back = distances(leg.cards).between(leg.to, leg.from);
    if back != leg.keys {
        properties.add(Kind::OneWayTrip, [which, usize::from(leg.keys > back)]);
    }
    let removed = trial.masks[usize::from(trial.pairs.all())] ^ leg.cards;
    let mut walk = Walk { leg, which, partner: choice.legs[1].to, removed, common: Properties::ALL, routes: 0 };
    walk.extend(leg.from, Route { properties: Properties::NONE, last: None, kinds: 1, axes: 1 });
    *properties |= &walk.common;
    walk.routes
}

struct Walk {
    leg: Leg,
    which: usize,
    partner: Cell,
    removed: Mask,
    common: Properties,
    routes: u32,
}

#[derive(Clone, Copy)]
struct Route {
    properties: Properties,
    last: Option<Move>,
    kinds: usize,
    axes: usize,
}

impl Walk {
    fn extend(&mut self, cell: Cell, mut route: Route) {
        let (distance, to) = (distances(self.leg.cards), self.leg.to);
        if cell == self.leg.to {
            if route.last.is_some() {
                route.properties.add(Kind::Kinds, [route.kinds]);
                route.properties.add(Kind::Axes, [route.axes]);
            }
            self.common &= &route.properties;
            self.routes += 1;
            return;
        }
        for key in Move::all() {
            let landing = key.landing(self.leg.cards, cell);
            // A Ctrl that moves one cell is the arrow again, and counts as that.
            let is_distinct = !key.ctrl || manhattan(cell, landing) > 1;
            if is_distinct && distance.between(landing, to) + 1 == distance.between(cell, to) {
                self.extend(landing, self.with_key(route, key, cell, landing));
            }
        }
    }

    fn with_key(&self, mut route: Route, key: Move, cell: Cell, landing: Cell) -> Route {
        let (number, properties) = (key.number(), &mut route.properties);
        let on_card = self.leg.cards & 1 << landing != 0;
        properties.add(Kind::KeyFrom, [number, cell.into(), on_card.into()]);
        let [start, end, target] = [cell, landing, self.leg.to].map(|cell| key.direction.progress(cell));
        if let Some(heading) = [start > target, start == target, end > target].iter().position(|&holds| holds) {
            properties.add(Kind::Detour, [number, heading, self.which]);
        }
        if let Some(last) = route.last {
            properties.add(Kind::KeyAfterKey, [last.number(), number]);
        }
        if on_card && landing != self.leg.to {
            properties.add(Kind::RestsOn, [number, usize::from(landing == self.partner)]);
        }
        let is_passed = |other: Cell| {
            other != cell && other != landing && manhattan(cell, other) + manhattan(other, landing) == end - start
        };
        for (what, cells) in [self.removed, 1 << self.leg.from].into_iter().enumerate() {
            if key.ctrl && members(cells).any(is_passed) {
                properties.add(Kind::SlidesOver, [number, what]);
            }
        }
        route.last = Some(key);
        route.kinds = route.kinds * 2 + usize::from(key.ctrl);
        route.axes = route.axes * 2 + usize::from(key.direction.is_vertical());
        route
    }
}
