//! The fewest sets that together hold every element.

use std::collections::BTreeSet;

/// Beyond so many steps, the best cover so far is taken.
const MOST_STEPS: usize = 200_000;

/// The numbers of the sets. Of two that are as good, the earlier is taken. An element of no set is left out.
pub fn smallest_cover(sets: &[BTreeSet<usize>]) -> Vec<usize> {
    let is_outdone = |own: usize| {
        (0..sets.len())
            .any(|other| sets[own].is_subset(&sets[other]) && (other < own || sets[own].len() < sets[other].len()))
    };
    let useful: Vec<usize> = (0..sets.len()).filter(|&set| !sets[set].is_empty() && !is_outdone(set)).collect();
    let mut search = Search { sets, best: useful.clone(), useful, steps_left: MOST_STEPS };
    search.extend(&mut Vec::new(), &sets.iter().flatten().copied().collect());
    search.best.sort_unstable();
    search.best
}

struct Search<'a> {
    sets: &'a [BTreeSet<usize>],
    useful: Vec<usize>,
    best: Vec<usize>,
    steps_left: usize,
}

impl Search<'_> {
    /// Some set must hold the element that the fewest do, so only those are tried, the fullest first.
    fn extend(&mut self, chosen: &mut Vec<usize>, left: &BTreeSet<usize>) {
        let holders = |element: &usize| -> Vec<usize> {
            self.useful.iter().copied().filter(|&set| self.sets[set].contains(element)).collect()
        };
        let Some(mut options) = left.iter().map(holders).min_by_key(Vec::len) else {
            self.best.clone_from(chosen);
            return;
        };
        options.sort_by_key(|&set| std::cmp::Reverse(self.sets[set].intersection(left).count()));
        for set in options {
            if chosen.len() + 1 >= self.best.len() || self.steps_left == 0 {
                return;
            }
            self.steps_left -= 1;
            chosen.push(set);
            self.extend(chosen, &(left - &self.sets[set]));
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_smaller_choice_covers_as_much(sets in prop::collection::vec(prop::collection::btree_set(0..9_usize, 0..5), 0..9)) {
            let union = |chosen: &mut dyn Iterator<Item = usize>| -> BTreeSet<usize> { chosen.flat_map(|set| sets[set].clone()).collect() };
            let all = union(&mut (0..sets.len()));
            let covers = (0..1_u32 << sets.len()).filter(|mask| union(&mut (0..sets.len()).filter(|set| mask >> set & 1 == 1)) == all);

            let cover = smallest_cover(&sets);
            prop_assert_eq!(cover.len() as u32, covers.map(u32::count_ones).min().unwrap());
            prop_assert_eq!(union(&mut cover.into_iter()), all);
        }
    }
}
