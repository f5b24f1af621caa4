//! Checks of the reference solver against everything that does not depend on it.

use super::board::{Instance, MOST_PAIRS, Pairs, SYMMETRIES};
use super::census::{self, Tally};
use super::generate::{Labels, random_instance};
use super::lanes::Row;
use super::rules::optimal_keys;
use super::samples::{SAMPLES, Sample};
use super::space::{board_count, instance_count, nth_instance};
use crate::model::{Align, Check, Detail, OnProgress, Progress, Random, Table, format_time};
use crate::problem::traits::ExhaustiveCheck;
use crate::wording::{counted, with_commas};
use rand::SeedableRng;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::time::Instant;

const LARGER_SAMPLE: usize = 1000;
/// Of a large suite; the second solver is a thousand times slower than the reference.
const MOST_STORED: usize = 1000;
const RENAMINGS: [[u8; MOST_PAIRS]; 2] = [[6, 5, 4, 3, 2, 1], [3, 1, 5, 2, 6, 4]];

/// A parameter, so that tests can show each check failing.
type Solver<'a> = &'a (dyn Fn(&Instance) -> u8 + Sync);

pub fn regressions(solver: Solver<'_>, stored: &[Instance], seed: u64) -> Vec<Check> {
    let small = small_instances();
    let mut larger = larger_instances(seed);
    larger.extend(stored.iter().take(MOST_STORED));
    let scope = format!(
        "all {} instances of 1 and 2 pairs, and {} others",
        with_commas(small.len() as u64),
        with_commas(larger.len() as u64)
    );

    let all = [small, larger].concat();
    let against_samples = SAMPLES.iter().filter_map(|sample| differs_from_statement(solver, sample));
    let against_second_solver = all.par_iter().filter_map(|instance| differs_from_second_solver(solver, instance));
    let against_images = all.par_iter().filter_map(|instance| differs_from_an_image(solver, instance));
    vec![
        Check::new("samples", "the statement's two examples".to_owned(), against_samples.collect()),
        Check::new("second solver", format!("key by key, on {scope}"), against_second_solver.collect()),
        Check::new(
            "symmetry",
            "the same instances rotated, mirrored and relabelled".to_owned(),
            against_images.collect(),
        ),
    ]
}

/// Every instance of one and two pairs.
fn small_instances() -> Vec<Instance> {
    (1..=2).flat_map(|pairs| (0..instance_count(pairs)).map(move |number| nth_instance(pairs, number))).collect()
}

/// Seeded instances of three to six pairs, with any labels.
fn larger_instances(seed: u64) -> Vec<Instance> {
    let mut random = Random::seed_from_u64(seed);
    let pair_counts = (3..=MOST_PAIRS as u8).cycle().take(LARGER_SAMPLE);
    pair_counts.map(|pairs| random_instance(pairs, Labels::Sparse, &mut random)).collect()
}

fn differs_from_statement(solver: Solver<'_>, Sample { instance, official_answer }: &Sample) -> Option<String> {
    let given = solver(instance);
    if given == *official_answer {
        return None;
    }
    Some(format!("{instance}: the reference gives {given}, the statement {official_answer}"))
}

fn differs_from_second_solver(solver: Solver<'_>, instance: &Instance) -> Option<String> {
    let given = solver(instance);
    let second = optimal_keys(instance).len();
    if usize::from(given) == second {
        return None;
    }
    Some(format!("{instance}: the reference gives {given}, the second solver {second}"))
}

fn differs_from_an_image(solver: Solver<'_>, instance: &Instance) -> Option<String> {
    let turned = (1..SYMMETRIES).map(|symmetry| instance.turned(symmetry));
    let renamed = RENAMINGS.map(|labels| instance.relabelled(&labels));
    let given = solver(instance);
    let image = turned.chain(renamed).find(|image| solver(image) != given)?;
    Some(format!("{instance}: the reference gives {given}, but {} for its image {image}", solver(&image)))
}

pub fn exhaustive(
    most_pairs: usize,
    solver: impl Fn(&Pairs) -> Row + Sync,
    progress: OnProgress<'_>,
) -> ExhaustiveCheck {
    let boards: u64 = (1..=most_pairs).map(board_count).sum();
    progress(Progress::began_counting("Solving every board", boards, "boards"));
    let start = Instant::now();
    let census = census::take(most_pairs, solver, &|boards| progress(Progress::advanced(boards)));

    let instances: u64 = census.tallies.iter().map(|tally| tally.instances).sum();
    let sum_of_answers: u64 = census.tallies.iter().map(|tally| tally.instances * tally.keys as u64).sum();
    let summary = format!(
        "{} against the layered table in {}; the answers add up to {}",
        counted(instances, "instance"),
        format_time(start.elapsed()),
        with_commas(sum_of_answers)
    );

    let mut failures = Vec::new();
    if let Some(first) = census.first_disagreement {
        let others = with_commas(census.disagreements - 1);
        failures.push(format!(
            "{}: the reference gives {}, the table {}; they differ on {others} more",
            first.instance, first.solver, first.table
        ));
    }

    let table_time = format!("The table alone takes {} on one core.", format_time(census::time_table(most_pairs)));
    let details = vec![Detail::Table(histogram(&census.tallies)), Detail::Line(table_time)];
    ExhaustiveCheck {
        check: Check { details, ..Check::new("exhaustive", summary, failures) },
        census: serde_json::json!(census.tallies),
    }
}

/// A row for each answer, and a column for each number of pairs.
fn histogram(tallies: &[Tally]) -> Table {
    let mut titles = vec!["keys".to_owned()];
    titles.extend((1..=MOST_PAIRS).map(|pairs| counted(pairs, "pair")));
    let mut table = Table::new([Align::Right; MOST_PAIRS + 1]).with_header(titles);

    let answers: BTreeSet<usize> = tallies.iter().map(|tally| tally.keys).collect();
    for keys in answers {
        table.add(histogram_row(keys.to_string(), tallies.iter().filter(|tally| tally.keys == keys)));
    }
    table.add(histogram_row("all".to_owned(), tallies.iter()));
    table
}

fn histogram_row<'a>(title: String, tallies: impl Iterator<Item = &'a Tally>) -> Vec<String> {
    let mut by_pairs = [0; MOST_PAIRS];
    for tally in tallies {
        by_pairs[tally.pairs - 1] += tally.instances;
    }
    let mut row = vec![title];
    row.extend(by_pairs.map(|instances| if instances == 0 { String::new() } else { with_commas(instances) }));
    row
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::cards::parse::parse;
    use crate::problem::cards::solver::answers;

    fn failed_checks(solver: Solver<'_>) -> Vec<Check> {
        regressions(solver, &[], 1).into_iter().filter(|check| !check.passed).collect()
    }

    fn names(checks: &[Check]) -> Vec<&str> {
        checks.iter().map(|check| check.name.as_str()).collect()
    }

    #[test]
    fn a_solver_wrong_on_one_small_board_fails_two_checks_that_name_it() {
        let board = parse("0022/0000/1000/0001 @3,0").unwrap().relabelled(&[2, 1]);
        let failed = failed_checks(&|instance| instance.answer() + u8::from(*instance == board));
        assert_eq!(names(&failed), ["second solver", "symmetry"]);
        assert_eq!(failed[0].failures[0], "0011/0000/2000/0002 @3,0: the reference gives 10, the second solver 9");
    }

    #[test]
    fn a_solver_wrong_on_three_pairs_fails_the_samples() {
        let failed = failed_checks(&|instance| instance.answer() + u8::from(instance.pair_count() == 3));
        assert_eq!(failed[0].name, "samples");
        assert_eq!(failed[0].failures[0], "1003/2000/0002/3010 @1,0: the reference gives 15, the statement 14");
    }

    #[test]
    fn a_solver_that_minds_the_labels_fails_the_symmetry_check() {
        let failed = failed_checks(&|instance| {
            instance.answer() + u8::from(instance.pair_count() == 1 && !instance.board.is_dense())
        });
        assert_eq!(names(&failed), ["symmetry"]);
    }

    #[test]
    fn the_exhaustive_check_finds_one_wrong_instance_in_twenty_million() {
        let wrong = parse("1002/0314/0034/0020 @3,2").unwrap();
        let solver = |pairs: &Pairs| {
            let mut row = answers(pairs);
            row[14] += u8::from(**pairs == *wrong.board.pairs());
            row
        };
        assert_eq!(
            exhaustive(4, solver, &|_| ()).check.failures,
            ["1002/0314/0034/0020 @3,2: the reference gives 20, the table 19; they differ on 0 more"]
        );
    }
}
