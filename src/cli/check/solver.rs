//! Checks of the reference solver.

use super::Check;
use crate::cli::console;
use crate::model::format_time;
use crate::problem::cards::census::{self, Tally};
use crate::problem::cards::regression::{
    Solver, against_samples, against_second_solver, larger_instances, small_instances, under_symmetries,
};
use crate::problem::cards::{Instance, MOST_PAIRS, Pairs, Row, board_count};
use crate::report::terminal::{Align, Table, dim};
use crate::wording::{counted, with_commas};
use std::time::Instant;

const LARGER_SAMPLE: usize = 1000;
/// Of a large suite; the second solver is a thousand times slower than the reference.
const MOST_STORED: usize = 1000;

pub fn regressions(solver: Solver<'_>, stored: &[Instance], seed: u64) -> impl Iterator<Item = Check> {
    let _spinner = console::progress(None, "").with_message("Checking the reference solver");
    let small = small_instances();
    let larger = [larger_instances(seed, LARGER_SAMPLE), stored[..stored.len().min(MOST_STORED)].to_vec()].concat();
    let scope = format!(
        "all {} instances of 1 and 2 pairs, and {} others",
        with_commas(small.len() as u64),
        with_commas(larger.len() as u64)
    );
    let all = [small, larger].concat();
    [
        Check::new("samples", "the statement's two examples".to_owned(), against_samples(solver)),
        Check::new("second solver", format!("key by key, on {scope}"), against_second_solver(solver, &all)),
        Check::new(
            "symmetry",
            "the same instances rotated, mirrored and relabelled".to_owned(),
            under_symmetries(solver, &all),
        ),
    ]
    .into_iter()
}

pub fn exhaustive(most_pairs: usize, solver: impl Fn(&Pairs) -> Row + Sync) -> (Check, Vec<Tally>) {
    let bar =
        console::progress(Some((1..=most_pairs).map(board_count).sum()), "boards").with_message("Solving every board");
    let start = Instant::now();
    let census = census::take(most_pairs, solver, &|boards| bar.inc(boards));
    let (instances, sum) = census
        .tallies
        .iter()
        .fold((0, 0), |(count, sum), tally| (count + tally.instances, sum + tally.instances * tally.keys as u64));
    let summary = format!(
        "{} against the layered table in {}; the answers add up to {}",
        counted(instances, "instance"),
        format_time(start.elapsed()),
        with_commas(sum)
    );
    let failure = census.first_disagreement.map(|first| {
        let others = with_commas(census.disagreements - 1);
        format!(
            "{}: the reference gives {}, the table {}; they differ on {others} more",
            first.instance, first.solver, first.table
        )
    });
    let details = format!(
        "{}The table alone takes {} on one core.",
        histogram(&census.tallies),
        format_time(census::time_table(most_pairs))
    );
    (Check { details, ..Check::new("exhaustive", summary, failure.into_iter().collect()) }, census.tallies)
}

fn histogram(tallies: &[Tally]) -> String {
    let mut table = Table::new([Align::Right; MOST_PAIRS + 1]);
    table.add(std::array::from_fn(|pairs| dim(&if pairs == 0 { "keys".to_owned() } else { counted(pairs, "pair") })));
    let mut add = |title: String, is_counted: &dyn Fn(&Tally) -> bool| {
        let count = |pairs: usize| {
            tallies
                .iter()
                .filter(|tally| tally.pairs == pairs && is_counted(tally))
                .map(|tally| tally.instances)
                .reduce(|a, b| a + b)
        };
        table.add(std::array::from_fn(|pairs| {
            if pairs == 0 { title.clone() } else { count(pairs).map(with_commas).unwrap_or_default() }
        }));
    };
    for keys in tallies.iter().map(|tally| tally.keys).collect::<std::collections::BTreeSet<_>>() {
        add(keys.to_string(), &|tally| tally.keys == keys);
    }
    add("all".to_owned(), &|_| true);
    table.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::cards::{answers, parse};

    fn failed(solver: Solver<'_>) -> Vec<(&'static str, String)> {
        regressions(solver, &[], 1)
            .filter(|check| !check.passed)
            .map(|check| (check.name, check.failures[0].clone()))
            .collect()
    }

    #[test]
    fn a_solver_wrong_on_one_small_board_fails_two_checks_that_name_it() {
        let board = parse("0022/0000/1000/0001 @3,0").unwrap().relabelled(&[2, 1]);
        let failures = failed(&|instance| instance.answer() + u8::from(*instance == board));
        assert_eq!(failures.iter().map(|(name, _)| *name).collect::<Vec<_>>(), ["second solver", "symmetry"]);
        assert_eq!(failures[0].1, "0011/0000/2000/0002 @3,0: the reference gives 10, the second solver 9");
    }

    #[test]
    fn a_solver_wrong_on_three_pairs_fails_the_samples() {
        let failures = failed(&|instance| instance.answer() + u8::from(instance.pair_count() == 3));
        assert_eq!(
            failures[0],
            ("samples", "1003/2000/0002/3010 @1,0: the reference gives 15, the statement 14".to_owned())
        );
    }

    #[test]
    fn a_solver_that_minds_the_labels_fails_the_symmetry_check() {
        let failures =
            failed(&|instance| instance.answer() + u8::from(instance.pair_count() == 1 && !instance.board.is_dense()));
        assert_eq!(failures.iter().map(|(name, _)| *name).collect::<Vec<_>>(), ["symmetry"]);
    }

    #[test]
    fn the_exhaustive_check_finds_one_wrong_instance_in_twenty_million() {
        let wrong = parse("1002/0314/0034/0020 @3,2").unwrap();
        let (check, _) = exhaustive(4, |pairs| {
            let mut row = answers(pairs);
            row[14] += u8::from(**pairs == *wrong.board.pairs());
            row
        });
        assert_eq!(
            check.failures,
            ["1002/0314/0034/0020 @3,2: the reference gives 20, the table 19; they differ on 0 more"]
        );
    }
}
