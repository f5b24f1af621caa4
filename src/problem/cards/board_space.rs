//! The boards with some numbers of pairs and one kind of labels.

use super::board::{Board, Instance, Pairs, SYMMETRIES};
use super::generate::{Labels, Scope, random_group, random_instance};
use super::inputs::{input_of, instance_of, instance_set, pairs_in};
use super::mine::recorded;
use super::space::{instance_count, nth_instance};
use crate::model::{Error, Input, Random, Result, Size};
use crate::problem::input_space::{Enumeration, InputSpace};
use crate::wording::counted;
use rand::SeedableRng;
use std::collections::HashSet;
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct BoardSpace {
    pub pairs: RangeInclusive<u8>,
    pub labels: Labels,
}

impl BoardSpace {
    fn sizes_with_boards(&self, pairs: impl Iterator<Item = u8>) -> Vec<Size> {
        pairs.filter(|&pairs| self.labels.ways(pairs) > 0).map(Size::from).collect()
    }

    /// The board under its own labels or under new ones, whichever this space allows.
    fn with_allowed_labels(&self, instance: Instance) -> Option<Instance> {
        let labellings = [instance, instance.relabelled(&[1, 2, 3, 4, 5]), instance.relabelled(&[2, 3, 4, 5, 6])];
        labellings.into_iter().find(|labelled| self.labels.allow(&labelled.board))
    }
}

impl InputSpace for BoardSpace {
    fn recipe(&self) -> String {
        format!("size {}-{}, {}", self.pairs.start(), self.pairs.end(), self.labels.name())
    }

    fn why_drawn(&self) -> String {
        format!("random, with {} labels", self.labels.name())
    }

    fn sizes(&self) -> Result<Vec<Size>> {
        let sizes = self.sizes_with_boards(self.pairs.clone());
        if sizes.is_empty() {
            let pairs = counted(*self.pairs.end(), "pair");
            return Err(Error::input(format!("no {} input has {pairs}", self.labels.name())));
        }
        Ok(sizes)
    }

    fn sizes_below(&self, size: Size) -> Vec<Size> {
        self.sizes_with_boards(1..pairs_in(size))
    }

    fn draw(&self, size: Size, random: &mut Random) -> Result<Input> {
        Ok(input_of(random_instance(pairs_in(size), self.labels, random)))
    }

    fn draw_distinct(&self, count: usize, taken: &HashSet<Input>, random: &mut Random) -> Result<Vec<Input>> {
        let scope = Scope { pairs: self.pairs.clone(), labels: self.labels, taken: &instance_set(taken) };
        Ok(random_group(count, &scope, random)?.into_iter().map(input_of).collect())
    }

    fn enumerate(&self, size: Size) -> Option<Enumeration> {
        let pairs = pairs_in(size);
        let labels = self.labels;
        Some(Enumeration {
            count: instance_count(pairs.into()),
            description: format!(
                "every board and cursor with {}, under one {} labelling each",
                counted(pairs, "pair"),
                self.labels.name()
            ),
            nth: Box::new(move |number| {
                let drawn = labels.draw(pairs, &mut Random::seed_from_u64(number));
                input_of(nth_instance(pairs.into(), number).relabelled(&drawn))
            }),
        })
    }

    fn hard_inputs(&self, sizes: &[Size]) -> Vec<Input> {
        let mut seen = HashSet::new();
        let mut boards: Vec<Instance> = recorded().boards().map(|(_, board)| board).collect();
        boards.retain(|board| sizes.contains(&board.pair_count().into()) && seen.insert(*board));
        boards.sort_by_key(Instance::pair_count);

        let mut random = Random::seed_from_u64(0);
        let mut inputs = Vec::new();
        for board in boards {
            // Ascending, since a fault may depend on the order of the labels.
            let mut labels = self.labels.draw(board.pair_count(), &mut random);
            labels.sort_unstable();
            inputs.push(input_of(board.relabelled(&labels)));
        }
        inputs
    }

    fn shrink(&self, input: &Input) -> Vec<Input> {
        let instance = instance_of(input);
        let pairs = instance.board.pairs();
        if pairs.len() == 1 {
            return Vec::new();
        }

        let mut smaller = Vec::new();
        for removed in pairs.iter() {
            let rest: Pairs = pairs.iter().filter(|&pair| pair != removed).copied().collect();
            // Where the cursor is once that pair is cleared, the fault may still lie ahead.
            for cursor in [instance.cursor, removed.cells[0], removed.cells[1]] {
                smaller.extend(self.with_allowed_labels(Instance { board: Board::from_pairs(&rest), cursor }));
            }
        }

        // A tie-break may hide the fault on a board and show it on the mirror image.
        let mut inputs = Vec::new();
        for symmetry in 0..SYMMETRIES {
            inputs.extend(smaller.iter().map(|instance| input_of(instance.turned(symmetry))));
        }
        inputs
    }

    /// Labels 1..k are the ground against which a fault with other labels shows.
    fn is_evidence(&self, input: &Input) -> bool {
        let board = instance_of(input).board;
        board.is_dense() || self.labels.allow(&board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::cards::parse::parse;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn shrinking_gives_valid_boards_a_pair_smaller(
            pairs in 1..=6u8,
            seed: u64,
            labels in prop::sample::select(&[Labels::Dense, Labels::Sparse, Labels::Gapped][..]),
        ) {
            let input = input_of(random_instance(pairs, Labels::Sparse, &mut Random::seed_from_u64(seed)));
            let shrunk = BoardSpace { pairs: 1..=6, labels }.shrink(&input);
            prop_assert_eq!(shrunk.is_empty(), pairs == 1);
            for smaller in shrunk {
                let instance = parse(&smaller.text).unwrap();
                prop_assert!(instance.pair_count() + 1 == pairs && labels.allow(&instance.board));
            }
        }
    }
}
