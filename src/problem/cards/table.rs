//! The answers of every board, layer by layer: a board of k pairs reads k answers from the layer of
//! k−1 pairs. Given faulty distances, the same pass yields a faulty solver's answers.

use super::board::{CELLS, Cell, ENTERS_PER_PAIR, MOST_PAIRS, Mask, members};
use super::lanes::{Lanes, Row, UNREACHABLE, splat};
use super::rules::Move;
use super::space::{masks, matchings};
use rayon::prelude::*;

/// The keys of every trip on one board, indexed `[to][from]`.
pub type DistanceTable = [Row; CELLS];

/// Gives the distances on the board with these cards.
pub type DistanceRule<'a> = &'a (dyn Fn(Mask) -> DistanceTable + Sync);

/// The true distances, from the key-by-key rules and not from the reference's movement.
pub fn by_the_rules(cards: Mask) -> DistanceTable {
    let mut distances = [[UNREACHABLE; CELLS]; CELLS];
    for from in 0..CELLS as Cell {
        for key in Move::all() {
            let landing = key.landing(cards, from);
            distances[usize::from(landing)][usize::from(from)] = 1;
        }
        distances[usize::from(from)][usize::from(from)] = 0;
    }

    // Floyd–Warshall, for all starting cells at once.
    for via in 0..CELLS {
        let to_via = Lanes::from_array(distances[via]);
        for row in &mut distances {
            let through_via = to_via.saturating_add(splat(row[via]));
            *row = Lanes::from_array(*row).min(through_via).to_array();
        }
    }
    distances
}

#[derive(Clone, Copy)]
pub enum Cores {
    One,
    All,
}

/// One table for each of `N` rules, kept in step so that their answers can be compared.
pub struct Tables<'a, const N: usize> {
    rules: [DistanceRule<'a>; N],
    pairs: usize,
    /// The answers for that many pairs: by mask, then rule, then matching.
    layer: Vec<Row>,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(rules: [DistanceRule<'a>; N]) -> Self {
        Self { rules, pairs: 0, layer: vec![[0; CELLS]; N] }
    }

    /// Computes the next layer. `visit` sees each mask with its answers under each rule, and what it
    /// makes of them is returned in the order of the masks.
    pub fn advance<R: Send>(&mut self, cores: Cores, visit: impl Fn(Mask, [&[Row]; N]) -> R + Sync) -> Vec<R> {
        let pairs = self.pairs + 1;
        let next = NextLayer::after(self);
        let rows_per_mask = N * matchings(pairs).len();
        let masks_per_job = match cores {
            Cores::One => masks(pairs).len(),
            Cores::All => 1,
        };
        let jobs = masks(pairs).par_iter().with_min_len(masks_per_job);

        let mut layer = Vec::new();
        let visited = if pairs < MOST_PAIRS {
            layer = vec![[0; CELLS]; masks(pairs).len() * rows_per_mask];
            let blocks = layer.par_chunks_mut(rows_per_mask);
            jobs.zip(blocks).map(|(&mask, block)| visit(mask, next.solve(mask, block))).collect()
        } else {
            // Nothing reads the last layer again, and it alone would take 300 MB.
            jobs.map_init(|| vec![[0; CELLS]; rows_per_mask], |block, &mask| visit(mask, next.solve(mask, block)))
                .collect()
        };

        self.pairs = pairs;
        self.layer = layer;
        visited
    }
}

/// Two ranks among a mask's cells, and the numbers of the matchings in which they form a pair: one for
/// each matching of the other cells, in that order.
struct Removal {
    ranks: [u8; 2],
    matchings: Vec<u16>,
}

impl Removal {
    fn new(ranks: [u8; 2], pairs: usize) -> Self {
        // Taking one pair out of sorted matchings leaves them sorted.
        let mut holding = Vec::new();
        for (number, matching) in (0..).zip(matchings(pairs)) {
            if matching[..pairs].contains(&ranks) {
                holding.push(number);
            }
        }
        Self { ranks, matchings: holding }
    }
}

/// What all the masks of a layer need, to find their answers from the layer before.
struct NextLayer<'a, const N: usize> {
    before: &'a Tables<'a, N>,
    /// By mask, its place in the layer before.
    places: Vec<u16>,
    removals: Vec<Removal>,
}

impl<'a, const N: usize> NextLayer<'a, N> {
    fn after(before: &'a Tables<'a, N>) -> Self {
        let mut places = vec![0; 1 << CELLS];
        for (place, &mask) in (0..).zip(masks(before.pairs)) {
            places[usize::from(mask)] = place;
        }

        let pairs = before.pairs + 1;
        let mut removals = Vec::new();
        for second in 0..2 * pairs as u8 {
            for first in 0..second {
                removals.push(Removal::new([first, second], pairs));
            }
        }
        Self { before, places, removals }
    }

    /// Fills `block` with one mask's answers, and returns the part of it for each rule.
    fn solve<'b>(&self, mask: Mask, block: &'b mut [Row]) -> [&'b [Row]; N] {
        let per_rule = block.len() / N;
        for (rule, answers) in block.chunks_mut(per_rule).enumerate() {
            self.solve_by_rule(rule, mask, answers);
        }
        std::array::from_fn(|rule| &block[rule * per_rule..][..per_rule])
    }

    fn solve_by_rule(&self, rule: usize, mask: Mask, answers: &mut [Row]) {
        let distances = self.before.rules[rule](mask);
        let mut cells = [0; CELLS];
        for (rank, cell) in members(mask).enumerate() {
            cells[rank] = usize::from(cell);
        }

        answers.fill([UNREACHABLE; CELLS]);
        for removal in &self.removals {
            // The remainder changes nothing, and spares the bounds checks below.
            let [a, b] = removal.ranks.map(|rank| cells[usize::from(rank)] % CELLS);
            let a_first = keys_to_clear(&distances, a, b);
            let b_first = keys_to_clear(&distances, b, a);

            let place = usize::from(self.places[usize::from(mask) ^ (1 << a) ^ (1 << b)]);
            let without_pair = &self.before.layer[(place * N + rule) * removal.matchings.len()..];
            for (&matching, rest) in removal.matchings.iter().zip(without_pair) {
                let keys = a_first.saturating_add(splat(rest[b])).min(b_first.saturating_add(splat(rest[a])));
                let best = &mut answers[usize::from(matching)];
                *best = Lanes::from_array(*best).min(keys).to_array();
            }
        }
    }
}

/// From each cursor, the keys that turn the card at `first` and then the one at `second`.
#[inline(always)]
fn keys_to_clear(distances: &DistanceTable, first: usize, second: usize) -> Lanes {
    let once_at_first = distances[second][first].saturating_add(ENTERS_PER_PAIR);
    Lanes::from_array(distances[first]).saturating_add(splat(once_at_first))
}
