//! The solvers against each other, and the faults against what is known of published solutions.

use super::board::{Instance, MOST_PAIRS};
use super::faults::{Fault, Trial, further_forms, library};
use super::generate::{Labels, random_instance};
use super::lanes::Row;
use super::mine::{Witnesses, recorded};
use super::parse::parse;
use super::rules::{Direction, Game, Key, Move, optimal_keys};
use super::solver::answers;
use super::subsets::{broadcast_lane, solve, unsolved};
use super::table::{Cores, Tables, by_the_rules};
use crate::model::Random;
use proptest::prelude::*;
use rand::SeedableRng;
use rayon::prelude::*;
use std::collections::HashMap;

fn any_instance() -> impl Strategy<Value = Instance> {
    (1..=MOST_PAIRS as u8, any::<u64>())
        .prop_map(|(pairs, seed)| random_instance(pairs, Labels::Sparse, &mut Random::seed_from_u64(seed)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_solver_answers_the_same_without_ssse3(instance in any_instance()) {
        let pairs = instance.board.pairs();
        let mut keys = unsolved();
        solve(1, &pairs, &pairs.masks(), &mut keys, broadcast_lane);
        prop_assert_eq!(keys[usize::from(pairs.all())], answers(&pairs));
    }

    #[test]
    fn both_written_forms_read_back(instance in any_instance()) {
        prop_assert_eq!(parse(&instance.five_lines()), Ok(instance));
        prop_assert_eq!(parse(&instance.to_string()), Ok(instance));
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place_in_it(text in "([0-7０-９]{1,4}[ ,/@\n\\[\\]가]){0,20}") {
        if let Err(flaw) = parse(&text) {
            prop_assert!(flaw.in_file("typed", &text).message.starts_with("typed, line "));
        }
    }
}

fn first_layers(cores: Cores) -> Vec<Vec<Row>> {
    let mut tables = Tables::new([&by_the_rules]);
    let mut by_mask = Vec::new();
    for _ in 0..3 {
        by_mask.extend(tables.advance(cores, |_, [answers]| answers.to_vec()));
    }
    by_mask
}

#[test]
fn the_table_is_the_same_on_one_core_and_on_all() {
    assert!(first_layers(Cores::One) == first_layers(Cores::All));
}

#[test]
fn a_table_for_one_core_is_computed_by_one_thread() {
    let mut tables = Tables::new([&by_the_rules]);
    for _ in 0..4 {
        let threads = tables.advance(Cores::One, |_, _| std::thread::current().id());
        assert!(threads.iter().all(|&thread| thread == threads[0]));
    }
}

fn arrow(direction: Direction) -> Key {
    Key::Move(Move { direction, ctrl: false })
}

fn ctrl(direction: Direction) -> Key {
    Key::Move(Move { direction, ctrl: true })
}

fn play(instance: &Instance, keys: &[Key]) -> Game {
    keys.iter().copied().fold(Game::new(instance), Game::after)
}

#[test]
fn a_face_up_card_stops_ctrl_and_a_mismatch_turns_both_down() {
    use Direction::{Left, Right};
    let instance = parse("0120/0000/0000/0120 @0,1").unwrap();

    assert_eq!(play(&instance, &[Key::Enter, arrow(Right), ctrl(Left)]).cursor, 1);
    assert_eq!(play(&instance, &[Key::Enter, arrow(Right), Key::Enter, arrow(Left)]), Game::new(&instance));
    assert_eq!(optimal_keys(&instance).len(), 7);
}

/// Some fault whose name starts with `name` gives that wrong answer.
#[track_caller]
fn assert_reproduced(name: &str, board: &str, right: u8, wrong: Option<u8>) {
    let trial = Trial::new(parse(board).unwrap());
    assert_eq!(trial.right, right);

    let mut faults = library().iter().filter(|fault| fault.name.starts_with(name));
    assert!(faults.any(|fault| fault.solver.answer(&trial) == wrong));
}

#[test]
fn the_library_reproduces_the_faults_of_published_solutions() {
    assert_reproduced("nearer-card-first", "0001/0000/0100/0000 @1,2", 6, Some(7));
    assert_reproduced("cheaper-way-round", "0022/0000/1000/0001 @3,0", 9, Some(10));
    assert_reproduced("nearer-card-first/luckiest-ties", "0000/3002/1310/0002 @1,3", 13, Some(14));
    assert_reproduced("cheaper-way-round/luckiest-ties", "0000/3002/1310/0002 @1,3", 13, Some(14));
    assert_reproduced("starts-under-cursor", "0020/1000/0000/2100 @3,0", 10, Some(11));
    assert_reproduced("nearest-pair-next", "0020/1000/0000/2100 @3,0", 10, Some(11));
    assert_reproduced("later-pairs-never-removed", "2030/2030/1001/0000 @0,2", 11, Some(12));
    assert_reproduced("ctrl-stops-only-at-label-1", "1000/2000/1000/2000 @0,0", 8, Some(7));
    assert_reproduced("ctrl-slides-over-visited", "2000/1100/0000/0200 @3,2", 10, Some(9));
    assert_reproduced("ctrl-only-toward-target", "1002/0314/0034/0020 @3,2", 19, Some(20));
    assert_reproduced("assumes-dense-labels", "0000/0004/0004/0000 @2,3", 3, None);
}

#[test]
fn the_built_in_suite_catches_each_further_form_twice() {
    let manifest: serde_json::Value = serde_json::from_str(include_str!("../../../cases/manifest.json")).unwrap();
    let inputs = manifest["cases"].as_array().unwrap().iter().map(|case| case["input"].as_str().unwrap());
    let mut trials: Vec<Trial> = inputs.map(|input| Trial::new(parse(input).unwrap())).collect();
    trials.sort_by_key(|trial| trial.pairs.len());

    let is_missed = |form: &&Fault| trials.iter().filter(|trial| form.solver.fails(trial)).nth(1).is_none();
    let missed: Vec<&str> = further_forms().iter().filter(is_missed).map(|form| form.name.as_str()).collect();
    assert_eq!(missed, [""; 0]);
}

fn answers_of(fault: &Fault, trials: &[Trial]) -> Vec<Option<u8>> {
    trials.iter().map(|trial| fault.solver.answer(trial)).collect()
}

#[test]
fn no_two_faults_behave_alike() {
    assert!(library().len() >= 100);

    let mut random = Random::seed_from_u64(2);
    let mut trials: Vec<Trial> = recorded().boards().map(|(_, board)| Trial::new(board)).collect();
    for pairs in (1..=5).cycle().take(1500) {
        trials.push(Trial::new(random_instance(pairs, Labels::Sparse, &mut random)));
    }
    let by_fault: Vec<_> = library().par_iter().map(|fault| answers_of(fault, &trials)).collect();

    let mut name_by_answers = HashMap::new();
    let mut twins = Vec::new();
    for (fault, answers) in library().iter().zip(by_fault) {
        if let Some(earlier) = name_by_answers.insert(answers, &fault.name) {
            twins.push(format!("{earlier} and {}", fault.name));
        }
    }
    assert_eq!(twins, [""; 0]);
}

#[test]
fn a_false_or_missing_witness_is_a_flaw() {
    assert_eq!(recorded().flaws(), [""; 0]);

    let flaws = Witnesses::read("ctrl-unused\t1100/0000/0000/0000 @0,0\nno-such-fault\n").flaws();
    assert_eq!(flaws[..2], ["unreadable line: no-such-fault", "1100/0000/0000/0000 @0,0 does not show `ctrl-unused`"]);

    let faults_without_a_board = library().len() - 1;
    assert_eq!(flaws.len(), 2 + faults_without_a_board);
}
