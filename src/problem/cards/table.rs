//! The answers of every board, layer by layer: a board of k pairs reads k answers from the layer of
//! k−1 pairs. Given faulty distances, the same pass yields a faulty solver's answers.

use super::board::{CELLS, Cell, MOST_PAIRS, Mask, members};
use super::lanes::{Lanes, Native, Row};
use super::rules::Move;
use super::space::{Matching, masks, matchings};
use crate::model::work::{lock, on_threads};
use std::sync::Mutex;

pub const UNREACHABLE: u8 = u8::MAX;

/// Indexed `[to][from]`.
pub type Distances = [Row; CELLS];

pub type DistanceRule<'a> = &'a (dyn Fn(Mask) -> Distances + Sync);

/// The true distances, from the key-by-key rules and not from the reference's movement.
pub fn by_the_rules(cards: Mask) -> Distances {
    let mut distances = [[UNREACHABLE; CELLS]; CELLS];
    for from in 0..CELLS {
        for step in Move::all() {
            distances[usize::from(step.landing(cards, from as Cell))][from] = 1;
        }
        distances[from][from] = 0;
    }
    for via in 0..CELLS {
        let to_via = Native::load(&distances[via]);
        for row in &mut distances {
            *row = Native::load(row).least(to_via.plus(Native::splat(row[via]))).store();
        }
    }
    distances
}

/// Two ranks among a mask's cells, and the matchings in which they form a pair: one for each
/// matching of the other cells, in that order.
struct Removal {
    ranks: [u8; 2],
    matchings: Vec<u16>,
}

fn removals(pairs: usize) -> Vec<Removal> {
    let holding = |ranks: [u8; 2]| {
        // Taking one pair out of sorted matchings leaves them sorted.
        let holds = |(_, matching): &(u16, &Matching)| matching[..pairs].contains(&ranks);
        Removal { ranks, matchings: (0..).zip(matchings(pairs)).filter(holds).map(|(rank, _)| rank).collect() }
    };
    (0..2 * pairs as u8).flat_map(|b| (0..b).map(move |a| [a, b])).map(holding).collect()
}

/// One table for each of `N` rules, kept in step so that their answers can be compared.
pub struct Tables<'a, const N: usize> {
    rules: [DistanceRule<'a>; N],
    pairs: usize,
    /// The last layer: by mask, then rule, then matching.
    layer: Vec<Row>,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(rules: [DistanceRule<'a>; N]) -> Self {
        Self { rules, pairs: 0, layer: vec![[0; CELLS]; N] }
    }

    /// Computes the next layer, and returns what `visit` makes of each mask's answers.
    pub fn advance<L: Lanes, R: Send>(
        &mut self,
        threads: usize,
        visit: impl Fn(Mask, [&[Row]; N]) -> R + Sync,
    ) -> Vec<R> {
        self.pairs += 1;
        let (removals, per_mask) = (removals(self.pairs), matchings(self.pairs).len());
        let mut place_of = vec![0; 1 << CELLS];
        (0u16..).zip(masks(self.pairs - 1)).for_each(|(place, &mask)| place_of[usize::from(mask)] = place);
        // Nothing reads the last layer again, and it alone would take 300 MB.
        let kept_masks = if self.pairs < MOST_PAIRS { masks(self.pairs).len() } else { 0 };
        let mut layer = vec![[0; CELLS]; kept_masks * N * per_mask];
        let work = Mutex::new((masks(self.pairs).iter(), layer.chunks_mut(N * per_mask)));
        let by_thread = on_threads(threads, || {
            let mut spare = vec![[0; CELLS]; N * per_mask];
            let mut visited = Vec::new();
            loop {
                let mut work = lock(&work);
                let Some(&mask) = work.0.next() else { return visited };
                let block = work.1.next().unwrap_or(&mut spare);
                drop(work);
                for (rule, answers) in block.chunks_mut(per_mask).enumerate() {
                    self.fill::<L>(rule, mask, &removals, &place_of, answers);
                }
                visited.push((mask, visit(mask, std::array::from_fn(|rule| &block[rule * per_mask..][..per_mask]))));
            }
        });
        self.layer = layer;
        let mut visited: Vec<(Mask, R)> = by_thread.into_iter().flatten().collect();
        visited.sort_by_key(|&(mask, _)| mask);
        visited.into_iter().map(|(_, result)| result).collect()
    }

    fn fill<L: Lanes>(&self, rule: usize, mask: Mask, removals: &[Removal], place_of: &[u16], answers: &mut [Row]) {
        let distance = self.rules[rule](mask);
        let mut cells = [0; CELLS];
        cells.iter_mut().zip(members(mask)).for_each(|(slot, cell)| *slot = usize::from(cell));
        answers.fill([UNREACHABLE; CELLS]);
        for removal in removals {
            let [a, b] = removal.ranks.map(|rank| cells[usize::from(rank)] % CELLS);
            let clearing = |first: usize, second: usize| {
                L::load(&distance[first]).plus(L::splat(distance[second][first].saturating_add(2)))
            };
            let (a_first, b_first) = (clearing(a, b), clearing(b, a));
            let place = usize::from(place_of[usize::from(mask) ^ 1 << a ^ 1 << b]);
            let smaller = &self.layer[(place * N + rule) * removal.matchings.len()..];
            for (&rank, after) in removal.matchings.iter().zip(smaller) {
                let keys = a_first.plus(L::splat(after[b])).least(b_first.plus(L::splat(after[a])));
                let best = &mut answers[usize::from(rank)];
                *best = L::load(best).least(keys).store();
            }
        }
    }
}
